from concurrent.futures import ThreadPoolExecutor

import pytest

import taxoweave
from tests.reviews import SOURCE, TARGET, alignment, stored, vote
from tests.servers import Server


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A server of its own, whose stored files can be counted."""
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def run(host):
    sides = {"source": stored(host.api, SOURCE), "target": stored(host.api, TARGET)}
    return f"/v1/runs/{host.api.run('/v1/alignments', **sides, encoder='none')['id']}"


def suggested(api, run, source):
    rows = api.ok("GET", f"{run}/item", params={"source_id": source})["suggestions"]
    return [(row["target_id"], row["confidence"], row["proposed"]) for row in rows]


def files(host, *kinds):
    return {path for kind in kinds for path in (host.data / "artifacts" / kind).glob("*")}


def test_suggestions_follow_the_decisions_and_leave_nothing_behind(host, run):
    api, kinds = host.api, ("suggestions", "mappings")
    before = {id: suggested(api, run, id) for id in ("food", "a")}
    exported, own = api.get(f"{run}/export").content, files(host, *kinds)
    for source, target in ("food", "2"), ("b", "21"), ("c", "13"):
        vote(api, run, source, target)
        assert api.ok("GET", f"{run}/progress")["unlearnt"] == 1
        with ThreadPoolExecutor() as desks:
            answers = list(desks.map(lambda _: api.ok("POST", f"{run}/learn"), range(2)))
        assert [each["unlearnt"] for each in answers] == [0, 0]
    assert suggested(api, run, "a") != before["a"]
    assert suggested(api, run, "food") == before["food"]
    assert api.get(f"{run}/export").content == exported
    assert api.ok("GET", f"{run}/report")["accuracy"]["top"][0] < 1
    assert (len(files(host, *kinds) - own), api.ok("GET", "/v1/runs")["total"]) == (2, 1)

    for _ in range(3):
        api.ok("POST", f"{run}/votes/undo", json={})
    api.ok("POST", f"{run}/learn")
    assert suggested(api, run, "a") == before["a"]
    api.delete(run, params={"votes": True})
    assert files(host, *kinds) == set()


def test_a_learnt_ranking_that_is_lost_is_learnt_again(host, run):
    own = files(host, "suggestions")
    vote(host.api, run, "food", "2")
    host.api.ok("POST", f"{run}/learn")
    learnt = suggested(host.api, run, "a")
    host.stop()
    (files(host, "suggestions") - own).pop().write_text("damaged")
    host.start().ready()
    assert host.api.ok("GET", f"{run}/progress")["unlearnt"] == 1
    host.api.ok("POST", f"{run}/learn")
    assert suggested(host.api, run, "a") == learnt


def test_an_undone_carried_vote_is_not_proposed(host, run):
    api = host.api
    vote(api, run, "c", "13")
    carried = api.run(f"{run}/carry-over", target=stored(api, f"{TARGET}22,2,pilot,\n"))
    run = f"/v1/runs/{carried['id']}"
    api.ok("POST", f"{run}/votes/undo", json={"step": 1})
    assert suggested(api, run, "c")[0] == ("13", 0, False)
    taxoweave.connect(host.url).get_run(carried["id"]).review.learn()
    target, confidence, _ = suggested(api, run, "c")[0]
    assert target != "13"
    assert 0 < confidence < 1


def test_the_published_method_does_not_learn(host):
    run = alignment(host)
    vote(host.api, run, "a", "11")
    assert host.api.ok("GET", f"{run}/progress")["unlearnt"] == 0
    assert host.api.post(f"{run}/learn").status_code == 409
