"""Retrofitting (Faruqui et al., 2015): each word is drawn towards its neighbours in a taxonomy."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from taxoweave_embeddings.models import Model
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.pagerank import link_graph
from taxoweave_shared.numeric.sparse import incidence
from taxoweave_shared.numeric.vectors import unit

ITERATIONS = 10  # As in the paper.


def retrofit(taxonomy: Taxonomy, model: Model) -> tuple[Model, int]:
    """Return `model` retrofitted to `taxonomy`, and the number of words that moved.

    A word ends halfway between its own vector and the mean of its neighbours', at its own length.

    >>> from taxoweave_shared.model.taxonomy import Concept, Label
    >>> synonyms = Taxonomy([Concept("1", (Label("cook"), Label("chef")))])
    >>> fitted, moved = retrofit(synonyms, Model.given({"cook": [1, 0], "chef": [0, 1]}))
    >>> round(float(fitted.vectors[0] @ fitted.vectors[1]), 2), moved
    (0.8, 2)
    """
    links = _neighbours(taxonomy, model)
    moved = np.flatnonzero(links.sum(axis=1))
    links = links[moved][:, moved]
    degrees = links.sum(axis=1)[:, None]
    fitted = own = model.table.matrix[moved]
    for _ in range(ITERATIONS):
        fitted = (own + links @ fitted / degrees) / 2
    vectors = model.vectors.copy()
    vectors[moved] = unit(fitted) * np.linalg.norm(vectors[moved], axis=1, keepdims=True)
    return Model(model.words, model.counts, vectors, model.subwords), len(moved)


def _neighbours(taxonomy: Taxonomy, model: Model) -> csr_array:
    """1 where two of the model's words are labels of one concept, or of a parent and its child."""
    found = ([model.find(label.text) for label in concept.labels] for concept in taxonomy)
    rows = [[row for row in own if row is not None] for own in found]
    labels = incidence(rows, len(model.words)).T.tocsr()
    near = link_graph(taxonomy, related=False) + eye_array(len(taxonomy), dtype=np.float32)
    links = (labels @ near @ labels.T).sign()
    links.setdiag(0)
    return links
