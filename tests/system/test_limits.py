import psutil
import pytest

from taxoweave_shared.contracts.values import EXAMPLE_CORPUS, EXAMPLE_TAXONOMY
from tests.servers import Server, until

SLOW = {"epochs": 1000, "dimensions": 1024, "window": 100}


@pytest.fixture(scope="module")
def tight(tmp_path_factory):
    limits = {"max_json_bytes": 50_000, "max_upload_bytes": 100_000, "max_queued": 1}
    with Server(tmp_path_factory.mktemp("tight"), cores=1, **limits) as server:
        yield server.api


def test_a_body_past_its_limit_is_refused_whether_or_not_it_says_its_length(tight):
    json = {"content-type": "application/json"}
    declared = tight.post("/v1/similarity", content=b" " * 50_001, headers=json)
    streamed = tight.post("/v1/similarity", content=iter([b" " * 30_000] * 2), headers=json)
    upload = tight.post("/v1/corpora", files={"file": ("a.txt", b"word\n" * 20_001)})
    assert [each.status_code for each in (declared, streamed, upload)] == [413, 413, 413]
    assert "50,000 bytes" in declared.json()["detail"]


def test_only_an_upload_gets_the_larger_limit(tight):
    files = {"file": ("a.txt", b"word\n" * 15_000)}
    assert tight.post("/v1/corpora", files=files).status_code == 201
    assert tight.post("/v1/session", files=files).status_code == 413


def test_a_batch_or_a_grid_past_its_limit_is_refused(api):
    pairs = {"taxonomy": EXAMPLE_TAXONOMY, "pairs": [["a", "b"]] * 100_001}
    grid = {"taxonomy": EXAMPLE_TAXONOMY, "corpus": EXAMPLE_CORPUS, "grid": [{}] * 257}
    for path, body in (("/v1/similarity", pairs), ("/v1/trainings", grid)):
        answer = api.post(path, json=body)
        assert answer.status_code == 422
        assert "at most" in answer.json()["detail"]


def test_a_server_computes_at_a_lower_priority_than_it_answers(tmp_path):
    with Server(tmp_path, "embeddings") as server:
        server.api.run("/v1/embeddings/train", sentences=["a b c"])
        own = psutil.Process(server.process.pid).nice()
        assert {child.nice() for child in server.children()} == {min(own + 5, 19)}


def test_a_full_queue_refuses_more_jobs_and_runs(tight):
    def train(seed):
        body = {"sentences": EXAMPLE_CORPUS * 50, "settings": SLOW, "seed": seed}
        return tight.post("/v1/embeddings/train", json=body)

    first = train(1).json()
    until(lambda: tight.ok("GET", f"/v1/embeddings/jobs/{first['id']}")["status"] == "running")
    assert [train(2).status_code, train(3).status_code] == [202, 429]

    run = {"taxonomy": EXAMPLE_TAXONOMY, "corpus": EXAMPLE_CORPUS}
    assert [tight.post("/v1/trainings", json=run).status_code for _ in range(2)] == [202, 429]
