import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_alignment.weta.blend import blend_lists
from taxoweave_alignment.weta.classifiers import CLASSIFIERS, cross_validate
from taxoweave_alignment.weta.hierarchy import weights
from taxoweave_alignment.weta.lists import Weta
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation, Suggestion
from taxoweave_shared.numeric.vectors import VectorTable
from tests.taxonomies import outline


def listed(targets):
    return [
        Suggestion("s", "s", rank, target, target, Relation.CLOSE, 0.5, False)
        for rank, target in enumerate(targets, 1)
    ]


def targets(suggestions):
    return "".join(each.target_id for each in suggestions)


def at_cosine(cosine):
    return [cosine, (1 - cosine**2) ** 0.5]


def test_a_words_weight_is_its_squared_cosine_times_its_lead_over_the_next():
    found = weights(np.array([[0.5, 0.9, 0.8, 0.8, -0.3]]))
    assert found[0] == pytest.approx([0.25 * 0.5, 0.81 * 0.1, 0.64 * 0.3, 0.64 * 0.3, 0])


def test_a_candidate_takes_the_best_weight_under_it():
    target = outline("A: a\n  A1: a1\nB: b\n  B1: b1")
    cosines = {"s": 1, "a1": 0.9, "b1": 0.85, "a": 0.2, "b": 0.1}
    vectors = VectorTable.given({text: at_cosine(value) for text, value in cosines.items()})
    found = Weta(outline("s"), target, vectors, level=1).hierarchy_list(5)

    a, b = 0.9**2 * 0.05, 0.85**2 * 0.65
    assert targets(found) == "BA"
    assert [each.confidence for each in found] == pytest.approx(
        [b / (a + b), a / (a + b)], abs=1e-4
    )


@pytest.fixture
def clusters():
    """Three groups of eight labels, each near an axis, and a source near each axis."""
    random = np.random.default_rng(0)
    labels = {group: [f"{group}{n}" for n in range(8)] for group in "xyz"}
    vectors = {
        text: axis + random.normal(0, 0.05, 3)
        for axis, (group, own) in zip(np.eye(3), labels.items(), strict=True)
        for text in (*own, f"source {group}")
    }
    target = outline("\n".join(f"{group}: {', '.join(own)}" for group, own in labels.items()))
    return outline("\n".join(f"source {group}" for group in labels)), target, vectors


@pytest.mark.parametrize("classifier", [*CLASSIFIERS, "cross-validated"])
def test_each_classifier_learns_from_the_targets_own_labels(clusters, classifier):
    source, target, vectors = clusters
    weta = Weta(source, target, VectorTable.given(vectors), level=None)
    assert targets(weta.classifier_list(1, classifier, [], seed=0)) == "xyz"


def test_known_mappings_and_near_exact_labels_join_the_training_data(clusters):
    _, target, vectors = clusters
    vectors = VectorTable.given(vectors | {"known": [1, 0.3, 0], "Z3!": [1, 0, 0.3]})
    weta = Weta(outline("known\nZ3!"), target, vectors, level=None)
    rejected, accepted = Mapping("known", "y", rejected=True), Mapping("known", "y")
    assert targets(weta.classifier_list(1, "knn", [rejected], seed=0)) == "xz"
    assert targets(weta.classifier_list(1, "knn", [accepted], seed=0)) == "yz"


def test_cross_validation_rates_on_examples_that_were_held_out():
    vectors = np.random.default_rng(0).normal(size=(200, 4)).astype(np.float32)
    unlearnable = np.arange(200) % 20
    assert all(0.05 < each < 0.4 for each in cross_validate(vectors, unlearnable, 20, 0).values())


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_the_smallest_targets_can_be_classified(classifier, size):
    vectors = VectorTable.given({"a": [1, 0], "b": [0, 1]})
    weta = Weta(outline("a"), outline("\n".join("ab"[:size])), vectors, level=None)
    assert targets(weta.classifier_list(5, classifier, [], seed=0)) == "ab"[:size]


@pytest.mark.parametrize(
    ("hierarchy", "classifier", "blended"),
    [
        ("abcde", "vwxyz", "vwxab"),
        ("abcde", "vbxay", "bavxc"),
        ("abcde", "edcba", "edcba"),
        ("a", "vwxyz", "vwxay"),
    ],
)
def test_the_blend_takes_the_shared_then_the_larger_half_from_the_classifier(
    hierarchy, classifier, blended
):
    assert targets(blend_lists(listed(hierarchy), listed(classifier), 5)) == blended


@given(*2 * [st.lists(st.sampled_from("abcdefgh"), unique=True)], st.integers(1, 8))
def test_a_blend_is_as_long_as_it_can_be_and_repeats_nothing(hierarchy, classifier, top):
    blended = blend_lists(listed(hierarchy), listed(classifier), top)
    size = min(top, len({*hierarchy[:top], *classifier[:top]}))
    assert len(set(targets(blended))) == size
    assert [each.rank for each in blended] == list(range(1, size + 1))
