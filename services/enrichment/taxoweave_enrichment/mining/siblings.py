"""The concepts that a name is listed with.

A name's spelling says nothing of its meaning: "Bash" is not like "Basque". The lists in which it
stands do, since they are mostly of one kind of thing.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.sparse import diags_array

from taxoweave_enrichment.mining.parameters import PLACING
from taxoweave_enrichment.mining.phrases import Phrases


def siblings(phrases: Phrases, rows: list[int]) -> Iterator[dict[int, float]]:
    """Yield, for the phrase in each of `rows`, concepts with weights that sum to less than 1.

    The weights come from a random walk over lists: one step to a label, or two through a name.
    """
    beside = phrases.counts.beside
    degree = np.maximum(beside.sum(axis=1), 1)
    # What is listed with everything says less of each.
    step = diags_array(1 / degree) @ beside @ diags_array(degree**-0.5 * (phrases.positives == 1))
    through_names = diags_array(1 / degree[rows]) @ beside[rows] @ diags_array(phrases.names * 1.0)
    near = (step[rows] + through_names @ step).tocsr()
    for at, row in enumerate(rows):
        weights: Counter[int] = Counter()
        own = slice(*near.indptr[at : at + 2]) if phrases.names[row] else slice(0)
        for label, weight in zip(near.indices[own], near.data[own].tolist(), strict=True):
            weights.update(
                dict.fromkeys(phrases.vocabulary.labels.get(phrases.keys[label], ()), weight)
            )
        best = dict((+weights).most_common(PLACING.siblings))
        shrinkage = float(degree[row] / (degree[row] + PLACING.sibling_pseudo_count))
        yield {concept: shrinkage * weight / sum(best.values()) for concept, weight in best.items()}
