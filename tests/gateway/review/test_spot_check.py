import json
from collections import defaultdict

import pytest

from taxoweave_gateway.review.rules.bounds import most_wrong, rules_out
from taxoweave_gateway.review.rules.sample import as_drawn, sampled
from taxoweave_gateway.review.rules.spot_check import RISK, Assessment, Draw, Finding, Row, finding
from taxoweave_gateway.review.rules.worklist import Case, Worklist
from taxoweave_shared.model.suggestion import Relation, Suggestion
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy
from tests.gateway.review.logs import tally
from tests.reviews import decisions, numbered, vote


def chance_of_ever_missing(rows, count, risk):
    """Exactly, over all orders of drawing, for someone who looks after every row."""
    alive, missed = {0: 1.0}, 0
    for drawn in range(1, rows + 1):
        after = defaultdict(float)
        for wrong, chance in alive.items():
            error = (count - wrong) / (rows - drawn + 1)
            after[wrong + 1] += chance * error
            after[wrong] += chance * (1 - error)
        possible = [wrong for wrong, chance in after.items() if chance > 0]
        out = dict(zip(possible, rules_out(rows, count, drawn, possible, risk), strict=True))
        missed += sum(after[wrong] for wrong in possible if out[wrong])
        alive = {wrong: after[wrong] for wrong in possible if not out[wrong]}
    return missed


@pytest.mark.parametrize(("rows", "count"), [(60, 7), (300, 31), (300, 150), (200, 190)])
def test_the_bound_holds_however_often_one_looks(rows, count):
    assert 0.005 < chance_of_ever_missing(rows, count, 0.05) <= 0.05


def test_the_bound_falls_with_right_rows_and_is_exact_at_the_end():
    assert most_wrong(1000, [], 0.05) == 1000
    assert 100 > most_wrong(1000, [False] * 50, 0.05) > most_wrong(1000, [False] * 99, 0.05)
    assert most_wrong(1000, [True] + [False] * 49, 0.05) > most_wrong(1000, [False] * 50, 0.05)
    assert most_wrong(10, [True, True] + [False] * 8, 0.05) == 2


def test_all_tiers_of_all_checks_share_one_risk():
    rows = [Row(str(at), "t", Relation.CLOSE, at / 400) for at in range(400)]
    risks = [risk for number in range(1, 300) for _, risk in Draw(number, rows).tiers]
    assert 0.99 * RISK < sum(risks) <= RISK


@pytest.mark.parametrize(
    ("log", "found"),
    [
        (["ann accept t broad"], Finding.RIGHT),
        (["ann accept u", "ann accept t"], Finding.RIGHT),
        (["ann accept u"], Finding.WRONG),
        (["ann reject -"], Finding.WRONG),
        (["ann reject t"], Finding.WRONG),
        (["ann accept t", "admin reject t"], Finding.WRONG),
        (["ann unsure t"], Finding.DOUBTFUL),
        (["ann accept t", "bob reject t"], Finding.DOUBTFUL),
        (["ann reject u"], Finding.OPEN),
    ],
)
def test_what_people_say_of_a_row(log, found):
    assert finding(Row("s", "t", Relation.CLOSE, 1), tally(*log)) is found


def assessed(*findings):
    rows = [Row(str(at), "t", Relation.CLOSE, 1) for at in range(len(findings))]
    return Assessment(Draw(1, rows), dict(zip(rows, findings, strict=True)), 0.9)


def test_picking_the_easy_rows_earns_no_promise():
    right, open = Finding.RIGHT, Finding.OPEN
    assert assessed(*[right] * 60, *[open] * 540).offer.open == 540
    assert not assessed(*[open] * 540, *[right] * 60).offer
    for passed_by in open, Finding.DOUBTFUL:
        assert not assessed(*([right] * 7 + [passed_by]) * 30, *[open] * 360).offer


def decide_sample(api, run, is_right):
    """Five at a time, until the check has an offer or gives up."""
    while (check := api.ok("GET", f"{run}/spot-check"))["aim"] and not check["offer"]:
        items = api.ok("GET", f"{run}/queue", params={"show": "sample", "limit": 5})["items"]
        votes = [
            {"source_id": id, "target_id": "11" if is_right(id) else "12", "verdict": "accept"}
            for id in (item["id"] for item in items)
        ]
        api.ok("POST", f"{run}/votes/batch", json={"votes": votes})
    return check


def test_a_spot_check_leads_to_a_bulk_step_that_says_so(server, api, cli):
    run = numbered(server, [0.8] * 200 + [0.3])
    assert api.post(f"{run}/votes/bulk", json={"precision": 0.9}).status_code == 404
    vote(api, run, "s0", "11")
    first = api.ok("POST", f"{run}/spot-check", json={})
    assert (first["tiers"][0]["rows"], first["tiers"][0]["interval"]) == (199, [0, 1])
    assert api.post(f"{run}/votes/bulk", json={"precision": 0.9}).status_code == 409

    offer = decide_sample(api, run, lambda id: True)["offer"]
    assert api.ok("GET", f"{run}/votes/bulk", params={"precision": 0.99}) == {"count": 0}
    shown = cli("spot-check", run.rpartition("/")[2], "--precision", 0.9, "--accept")
    assert json.loads(shown.stdout)["offer"] == offer
    rows = [row for row in decisions(api, run, "unreviewed", "comment") if row[0]]
    assert len(rows) == offer["open"] == 199 - offer["right"] > 140
    assert f"at 95% confidence, at least 90% of the {len(rows)} rows" in rows[0][1]
    for format in "sssom.tsv", "ttl", "rdf", "eures.csv":
        assert rows[0][1] in api.get(f"{run}/decisions", params={"format": format}).text

    api.ok("POST", f"{run}/votes/undo", json={})
    assert api.ok("POST", f"{run}/spot-check", json={})["offer"] == offer
    again = api.ok("POST", f"{run}/spot-check", json={"again": True})
    assert (again["number"], again["offer"], again["tiers"][0]["rows"]) == (2, None, offer["open"])


def test_the_sample_keeps_to_the_confident_rows_if_the_others_are_wrong(server, api):
    run = numbered(server, [0.6] * 200 + [0.9] * 200)
    api.ok("POST", f"{run}/spot-check", json={})
    check = decide_sample(api, run, lambda id: int(id[1:]) >= 200)
    assert (check["offer"]["confidence"], check["tiers"][0]["needed"]) == (0.9, None)
    api.ok("POST", f"{run}/votes/bulk", json={"precision": 0.9})
    assert {row for row in decisions(api, run, "unreviewed", "confidence") if row[0]} == {
        (True, 0.9)
    }


def test_a_source_is_served_once_with_all_its_rows_as_they_were_drawn():
    target = Taxonomy(Concept(id, (Label(id),)) for id in "tuv")
    learnt = [Suggestion("s", "s", 1, "v", "v", Relation.EXACT, 0.99, proposed=True)]
    worklist = Worklist({"s": Case("s", "s", learnt)}, None, target)
    draw = Draw(1, [Row("s", "u", Relation.CLOSE, 0.6), Row("s", "t", Relation.CLOSE, 0.8)])
    [case] = as_drawn(sampled(Assessment.of(draw, tally(), 0.9), worklist, None), draw, worklist)
    shown = [(each.rank, each.target_id, each.proposed) for each in case.suggestions]
    assert shown == [(1, "t", True), (2, "u", True), (3, "v", False)]
