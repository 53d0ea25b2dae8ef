from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_gateway.review.rules.tally import Tally
from taxoweave_gateway.review.rules.verdicts import are_rivals
from tests.gateway.review.logs import entry, tally


@pytest.mark.parametrize(
    ("log", "status", "outcomes"),
    [
        ("ann accept t", "accepted", "accepted"),
        ("ann reject t", "open", "rejected"),
        ("ann unsure t", "unsure", "unsure"),
        ("ann reject -", "rejected", "accepted"),
        ("ann accept t, bob reject t", "disputed", "disputed"),
        ("ann accept t, bob reject t, cy accept t", "accepted", "accepted"),
        ("ann accept t, bob unsure t", "accepted", "accepted"),
        ("ann accept t, ann accept t, bob reject t", "disputed", "disputed"),
        ("ann accept t, ann reject t", "open", "rejected"),
        ("ann accept t, ann accept u", "accepted", "accepted accepted"),
        ("ann accept t, ann reject -", "rejected", "accepted"),
        ("ann accept t, bob reject -", "disputed", "disputed disputed"),
        ("ann accept t, bob accept t, cy reject -", "accepted", "accepted outvoted"),
        ("ann accept t, bob accept t, ann accept t broad", "disputed", "disputed disputed"),
        ("ann reject t, bob reject t, cy accept t broad", "disputed", "disputed"),
        ("ann accept t broad, bob reject t", "disputed", "disputed"),
        ("ann accept t exact, bob accept u exact", "disputed", "disputed disputed"),
        ("ann accept t exact, ann accept u exact", "accepted", "accepted accepted"),
        ("ann accept t, bob accept t broad, admin reject t", "accepted", "rejected accepted"),
        ("admin accept t exact, admin accept u exact", "accepted", "accepted"),
        ("ann accept t, bob accept t, admin reject t", "open", "rejected"),
        ("ann reject -, bob reject -, admin accept t", "accepted", "outvoted accepted"),
        ("admin accept t, admin reject -", "rejected", "accepted"),
    ],
)
def test_what_votes_on_a_concept_decide(log, status, outcomes):
    judgement = tally(*log.split(", "))["s"]
    assert judgement.status == status
    assert [decision.outcome for decision in judgement.decisions] == outcomes.split()


@pytest.mark.parametrize(
    ("log", "status"),
    [
        ("ann reject t", "rejected"),
        ("ann reject t, ann accept u", "accepted"),
        ("ann accept t, bob accept u, cy accept v", "disputed"),
        ("ann accept t, bob accept u, cy accept u", "accepted"),
    ],
)
def test_a_term_has_one_place(log, status):
    assert tally(*log.split(", "), of_terms=True)["s"].status == status


logs = st.lists(
    st.tuples(
        st.sampled_from(["ann", "bob", "cy", "admin"]),
        st.sampled_from(["accept", "reject"]),
        st.sampled_from(["t close", "t broad", "u close", "-"]),
    ).map(" ".join),
    min_size=1,
    max_size=12,
)


@given(logs, st.booleans())
def test_rival_claims_are_never_both_accepted(log, of_terms):
    claims = [(d.target_id, d.relation) for d in tally(*log, of_terms=of_terms)["s"].accepted]
    assert not any(are_rivals(one, other, of_terms) for one in claims for other in claims)


@given(logs)
def test_undoing_the_last_vote_restores_what_was_decided(log):
    full = tally(*log)
    undo = replace(full.log[-1].undone_by("ann"), id=len(log) + 1)
    assert full.extended([undo])["s"].status == tally(*log[:-1])["s"].status


@given(logs)
def test_a_tally_read_vote_by_vote_equals_one_read_at_once(log):
    growing = Tally(of_terms=False)
    votes = [entry(id, line) for id, line in enumerate(log, 1)]
    for vote in votes:
        growing = growing.extended([vote])
    assert growing == Tally(of_terms=False).extended(votes)
