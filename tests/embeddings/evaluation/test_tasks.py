from itertools import combinations, permutations, product

import numpy as np
import pytest

from taxoweave_embeddings.evaluation import sets, tasks
from taxoweave_embeddings.evaluation.detection import detection
from taxoweave_embeddings.evaluation.space import Space


def space(ignore_case=False, **vectors):
    return Space(list(vectors), np.array(list(vectors.values()), np.float32), ignore_case)


def at_angles(**degrees):
    return space(**{w: (np.cos(np.radians(d)), np.sin(np.radians(d))) for w, d in degrees.items()})


def test_case_counts_only_where_the_model_tells_it_apart():
    assert space(paris=[1, 0]).row("Paris") == 0
    cased = {"Turkey": [1, 0], "turkey": [0, 1], "Paris": [1, 0]}
    assert space(**cased).vector("Turkey").tolist() == [1, 0]
    assert space(**cased).vector("paris") is None
    assert space(True, **cased).vector("Turkey").tolist() == [0, 1]
    assert space(True, **cased).vector("paris").tolist() == [1, 0]


def test_a_phrase_is_its_own_entry_or_the_mean_of_all_its_words():
    model = space(new=[1, 0], york=[0, 3], new_york=[-1, 0], blank=[0, 0])
    assert model.vector("New York").tolist() == [-1, 0]
    assert model.vector("york_new") == pytest.approx([0.5**0.5] * 2)
    assert model.known(["new jersey", "blank"]) == {}


def test_similarity_is_spearman_over_the_known_pairs():
    model = at_angles(a=0, b=10, c=40, d=90, e=170)
    pairs = [("a", "b", 9), ("a", "c", 5), ("a", "d", 7), ("a", "e", 1), ("a", "z", 3)]
    # Two neighbouring ranks are swapped: 1 - 6 * 2 / (4 * 15).
    outcome = tasks.similarity(model, sets.RatedPairs("", pairs))
    assert outcome == ({"spearman": pytest.approx(0.8)}, 4, 5)


@pytest.mark.parametrize("method", ["3CosAdd", "3CosMul"])
def test_analogies_are_answered_as_the_formulas_say_across_blocks(method):
    random = np.random.default_rng(0)
    model = Space([str(n) for n in range(9000)], random.normal(size=(9000, 8)).astype(np.float32))
    questions = []
    for asked in random.choice(9000, (70, 3), replace=False):
        a, b, c = model.matrix[asked] @ model.matrix.T
        fits = b - a + c if method == "3CosAdd" else (b + 1) * (c + 1) / (a + 1.002)
        fits[asked] = -np.inf
        questions.append(tuple(map(str, [*asked, fits.argmax()])))
    wrong, unknown = ("1", "2", "3", "2"), ("1", "2", "3", "?")
    scores, covered, total = tasks.analogy(model, sets.Analogies("", [*questions, wrong, unknown]))
    assert (scores.pop(method), covered, total) == (70 / 71, 71, 72)
    assert scores.popitem()[1] < 70 / 71


def test_relation_degrees_are_rescaled_to_the_unit_interval():
    model = at_angles(a=0, b=90, c=60, d=30)
    rated = [("a", "b", 3), ("a", "c", 2), ("a", "d", 1)]
    for prototype, expected in [(("a", "b"), 1), (("b", "a"), 0)]:
        outcome = tasks.relation_degrees(model, sets.Relations("", [([prototype], rated)]))
        assert outcome.scores == {"rescaled spearman": pytest.approx(expected)}


def test_purity_counts_each_clusters_majority():
    model = at_angles(a=0, b=2, c=4, x=90, y=92)
    members = sets.Categories("", list(zip("abcxyz", "112222", strict=True)))
    assert tasks.categorisation(model, members, seed=0) == ({"purity": 4 / 5}, 5, 6)


def test_an_outlier_is_found_if_the_rest_is_most_compact_without_it():
    model = at_angles(a=0, b=10, c=20, far=90, near=12)
    clusters = sets.Outliers("", [(["a", "b", "c", "?"], ["far", "near", "??"])])
    assert tasks.outlier_detection(model, clusters) == ({"accuracy": 0.5}, 2, 3)


@pytest.mark.parametrize("informative", [True, False])
def test_detection_learns_only_what_the_vectors_hold(informative):
    random = np.random.default_rng(0)
    names = [str(n) for n in range(120)]
    groups = np.repeat(np.eye(12), 10, axis=0) * informative
    model = Space(names, (groups + random.normal(0, 0.05, groups.shape)).astype(np.float32))
    alike = [pair for at in range(0, 120, 10) for pair in combinations(names[at : at + 10], 2)]
    broader = list(product(names[:10], names[10:20])) + list(product(names[20:30], names[30:40]))
    synonyms = detection(model, sets.Synonyms("", alike), seed=0)
    assert synonyms == detection(model, sets.Synonyms("", alike), seed=0)
    assert synonyms.scores["accuracy"] == pytest.approx(1 if informative else 0.5, abs=0.1)
    assert (detection(model, sets.Hypernyms("", broader), 0).scores["F1"] > 0.75) == informative


@pytest.mark.parametrize("pairs", [[("y", "z")], list(permutations("abcde", 2))])
def test_detection_without_enough_pairs_of_both_kinds_has_no_score(pairs):
    model = at_angles(a=0, b=10, c=20, d=30, e=40)
    assert set(detection(model, sets.Synonyms("", pairs), 0).scores.values()) == {None}
