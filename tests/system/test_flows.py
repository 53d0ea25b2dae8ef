"""The flows with the five apps as separate processes, on either kind of database and store."""

import subprocess
import sys

from tests.servers import EXAMPLES


def test_weta_gives_the_same_file_as_one_process_does(deployment, api, weta):
    split = deployment.api.run("/v1/alignments", **weta(deployment.api))
    assert deployment.api.export(split) == api.export(api.run("/v1/alignments", **weta(api)))


def test_nee_gives_the_same_file_as_one_process_does(deployment, api):
    def enriched(api):
        run = api.run(
            "/v1/enrichments",
            taxonomy=api.upload("taxonomies", EXAMPLES / "occupations.csv"),
            corpus=api.upload("corpora", EXAMPLES / "job-ads.jsonl"),
            method="nee",
            grid=[{"dimensions": 16, "epochs": 20}],
        )
        return api.export(run)

    assert b"delivery driver" in enriched(api)
    assert enriched(deployment.api) == enriched(api)


def test_a_request_id_follows_a_run_through_the_services(on_sqlite, weta):
    headers = {"x-request-id": "from-the-client"}
    started = on_sqlite.api.post("/v1/alignments", json=weta(on_sqlite.api), headers=headers)
    on_sqlite.api.wait(started.json())

    assert started.headers["x-request-id"] == "from-the-client"
    for name in ("gateway", "similarity", "embeddings", "alignment"):
        events = on_sqlite.servers[name].events()
        assert "job succeeded" in {
            e["event"] for e in events if e["request_id"] == "from-the-client"
        }


def test_a_retried_request_starts_one_run(deployment, weta):
    api, request = deployment.api, weta(deployment.api)
    before = api.ok("GET", "/v1/runs")["total"]
    ids = [
        api.ok("POST", "/v1/alignments", json=request, headers={"idempotency-key": key})["id"]
        for key in ("one", "one", "two")
    ]
    for run in ids:
        api.ok("POST", f"/v1/runs/{run}/cancel")
    assert ids[0] == ids[1] != ids[2]
    assert api.ok("GET", "/v1/runs")["total"] == before + 2


def test_the_compose_files_health_checks_pass(on_postgres):
    for server in on_postgres.servers.values():
        assert subprocess.run([sys.executable, *server.check[1:]]).returncode == 0
