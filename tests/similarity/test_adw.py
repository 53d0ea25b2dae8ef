from itertools import product

import numpy as np
import pytest
from hypothesis import given

from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import adw, score_words
from tests.similarity.plain import THINGS
from tests.taxonomies import concept, dags

ALL_PAIRS = list(product("abcdefgh", repeat=2))


def scores(taxonomy, pairs=ALL_PAIRS):
    return score_words(SimilarityIndex(taxonomy), "adw", pairs)


def test_weighted_overlap_worked_on_paper():
    one, other = np.array([[5, 2, 7, -1], [2, 3, 5, -1]], np.int32)
    overlap = adw.weighted_overlap(one, other, np.zeros(9, np.int32))
    assert overlap == pytest.approx((1 / (2 + 1) + 1 / (1 + 3)) / (1 / 2 + 1 / 4))


@given(dags())
def test_any_dag_gives_symmetric_shares_whatever_its_order(taxonomy):
    found = scores(taxonomy).reshape(8, 8)
    known = np.array([bool(taxonomy.senses(word)) for word in "abcdefgh"])
    np.testing.assert_array_equal(found, found.T)
    np.testing.assert_array_equal(np.isfinite(found), np.outer(known, known))
    np.testing.assert_allclose(found.diagonal()[known], 1)
    assert np.nanmin(found) >= 0
    assert np.nanmax(found) <= 1 + 1e-12
    np.testing.assert_array_equal(scores(Taxonomy(taxonomy.concepts[::-1])), found.ravel())


def test_a_related_link_joins_what_the_hierarchy_does_not():
    taxonomy = Taxonomy([concept("wheel", related=("car",)), concept("car"), concept("cat")])
    assert scores(taxonomy, [("car", "wheel"), ("car", "cat")]) == pytest.approx([8 / 9, 0])


def test_batches_do_not_change_the_scores(monkeypatch):
    pairs = list(product(["cat", "bat", "animal", "unicorn"], repeat=2))
    whole = scores(THINGS, pairs)
    monkeypatch.setattr(adw, "_SIGNATURES_AT_ONCE", 2)
    np.testing.assert_array_equal(scores(THINGS, pairs), whole)
