"""A taxonomy's shortest paths as arrays, so that many concepts are asked about at once."""

import numpy as np
from numpy.typing import NDArray

from taxoweave_enrichment.structure.spaces import Rows
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import Matrix


class Tree:
    """Each concept has one parent here, and a root is its own."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._order = taxonomy.top_down
        self.level = np.array(taxonomy.levels)
        nearest = taxonomy.levels.__getitem__
        self._up = [min(own, key=nearest, default=at) for at, own in enumerate(taxonomy.parents)]
        self.up = np.array(self._up)
        self.children = np.array([len(own) for own in taxonomy.children])
        self.size = self.summed(np.ones(len(taxonomy), np.float32)).astype(np.intp)
        self.top = np.arange(len(taxonomy))
        # In this order of a walk, a concept's descendants follow it without a gap.
        self._place, free, end = np.zeros(len(taxonomy), np.intp), dict[int, int](), 0
        for at in self._order:
            if (up := self._up[at]) == at:
                self._place[at], end = end, end + self.size[at]
            else:
                self._place[at], self.top[at] = free[up], self.top[up]
                free[up] += self.size[at]
            free[at] = self._place[at] + 1

    def is_under(self, concepts: Rows, ancestors: Rows) -> NDArray[np.bool_]:
        """Return whether each concept is that ancestor, or anywhere below it."""
        offset = self._place[concepts] - self._place[ancestors]
        return np.asarray((offset >= 0) & (offset < self.size[ancestors]))

    def summed(self, values: Matrix) -> Matrix:
        """Return each concept's row plus those of all its descendants."""
        sums = values.copy()
        for at in reversed(self._order):
            if self._up[at] != at:
                sums[self._up[at]] += sums[at]
        return sums
