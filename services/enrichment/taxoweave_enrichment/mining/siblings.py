"""The concepts that a name is listed with.

A name's spelling says nothing of its meaning: "Bash" is not like "Basque". The lists in which it
stands do, since they are mostly of one kind of thing.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.sparse import diags_array

from taxoweave_enrichment.mining.phrases import Phrases

_MOST = 10
_DOUBT = 5
"""So many listings give half the weight that any number could."""


def siblings(phrases: Phrases, rows: list[int]) -> Iterator[dict[int, float]]:
    """For each of some phrases, concepts with weights that sum to less than 1."""
    beside = phrases.counts.beside
    degree = np.maximum(beside.sum(axis=1), 1)
    # What is listed with everything says less of each.
    step = diags_array(1 / degree) @ beside @ diags_array(degree**-0.5 * (phrases.examples == 1))
    through_names = diags_array(1 / degree[rows]) @ beside[rows] @ diags_array(phrases.names * 1.0)
    near = (step[rows] + through_names @ step).tocsr()
    for at, row in enumerate(rows):
        weights: Counter[int] = Counter()
        own = slice(*near.indptr[at : at + 2]) if phrases.names[row] else slice(0)
        for label, weight in zip(near.indices[own], near.data[own].tolist(), strict=True):
            weights.update(
                dict.fromkeys(phrases.vocabulary.labels.get(phrases.keys[label], ()), weight)
            )
        best = dict((+weights).most_common(_MOST))
        trust = float(degree[row] / (degree[row] + _DOUBT))
        yield {concept: trust * weight / sum(best.values()) for concept, weight in best.items()}
