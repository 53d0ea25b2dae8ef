import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_embeddings.evaluation.pce import blend, pce
from taxoweave_embeddings.evaluation.rating import Score, rank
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


def test_the_blend_weighs_pce_min_by_alpha():
    assert blend(np.array([1, 0]), np.array([0, 1]), 0.8) == pytest.approx([0.8, 0.2])


def test_ranking_summarises_each_task_over_the_sets_that_all_models_cover():
    def scores(*values):
        tasks = ["similarity"] * 3 + ["synonym detection"]
        return [Score(t, n, "", v, 1, 1) for t, n, v in zip(tasks, "abcd", values, strict=True)]

    components, notes = rank([scores(0.5, 0.5, 0.9, 0.9), scores(0.3, 0.9, None, 0.1)])
    found = {name: component.values.tolist() for name, component in components.items()}
    assert found == {"min": [1, 0], "mean": [0, 1], "max": [0, 1]}
    assert notes == ["PCE leaves out c: a model knows too few of its words"]
