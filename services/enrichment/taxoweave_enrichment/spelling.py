"""Vectors from spelling alone, for those who work without an encoder."""

from collections.abc import Iterable

import numpy as np

from taxoweave_shared.numeric.vectors import VectorTable

_DIMENSIONS = 512


def spelling_vectors(texts: Iterable[str]) -> VectorTable:
    from sklearn.feature_extraction.text import HashingVectorizer

    distinct = list(dict.fromkeys(texts))
    hasher = HashingVectorizer(
        analyzer="char_wb", ngram_range=(3, 4), n_features=_DIMENSIONS, dtype=np.float32
    )
    return VectorTable(distinct, hasher.transform(distinct).toarray())
