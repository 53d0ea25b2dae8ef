"""The target as WETA sees it: its words, each under one or more candidate concepts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.model.taxonomy import Level, Taxonomy

Ints = NDArray[np.intp]


@dataclass(frozen=True)
class TargetWords:
    candidates: list[int]
    """The positions of the concepts that may be suggested."""
    under: list[set[int]]
    """The concepts that each candidate stands for."""
    words: list[str]
    word_of: Ints
    candidate_of: Ints
    """With `word_of`, every pair of a word and a candidate above it, in order of candidate."""

    @classmethod
    def of(cls, target: Taxonomy, level: Level | None) -> "TargetWords":
        candidates = target.at_level(level)
        under = [target.descendants(at) if level else {at} for at in candidates]
        numbers: dict[str, int] = {}
        pairs = dict.fromkeys(
            (numbers.setdefault(label.text, len(numbers)), candidate)
            for candidate, concepts in enumerate(under)
            for at in sorted(concepts)
            for label in target[at].labels
        )
        word_of, candidate_of = np.array(list(pairs)).T
        return cls(candidates, under, list(numbers), word_of, candidate_of)
