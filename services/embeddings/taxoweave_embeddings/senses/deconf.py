"""DeConf (Pilehvar and Collier, 2016): a concept's labels, biased by the words around it."""

import numpy as np
from scipy.sparse import csr_array

from taxoweave_embeddings.models import Model
from taxoweave_embeddings.senses.bags import Bags
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.pagerank import link_graph, personalized
from taxoweave_shared.numeric.vectors import Matrix, unit

BIASING_WORDS, DECAY = 25, 1 / 5  # The paper's k and lambda.
_CONCEPTS, _TOLERANCE = 50, 1e-3  # Of each PageRank walk, set by inspection.


def deconflate(taxonomy: Taxonomy, model: Model) -> Matrix:
    """Return each concept's vector: half its labels, half the words that PageRank visits most."""
    labels = Bags.of_labels(taxonomy, model)
    reached, _ = personalized(link_graph(taxonomy), range(len(taxonomy)), _CONCEPTS, _TOLERANCE)
    rows, ranks = np.nonzero(reached >= 0)
    visited = reached[rows, ranks]
    # Each concept outweighs all later ones together, so a word ranks with its best concept.
    nearness = 0.5 ** np.where(visited == rows, -1, ranks)
    scores = csr_array((nearness, (rows, visited)), (len(taxonomy),) * 2) @ labels.counts.sign()
    weights = np.exp(-DECAY * np.arange(BIASING_WORDS, dtype=np.float32))
    return unit(labels.centroids() + unit(labels.by_rank(scores, weights)))
