"""Starting from one word or one branch, instead of the whole taxonomy."""

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import Matrix

_PULL = 3.0
"""What one standard deviation of closeness to the word is worth, in the log of a term's merit."""


def branch(taxonomy: Taxonomy, name: str) -> list[int]:
    """The concept with this id, code or label, and then those below it."""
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
    """What closeness to a word adds to each term's merit. The nearest term loses nothing."""
    cosines = (terms @ word).astype(np.float64)
    return np.asarray(_PULL * (cosines - cosines.max()) / (cosines.std() + 1e-9))


def in_branch(terms: Matrix, concepts: Matrix, members: list[int]) -> NDArray[np.float64]:
    """Minus infinity for each term whose nearest concept lies outside the branch."""
    blocks = np.array_split(terms, len(terms) // 256 + 1)
    nearest = np.concatenate([(block @ concepts.T).argmax(axis=1) for block in blocks])
    return np.where(np.isin(nearest, members), 0, -np.inf)
