"""How a concept's labels are written in running text, and finding them there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import regex

from taxoweave_shared.model.taxonomy import Concept, Taxonomy
from taxoweave_shared.text.languages import Language
from taxoweave_shared.text.matcher import LabelMatcher, Match

_NOTE = regex.compile(r"\s+\([^()]*\)")
_ACRONYM = regex.compile(r"\((\p{Lu}[\p{Lu}\p{N}/&-]+s?)\)")


class Matcher(LabelMatcher):
    """Finds a taxonomy's current concepts in text, by all the surface forms of their labels.

    Args:
        taxonomy: The concepts. A match gives their positions.
        language: The language of the texts, if it is not the taxonomy's own.
    """

    def __init__(self, taxonomy: Taxonomy, language: Language | None = None) -> None:
        self.taxonomy, self._senses = taxonomy, lru_cache(1 << 16)(taxonomy.senses)
        inflected = _inflections(taxonomy)
        forms = (
            () if concept.deprecated else (*surface_forms(concept), *inflected.get(at, ()))
            for at, concept in enumerate(taxonomy)
        )
        super().__init__(forms, language or taxonomy.language)

    def find_words(self, parts: list[str], nested: bool = False) -> Iterator[Match]:
        for start, end, concepts in super().find_words(parts, nested):
            if self.taxonomy.orders_senses:
                # A lexicon's own base forms are finer than stems: "new" is no form of "news".
                # It knows nothing of other accents and hyphens, though.
                written = "".join(parts[2 * start + 1 : 2 * end])
                known = tuple(filter(self._senses(written).__contains__, concepts))
                concepts = known if known or (written.isascii() and written.isalnum()) else concepts
            if concepts:
                yield Match(start, end, concepts)


def surface_forms(concept: Concept) -> Iterator[str]:
    """The labels, with each side of "cuoco/cuoca" and both parts of "long form (ACRONYM)".

    A note in brackets tells a preferred label from its homonyms, so text leaves it out: "Python
    (programming)". On another label it narrows the meaning: "inspector (cigars)".
    """
    for at, label in enumerate(concept.labels):
        yield label.text
        if "(" in label.text:
            acronyms = _ACRONYM.findall(label.text)
            yield from acronyms
            if acronyms or label.preferred or at == 0:
                yield _NOTE.sub("", label.text)
        one, _, other = (side.strip() for side in label.text.partition("/"))
        if len(one) > 3 and one[:3] == other[:3]:
            yield from (one, other)


def _inflections(taxonomy: Taxonomy) -> dict[int, list[str]]:
    """The forms that a lexicon knows and a stemmer may not, by concept: "mice", "women"."""
    morphology, forms = taxonomy.morphology, defaultdict(list)
    changed = (
        label.removesuffix(base) + ending
        for ending, base in morphology.endings
        if base
        for label in taxonomy.lexicon
        if label.endswith(base)
    )
    for form in (*morphology.irregular, *changed):
        for at in taxonomy.senses(form):
            forms[at].append(form)
    return forms
