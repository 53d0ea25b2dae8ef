"""Retrofitting (Faruqui et al., 2015): each word is drawn towards its neighbours in a taxonomy."""

import numpy as np
from scipy.sparse import coo_array, csr_array, eye_array

from taxoweave_embeddings.models import Model
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.pagerank import link_graph
from taxoweave_shared.numeric.vectors import unit

ROUNDS = 10


def retrofit(taxonomy: Taxonomy, model: Model) -> tuple[Model, int]:
    """A word ends halfway between its own vector and the mean of its neighbours' new ones.

    It keeps its length, and a word without neighbours keeps its vector. Also says how many moved.
    """
    links = _neighbours(taxonomy, model)
    moved = np.flatnonzero(links.sum(axis=1))
    links = links[moved][:, moved]
    degrees = links.sum(axis=1)[:, None]
    fitted = own = model.table.matrix[moved]
    for _ in range(ROUNDS):
        fitted = (own + links @ fitted / degrees) / 2
    vectors = model.vectors.copy()
    vectors[moved] = unit(fitted) * np.linalg.norm(vectors[moved], axis=1, keepdims=True)
    return Model(model.words, model.counts, vectors, model.subwords), len(moved)


def _neighbours(taxonomy: Taxonomy, model: Model) -> csr_array:
    """1 where two of the model's words are labels of one concept, or of a parent and its child."""
    cells = [
        (row, at)
        for at, concept in enumerate(taxonomy)
        for label in concept.labels
        if (row := model.find(label.text)) is not None
    ]
    rows, positions = np.array(cells, np.int32).reshape(-1, 2).T
    shape = len(model.words), len(taxonomy)
    labels = coo_array((np.ones(len(cells), np.float32), (rows, positions)), shape).tocsr()
    near = link_graph(taxonomy, related=False) + eye_array(len(taxonomy), dtype=np.float32)
    links = (labels @ near @ labels.T).sign()
    links.setdiag(0)
    return links
