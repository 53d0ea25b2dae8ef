"""A term where it stands: the concepts that it may mean, and the texts that tell them apart."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from taxoweave_enrichment.linking.parameters import DEFAULT_PARAMETERS
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.text.tokens import WORD, fold, sentences


@dataclass(frozen=True)
class Use:
    start: int
    end: int
    concepts: tuple[int, ...]
    ranks: tuple[int, ...]
    """Each concept's place among the term's senses. All are first unless the source orders them."""


def found_in(text: str, matcher: Matcher) -> Iterator[Use]:
    for match in matcher.find(text):
        yield _use(match.start, match.end, text[match.start : match.end], match.concepts, matcher)


def given(start: int, end: int, term: str, matcher: Matcher) -> Use:
    """A term that was found elsewhere. If it is a label as it stands, it is no other's plural."""
    whole = (m.concepts for m in matcher.find(term) if m.end - m.start == len(term.strip()))
    concepts = matcher.taxonomy.lexicon.get(fold(term)) or next(whole, ())
    return _use(start, end, term, concepts, matcher)


def _use(start: int, end: int, term: str, concepts: Sequence[int], matcher: Matcher) -> Use:
    taxonomy = matcher.taxonomy
    if not taxonomy.orders_senses:
        return Use(start, end, tuple(concepts), (1,) * len(concepts))
    forms = {fold(term), *taxonomy.morphology.base_forms(fold(term))}

    def rank(at: int) -> int:
        labels = taxonomy[at].labels
        own = [label for label in labels if fold(label.text) in forms]
        return max(min(label.sense for label in own or labels), 1)

    concepts = sorted(concepts, key=rank)
    return Use(start, end, tuple(concepts), tuple(map(rank, concepts)))


def comparisons(text: str, uses: Sequence[Use], taxonomy: Taxonomy) -> Iterator[tuple[str, str]]:
    """Yield each gloss of each ambiguous use in `text` twice: with its phrase, and its sentence."""
    words = [word.span() for word in WORD.finditer(text)] or [(0, len(text))]
    starts, breaks, place = [start for start, _ in words], [0], 0
    for sentence in sentences(text):
        place = text.index(sentence, place) + len(sentence)
        breaks += range(breaks[-1], bisect_left(starts, place), DEFAULT_PARAMETERS.sentence_words)[
            1:
        ]
        breaks.append(bisect_left(starts, place))

    def passage(first: int, last: int) -> str:
        return text[words[first][0] : words[last][1]].strip()[: DEFAULT_PARAMETERS.characters]

    for use in uses:
        if len(use.concepts) > 1:
            first = max(bisect_right(starts, use.start) - 1, 0)
            last = max(bisect_left(starts, use.end) - 1, first)
            opening = breaks[bisect_right(breaks, first) - 1]
            closing = breaks[bisect_right(breaks, last)] - 1
            window = DEFAULT_PARAMETERS.window
            near = max(first - window, opening), min(last + window, closing)
            for at in use.concepts:
                gloss = _gloss(taxonomy, at)
                yield from ((passage(*near), gloss), (passage(opening, closing), gloss))


def _gloss(taxonomy: Taxonomy, at: int) -> str:
    """With the parent, which may be all that tells two concepts with one label apart."""
    concept = taxonomy[at]
    labels = ", ".join(label.text for label in concept.labels[: DEFAULT_PARAMETERS.gloss_labels])
    above = "".join(f" ({taxonomy[parent].label})" for parent in taxonomy.parents[at][:1])
    return f"{labels}{above}: {concept.description}".removesuffix(": ")[
        : DEFAULT_PARAMETERS.characters
    ]
