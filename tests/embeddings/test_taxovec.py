import math

import numpy as np
import pytest

from taxoweave_embeddings.operations.selection import choose
from taxoweave_embeddings.selection.taxovec import Agreement, cumulative_pearson, rate
from taxoweave_shared.contracts.embeddings.selection import Choose
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.settings import Settings

# The cosines of a with b, c and d are 1, 0 and -1.
GOOD = {"a": [1, 0], "b": [2, 0], "c": [0, 1], "d": [-1, 0]}
BAD = GOOD | {"b": [-1, 0], "d": [1, 0]}
PAIRS = [("a", "b", 3), ("a", "c", 0), ("a", "d", 0)]
# The scores deviate by 2, -1 and -1, so r = (2 + 0 + 1) / sqrt(2 * 6).
R = math.sqrt(3) / 2


@pytest.fixture
def chosen(tmp_path):
    return lambda models, *samples: choose(
        Choose(models=models, samples=samples), Work(Settings(data=tmp_path))
    )


def test_the_model_whose_cosines_follow_the_scores_wins(chosen):
    result = chosen([BAD, GOOD, GOOD], PAIRS)
    assert result.order == [1, 2, 0]
    assert [each.score for each in result.ratings] == pytest.approx([-R, R, R])
    assert result.curve == [(3, pytest.approx(R))]


def test_two_taxonomies_count_alike_whatever_their_size(chosen):
    (rating,) = chosen([GOOD], PAIRS, [("a", "b", 0), ("a", "c", 1)]).ratings
    assert rating.correlation == pytest.approx((R - 1) / 2)


def test_all_models_are_scored_on_the_pairs_that_all_cover(chosen):
    wider, stranger = GOOD | {"e": [1, 0]}, {"z": [1, 0]}
    result = chosen([stranger, GOOD, wider], [*PAIRS, ("a", "e", -9)])
    assert [each.correlation for each in result.ratings] == [None, *2 * [pytest.approx(R)]]
    assert [each.coverage for each in result.ratings] == [0, 0.75, 1]
    assert result.order == [1, 2, 0]


@pytest.mark.parametrize("samples", [[], [[]], [[(a, b, 0.1) for a, b, _ in PAIRS]]])
def test_scores_that_are_all_alike_give_no_rating(samples, chosen):
    result = chosen([BAD, GOOD], *samples)
    assert (result.order, result.ratings[1].score, result.curve) == ([0, 1], None, [])


def test_the_curve_is_pearsons_r_on_ever_more_pairs():
    one, noise = np.random.default_rng(0).normal(size=(2, 250))
    (agreement,) = rate([one], [[("a", "b", score) for score in one + noise]])
    assert agreement.curve == [
        (size, pytest.approx(np.corrcoef(one[:size], (one + noise)[:size])[0, 1]))
        for size in (100, 200, 250)
    ]
    assert np.isnan(cumulative_pearson(one[:3], np.array([0.1, 0.1, 0.7]))).tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("values", "point"),
    [([0.5, 0.3, 0.505, 0.495, 0.5], 300), ([0.5, 0.5], 100), ([0.5, 0.4, 0.5], None), ([], None)],
)
def test_stability_is_where_the_curve_enters_the_corridor_for_good(values, point):
    curve = [(100 * at, value) for at, value in enumerate(values, 1)]
    assert Agreement(curve, 1).stability == point
