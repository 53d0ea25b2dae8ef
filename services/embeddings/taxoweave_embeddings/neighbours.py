"""A model's nearest words, by cosine."""

from collections.abc import Iterable

import faiss
import numpy as np
from numpy.typing import NDArray

from taxoweave_embeddings.models import Model
from taxoweave_shared.store.neighbourhoods import Neighbourhoods
from taxoweave_shared.store.vectors import Matrix


def nearest(model: Model, queries: Matrix, top: int) -> tuple[Matrix, NDArray[np.int64]]:
    """The cosines and rows of the nearest words to each query; all, if there are not so many."""
    # FAISS would pad a longer list with row -1.
    top = min(top, len(model.words))
    cosines, rows = faiss.knn(queries, model.table.matrix, top, faiss.METRIC_INNER_PRODUCT)
    return cosines, rows


def around_labels(model: Model, labels: Iterable[str], top: int) -> Neighbourhoods:
    """The neighbourhood of each label that is in the vocabulary."""
    found = {row for label in labels if (row := model.find(label)) is not None}
    seeds = np.array(sorted(found), np.int32)
    _, rows = nearest(model, model.table.matrix[seeds], top + 1)
    return Neighbourhoods(model.table, model.counts, seeds, rows.astype(np.int32))
