"""The terms that are already known, in a form that their variants share."""

from collections import Counter
from collections.abc import Iterable

from taxoweave_shared.model.labels import surface_forms
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.languages import Language
from taxoweave_shared.text.tokens import WORD, words

Key = tuple[str, ...]
"""A term's content words, as stems."""


class Keys:
    def __init__(self, language: Language) -> None:
        self._stem = language.stem
        self._stop_words = language.stop_words

    def __call__(self, text: str) -> Key:
        """A function word counts at either end ("make-up") and as an acronym ("head of IT")."""
        found = words(text)
        inner = found[1:-1]
        if not self._stop_words.isdisjoint(inner):
            acronyms = () if text.isupper() else WORD.findall(text)
            found[1:-1] = (
                word
                for word in inner
                if word not in self._stop_words or (len(word) > 1 and word.upper() in acronyms)
            )
        return tuple(map(self._stem, found))


class Vocabulary:
    def __init__(self, taxonomy: Taxonomy, language: Language) -> None:
        self.key = Keys(language)
        self.labels: dict[Key, list[int]] = {}
        """The concepts that have each label."""
        for at, concept in enumerate(taxonomy):
            for key in dict.fromkeys(filter(None, map(self.key, surface_forms(concept)))):
                self.labels.setdefault(key, []).append(at)
        self.using = Counter(stem for key in self.labels for stem in set(key))
        """How many labels have each word."""
        self.beginning = Counter(key[0] for key in self.labels)
        self.ending = Counter(key[-1] for key in self.labels)


def aliases(key: Key) -> tuple[str, str]:
    """Return what a key shares with its other word orders, and with its words joined.

    >>> aliases(("front", "end"))
    ('end front', 'frontend')
    """
    return " ".join(sorted(key)), "".join(key).removesuffix("s")


def all_aliases(keys: Iterable[Key]) -> set[str]:
    return {alias for key in keys for alias in aliases(key)}
