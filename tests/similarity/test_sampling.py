from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import score_words
from taxoweave_similarity.sampling import sample_pairs
from tests.taxonomies import concept, dags


@pytest.fixture(scope="module")
def decimal():
    codes = [f"{number:0{digits}}" for digits in (1, 2, 3) for number in range(10**digits)]
    return SimilarityIndex(
        Taxonomy(concept(c, c, f"also {c}", parents=[c[:-1]] if c[:-1] else []) for c in codes)
    )


@given(dags(), st.integers(0, 40), st.booleans())
def test_pairs_are_distinct_scored_and_as_many_as_there_are(taxonomy, count, stratified):
    index = SimilarityIndex(taxonomy)
    sample = sample_pairs(index, count, 1, measure="wup", stratified=stratified)
    labels = len(taxonomy.lexicon)
    assert len(sample) == min(count, labels * (labels - 1) // 2)
    assert len({frozenset((a, b)) for a, b, _ in sample if a != b}) == len(sample)
    assert [s for _, _, s in sample] == list(score_words(index, "wup", [p[:2] for p in sample]))


@pytest.mark.parametrize("stratified", [False, True])
def test_the_seed_decides_the_sample(decimal, stratified):
    first, again, other = (sample_pairs(decimal, 50, s, stratified=stratified) for s in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("stratified", [False, True])
def test_among_keeps_to_the_given_labels_that_are_known(decimal, stratified):
    sample = sample_pairs(decimal, 9, 1, among={"12", "Also_3", "777", "no"}, stratified=stratified)
    assert sorted(p[:2] for p in sample) == [("12", "777"), ("12", "Also_3"), ("777", "Also_3")]
    assert sample_pairs(decimal, 9, 1, among=[], stratified=stratified) == []


def test_uniform_pairs_are_mostly_unrelated_and_stratified_ones_are_not(decimal):
    uniform = [s for _, _, s in sample_pairs(decimal, 2000, 1)]
    assert uniform.count(0) / 2000 == pytest.approx(0.9, abs=0.03)
    stratified = sample_pairs(decimal, 700, 1, measure="path", stratified=True)
    assert Counter(round(1 / s) - 1 for _, _, s in stratified) == dict.fromkeys(range(7), 100)
