"""What is compared: words, which stand for all their senses, or single concepts."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from taxoweave_similarity.index import SimilarityIndex, flatten
from taxoweave_similarity.kernels import Ints, Lists


class Terms(NamedTuple):
    texts: Sequence[str]
    senses: Lists
    """The nodes of each text. An unknown one has none."""


def words(index: SimilarityIndex, texts: Sequence[str]) -> Terms:
    return Terms(texts, flatten([index.nodes_of(index.taxonomy.senses(text)) for text in texts]))


def number(pairs: Sequence[Sequence[str]]) -> tuple[list[str], Ints]:
    """The distinct texts of some pairs, and the pairs as numbers into them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    flat = map(numbers.__getitem__, chain.from_iterable(pairs))
    numbered = np.fromiter(flat, np.int32, 2 * len(pairs)).reshape(-1, 2)
    return list(numbers), numbered
