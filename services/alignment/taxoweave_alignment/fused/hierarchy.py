"""A taxonomy's links as matrices from concepts to concepts, so that pooling is a product."""

from functools import cached_property

import numpy as np

from taxoweave_alignment.fused.matrices import Sparse, averaging, identity
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_shared.model.taxonomy import Level, Taxonomy
from taxoweave_shared.numeric.sparse import incidence


class Hierarchy:
    def __init__(self, taxonomy: Taxonomy, level: Level | None = None) -> None:
        size = len(taxonomy)
        self.offered = np.array(taxonomy.at_level(level), dtype=np.int32)
        self.itself = identity(size)
        self.members = self.itself
        """The concepts that each stands for: at the chosen level its subtree, else itself."""
        if level is not None:
            chosen = set(self.offered.tolist())
            subtrees = [
                sorted(taxonomy.descendants(at)) if at in chosen else [at] for at in range(size)
            ]
            self.members = incidence(subtrees, size)
        self.parents = averaging(incidence(taxonomy.parents, size))
        self.children = averaging(incidence(taxonomy.children, size))
        self.child_count = np.array([len(children) for children in taxonomy.children])
        self.is_root = np.array([not parents for parents in taxonomy.parents])
        self.is_flat = bool(self.is_root.all())

    @cached_property
    def above(self) -> Sparse:
        """Ancestors, the nearer the heavier."""
        return _decayed_closure(self.parents, DEFAULT_PARAMETERS.ancestor_steps)

    @cached_property
    def below(self) -> Sparse:
        return _decayed_closure(self.children, DEFAULT_PARAMETERS.descendant_steps)


def _decayed_closure(links: Sparse, steps: int) -> Sparse:
    decay = np.float32(DEFAULT_PARAMETERS.decay)
    total = reach = links * decay
    for _ in range(steps - 1 if links.nnz else 0):
        reach = reach @ links * decay
        total = total + reach
    return total
