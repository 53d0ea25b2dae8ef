"""The nearest words to a taxonomy's labels, which embeddings finds and enrichment reads."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.platform.store.arrays import load_arrays, save_arrays
from taxoweave_shared.platform.store.artifacts import Store


@dataclass(frozen=True)
class Neighbourhoods:
    vocabulary: VectorTable
    counts: NDArray[np.int64]
    """How often the corpus has each word of the vocabulary."""
    seeds: NDArray[np.int32]
    """The words of the vocabulary that are labels."""
    nearest: NDArray[np.int32]
    """A row of words for each seed."""


def save_neighbourhoods(store: Store, found: Neighbourhoods) -> str:
    arrays: dict[str, NDArray[Any]] = {
        "matrix": found.vocabulary.matrix,
        "counts": found.counts,
        "seeds": found.seeds,
        "nearest": found.nearest,
    }
    return save_arrays(store, "neighbourhoods", found.vocabulary.texts, arrays)


def load_neighbourhoods(store: Store, artifact: str) -> Neighbourhoods:
    words, arrays = load_arrays(store, "neighbourhoods", artifact, list[str])
    return Neighbourhoods(VectorTable(words, arrays.pop("matrix")), **arrays)
