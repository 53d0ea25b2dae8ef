import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_embeddings.evaluation.pce import compare, pce
from taxoweave_shared.contracts.embeddings.vec2best import Score
from taxoweave_shared.errors import InvalidInput


def test_two_tasks_worked_on_paper_and_a_constant_one_dropped():
    # The tasks correlate at 0.5: the eigenvalues are 1.5 and 0.5, and both load alike.
    values, explained = pce(np.array([[0.1, 0.2, 0.7], [0.2, 0.6, 0.7], [0.3, 0.4, 0.7]]))
    assert values == pytest.approx([0, 1, 1])
    assert explained == pytest.approx(0.75)


@given(st.integers(0, 10_000), st.integers(2, 8), st.integers(1, 4))
def test_pce_follows_the_mean_score_whatever_the_order_of_the_models(seed, models, tasks):
    scores = np.random.default_rng(seed).random((models, tasks))
    values = pce(scores).values
    standard = (scores - scores.mean(axis=0)) / scores.std(axis=0)
    assert (values.min(), values.max()) == (0, 1)
    assert values @ standard.mean(axis=1) > -1e-9
    assert pce(scores[::-1]).values[::-1] == pytest.approx(values)


@pytest.mark.parametrize(("scores", "cause"), [([[1, 2]], "at least two"), ([[1], [1]], "apart")])
def test_pce_is_refused_where_there_is_nothing_to_compare(scores, cause):
    with pytest.raises(InvalidInput, match=cause):
        pce(np.array(scores))


def scores(*values):
    tasks = ["similarity"] * 3 + ["synonym detection"]
    return [
        Score(task=task, set=name, metric="", value=value, covered=1, total=1)
        for task, name, value in zip(tasks, "abcd", values, strict=False)
    ]


def test_each_task_is_summarised_over_the_sets_that_all_models_cover():
    compared = compare([scores(0.5, 0.5, 0.9, 0.9), scores(0.3, 0.9, None, 0.1)], alpha=0.75)
    assert compared.pce == [
        {"min": 1, "mean": 0, "max": 0, "blend": 0.75},
        {"min": 0, "mean": 1, "max": 1, "blend": 0.25},
    ]
    assert compared.notes == ["c does not count: a model knows too few of its words"]


def test_models_rated_on_different_sets_are_refused():
    with pytest.raises(InvalidInput, match="the same sets"):
        compare([scores(0.5), scores(0.3, 0.9)], alpha=0.5)
