"""How often a corpus mentions each concept, which gives corpus information content."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.tokens import sentences, words
from taxoweave_similarity.kernels import Floats


def count_mentions(taxonomy: Taxonomy, texts: Iterable[str]) -> Floats:
    """By position. The longest label wins, and an ambiguous one is shared among its senses."""
    finder = _Finder(taxonomy)
    found = Counter(
        senses for text in texts for part in sentences(text) for senses in finder.find(words(part))
    )
    mentions = np.zeros(len(taxonomy))
    for senses, count in found.items():
        mentions[list(senses)] += count / len(senses)
    return mentions


class _Finder:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self.morphology = taxonomy.morphology
        self.labels: dict[str, set[int]] = {}
        self.beginnings: set[str] = set()
        for label, senses in taxonomy.lexicon.items():
            tokens = words(label)
            self.labels.setdefault(" ".join(tokens), set()).update(senses)
            self.beginnings.update(" ".join(tokens[:end]) for end in range(1, len(tokens)))
        self.senses = lru_cache(maxsize=1 << 18)(self._senses)

    def find(self, tokens: list[str]) -> Iterator[tuple[int, ...]]:
        start = 0
        while start < len(tokens):
            phrase, end = tokens[start], start + 1
            longest, start = self.senses(phrase), end
            while phrase in self.beginnings and end < len(tokens):
                phrase, end = f"{phrase} {tokens[end]}", end + 1
                if senses := self.senses(phrase):
                    longest, start = senses, end
            if longest:
                yield longest

    def _senses(self, phrase: str) -> tuple[int, ...]:
        forms = (phrase, *self.morphology.base_forms(phrase))
        return tuple({at for form in forms if form for at in self.labels.get(form, ())})
