"""Deleting frees what nothing else uses, and nothing more."""

import json
from uuid import uuid4

import pytest

from taxoweave_gateway.catalog.database import open_sqlite
from taxoweave_gateway.library.cleaner import Cleaner
from taxoweave_shared.platform.store.artifacts import Store
from tests.servers import EXAMPLES, until

GRID = [{"dimensions": 8, "epochs": 2}]


@pytest.fixture
def corpus_file(tmp_path):
    """The example's ads and one more, so that no other test has the same corpus."""
    path = tmp_path / f"{uuid4().hex}.jsonl"
    ad = {"title": "Baker", "description": f"Quote {path.stem}.", "date": "2026-12-01"}
    path.write_text((EXAMPLES / "job-ads.jsonl").read_text() + json.dumps(ad))
    return path


def is_stored(deployment, artifact):
    """Asked of the gateway, which forgets its own copy when it deletes one."""
    return deployment.api.get(f"/v1/artifacts/{artifact}").status_code == 200


def with_shard(api, corpus):
    return [corpus, *api.ok("GET", f"/v1/artifacts/{corpus}")["shards"]]


def delete(api, path):
    assert api.delete(path).status_code == 204
    assert api.get(path).status_code == 404


def test_what_two_runs_share_goes_with_the_second(deployment, corpus_file):
    api = deployment.api
    taxonomy = api.upload("taxonomies", EXAMPLES / "occupations.csv")
    corpus = api.upload("corpora", corpus_file)
    request = {"taxonomy": taxonomy, "corpus": corpus, "method": "nee", "grid": GRID}
    first, second = (api.run("/v1/enrichments", **request) for _ in range(2))
    artifacts = [*with_shard(api, corpus), first["result"]["model"]]

    delete(api, f"/v1/runs/{first['id']}")
    assert second["id"] in api.delete(f"/v1/corpora/{corpus}").json()["detail"]
    assert all(is_stored(deployment, each) for each in artifacts)
    exported = api.export(second)

    delete(api, f"/v1/runs/{second['id']}")
    delete(api, f"/v1/corpora/{corpus}")
    assert not any(is_stored(deployment, each) for each in artifacts)
    assert is_stored(deployment, taxonomy)
    records = deployment.servers["gateway"].data.glob("artifacts/recipe/*")
    assert not any(second["result"]["terms"] in record.read_text() for record in records)

    api.upload("corpora", corpus_file)
    assert api.export(api.run("/v1/enrichments", **request)) == exported


def test_what_was_uploaded_straight_to_a_service_stays(deployment, corpus_file):
    corpus = deployment.servers["embeddings"].api.upload("corpora", corpus_file)
    assert deployment.api.upload("corpora", corpus_file) == corpus
    delete(deployment.api, f"/v1/corpora/{corpus}")
    assert all(is_stored(deployment, each) for each in with_shard(deployment.api, corpus))


def test_a_job_that_is_still_queued_keeps_its_corpus(on_sqlite, corpus_file):
    api = on_sqlite.api
    corpus = api.upload("corpora", corpus_file)
    slow = {
        "sentences": 500 * ["a b c d e f g h"],
        "settings": {"epochs": 1000, "dimensions": 1024},
    }
    blocking = api.ok("POST", "/v1/embeddings/train", json=slow)
    until(lambda: api.ok("GET", f"/v1/embeddings/jobs/{blocking['id']}")["status"] != "queued")
    job = api.ok("POST", "/v1/embeddings/prepare", json={"corpus": corpus})

    delete(api, f"/v1/corpora/{corpus}")
    api.ok("POST", f"/v1/embeddings/jobs/{blocking['id']}/cancel")
    assert api.wait(job)["status"] == "succeeded"


def test_a_run_must_end_before_it_is_deleted_and_its_key_is_then_spent(on_sqlite, weta):
    api = on_sqlite.api
    request = {"json": weta(api), "headers": {"idempotency-key": "once"}}
    run = api.ok("POST", "/v1/alignments", **request)
    assert api.delete(f"/v1/runs/{run['id']}").status_code == 409
    api.ok("POST", f"/v1/runs/{run['id']}/cancel")
    delete(api, f"/v1/runs/{run['id']}")
    assert api.post("/v1/alignments", **request).status_code == 409


def test_a_model_that_the_gateway_passed_to_its_service_is_freed(on_sqlite, tmp_path):
    (path := tmp_path / "few.vec").write_text(f"2 2\n{uuid4().hex} 1 0\nother 0 1\n")
    model = on_sqlite.api.upload("models", path)
    delete(on_sqlite.api, f"/v1/models/{model}")
    assert not is_stored(on_sqlite, model)


def test_a_corpus_that_stays_only_for_a_run_is_no_longer_served(on_sqlite, corpus_file):
    api, corpus = on_sqlite.api, on_sqlite.servers["enrichment"].api.upload("corpora", corpus_file)
    taxonomy, parts = (
        api.upload("taxonomies", EXAMPLES / "occupations.csv"),
        with_shard(api, corpus),
    )
    run = api.run("/v1/enrichments", taxonomy=taxonomy, corpus=corpus, encoder="none")
    delete(api, f"/v1/artifacts/{corpus}")
    assert not any(is_stored(on_sqlite, each) for each in parts)
    assert (file := on_sqlite.servers["gateway"].data / "artifacts/corpus" / corpus).exists()
    delete(api, f"/v1/runs/{run['id']}")
    assert not file.exists()


def test_a_program_with_another_catalog_frees_nothing_of_this_ones(
    on_sqlite, corpus_file, tmp_path
):
    corpus = on_sqlite.api.upload("corpora", corpus_file)
    gateway = on_sqlite.servers["gateway"]
    gateway.stop()
    try:
        store = Store(gateway.data / "artifacts")
        Cleaner(open_sqlite(tmp_path / "catalog.sqlite"), store, expiry=1e6).free()
    finally:
        gateway.start().ready()
    assert all(is_stored(on_sqlite, each) for each in with_shard(on_sqlite.api, corpus))
