import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import MEASURES, score
from taxoweave_similarity.ranking import most_similar
from taxoweave_similarity.terms import concepts, grid, with_nodes, words
from tests.similarity.plain import THINGS
from tests.taxonomies import dags, dense, outline


def ranked(taxonomy, measure, read, text, top=10):
    index = SimilarityIndex(taxonomy)
    return [
        (taxonomy[at].id, s) for at, s in most_similar(index, measure, read(index, [text]), top)
    ]


def test_a_concept_gets_its_neighbours_best_first():
    assert ranked(THINGS, "path", concepts, "bat2", top=3) == [
        ("tool", 1 / 2),
        ("thing", 1 / 3),
        ("animal", 1 / 4),
    ]


def test_a_word_reaches_out_from_all_its_senses_and_is_not_its_own_neighbour():
    found = [identifier for identifier, _ in ranked(THINGS, "wup", words, "bat")]
    assert found == ["animal", "tool", "cat", "dog", "thing"]


def test_ties_go_to_the_nearer_concept():
    (parent, tied), (sibling, score), *_ = ranked(THINGS, "hss", concepts, "cat")
    assert (parent, sibling, score) == ("animal", "bat1", tied)


def test_a_lone_concept_has_no_neighbours():
    assert ranked(outline("alone"), "hss", words, "alone") == []


@pytest.mark.parametrize("measure", sorted(MEASURES.keys() - {"adw"}))
@given(dags(most=20), st.integers(1, 4))
def test_stopping_at_a_bound_gives_what_scoring_every_concept_gives(measure, taxonomy, top):
    index = SimilarityIndex(taxonomy)
    term = words(index, [taxonomy[0].label])
    others = [node for node in range(len(taxonomy)) if node not in term.nodes(0)]
    terms, pairs = with_nodes(index, term, others), grid(range(1), range(1, len(others) + 1))
    scores, nearness = (score(index, name, terms, pairs) for name in (measure, "path"))
    best = np.lexsort((-nearness, -scores.round(12)))[:top]
    expected = [(index.positions[others[at]], scores[at]) for at in best]
    assert most_similar(index, measure, term, top) == expected


def test_few_concepts_of_a_dense_graph_are_scored(monkeypatch):
    index, scored = SimilarityIndex(dense(300)), []

    def counting(index, measure, terms, pairs, vectors):
        scored.append(len(pairs))
        return score(index, measure, terms, pairs, vectors)

    monkeypatch.setattr("taxoweave_similarity.ranking.score", counting)
    assert len(most_similar(index, "hss", concepts(index, ["c299"]), 10)) == 10
    assert sum(scored) < 60
    below = [len(index.taxonomy.descendants(at)) for at in index.positions]
    assert index.descendants.tolist() == below
