"""The concepts most similar to a term."""

import numpy as np

from taxoweave_similarity.index import SimilarityIndex
from taxoweave_similarity.measures import score
from taxoweave_similarity.measures.vectors import Vectors
from taxoweave_similarity.terms import Terms, grid, with_nodes


def most_similar(
    index: SimilarityIndex, measure: str, term: Terms, top: int, vectors: Vectors | None = None
) -> list[tuple[int, float]]:
    """Return the positions and scores of the `top` concepts, without the `term`'s own senses.

    HSS and Resnik tie all that lies under one ancestor, so ties go to the nearer concept.
    """
    others = np.setdiff1d(np.arange(len(index.taxonomy)), term.nodes(0)).tolist()
    terms = with_nodes(index, term, others)
    pairs = grid(range(1), range(1, len(others) + 1))
    scores = score(index, measure, terms, pairs, vectors)
    # Rounding keeps the last bit of a weighted mean from breaking a tie.
    order = np.lexsort((-score(index, "path", terms, pairs), -scores.round(12)))[:top]
    return [
        (index.positions[others[at]], float(scores[at])) for at in order if np.isfinite(scores[at])
    ]
