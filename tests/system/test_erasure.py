"""A deleted corpus leaves no sentence behind, and no work is kept without an owner."""

import json
import sqlite3
import stat
from contextlib import closing
from uuid import uuid4

import httpx
import pytest

from taxoweave_shared.contracts.values import EXAMPLE_SOURCE, EXAMPLE_TAXONOMY, EXAMPLE_VECTORS
from tests.servers import EXAMPLES, Server, until
from tests.system import traces
from tests.system.test_backup import taxoweave
from tests.system.test_deletion import delete

TASK = {"source": EXAMPLE_SOURCE, "target": EXAMPLE_TAXONOMY, "encoder": "none"}


def marked_ads():
    """The example's ads, and a word that is in each and nowhere else."""
    word = "".join(chr(ord("a") + int(digit, 16)) for digit in uuid4().hex[:20])
    ads = map(json.loads, (EXAMPLES / "job-ads.jsonl").read_text().splitlines())
    return word, [ad["description"].replace(".", f" for {word}.") for ad in ads]


@pytest.mark.parametrize("inline", [False, True])
def test_a_deleted_corpus_leaves_no_sentence_anywhere(deployment, inline, tmp_path):
    api, (word, ads) = deployment.api, marked_ads()
    (file := tmp_path / "ads.txt").write_text("\n".join(ads))
    taxonomy = api.upload("taxonomies", EXAMPLES / "occupations.csv")
    given = ads if inline else api.upload("corpora", file)
    run = api.run("/v1/enrichments", taxonomy=taxonomy, corpus=given, encoder="none")
    corpus = run["request"]["corpus"]
    assert word in api.get(f"/v1/runs/{run['id']}/terms").text
    # Work outside the run, one step of which knows only the other's result.
    prepared = api.run("/v1/embeddings/prepare", corpus=corpus)
    training = {"sentences": prepared["result"]["sentences"], "settings": {"dimensions": 4}}
    api.run("/v1/embeddings/train", **training)
    assert any("shard" in path for path in traces.in_deployment(deployment, word))
    jobs = {
        f"/v1/{event['job'].partition('_')[0]}/jobs/{event['job']}"
        for name in ("enrichment", "embeddings")
        for event in deployment.servers[name].events()
        if "job" in event
    }
    assert any(word in api.get(job).text for job in jobs)

    delete(api, f"/v1/runs/{run['id']}")
    delete(api, f"/v1/corpora/{corpus}")
    assert traces.in_deployment(deployment, word) == []
    assert not any(word in api.get(job).text for job in jobs)
    assert api.get(f"/v1/embeddings/jobs/{prepared['id']}").status_code == 404
    backup = tmp_path / "later.tar"
    done = taxoweave("backup", "--out", backup, env=deployment.servers["gateway"].environment)
    assert done.returncode == 0, done.stderr
    assert traces.in_backup(backup, word) == []


def test_no_database_ever_holds_the_texts_of_a_jobs_request(deployment):
    word, ads = marked_ads()
    deployment.api.run("/v1/embeddings/prepare", corpus=ads)
    kinds = {path.split("/")[-2] for path in traces.in_deployment(deployment, word)}
    assert kinds == {"shard", "sentences"}


@pytest.fixture(scope="module")
def forgetful(tmp_path_factory):
    (data := tmp_path_factory.mktemp("forgetful")).chmod(0o755)
    with Server(data, expiry_seconds=4, cores=1) as server:
        yield server


def stored(server):
    """All files but the databases and the reserve, whose sizes vary."""
    varying = "catalog", "jobs/", "reserve", "artifacts/catalog/"
    return {path for path in traces.files(server.data) if not path.startswith(varying)}


def test_work_outside_a_run_expires_and_is_done_again_when_asked_for(forgetful):
    api, before, (word, _) = forgetful.api, stored(forgetful), marked_ads()
    taxonomy = [*EXAMPLE_TAXONOMY, {"id": "3", "label": f"cook {word}"}]
    search = {"taxonomy": taxonomy, "vectors": EXAMPLE_VECTORS, "text": "chef"}
    answer = api.ok("POST", "/v1/similarity/search", json=search)
    assert any("/model/" in path for path in stored(forgetful))
    job = api.run("/v1/embeddings/prepare", corpus=["Keep me."])
    kept = f"/v1/artifacts/{job['result']['sentences']}"
    assert api.post(f"{kept}/keep").status_code == 204
    until(lambda: not traces.in_folder(forgetful.data, word), 30)
    until(lambda: api.get(f"/v1/embeddings/jobs/{job['id']}").status_code == 404, 30)
    delete(api, kept)
    until(lambda: stored(forgetful) <= before | {"artifacts/.sweep"}, 30)
    assert api.ok("POST", "/v1/similarity/search", json=search) == answer


@pytest.fixture
def fresh(tmp_path):
    with Server(tmp_path / "data", cores=1) as server:
        yield server


def test_exporting_running_and_deleting_leave_the_disk_as_it_was(fresh, tmp_path):
    api, before = fresh.api, stored(fresh) | {"artifacts/.sweep"}
    for turn in range(3):
        (path := tmp_path / "words.vec").write_text(f"2 2\nword{turn} 1 0\nother 0 1\n")
        model = api.upload("models", path)
        run = api.run("/v1/alignments", **TASK | {"source": [{"id": "a", "label": f"cook {turn}"}]})
        sides = [f"/v1/taxonomies/{run['request'][side]}" for side in ("source", "target")]
        for owner in f"/v1/runs/{run['id']}", f"/v1/models/{model}", *sides:
            assert api.get(f"{owner}/export").is_success
            delete(api, owner)
        assert stored(fresh) <= before
    with closing(sqlite3.connect(fresh.data / "jobs" / "all.sqlite")) as jobs:
        assert jobs.execute("SELECT count(*) FROM workflow_status").fetchone() == (0,)


def test_an_upload_that_a_kill_cuts_short_leaves_nothing(tmp_path):
    word, ads = marked_ads()
    files = {"file": ("ads.txt", "\n".join(1000 * ads))}
    with Server(tmp_path, cores=1) as server:
        with pytest.raises(httpx.TimeoutException):
            server.api.post("/v1/corpora", files=files, timeout=httpx.Timeout(60, read=0.01))
        until(lambda: list(tmp_path.glob("scratch/*/0/ads.txt")))
        children = server.children()
        for process in server, *children:
            process.kill()
        server.start().ready()
        until(lambda: not list(tmp_path.glob("scratch/*/0")), 30)
        assert traces.in_folder(tmp_path, word) == []


def test_only_the_owner_can_read_the_data_folder(forgetful):
    forgetful.api.run("/v1/alignments", **TASK)
    assert open_to_others(forgetful.data) == []


def open_to_others(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*")) if path.exists()}
    return [path.name for path, mode in modes.items() if mode & (stat.S_IRWXG | stat.S_IRWXO)]
