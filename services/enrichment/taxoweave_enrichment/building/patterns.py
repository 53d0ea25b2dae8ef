"""Hearst patterns: "metals such as iron and tin", "iron and other metals", "iron is a metal"."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import regex

from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.languages import language_of_texts
from taxoweave_shared.text.matcher import Match
from taxoweave_shared.text.tokens import words

Counts = Counter[tuple[int, int]]
"""How often a text says that the first term is a kind of the second."""

CUES = {
    "en": (
        "such as|including|especially|particularly|for example",
        "(?:and|or) other|(?:is|are) (?:an? |the )?(?:(?:kind|type|form|branch|field)s? of)|is an?",
    ),
    "de": ("wie(?: etwa| zum beispiel)?|insbesondere|darunter", "(?:und|oder) anderen?|ist eine?"),
    "es": ("(?:tales )?como|incluyendo|especialmente", "(?:y|u) otr[oa]s|es una?(?: tipo de)?"),
    "fr": ("tel(?:le)?s que|comme|notamment|y compris", "(?:et|ou) (?:d['’])?autres|est une?"),
    "it": ("come|quali|tra cui|in particolare", "(?:ed?|o) altr[ie]|è un[ao]?(?: tipo di)?"),
    "nl": ("zoals|waaronder|met name", "(?:en|of) andere|is een"),
    "pt": ("(?:tais )?como|incluindo|especialmente", "(?:e|ou) outr[oa]s|é uma?(?: tipo de)?"),
}
"""For each language: the words that follow the broader term, and those that precede it."""
_BEFORE, _AFTER = 60, 120  # The characters around a cue that are read.
_TEXTS_SAMPLED = 50
_CLAUSE_END = regex.compile(r"[.;:!?\n]\s|\n")


def count_patterns(terms: Taxonomy, texts: Iterable[str]) -> Counts:
    """Return the pairs of `terms`, by position, that the `texts` join with a pattern.

    >>> from taxoweave_shared.model.taxonomy import Concept, Label
    >>> terms = Taxonomy(Concept(text, (Label(text),)) for text in ("metal", "iron", "tin"))
    >>> count_patterns(terms, ["Metals such as iron and tin. Tin is a soft metal. Iron, a tin."])
    Counter({(2, 0): 2, (1, 0): 1})
    """
    texts = iter(texts)
    language = language_of_texts(sample := list(islice(texts, _TEXTS_SAMPLED)))
    if language.code not in CUES:
        return Counter()
    following, preceding = CUES[language.code]
    cue = regex.compile(rf"[ (](?:({following})|{preceding}),? ")
    matcher, counts = Matcher(terms, language), Counts()
    for text in chain(sample, texts):
        for found in cue.finditer(text):
            before = _CLAUSE_END.split(text[max(found.start() - _BEFORE, 0) : found.start()])[-1]
            if not (left := list(matcher.find(before))) or words(before[left[-1].end :]):
                continue
            after = _CLAUSE_END.split(text[found.end() : found.end() + _AFTER])[0]
            right = list(matcher.find(after))
            if found[1]:
                pairs = ((each, left[-1]) for each in _listed(right, after, language.stop_words))
            else:
                # One adjective may stand before the broader term.
                near = (each for each in right[:1] if len(words(after[: each.start])) <= 1)
                pairs = ((left[-1], each) for each in near)
            counts.update(
                (a, b) for x, y in pairs for a in x.concepts for b in y.concepts if a != b
            )
    return counts


def _listed(matches: Sequence[Match], text: str, stop_words: frozenset[str]) -> Iterator[Match]:
    """The matches that open an item of the list with which a text begins."""
    end = 0
    for match in matches:
        if not stop_words.issuperset(words(text[end : match.start].rpartition(",")[2])):
            return
        end = match.end
        yield match
