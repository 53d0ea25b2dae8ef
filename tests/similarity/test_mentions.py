from math import log

import pytest

from taxoweave_shared.model.taxonomy import Morphology, Taxonomy
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import score_words
from taxoweave_similarity.mentions import count_mentions
from tests.similarity.plain import THINGS
from tests.taxonomies import outline


def counted(taxonomy, *texts):
    counts = count_mentions(taxonomy, texts)
    return {concept.id: count for concept, count in zip(taxonomy, counts, strict=True) if count}


def test_an_ambiguous_word_is_shared_among_its_senses():
    assert counted(THINGS, "A Cat, a bat!", "puss") == {"cat": 2, "bat1": 0.5, "bat2": 0.5}


def test_the_longest_label_wins_within_a_sentence():
    jobs = outline("bus\ndriver\nbd: bus driver\nlong: bus driver training officer\nC++\nC")
    text = "A bus-driver training course in C++. Take the bus. Driver wanted."
    assert counted(jobs, text) == {"bd": 1, "C++": 1, "bus": 1, "driver": 1}


def test_a_plural_counts_in_any_taxonomy():
    assert counted(outline("bus\ndriver\nbd: bus driver"), "two bus drivers") == {"bd": 1}


def test_a_function_word_is_not_an_acronym():
    assert counted(outline("IT"), "it is late") == {}
    assert counted(outline("IT"), "It is late for IT") == {"IT": 1}


def test_inflected_forms_count_where_the_taxonomy_knows_them():
    lexicon = Taxonomy(outline("goose\ndog\nhd: hot dog"), Morphology({"geese": ("goose",)}))
    assert counted(lexicon, "geese eat hot dogs") == {"goose": 1, "hd": 1}


def test_corpus_ic_is_minus_the_log_of_the_smoothed_share_and_leaves_seco_alone():
    plain = SimilarityIndex(THINGS)
    informed = plain.with_mentions(count_mentions(THINGS, ["cat cat club"]))
    pair = [("cat", "dog")]
    assert score_words(informed, "resnik", pair) == pytest.approx([-log((2 + 4) / (3 + 7))])
    assert score_words(informed, "seco", pair) == score_words(plain, "resnik", pair)
