"""Finding a taxonomy's labels in text, all of them in one pass."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from taxoweave_enrichment.labels import inflections, surface_forms
from taxoweave_enrichment.mining.text import Gap, gap_of
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.languages import Language, language_of_texts
from taxoweave_shared.text.tokens import WORD, words


@dataclass(frozen=True, slots=True)
class Match:
    """`text[start:end]` is a label of each of the concepts, which are in the taxonomy's order."""

    start: int
    end: int
    concepts: tuple[int, ...]


@dataclass(slots=True)
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    concepts: tuple[int, ...] = ()
    marked: bool = False
    """Whether a label has a mark before this word, as "sales, wholesale" has."""


class Matcher:
    """A trie of the labels' stems, so that the time does not grow with the number of labels.

    Case, accents and plurals are ignored, except that "IT" is not "it", nor "R" "r".
    """

    def __init__(self, taxonomy: Taxonomy, language: Language | None = None) -> None:
        self.taxonomy = taxonomy
        self.language = language or language_of_texts(concept.label for concept in taxonomy)
        self._stop_words = self.language.stop_words
        self._stem = lru_cache(1 << 18)(self.language.stem)
        self._is_mark = lru_cache(1 << 12)(lambda gap: gap_of(gap) > Gap.AMPERSAND)
        self._root = _Node()
        inflected = inflections(taxonomy)
        for at, concept in enumerate(taxonomy):
            for form in (*surface_forms(concept), *inflected.get(at, ())):
                self._add(form, at)

    def find(self, text: str, nested: bool = False) -> Iterator[Match]:
        """The longest label at each place, from left to right; if `nested`, those within too."""
        found = list(WORD.finditer(text))
        stems = [self._stem(word[0]) for word in found]
        resume = 0
        for first, stem in enumerate(stems):
            if first < resume or (node := self._root.following.get(stem)) is None:
                continue
            ends = (
                [(first, node)] if node.concepts and self._can_stand_alone(found[first][0]) else []
            )
            for last in range(first + 1, len(stems)):
                if (node := node.following.get(stems[last])) is None:
                    break
                if not node.marked and self._is_mark(
                    text[found[last - 1].end() : found[last].start()]
                ):
                    break
                if node.concepts:
                    ends.append((last, node))
            for last, end in ends[::-1] if nested else ends[-1:]:
                yield Match(found[first].start(), found[last].end(), end.concepts)
                resume = 0 if nested else last + 1

    def content(self, text: str) -> list[str]:
        """The stems of a text's words, without the function words."""
        return [self._stem(word) for word in words(text) if word not in self._stop_words]

    def _can_stand_alone(self, word: str) -> bool:
        if word.lower() in self._stop_words:
            return len(word) > 1 and word.isupper()
        return len(word) > 1 or not word.islower()

    def _add(self, label: str, concept: int) -> None:
        node, end = self._root, 0
        for word in WORD.finditer(label):
            stem = self._stem(word[0])
            node = node.following.get(stem) or node.following.setdefault(stem, _Node())
            node.marked |= self._is_mark(label[end : word.start()])
            end = word.end()
        if concept not in node.concepts[-1:]:
            node.concepts += (concept,)
