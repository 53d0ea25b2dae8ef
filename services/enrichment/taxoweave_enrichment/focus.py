"""Starting from one word or one branch, instead of the whole taxonomy."""

import numpy as np
from numpy.typing import NDArray

from taxoweave_enrichment.mining.parameters import RANKING
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.neighbours import search_exactly
from taxoweave_shared.numeric.vectors import Matrix


def branch(taxonomy: Taxonomy, name: str) -> list[int]:
    """Return the concept whose id, code or label is `name`, and then those below it."""
    if name in taxonomy.position:
        named = [taxonomy.position[name]]
    else:
        named = [at for at, concept in enumerate(taxonomy) if concept.code == name]
        named = named or taxonomy.senses(name)
    # A group and its only member often share a label.
    tops = [at for at in named if len(taxonomy.ancestors(at).intersection(named)) == 1]
    if not tops:
        raise InvalidInput(f"no concept has the id, code or label {name!r}")
    if len(tops) > 1:
        ids = ", ".join(taxonomy[at].id for at in tops[:10])
        raise InvalidInput(f"several concepts are called {name!r}: name one by its id ({ids})")
    return [tops[0], *sorted(taxonomy.descendants(tops[0]) - {tops[0]})]


def near_word(terms: Matrix, word: Matrix) -> NDArray[np.float64]:
    """Return what closeness to the vector `word` adds to each log score: 0 for the nearest."""
    cosines = (terms @ word).astype(np.float64)
    return np.asarray(RANKING.word_weight * (cosines - cosines.max()) / (cosines.std() + 1e-9))


def in_branch(terms: Matrix, concepts: Matrix, members: list[int]) -> NDArray[np.float64]:
    """Return minus infinity for each term whose nearest concept is not of `members`, else 0."""
    nearest = search_exactly(concepts, terms, 1)[1][:, 0]
    return np.where(np.isin(nearest, members), 0, -np.inf)
