"""Damage is named, and what can be computed again is."""

from uuid import uuid4

import pytest

from taxoweave_shared.contracts.values import EXAMPLE_SOURCE, EXAMPLE_TAXONOMY
from tests.servers import Server, environment
from tests.system.test_backup import taxoweave

VOTE = {"source_id": "a", "target_id": "11", "verdict": "accept"}


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("damaged"), cores=1) as server:
        yield server


def align(server, **changes):
    source = [*EXAMPLE_SOURCE, {"id": "c", "label": uuid4().hex}]
    request = {"source": source, "target": EXAMPLE_TAXONOMY, "encoder": "none"}
    return server.api.run("/v1/alignments", **request | changes)


def file_of(server, artifact):
    return server.data / "artifacts" / artifact.partition("_")[0] / artifact


def truncate(path):
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    return whole


@pytest.mark.parametrize("spoil", [truncate, lambda path: path.unlink()])
def test_a_runs_suggestions_are_computed_again_for_the_request_that_needs_them(own, spoil):
    run = align(own)
    whole = (path := file_of(own, run["result"]["suggestions"])).read_bytes()
    spoil(path)
    assert own.api.post(f"/v1/runs/{run['id']}/votes", json=VOTE).status_code == 201
    assert path.read_bytes() == whole
    assert own.api.ok("GET", f"/v1/runs/{run['id']}") == run


def test_a_new_run_does_not_take_a_damaged_result_for_done(own):
    run = align(own)
    whole = truncate(path := file_of(own, run["result"]["suggestions"]))
    assert own.api.run("/v1/alignments", **run["request"])["result"] == run["result"]
    assert path.read_bytes() == whole


def test_a_damaged_upload_is_named_and_the_votes_on_it_stay_readable_and_saved(own, tmp_path):
    (file := tmp_path / "jobs.csv").write_text("id,label\n11,baker\n12,cook\n")
    run = align(own, target=(target := own.api.upload("taxonomies", file)))
    votes, backup = f"/v1/runs/{run['id']}/votes", tmp_path / "all.tar"
    cast = own.api.ok("POST", votes, json=VOTE)
    backup.write_text("a good one")
    own.stop()
    truncate(file_of(own, target))
    own.start().ready()

    refusal = own.api.post(votes, json=VOTE)
    assert refusal.status_code == 409
    assert f"{target} is damaged" in refusal.json()["detail"]
    assert own.api.post("/v1/alignments", json=run["request"]).json() == refusal.json()
    assert own.api.ok("GET", votes)["items"] == [cast]
    refused = taxoweave("backup", "--out", backup, env=own.environment)
    assert (refused.returncode, backup.read_text()) == (1, "a good one")
    assert target in refused.stderr
    partial = taxoweave("backup", "--out", backup, "--skip-damaged", env=own.environment)
    assert (partial.returncode, target in partial.stderr) == (0, True)

    own.api.upload("taxonomies", file)
    assert own.api.post(votes, json=VOTE).status_code == 201


def test_a_damaged_job_database_starts_anew_and_a_damaged_catalog_is_named(own, tmp_path):
    own.stop()
    (own.data / "jobs" / "all.sqlite").write_text(1000 * "spoilt")
    for log in own.data.glob("jobs/all.sqlite-*"):
        log.unlink()
    own.start().ready()
    align(own)
    (tmp_path / "catalog.sqlite").write_text(1000 * "spoilt")
    assert "the catalog is damaged" in taxoweave("list-keys", env=environment(tmp_path)).stderr
