"""What a new concept takes from the taxonomy that it joins: a namespace, a code and a language."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from typing import TypeVar

from taxoweave_gateway.library.editor import Editor
from taxoweave_shared.model.taxonomy import Concept, Taxonomy
from taxoweave_shared.text.languages import language_of
from taxoweave_shared.text.tokens import words

T = TypeVar("T")
NEW = "new-"
"""What follows the namespace in the id of a concept that was added."""
_NAMESPACE = re.compile(r"[A-Za-z][\w+.-]*:(\S*[/#:])?")
_NUMBERED = re.compile(r"(.*?)([0-9]{1,18})")
_PROSE_WORDS = 40
"""Fewer words than this are too few for their function words to show a language."""
_LABELS_SAMPLED = 3000
_MAIN_SHARE = 0.1
"""A language with fewer labels than this share of the commonest is a stray, as Latin names are."""


def namespace_of(taxonomy: Taxonomy) -> str:
    """What most of its ids begin with, if they are IRIs or have a prefix."""
    starts = (_NAMESPACE.match(concept.id) for concept in taxonomy)
    return _commonest(start[0] if start else "" for start in starts) or ""


class Codes:
    """Continues a taxonomy's numbering."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def next(self, concept: Concept) -> str:
        """A free code for a concept where it stands. Empty if its neighbours have no numbers."""
        editor = self._editor
        parent = editor.concepts[concept.parents[0]] if concept.parents else None
        siblings = [
            each for each in editor.children(parent.id if parent else None) if each.id != concept.id
        ]
        above, codes = self._of(parent) if parent else "", list(map(self._of, siblings))
        step = _commonest(_step(above, code) for code in codes)
        if above and not siblings:
            step = self._usual_steps.get(_shape(above)) or self._own_step(parent)
        if step:
            return self._after(above + step[0], step[1], codes, nested=True)
        codes = codes or [above]
        numbered = filter(None, map(_NUMBERED.fullmatch, codes))
        pattern = _commonest((found[1], len(found[2])) for found in numbered)
        return self._after(*pattern, codes, nested=False) if pattern else ""

    def _of(self, concept: Concept) -> str:
        return concept.code or (concept.id if self._ids_are_codes else "")

    @cached_property
    def _ids_are_codes(self) -> bool:
        """As in most classifications' tables, with 01.11 under 01.1, or 1252 under 1250."""
        base = self._editor.base
        children = [each for each in base if each.parents and not each.id.startswith(NEW)]
        nested = sum(
            not each.code
            and each.id[-1].isdigit()
            and each.id.startswith(each.parents[0].rstrip("0"))
            for each in children
        )
        return 2 * nested > len(children) and not namespace_of(base)

    def _after(self, stem: str, width: int, codes: Iterable[str], nested: bool) -> str:
        def last(among: Iterable[str]) -> int:
            rests = (code.removeprefix(stem) for code in among if code.startswith(stem))
            return max(
                (int(rest) for rest in rests if re.fullmatch("[0-9]{1,18}", rest)), default=0
            )

        def is_free(code: str) -> bool:
            is_id = self._ids_are_codes and code in self._editor.concepts
            return not (is_id or code in self._editor.codes)

        def spelt(number: int) -> str:
            return f"{stem}{number:0{width}}"

        first = last(codes) + 1
        if not (nested or is_free(spelt(first)) or self._ids_are_codes):
            first = last(self._editor.codes) + 1
        # After 2519, a gap such as 2515 keeps the pattern, and 25110 would not.
        gaps = range(1, first) if nested and stem[-1].isdigit() and first >= 10**width else ()
        return next(filter(is_free, map(spelt, chain(gaps, count(first)))))

    @cached_property
    def _usual_steps(self) -> dict[str, tuple[str, int] | None]:
        """How children's codes continue their parents', for each shape of a parent's code."""
        base, steps = self._editor.base, defaultdict(list)
        for concept, parents in zip(base, base.parents, strict=True):
            for above in (self._of(base[parent]) for parent in parents):
                steps[_shape(above)].append(_step(above, self._of(concept)))
        return {shape: _commonest(found) for shape, found in steps.items()}

    def _own_step(self, concept: Concept | None) -> tuple[str, int] | None:
        if not (concept and concept.parents):
            return None
        return _step(self._of(self._editor.concepts[concept.parents[0]]), self._of(concept))


def _step(above: str, code: str) -> tuple[str, int] | None:
    """The separator and the number of digits by which a code continues its parent's."""
    found = above and code.startswith(above) and _NUMBERED.fullmatch(code.removeprefix(above))
    return (found[1], len(found[2])) if found else None


def _shape(code: str) -> str:
    return re.sub(r"[^\W\d]", "A", re.sub(r"\d", "0", code))


def language_among(taxonomy: Taxonomy, texts: Sequence[str]) -> str:
    """The language tag for terms, judged by them and by the sentences that they were found in.

    It is empty if the taxonomy's labels have none. Bare terms have no function words, so they get
    whichever of the taxonomy's languages they are spelt most like.
    """
    labels = defaultdict(list)
    for label in chain.from_iterable(concept.labels for concept in taxonomy):
        labels[label.language].append(label.text)
    if not any(labels):
        return ""
    counts = Counter(word for text in texts for word in words(text))
    if counts.total() >= _PROSE_WORDS and (shown := language_of(counts)):
        tags = (tag for tag in labels if tag.partition("-")[0] == shown.code)
        if tag := max(tags, key=lambda tag: len(labels[tag]), default=None):
            return tag
        if any(text.endswith((".", "!", "?")) for text in texts):
            return shown.code
    least = _MAIN_SHARE * max(map(len, labels.values()))
    main = [tag for tag, own in labels.items() if len(own) >= least]
    size = min(_LABELS_SAMPLED, *(len(labels[tag]) for tag in main))
    asked = Counter(_trigrams(texts))

    def likelihood(tag: str) -> float:
        # Samples of one size make the counts comparable, and one is added to each.
        known = Counter(_trigrams(labels[tag][:: len(labels[tag]) // size][:size]))
        return sum(times * math.log1p(known[trigram]) for trigram, times in asked.items())

    return max(main, key=likelihood)


def _trigrams(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        padded = f" {text.lower()} "
        yield from (padded[at : at + 3] for at in range(len(text)))


def _commonest(values: Iterable[T]) -> T | None:
    return next((value for value, _ in Counter(values).most_common(1)), None)
