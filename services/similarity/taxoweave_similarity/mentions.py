"""How often a corpus mentions each concept, which gives corpus information content."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.tokens import split
from taxoweave_similarity.kernels import Floats


def count_mentions(taxonomy: Taxonomy, texts: Iterable[str]) -> Floats:
    """By position. The longest label wins, and an ambiguous one is shared among its senses."""
    matcher = Matcher(taxonomy)
    found = Counter(match.concepts for text in texts for match in matcher.find_words(split(text)))
    mentions = np.zeros(len(taxonomy))
    for senses, count in found.items():
        mentions[list(senses)] += count / len(senses)
    return mentions
