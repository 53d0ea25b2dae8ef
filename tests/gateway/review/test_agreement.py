import pytest

from taxoweave_gateway.review.rules.agreement import agreement, alpha
from tests.gateway.review.logs import tally


def test_alpha_of_a_table_worked_on_paper():
    # Of 20 values 14 are 0, and 4 of the 10 units disagree: 1 - 19 * 4 / (14 * 6).
    units = list(zip("0100000010", "1110010000", strict=True))
    assert alpha(units) == pytest.approx(1 - 76 / 84)


def test_alpha_weighs_units_with_more_reviewers():
    # Observed: 3 * (2 / 3) of 7 values. Expected: 2 * 4 * 3 of 7 * 6 ordered pairs.
    assert alpha(["aab", "aa", "bb"]) == pytest.approx(1 - (2 / 7) / (24 / 42))


def test_alpha_is_undefined_without_variety():
    assert alpha(["aa", "aa"]) is None
    assert alpha([]) is None


def test_reviewers_who_choose_different_targets_disagree_though_they_share_no_pair():
    found = agreement(
        tally(
            *("a: ann accept t", "a: bob accept u"),
            *("b: ann accept t", "b: bob accept t", "b: admin reject t", "b: cy unsure t"),
        ).judgements.values()
    )
    assert (found.pairs, found.same_verdict) == (1, 1)
    assert (found.sources, found.same_choice) == (2, 0.5)
