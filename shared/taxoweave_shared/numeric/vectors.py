"""Vectors of unit length, and tables of one for each text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.errors import InvalidInput

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class VectorTable:
    """Rows have unit length, or are zero where the model knows nothing of the text."""

    texts: list[str]
    matrix: Matrix

    @classmethod
    def given(cls, vectors: dict[str, list[float]]) -> "VectorTable":
        return cls(list(vectors), unit(np.array(list(vectors.values()))))

    @cached_property
    def row(self) -> dict[str, int]:
        return {text: at for at, text in enumerate(self.texts)}

    def of(self, texts: Iterable[str]) -> Matrix:
        try:
            return self.matrix[[self.row[text] for text in texts]]
        except KeyError as text:
            raise InvalidInput(f"the vectors lack the text {text}") from None


def unit(matrix: NDArray[np.floating]) -> Matrix:
    """Scale each row to unit length, so that dot products are cosines. Zero rows stay zero."""
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return np.asarray(matrix / np.where(lengths > 0, lengths, 1), dtype=np.float32)
