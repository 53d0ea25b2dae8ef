import math
from dataclasses import replace

import numpy as np
import pytest

from taxoweave_embeddings.models import Model, Subwords, save_model
from taxoweave_embeddings.operations.selection import choose
from taxoweave_embeddings.selection import retrieval
from taxoweave_embeddings.selection.retrieval import RetrievalTask
from taxoweave_shared.contracts.embeddings.selection import Choose
from taxoweave_shared.contracts.values import EXAMPLE_TAXONOMY, EXAMPLE_VECTORS
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.settings import Settings


def taxonomy(*concepts):
    """Each is `labels` or `labels<parent`, and its first label is its id."""
    parts = [
        (labels.split(), tuple(up.split()))
        for labels, _, up in (c.partition("<") for c in concepts)
    ]
    return Taxonomy(Concept(labels[0], tuple(map(Label, labels)), up) for labels, up in parts)


def at_angles(**degrees):
    return VectorTable.given(
        {
            word: [0, 0] if d is None else [math.cos(math.radians(d)), math.sin(math.radians(d))]
            for word, d in degrees.items()
        }
    )


JOBS = RetrievalTask.of(taxonomy("food", "cook chef<food", "road", "driver<road"))


def test_mean_reciprocal_rank_on_paper():
    # food finds cook first. cook and chef find driver, then food. driver finds the other three
    # before road, which finds driver first.
    vectors = at_angles(food=0, cook=30, chef=35, driver=50, road=120)
    assert JOBS.score(vectors) == pytest.approx((1 + 1 / 2 + 1 / 2 + 1 / 4 + 1) / 5)


def test_a_model_gains_nothing_by_not_knowing_a_label():
    vectors = at_angles(food=0, cook=30, chef=35, driver=None, road=120)
    assert JOBS.score(vectors) == pytest.approx(3 / 5)


def test_a_model_that_has_collapsed_to_a_point_loses_every_tie():
    vectors = at_angles(food=0, cook=0, chef=0, driver=0, road=0)
    assert JOBS.score(vectors) == pytest.approx((3 / 3 + 2 / 4) / 5)


def test_a_flat_list_asks_for_synonyms_if_it_has_any():
    vectors = at_angles(cook=0, chef=30, driver=40)
    assert RetrievalTask.of(taxonomy("cook chef", "driver")).score(vectors) == pytest.approx(3 / 4)
    assert RetrievalTask.of(taxonomy("cook", "driver")).score(vectors) is None


def test_a_large_taxonomy_is_sampled_by_whole_families(monkeypatch):
    monkeypatch.setattr(retrieval, "LABELS", 30)
    families = [(f"p{at}", f"a{at}<p{at}", f"b{at}<p{at}") for at in range(100)]
    task = RetrievalTask.of(taxonomy(*(concept for family in families for concept in family)))
    assert [len(query.relevant) for query in task.queries] == 30 * [2]


def test_ngrams_win_a_tie_but_do_not_save_a_bad_model(tmp_path):
    work, plain = Work(Settings(data=tmp_path)), Model.given(EXAMPLE_VECTORS)
    equal = replace(plain, subwords=Subwords(3, 6, np.ones((1, 3), np.float32)))
    bad = replace(equal, vectors=np.ones_like(plain.vectors))
    models = [save_model(work.store, each) for each in (bad, plain, equal)]
    assert choose(Choose(models=models, taxonomies=[EXAMPLE_TAXONOMY]), work).order == [2, 1, 0]
