"""A taxonomy's links as matrices from concepts to concepts, so that pooling is a product."""

from functools import cached_property

import numpy as np

from taxoweave_alignment.fused.matrices import Sparse, averaging, heaviest, identity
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
        links = heaviest(incidence(taxonomy.parents, size), DEFAULT_PARAMETERS.most_parents)
        self.parents, self.children = averaging(links), averaging(links.T.tocsr())
        self.child_count = np.diff(self.children.indptr)
        self.is_root = np.array([not parents for parents in taxonomy.parents])
        self.is_flat = bool(self.is_root.all())

    @cached_property
    def above(self) -> Sparse:
        """Ancestors, the nearer the heavier."""
        return _decayed_closure(self.parents, DEFAULT_PARAMETERS.ancestor_steps)

    @cached_property
    def below(self) -> Sparse:
        upwards = self.children.T.tocsr()
        return _decayed_closure(upwards, DEFAULT_PARAMETERS.descendant_steps).T.tocsr()


def _decayed_closure(links: Sparse, steps: int) -> Sparse:
    decay, most = np.float32(DEFAULT_PARAMETERS.decay), DEFAULT_PARAMETERS.most_ancestors
    total = reach = links * decay
    for _ in range(steps - 1 if links.nnz else 0):
        reach = heaviest(reach @ links * decay, most)
        total = total + reach
    return heaviest(total, most)
