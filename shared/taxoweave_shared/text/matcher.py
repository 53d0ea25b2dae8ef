"""Finding labels in text, all of them in one pass."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from taxoweave_shared.text.languages import Language
from taxoweave_shared.text.tokens import is_punctuation, split

_JOINED_LETTERS = {"&": 2, ".": 1}
"""The most letters on either side of a mark that make one abbreviation with it."""


class Match(NamedTuple):
    """What lies from `start` up to `end` is a label of each of the concepts."""

    start: int
    end: int
    concepts: tuple[int, ...]


@dataclass(slots=True)
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    concepts: tuple[int, ...] = ()
    punctuated: bool = False
    """Whether a label has punctuation before this word, as "sales, wholesale" has."""


class LabelMatcher:
    """A trie of the labels' stems, so that the time does not grow with the number of labels.

    Case, accents and plurals are ignored, except that "IT" is not "it", nor "R" "r" or "R&D".

    Args:
        labels: Each concept's labels. A concept is known by its position here.
        language: The language of the labels and the texts.

    >>> from taxoweave_shared.text.languages import languages
    >>> matcher = LabelMatcher([["IT"], ["bus driver"]], languages()["en"])
    >>> list(matcher.find("it takes two bus drivers"))
    [Match(start=13, end=24, concepts=(1,))]
    """

    def __init__(self, labels: Iterable[Iterable[str]], language: Language) -> None:
        self.language = language
        self._root = _Node()
        for concept, own in enumerate(labels):
            for label in own:
                self._add(split(label), concept)

    def find(self, text: str, nested: bool = False) -> Iterator[Match]:
        """Yield the longest label at each place of a text, with its offsets in characters.

        Args:
            text: The text to search, from left to right.
            nested: Whether to add the labels that overlap a longer one.
        """
        parts = split(text)
        offsets = list(accumulate(map(len, parts)))
        for start, end, concepts in self.find_words(parts, nested):
            yield Match(offsets[2 * start], offsets[2 * end - 1], concepts)

    def find_words(self, parts: list[str], nested: bool = False) -> Iterator[Match]:
        """Like `find`, for a text that `split` has cut into `parts`, with offsets in words."""
        stems, resume = list(map(self.language.stem, parts[1::2])), 0
        for start, node in enumerate(map(self._root.following.get, stems)):
            if node is None or start < resume:
                continue
            alone = node.concepts and self._can_stand_alone(parts[2 * start + 1])
            found = [Match(start, start + 1, node.concepts)] if alone else []
            for at in range(start + 1, len(stems)):
                node = node.following.get(stems[at])
                if node is None or (is_punctuation(parts[2 * at]) and not node.punctuated):
                    break
                if node.concepts:
                    found.append(Match(start, at + 1, node.concepts))
            found = [match for match in found if not _cuts_an_abbreviation(parts, match)]
            if nested:
                yield from reversed(found)
            elif found:
                resume = found[-1].end
                yield found[-1]

    def _can_stand_alone(self, word: str) -> bool:
        if word.lower() in self.language.stop_words:
            return len(word) > 1 and word.isupper()
        return len(word) > 1 or not word.islower()

    def _add(self, parts: list[str], concept: int) -> None:
        node = self._root
        for separator, stem in zip(parts[::2], map(self.language.stem, parts[1::2]), strict=False):
            node = node.following.get(stem) or node.following.setdefault(stem, _Node())
            node.punctuated |= is_punctuation(separator)
        if concept not in node.concepts[-1:]:
            node.concepts += (concept,)


def _cuts_an_abbreviation(parts: list[str], match: Match) -> bool:
    """Whether a match ends or starts within a word such as "R&D", "AT&T" or "U.S.A."."""
    for inner, step in ((2 * match.start + 1, -1), (2 * match.end - 1, 1)):
        if len(parts[inner]) <= 2 and 0 < inner + 2 * step < len(parts):
            longest = max(len(parts[inner]), len(parts[inner + 2 * step]))
            if longest <= _JOINED_LETTERS.get(parts[inner + step], 0):
                return True
    return False
