import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from taxoweave_shared.formats.mappings import read_mappings
from taxoweave_shared.formats.tables import read_table, write_table
from tests import reviews
from tests.reviews import statuses, vote
from tests.servers import Server


@pytest.fixture
def run(server):
    return reviews.alignment(server)


def test_a_vote_takes_the_local_name_and_the_suggested_relation(api, run):
    cast = vote(api, run, "a", "11", comment="sure")
    assert (cast["reviewer"], cast["relation"]) == ("local", "skos:closeMatch")
    assert api.ok("GET", f"{run}/votes")["items"] == [cast]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"source_id": "x"}, "no source 'x'"),
        ({"target_id": "x"}, "no concept 'x'"),
        ({"verdict": "undo"}, "verdict"),
        ({"kind": "novel"}, "for new terms"),
        ({"reviewer": " "}, "reviewer"),
    ],
)
def test_a_batch_with_a_bad_vote_is_refused_whole(api, run, change, cause):
    good = {"source_id": "a", "target_id": "11", "verdict": "accept"}
    response = api.post(f"{run}/votes/batch", json={"votes": [good, good | change]})
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert api.ok("GET", f"{run}/votes")["items"] == []


def test_undo_is_another_entry_and_goes_back_step_by_step(api, run):
    vote(api, run, "a", "11")
    vote(api, run, "a", None, "reject")
    vote(api, run, "b", "12", reviewer="bob")
    for left in ("accepted", "open"):
        assert api.ok("POST", f"{run}/votes/undo", json={})["source_id"] == "a"
        assert (statuses(api, run)["a"], statuses(api, run)["b"]) == (left, "accepted")
    assert api.post(f"{run}/votes/undo", json={}).status_code == 409
    log = api.ok("GET", f"{run}/votes")["items"]
    assert [entry["undoes"] for entry in log] == [None, None, None, 2, 1]


def test_a_bulk_step_spares_what_was_voted_on_and_is_undone_at_once(api, run):
    vote(api, run, "b", "12", "reject")
    assert api.ok("GET", f"{run}/votes/bulk", params={"confidence": 0.9}) == {"count": 1}
    step = api.ok("POST", f"{run}/votes/bulk", json={"confidence": 0.6})
    log = api.ok("GET", f"{run}/votes")["items"]
    assert [(v["source_id"], v["origin"]) for v in log[1:]] == [("food", "bulk"), ("c", "bulk")]
    assert api.ok("GET", f"{run}/report")["accuracy"] is None
    assert api.ok("POST", f"{run}/votes/undo", json={"step": step["step"]})["count"] == 2
    assert set(statuses(api, run).values()) == {"open"}


def test_the_queue_filters_and_keeps_its_place_while_votes_come(api, run):
    def ids(**query):
        return [item["id"] for item in api.ok("GET", f"{run}/queue", params=query)["items"]]

    assert ids() == ["a", "c", "b", "food"]
    vote(api, run, "a", "13", reviewer="bob")
    assert ids(show="open", after="a", limit=2) == ["c", "b"]
    assert ids(show="unseen", order="listed", branch="food") == ["food", "a", "b"]
    assert ids(show="unseen", reviewer="bob", q="R") == ["c"]
    item = api.ok("GET", f"{run}/item", params={"source_id": "a"})
    assert item["targets"]["13"]["path"] == [{"id": "1", "label": "food workers"}]


def test_the_report_gives_the_figures_of_the_votes(api, run):
    vote(api, run, "a", "11")
    vote(api, run, "b", "12")
    vote(api, run, "b", "12", "reject", reviewer="bob")
    assert statuses(api, run)["b"] == "disputed"
    api.ok(
        "POST", f"{run}/rulings", json={"source_id": "b", "target_id": "12", "verdict": "accept"}
    )
    vote(api, run, "c", "13")
    report = api.ok("GET", f"{run}/report")
    figures = {"sources": 3, "top": pytest.approx([1 / 3, 2 / 3]), "mrr": 0.5, "wmrr": 0.5}
    assert report["accuracy"] == figures
    assert (report["reviewers"], report["agreement"]["same_verdict"]) == ({"local": 3, "bob": 1}, 0)
    streams = api.ok("GET", f"{run}/branches")["streams"]
    assert [
        (s["source"]["id"], s["target"]["id"], s["accepted"], s["suggested"]) for s in streams
    ] == [
        ("food", "1", 2, 1),
        (None, "1", 1, 0),
    ]


ACCEPTED, REJECTED, NO_MATCH = ("a", "11", False), ("a", "12", True), ("c", None, False)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        *((format, {ACCEPTED, REJECTED, NO_MATCH}) for format in ("csv", "xlsx", "sssom.tsv")),
        ("eures.csv", {ACCEPTED, NO_MATCH}),
        ("ttl", {ACCEPTED}),
        ("rdf", {ACCEPTED}),
    ],
)
def test_decisions_read_back_from_every_format(api, run, tmp_path, format, expected):
    vote(api, run, "a", "11", relation="skos:broadMatch", reviewer="ann")
    vote(api, run, "a", "12", "reject", reviewer="ann")
    vote(api, run, "b", "12", "unsure")
    vote(api, run, "c", None, "reject", reviewer="ann")
    file = tmp_path / f"decisions.{format}"
    file.write_bytes(api.get(f"{run}/decisions", params={"format": format}).content)
    mappings = read_mappings(file)
    assert {(m.source_id, m.target_id, m.rejected) for m in mappings} == expected
    assert mappings[0].relation == "skos:broadMatch"
    assert REJECTED not in expected or {m.reviewers for m in mappings} == {("ann",)}


def test_a_filled_in_sheet_comes_back_as_votes(api, run, tmp_path):
    (blank := tmp_path / "review.xlsx").write_bytes(api.get(f"{run}/votes/sheet").content)
    rows = {(row["source_id"], row["rank"]): row for row in read_table(blank)}
    rows["a", "2"] |= {"verdict": " Yes", "relation": "exact", "comment": "=same"}
    rows["b", "1"] |= {"verdict": "accept", "target_id": "13"}
    rows["c", "1"] |= {"verdict": "No match"}
    filled = write_table(list(rows["a", "1"]), [list(r.values()) for r in rows.values()], "xlsx")
    api.ok(
        "POST", f"{run}/votes/sheet", files={"file": ("r.xlsx", filled)}, data={"reviewer": "cy"}
    )
    log = api.ok("GET", f"{run}/votes")["items"]
    assert [(v["source_id"], v["target_id"], v["relation"], v["comment"]) for v in log] == [
        ("a", "11", "skos:exactMatch", "=same"),
        ("b", "13", "skos:closeMatch", ""),
        ("c", None, None, ""),
    ]
    assert {(v["reviewer"], v["origin"], v["step"]) for v in log} == {("cy", "sheet", 1)}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b;12;perhaps", "row 3.*'perhaps'"),
        ("b;99;accept", "row 3.*no concept '99'"),
        ("a;;no match", "'a' contradict"),
    ],
)
def test_a_sheet_with_a_fault_names_it_and_records_nothing(api, run, row, cause):
    sheet = f"Source_ID;Target_ID;Verdict\na;11;accept\n{row}\n"
    response = api.post(f"{run}/votes/sheet", files={"file": ("r.csv", sheet)})
    assert response.status_code == 422
    assert re.search(cause, response.json()["detail"])
    assert api.ok("GET", f"{run}/votes")["total"] == 0


def test_a_reranked_run_knows_the_decisions_and_shares_the_votes(api, run):
    vote(api, run, "a", "11")
    vote(api, run, "b", "11", "reject")
    vote(api, run, "food", None, "reject")
    reranked = api.run(f"{run}/rerank")
    known = api.ok("GET", f"/v1/artifacts/{reranked['request']['known']}")
    assert [(m["target_id"], m["rejected"]) for m in known] == [
        ("11", False),
        ("11", True),
        (None, False),
    ]
    second = f"/v1/runs/{reranked['id']}"
    vote(api, run, "c", "21")
    assert [statuses(api, second)[id] for id in "abc"] == ["accepted", "open", "accepted"]
    assert api.ok("GET", f"{second}/report")["accuracy"]["mrr"] == 0.75

    assert "delete that first" in api.delete(run, params={"votes": True}).text
    assert api.delete(second).status_code == 204
    assert api.delete(run).status_code == 409
    assert api.ok("GET", f"{run}/votes")["total"] == 4
    assert api.delete(run, params={"votes": True}).status_code == 204


def test_a_crosswalk_is_carried_over_to_a_new_version(api, run):
    vote(api, run, "a", "11", reviewer="ann")
    vote(api, run, "b", "12", reviewer="ann")
    newer = reviews.stored(api, reviews.TARGET.replace("cook,chef", "canteen cook,"))
    carried = f"/v1/runs/{api.run(f'{run}/carry-over', target=newer)['id']}"
    [item] = api.ok("GET", f"{carried}/queue", params={"show": "changed"})["items"]
    assert (item["id"], item["status"]) == ("b", "open")
    assert "canteen cook" in item["change"]["reason"]
    assert item["change"]["former"] == {"12": "skos:closeMatch"}
    [row] = csv.DictReader(io.StringIO(api.get(f"{carried}/decisions").text.lstrip("\ufeff")))
    assert (row["source_id"], row["target_id"], row["reviewers"]) == ("a", "11", "ann")
    assert statuses(api, run)["b"] == "accepted"


def test_votes_cast_at_once_through_two_servers_all_outlive_a_kill(server, api, run):
    with Server(server.data, role="gateway") as other, ThreadPoolExecutor(8) as pool:
        clients = [api, other.api] * 20
        cast = list(
            pool.map(lambda n: vote(clients[n], run, "a", "11", reviewer=f"r{n}"), range(40))
        )
        assert other.api.ok("GET", f"{run}/votes")["total"] == 40
        other.kill()
    assert api.ok("GET", f"{run}/votes")["items"] == sorted(cast, key=lambda each: each["id"])


def test_a_reviewer_acts_only_in_their_own_name(api, run, keys):
    key = api.ok("POST", "/v1/keys", json={"name": "ann", "role": "reviewer"})
    ballot = {"source_id": "a", "target_id": "11", "verdict": "accept"}

    def as_ann(path, body):
        return api.post(
            f"{run}/{path}", json=body, headers={"authorization": f"Bearer {key['key']}"}
        )

    try:
        others = vote(api, run, "b", "12", reviewer="bob")
        assert as_ann("votes", ballot).json()["reviewer"] == "ann"
        assert as_ann("votes", ballot | {"reviewer": "bob"}).status_code == 403
        assert as_ann("votes/undo", {"step": others["step"]}).status_code == 403
        assert as_ann("rulings", ballot).status_code == 403
        assert as_ann("votes/undo", {}).status_code == 201
    finally:
        api.ok("DELETE", f"/v1/keys/{key['id']}")


def test_uploaded_known_mappings_last_through_a_rerank_and_a_carry_over(api):
    def known(run):
        mappings = api.ok("GET", f"/v1/artifacts/{run['request']['known']}")
        return {(m["source_id"], m["target_id"], m["rejected"]) for m in mappings}

    source, target = (reviews.stored(api, table) for table in (reviews.SOURCE, reviews.TARGET))
    given = [{"source_id": a, "target_id": b} for a, b in (("a", "11"), ("b", "12"), ("c", "21"))]
    first = api.run("/v1/alignments", source=source, target=target, known=given, encoder="none")
    run = f"/v1/runs/{first['id']}"
    vote(api, run, "a", "11")
    assert api.ok("GET", f"{run}/report")["accuracy"] is None, "the engine was told that answer"
    api.ok("POST", f"{run}/votes/undo", json={})
    vote(api, run, "c", "21", "reject")

    expected = {("a", "11", False), ("b", "12", False), ("c", "21", True)}
    assert known(api.run(f"{run}/rerank")) == expected
    newer = reviews.stored(api, reviews.TARGET.replace("cook,chef", "canteen cook,"))
    assert known(api.run(f"{run}/carry-over", target=newer)) == expected - {("b", "12", False)}
