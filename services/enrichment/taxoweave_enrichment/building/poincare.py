"""Aly et al. (2019): orphans and outliers are found and placed by Poincaré embeddings."""

from collections.abc import Collection, Mapping

import numpy as np

from taxoweave_enrichment.building.parameters import DEFAULT_PARAMETERS

_NEGATIVES = 10


def refine(
    parents: Mapping[int, int], pairs: Collection[tuple[int, int]], orphans: Collection[int]
) -> dict[int, int]:
    """Return the nearest other term as a new parent for each outlier, and for some orphans.

    A link's rank is the parent's place among all terms, by their distance from the child. A child
    whose link ranks worse than the mean is an outlier. An orphan is attached if a term nearer to
    the ball's centre, and so more general, is within the mean rank.

    Args:
        parents: The links so far.
        pairs: The extracted pairs of a term and a broader one, which the embeddings are trained on.
        orphans: The terms that have no parent.
    """
    terms = sorted({at for pair in pairs for at in pair})
    if len(terms) <= 2 * _NEGATIVES:
        return {}
    from gensim.models.poincare import PoincareModel

    tuned, partners = DEFAULT_PARAMETERS, np.bincount([child for child, _ in pairs]).max()
    negatives = int(min(_NEGATIVES, max(len(terms) - partners - 1, 0) // 2))
    model = PoincareModel(sorted(pairs), tuned.poincare_dimensions, negative=max(negatives, 1))
    model.train(tuned.poincare_epochs, batch_size=50)
    vectors, row = model.kv[terms], {at: place for place, at in enumerate(terms)}
    squares = (vectors**2).sum(axis=1)

    def distances(at: int) -> np.ndarray:
        """In the order of the Poincaré distance, without its monotone parts."""
        own = row[at]
        return np.asarray((squares + squares[own] - 2 * vectors @ vectors[own]) / (1 - squares))

    def rank(at: int, parent: int) -> int:
        found = distances(at)
        return int((found < found[row[parent]]).sum())

    ranks = {at: rank(at, up) for at, up in parents.items() if at in row and up in row}
    mean, placed = np.mean(list(ranks.values()) or [0]), {}
    for at in (*(at for at in ranks if ranks[at] > mean), *(at for at in orphans if at in row)):
        if (broader := squares < squares[row[at]]).any():
            nearest = terms[int(np.where(broader, distances(at), np.inf).argmin())]
            if rank(at, nearest) <= mean:
                placed[at] = nearest
    return placed
