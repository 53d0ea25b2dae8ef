"""How a concept's labels are written in running text."""

from collections import defaultdict
from collections.abc import Iterator

import regex

from taxoweave_shared.model.taxonomy import Concept, Taxonomy

_NOTE = regex.compile(r"\s+\([^()]*\)")
_ACRONYM = regex.compile(r"\((\p{Lu}[\p{Lu}\p{N}/&-]+s?)\)")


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


def inflections(taxonomy: Taxonomy) -> dict[int, list[str]]:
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
