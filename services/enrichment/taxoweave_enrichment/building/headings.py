"""Headings that the list lacks, for the terms that are left without a parent."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from taxoweave_enrichment.building.evidence import HEAD_FIRST
from taxoweave_enrichment.building.parameters import DEFAULT_PARAMETERS
from taxoweave_enrichment.structure.spaces import Spaces
from taxoweave_shared.numeric.neighbours import search_in_cells
from taxoweave_shared.text.tokens import WORD, words

_DEFINING_WORDS = 8


class Heading(NamedTuple):
    label: str
    members: list[int]
    reason: str


def suggest_headings(spaces: Spaces, roots: Sequence[int]) -> Iterator[Heading]:
    """Yield groups of `roots`: those that have one head word, then those that are alike."""
    fewest, language, left = DEFAULT_PARAMETERS.heading_members, spaces.language, []
    by_head, listed = defaultdict(list), {tuple(stems) for stems in spaces.stems}
    for at in roots:
        by_head[language.stem(_head(spaces, at))].append(at)
    for stem, members in by_head.items():
        if len(members) >= fewest and (stem,) not in listed:
            [(label, _)] = Counter(_head(spaces, at) for at in members).most_common(1)
            yield Heading(label, members, f"The terms under it have the head word “{label}”.")
            listed.add((stem,))
        else:
            left += members
    for members in _alike(spaces, sorted(left)):
        word = _shared_word(spaces, members)
        if word and (language.stem(word),) not in listed:
            listed.add((language.stem(word),))
            yield Heading(word, members, f"The terms under it are alike, and most have “{word}”.")
        else:
            label = ", ".join([*(spaces.taxonomy[at].label for at in members[:2]), "…"])
            yield Heading(label, members, "The terms under it are alike. It needs a better name.")


def _head(spaces: Spaces, at: int) -> str:
    label, language = spaces.taxonomy[at].label, spaces.language
    own: list[str] = WORD.findall(label.partition(" (")[0]) or [label]
    links = (place for place, word in enumerate(own) if place and word.lower() in language.links)
    return own[0] if language.code in HEAD_FIRST else own[next(links, 0) - 1]


def _alike(spaces: Spaces, terms: list[int]) -> Iterator[list[int]]:
    """Each term joins its nearest, and a cluster begins with its most typical members."""
    if len(terms) < (fewest := DEFAULT_PARAMETERS.heading_members):
        return
    vectors, clusters = spaces.overall[terms], DisjointSet(range(len(terms)))
    cosines, near = search_in_cells(vectors, vectors, 2)
    for row in np.flatnonzero(cosines[:, 1] >= DEFAULT_PARAMETERS.heading_likeness).tolist():
        clusters.merge(row, int(near[row, 1]))
    for rows in map(sorted, clusters.subsets()):
        if len(rows) >= fewest:
            typical = np.argsort(-vectors[rows] @ vectors[rows].sum(axis=0), kind="stable")
            yield [terms[rows[at]] for at in typical]


def _shared_word(spaces: Spaces, members: list[int]) -> str:
    """The word that most of their labels, or the starts of their definitions, have."""
    language, counts = spaces.language, Counter[str]()
    for term in (spaces.taxonomy[at] for at in members):
        own = (*words(term.label), *words(term.description)[:_DEFINING_WORDS])
        counts.update(list(dict.fromkeys(w for w in own if w not in language.stop_words and w[2:])))
    return next((word for word, n in counts.most_common(1) if 2 * n > len(members)), "")
