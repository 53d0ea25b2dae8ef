import numpy as np
import pytest

from taxoweave_embeddings import neighbours
from taxoweave_embeddings.models import Model, load_model, save_model
from taxoweave_embeddings.neighbours import around_labels, indexed, nearest
from taxoweave_shared.numeric.neighbours import Index, search_exactly
from taxoweave_shared.numeric.vectors import unit

SMALL = Model.given({"cook": [1, 0], "Pastry_Chef": [4, 3], "bus driver": [0, 2], "Paris": [-1, 0]})


def cloud(count, dimensions, seed):
    return unit(np.random.default_rng(seed).normal(size=(count, dimensions)))


def test_asking_for_more_than_the_vocabulary_gives_each_other_word_once():
    assert nearest(SMALL, ["cook"], 50) == [[(1, pytest.approx(0.8)), (2, 0), (3, -1)]]
    assert around_labels(SMALL, ["Cook", "pilot"], 50).nearest.tolist() == [[0, 1, 2, 3]]


def test_an_unknown_text_has_no_neighbours():
    assert nearest(SMALL, ["pilot", "!"], 3) == [[], []]
    assert nearest(SMALL, [], 3) == []


@pytest.mark.parametrize(("text", "row"), [("pastry chef", 1), ("Bus_Driver", 2), ("COOK", 0)])
def test_a_key_is_found_in_any_case_and_with_spaces_or_underscores(text, row):
    assert SMALL.find(text) == row


def test_a_text_outside_the_vocabulary_is_the_mean_of_its_words():
    assert SMALL.embed(["paris pilot"]).tolist() == [[-1, 0]]


@pytest.mark.parametrize("dimensions", [7, 32])
def test_the_index_reaches_its_recall_even_without_clusters(dimensions):
    vectors, queries = cloud(5000, dimensions, 0), cloud(200, dimensions, 1)
    index = Index.build(vectors)
    found, exact = index.search(vectors, queries, 10)[1], search_exactly(vectors, queries, 10)[1]
    assert np.mean([np.isin(*each) for each in zip(exact, found, strict=True)]) >= 0.95
    assert index.probes < 141, "it scans every cell"


def test_a_large_model_keeps_its_index_in_the_store(store, monkeypatch):
    monkeypatch.setattr(neighbours, "LARGE", 3000)
    assert indexed(SMALL).index is None
    model = Model([f"w{at}" for at in range(3000)], np.ones(3000, np.int64), cloud(3000, 8, 0))
    stored = load_model(store, save_model(store, indexed(model)))
    assert stored.index
    assert save_model(store, indexed(model)) == save_model(store, stored)
    (found,), (exact,) = nearest(stored, ["w7"], 1000), nearest(stored, ["w7"], 1000, exact=True)
    assert [row for row, _ in found[:3]] == [row for row, _ in exact[:3]]
    assert len(dict(found)) == len(found) == 1000
    assert nearest(stored, [], 3) == []
