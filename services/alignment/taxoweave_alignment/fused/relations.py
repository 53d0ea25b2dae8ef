"""What the hierarchy and the labels say of a relation, which overrules the network's guess."""

from collections.abc import Sequence
from functools import lru_cache

from taxoweave_shared.model.suggestion import Relation
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.languages import languages
from taxoweave_shared.text.tokens import words

_CONJUNCTIONS = {word for language in languages().values() for word in language.conjunctions}
_STEM_LETTERS = 4


def by_labels(guess: Relation, source: str, target: str) -> Relation:
    """Of "wine" and "red wines", the one with the added words is the narrower."""
    if guess is Relation.NARROW and _qualifies(source, target):
        return Relation.BROAD
    if guess is Relation.BROAD and _qualifies(target, source):
        return Relation.NARROW
    return guess


def by_hierarchy(
    guess: Relation, concept: int, first: int, to_first: Relation, target: Taxonomy
) -> Relation:
    """What lies above a source's best match is broader than the source, and below it narrower."""
    if to_first is not Relation.NARROW and concept in target.ancestors(first):
        return Relation.BROAD
    if to_first is not Relation.BROAD and first in target.ancestors(concept):
        return Relation.NARROW
    return guess


def _qualifies(longer: str, shorter: str) -> bool:
    ours, theirs = _words(longer), _words(shorter)
    # "Wine and beer" has added words too.
    lists = not _CONJUNCTIONS.isdisjoint(set(ours) - set(theirs)) or not {*",/&"}.isdisjoint(longer)
    return 0 < len(theirs) < len(ours) and not lists and all(_has(ours, word) for word in theirs)


def _has(text: Sequence[str], word: str) -> bool:
    """In any number or gender, which in most languages lie in the last letters."""
    stem = word[: max(len(word) - 1, _STEM_LETTERS)]
    return any(each.startswith(stem) and abs(len(each) - len(word)) <= 2 for each in text)


_words = lru_cache(maxsize=1024)(words)
