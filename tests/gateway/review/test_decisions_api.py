"""Exports, re-rankings and carry-overs follow what was decided, and say by whom."""

import pytest

import taxoweave
from taxoweave_shared.formats.mappings import read_mappings
from tests import reviews
from tests.reviews import decisions, statuses, vote

EXACT, BROAD = "skos:exactMatch", "skos:broadMatch"
GROWN = f"{reviews.TARGET}22,2,pilot,\n"
RENAMED = reviews.TARGET.replace("cook,chef", "canteen cook,")
CODED = "id,parent,label,code\nx,,food,1\nxb,x,baker,1.1\nxc,x,cook,1.2\n"


@pytest.fixture
def run(api):
    return aligned(api)


def aligned(api, target=reviews.TARGET, **options):
    source, target = (reviews.stored(api, table) for table in (reviews.SOURCE, target))
    started = api.run("/v1/alignments", source=source, target=target, encoder="none", **options)
    return f"/v1/runs/{started['id']}"


def carried(api, run, target):
    return f"/v1/runs/{api.run(f'{run}/carry-over', target=reviews.stored(api, target))['id']}"


def rule(api, run, source, target, verdict):
    ballot = {"source_id": source, "target_id": target, "verdict": verdict}
    api.ok("POST", f"{run}/rulings", json=ballot)


def changed(api, run):
    items = api.ok("GET", f"{run}/queue", params={"show": "changed"})["items"]
    return {item["id"]: item["change"]["reason"] for item in items}


@pytest.fixture
def disputed(api, run):
    vote(api, run, "b", None, "reject", reviewer="ann")
    vote(api, run, "b", "12", reviewer="bob")
    return run


def test_a_ruling_of_no_match_still_rules_out_the_pair_that_it_beat(api, disputed):
    rule(api, disputed, "b", None, "reject")
    new = carried(api, disputed, GROWN)
    assert (list(changed(api, new)), decisions(api, new)) == (["b"], [])
    vote(api, new, "b", "22", reviewer="ann")
    assert decisions(api, new, "target_id", "rejected", "decided_by") == [
        ("12", True, "ruling"),
        ("22", False, "reviewer"),
    ]


def test_a_vote_that_lost_neither_reopens_its_source_nor_wins_later(api, disputed):
    rule(api, disputed, "b", "12", "accept")
    grown = carried(api, disputed, GROWN)
    assert changed(api, grown) == {}
    assert decisions(api, grown, "target_id", "decided_by") == [("12", "ruling")]
    renamed = carried(api, disputed, RENAMED)
    assert changed(api, renamed) == {"b": "Its match “cook” was renamed to “canteen cook”."}
    assert decisions(api, renamed) == []


def test_rows_accepted_in_bulk_keep_the_engines_confidence_and_can_be_undone(api):
    run = aligned(api, f"{reviews.TARGET}23,2,coach driver,\n")
    step = api.ok("POST", f"{run}/votes/bulk", json={"confidence": 0})["step"]
    fields = "source_id", "confidence", "unreviewed"
    before = decisions(api, run, *fields)
    assert before
    assert all(confidence < 1 and unreviewed for _, confidence, unreviewed in before)
    reranked = api.run(f"{run}/rerank")
    assert api.ok("GET", f"/v1/artifacts/{reranked['request']['known']}") == []
    new = carried(api, run, f"{GROWN}23,2,coach driver,\n")
    for later in (f"/v1/runs/{reranked['id']}", new):
        assert decisions(api, later, *fields) == before
        api.ok("POST", f"{later}/votes/undo", json={"step": step})
        assert decisions(api, later) == []


def test_a_decision_that_was_undone_after_a_rerank_is_not_proposed(api, run):
    vote(api, run, "a", "21")
    reranked = f"/v1/runs/{api.run(f'{run}/rerank')['id']}"
    api.ok("POST", f"{run}/votes/undo", json={})
    item = api.ok("GET", f"{reranked}/item", params={"source_id": "a"})
    assert not any(s["proposed"] for s in item["suggestions"] if s["target_id"] == "21")


def test_a_bulk_step_leaves_the_sources_that_are_queued_as_changed(api):
    target = f"{reviews.TARGET}23,2,coach driver,\n"
    vote(api, run := aligned(api, target), "c", "12")
    new = carried(api, run, target.replace("cook,chef", "canteen cook,"))
    assert api.ok("GET", f"{new}/item?source_id=c")["suggestions"][0]["proposed"]
    api.post(f"{new}/votes/bulk", json={"confidence": 0})
    assert statuses(api, new)["c"] == "open"


@pytest.mark.parametrize("format", ["csv", "xlsx", "sssom.tsv", "rdf", "ttl", "eures.csv"])
def test_every_format_marks_the_unreviewed_row_alone(server, api, tmp_path, format):
    vote(api, run := reviews.alignment(server), "a", "11")
    api.ok("POST", f"{run}/votes/bulk", json={"confidence": 0.95})
    content = api.get(f"{run}/decisions", params={"format": format}).content
    if format in ("ttl", "eures.csv"):
        assert (content.count(b"Unreviewed"), b"0.95" in content) == (1, True)
        return
    (file := tmp_path / f"out.{format}").write_bytes(content)
    found = {m.source_id: (m.unreviewed, m.confidence) for m in read_mappings(file)}
    assert found == {"food": (True, 0.95), "a": (False, 1)}


def test_a_person_overrules_a_bulk_step(server, api):
    run = reviews.alignment(server)
    api.ok("POST", f"{run}/votes/bulk", json={"confidence": 0.95})
    assert api.ok("GET", f"{run}/queue?show=unseen&q=food")["total"] == 1
    vote(api, run, "food", "1", "reject", reviewer="bob")
    assert decisions(api, run, "rejected", "reviewers") == [(True, "bob")]


def test_two_reviewers_exact_matches_are_a_dispute_and_the_ruling_can_change(api, run):
    vote(api, run, "a", "11", relation=EXACT, reviewer="ann")
    vote(api, run, "a", "12", relation=EXACT, reviewer="bob")
    assert (statuses(api, run)["a"], decisions(api, run)) == ("disputed", [])
    for target in ("11", "12"):
        rule(api, run, "a", target, "accept")
        assert decisions(api, run, "target_id", "relation") == [(target, EXACT)]


def test_a_comment_outlives_a_change_of_relation(api, run):
    vote(api, run, "a", "11", comment="bread only")
    vote(api, run, "a", "11", relation=BROAD)
    assert decisions(api, run, "relation", "comment") == [(BROAD, "bread only")]
    [decision] = api.ok("GET", f"{run}/item?source_id=a")["decisions"]
    assert decision["votes"][0]["comment"] == "bread only"


def test_codes_name_concepts_and_a_target_outside_the_level_is_marked(api):
    run = aligned(api, CODED, level=2, known=[{"source_id": "b", "target_id": "1.2"}])
    assert vote(api, run, "a", "1")["target_id"] == "x"
    assert decisions(api, run, "target_id", "target_code", "comment", "decided_by") == [
        ("x", "1", "The target is outside level 2", "reviewer"),
        ("xc", "1.2", "", "known"),
    ]
    rows = api.ok("GET", f"{run}/export?format=json")
    assert {(row["target_id"], row["target_code"]) for row in rows} == {
        ("xb", "1.1"),
        ("xc", "1.2"),
    }


def test_known_mappings_are_exported_until_they_are_overruled_or_reopened(api):
    known = [{"source_id": a, "target_id": b} for a, b in (("a", "11"), ("b", "12"), ("c", "21"))]
    assert decisions(api, aligned(api, known=known, export_known=False)) == []
    vote(api, run := aligned(api, known=known), "c", None, "reject")
    assert decisions(api, run, "target_id") == [("11",), ("12",), (None,)]
    new = carried(api, run, RENAMED)
    assert list(changed(api, new)) == ["b"]
    assert decisions(api, new, "target_id", "decided_by") == [("11", "known"), (None, "reviewer")]


def test_python_and_the_command_line_list_vote_undo_export_and_delete(server, run, cli, tmp_path):
    tw, id = taxoweave.connect(server.url), run.rpartition("/")[2]
    review = tw.get_run(id).review
    first = review.vote("a", "11", reviewer="ann")
    review.vote("b", "12", relation=BROAD, ruling=True)
    review.undo(first)
    assert [(s["origin"], s["undone_by"]) for s in review.steps()] == [
        ("ruling", None),
        ("manual", "local"),
    ]
    assert f"{id}\talignment\tsucceeded" in cli("runs").stdout
    cli("decisions", id, "--out", "out.sssom.tsv")
    [mapping] = read_mappings(tmp_path / "out.sssom.tsv")
    assert (mapping.source_id, mapping.relation) == ("b", BROAD)
    tw.cancel_run(id)
    with pytest.raises(taxoweave.Conflict):
        tw.delete_run(id)
    tw.delete_run(id, votes=True)
    assert id not in [row["id"] for row in tw.list_runs()]
