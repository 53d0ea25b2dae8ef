from math import log10

import pytest
from hypothesis import assume, given

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_similarity.explanation import explain
from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.terms import words
from tests.similarity.plain import THINGS
from tests.taxonomies import concept, dags


def explained(taxonomy, measure, *texts):
    index = SimilarityIndex(taxonomy)
    return index, explain(index, measure, words(index, texts))


def test_hss_lists_where_each_sense_pair_meets():
    index, reasons = explained(THINGS, "hss", "cat", "bat")
    animal, thing = reasons.ancestors
    assert [THINGS[index.positions[node]].id for node in reasons.closest] == ["cat", "bat1"]
    assert THINGS[index.positions[animal.node]].id == "animal"
    assert (animal.labels, animal.descendants, animal.sense_pairs, animal.distance) == (5, 4, 1, 2)
    assert animal.information == pytest.approx(log10(9 / 5))
    assert thing.weight == pytest.approx(9 / 49 / (5 / 16 + 9 / 49))


@pytest.mark.parametrize("measure", ["hss", "hss-taxoss", "resnik", "seco", "path", "wup"])
@given(dags())
def test_the_meetings_add_up_to_the_score(measure, taxonomy):
    assume(taxonomy.senses("a") and taxonomy.senses("b"))
    index, reasons = explained(taxonomy, measure, "a", "b")

    def value(ancestor):
        depth = 2 * index.depths[ancestor.node]
        by_edges = {"path": 1 / (1 + ancestor.distance), "wup": depth / (depth + ancestor.distance)}
        return by_edges.get(measure, ancestor.information)

    assert sum(m.weight * value(m) for m in reasons.ancestors) == pytest.approx(reasons.score)


def test_too_many_senses_are_refused():
    with pytest.raises(TooLarge, match="100,000 pairs of senses"):
        explained(Taxonomy(concept(str(at), "other") for at in range(400)), "hss", "other", "other")
