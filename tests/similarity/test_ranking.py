from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.ranking import most_similar
from taxoweave_similarity.terms import concepts, words
from tests.similarity.plain import THINGS
from tests.taxonomies import outline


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
