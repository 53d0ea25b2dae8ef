"""What a release stored opens, whole, in every later one.

At a release, `python -m tests.system.test_stored` adds its data folder to `stored/`. The files that
are there already must never be made again.
"""

import json
import tarfile
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from taxoweave_shared.contracts.values import EXAMPLE_CORPUS, EXAMPLE_SOURCE, EXAMPLE_TAXONOMY
from tests.servers import Server

STORED = Path(__file__).with_name("stored")
TINY = [{"algorithm": "word2vec", "dimensions": 4, "epochs": 1}]


def includes(new, old):
    """A later release may add fields to an answer."""
    if isinstance(old, dict):
        return all(name in new and includes(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(includes, new, old))
    return new == old


@pytest.mark.parametrize("release", sorted(STORED.glob("*.tar.gz")), ids=lambda path: path.name)
def test_a_releases_data_folder_gives_the_answers_that_it_gave(release, tmp_path):
    with tarfile.open(release) as archive:
        archive.extractall(tmp_path, filter="data")
    record = json.loads((tmp_path / "record.json").read_text())
    with Server(tmp_path) as server:
        api = server.api
        server.sign_in(record["key"])
        for path, answer in record["answers"].items():
            assert includes(api.ok("GET", path), answer), path
        asked = {"model": "tiny", "texts": ["bus driver"], "top": 3}
        assert len(api.ok("POST", "/v1/neighbours", json=asked)["neighbours"][0]) == 3
        again = api.run("/v1/trainings", taxonomy="jobs", corpus="ads", grid=TINY, seed=1)
        assert again["result"]["model"]


def fill(api, folder):
    """Store one of each kind of thing, and return the paths that show them."""
    rows = [f"{c['id']},{''.join(c.get('parents', ''))},{c['label']}" for c in EXAMPLE_TAXONOMY]
    (folder / "jobs.csv").write_text("\n".join(["id,parent,label", *rows]))
    (folder / "ads.txt").write_text("\n".join(EXAMPLE_CORPUS))
    (folder / "known.csv").write_text("source_id,target_id\nb,21\n")
    for collection, name in (
        ("taxonomies", "jobs.csv"),
        ("corpora", "ads.txt"),
        ("mappings", "known.csv"),
    ):
        api.upload(collection, folder / name)
    plain = {"encoder": "none"}
    aligned = api.run(
        "/v1/alignments", source=EXAMPLE_SOURCE, target="jobs", known="known", **plain
    )
    placed = api.run("/v1/placements", taxonomy="jobs", terms=["pastry cook"], **plain)
    api.run("/v1/trainings", taxonomy="jobs", corpus="ads", grid=TINY, name="tiny")
    paths = [f"/v1/{name}" for name in ("taxonomies", "corpora", "mappings", "models", "runs")]
    for run, source, target in (aligned, "a", "11"), (placed, "pastry cook", "12"):
        vote = {"source_id": source, "target_id": target, "verdict": "accept", "comment": "so"}
        api.ok("POST", f"/v1/runs/{run['id']}/votes", json=vote)
        parts = "suggestions", "votes", "decisions?format=json"
        paths += [f"/v1/runs/{run['id']}/{part}" for part in parts]
    api.ok("POST", f"/v1/runs/{placed['id']}/apply", json={})
    return [
        *paths,
        "/v1/session",
        "/v1/taxonomies/jobs/versions",
        "/v1/taxonomies/jobs/export?format=json",
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        data = Path(name, "data")
        with Server(data) as server:
            key = server.api.ok("POST", "/v1/keys", json={"name": "admin-1", "role": "admin"})[
                "key"
            ]
            server.sign_in(key)
            answers = {path: server.api.ok("GET", path) for path in fill(server.api, Path(name))}
        (data / "record.json").write_text(json.dumps({"key": key, "answers": answers}))
        with tarfile.open(STORED / f"{version('taxoweave')}.tar.gz", "x:gz") as archive:
            archive.add(data, ".")
