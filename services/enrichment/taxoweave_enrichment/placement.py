"""Choosing a term's parent from the concepts that are most like it.

The nearest concept is more often a sibling than the parent, so each passes its score upwards. A
label that heads the term, or opens its definition, names the parent outright.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.suggestion import Relation, Suggestion
from taxoweave_shared.model.taxonomy import Concept, Taxonomy
from taxoweave_shared.text.tokens import words

WEIGHTS = {
    "like it": 0.51,
    "like it, a leaf": 0.57,
    "like its children": 0.47,
    "like its nearest child": 0.72,
    "like its parents": 0.64,
    "rank": 2.68,
    "rank of its children": 1.04,
    "heads the term": -0.45,
    "heads the term, a leaf": 1.99,
    "in the term": -0.89,
    "a child in the term": -1.52,
    "words in the term": 0.41,
    "has the term's words": 1.36,
    "opens the definition": 0.51,
    "in the definition": 0.62,
    "words in the definition": 1.15,
    "children with the same head": 1.12,
    "children repeat it, as does the term": 1.7,
    "children are leaves": 1.91,
    "leaf": -0.35,
    "deepest level": -2.26,
    "root": -0.4,
}
"""Fitted by `python -m benchmarks enrichment_weights`, on concepts held out of their taxonomies."""

PROPOSED = 0.8
_FLOOR = 0.01
_SOFTENING = 0.5
_ALREADY_THERE = 5
_OF_LEAVES = ("like it", "heads the term")

Scores = Mapping[int, float]


class Placer:
    def __init__(self, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._matcher = Matcher(taxonomy)
        self._words = [self._stems(concept.label) for concept in taxonomy]
        self._depth = taxonomy.depth
        labels = self._words
        edges = [(at, up) for at, parents in enumerate(taxonomy.parents) for up in parents]
        self._head = max(
            (-1, 0), key=lambda side: sum(labels[at][side] == labels[up][side] for at, up in edges)
        )
        """The index of a label's head word: -1 for "civil engineer", 0 for "ingeniero civil"."""
        self._heads = Counter((up, labels[at][self._head]) for at, up in edges)
        self._repeating = Counter(up for at, up in edges if set(labels[up]) <= set(labels[at]))
        self._leaves = Counter(up for at, up in edges if not taxonomy.children[at])

    def parents(self, term: Concept, near: Scores) -> dict[int, float]:
        """The chance that each concept is the parent, best first, from the ranker's confidences."""
        concepts, values = self.features(term, near)
        odds = dict(zip(concepts, values @ np.array(list(WEIGHTS.values())), strict=True))
        # A term that the taxonomy already has belongs where it is, and not under itself.
        senses, sure = self._taxonomy.senses(term.label), max(odds.values()) + _ALREADY_THERE
        homes = [parent for at in senses for parent in self._taxonomy.parents[at]]
        below = {each for at in senses for each in self._taxonomy.descendants(at)}
        others = {at: odds[at] for at in odds if at not in below}
        odds = others | dict.fromkeys(homes, sure) or odds
        chances = zip(odds, softmax(list(odds.values())).tolist(), strict=True)
        return dict(sorted(chances, key=lambda chance: -chance[1]))

    def narrows(self, term: Concept, concept: int) -> bool:
        """Whether a term is a concept's preferred label with more words before its head."""
        own, theirs = self._stems(term.label), self._words[concept]
        return own[self._head] == theirs[self._head] and set(theirs) < set(own)

    def features(self, term: Concept, near: Scores) -> tuple[list[int], NDArray[np.float64]]:
        """The possible parents, and a row for each in the order of `WEIGHTS`."""
        found = self._likeness(near) | self._in_label(term) | self._in_definition(term)
        concepts = sorted({at for each in found.values() for at in each} or self._taxonomy.roots)
        stems, defining = self._stems(term.label), set(self._stems(term.description))
        rows = []
        for at in concepts:
            row = {name: each.get(at, 0) for name, each in found.items()}
            row |= self._wording(at, stems, defining) | self._position(at)
            row |= {f"{name}, a leaf": row[name] * row["leaf"] for name in _OF_LEAVES}
            rows.append([row[name] for name in WEIGHTS])
        return concepts, np.array(rows, dtype=np.float64)

    def _likeness(self, near: Scores) -> dict[str, Scores]:
        parents = self._taxonomy.parents
        soft = (np.array(list(near.values())) + 1e-6) ** _SOFTENING
        own = dict(zip(near, (soft / soft.sum()).tolist(), strict=True))
        ranks = {at: 1 / rank for rank, at in enumerate(near, 1)}
        children = self._passed_up(own)
        shares = {
            "like it": own,
            "like its children": children,
            "like its nearest child": {up: own[at] for at in reversed(own) for up in parents[at]},
            "like its parents": {
                at: sum(own.get(up, 0) for up in parents[at]) for at in own | children
            },
        }
        logs: dict[str, Scores] = {
            name: {at: math.log1p(share / _FLOOR) for at, share in each.items()}
            for name, each in shares.items()
        }
        return logs | {"rank": ranks, "rank of its children": self._passed_up(ranks)}

    def _in_label(self, term: Concept) -> dict[str, Scores]:
        heading: dict[int, float] = {}
        within: dict[int, float] = {}
        for match in self._matcher.find(term.label, nested=True):
            beyond = term.label[match.end :] if self._head else term.label[: match.start]
            # Of "engineer" and "civil engineer", the longer says more.
            size = (1 + (match.end - match.start) / len(term.label)) / 2
            (within if words(beyond) else heading).update(dict.fromkeys(match.concepts, size))
        above = self._passed_up(heading | within)
        return {"heads the term": heading, "in the term": within, "a child in the term": above}

    def _in_definition(self, term: Concept) -> dict[str, Scores]:
        """A definition names its genus first: "ichthyology is the branch of zoology that ..."."""
        own = set(self._stems(term.label))
        places: dict[int, float] = {}
        for match in self._matcher.find(term.description):
            if not set(self._stems(term.description[match.start : match.end])) <= own:
                before = len(set(self._stems(term.description[: match.start])) - own)
                places = dict.fromkeys(match.concepts, 1 / (1 + before / 3)) | places
        first = max(places.values(), default=0)
        return {
            "opens the definition": {at: place for at, place in places.items() if place == first},
            "in the definition": dict.fromkeys(places, 1),
        }

    def _wording(self, at: int, stems: list[str], defining: set[str]) -> dict[str, float]:
        own, theirs = set(stems), set(self._words[at])
        children = len(self._taxonomy.children[at]) + 1
        return {
            "words in the term": len(theirs & own) / len(theirs),
            "has the term's words": own < theirs,
            "words in the definition": len(theirs & defining - own) / len(theirs),
            "children with the same head": self._heads[at, stems[self._head]] / children,
            "children repeat it, as does the term": self._repeating[at]
            / children
            * (1 if theirs <= own else -1),
        }

    def _position(self, at: int) -> dict[str, float]:
        children = len(self._taxonomy.children[at])
        return {
            "children are leaves": self._leaves[at] / (children + 0.5),
            "leaf": not children,
            "deepest level": self._taxonomy.levels[at] == self._depth,
            "root": not self._taxonomy.parents[at],
        }

    def _passed_up(self, scores: Scores) -> dict[int, float]:
        above: dict[int, float] = {}
        for at, score in scores.items():
            for parent in self._taxonomy.parents[at]:
                above[parent] = above.get(parent, 0) + score
        return above

    def _stems(self, text: str) -> list[str]:
        return self._matcher.language.content(text) or [text]


def place(
    terms: Taxonomy, taxonomy: Taxonomy, ranking: Iterable[Suggestion], top: int
) -> list[Suggestion]:
    placer = Placer(taxonomy)
    return [
        Suggestion(
            *(term.id, term.label, rank, taxonomy[at].id, taxonomy[at].label, Relation.BROAD),
            confidence=round(chance, 4),
            proposed=chance >= PROPOSED,
        )
        for term, near in zip(terms, by_source(ranking, terms, taxonomy), strict=True)
        for rank, (at, chance) in enumerate(list(placer.parents(term, near).items())[:top], 1)
    ]


def by_source(
    ranking: Iterable[Suggestion], terms: Taxonomy, taxonomy: Taxonomy
) -> list[dict[int, float]]:
    """For each term, the confidence in each of its targets, best first."""
    near: list[dict[int, float]] = [{} for _ in terms]
    for each in sorted(ranking, key=lambda suggestion: suggestion.rank):
        if each.source_id not in terms.position or each.target_id not in taxonomy.position:
            pair = f"{each.source_id!r} to {each.target_id!r}"
            raise InvalidInput(f"the ranking is not of these terms and concepts: it maps {pair}")
        confidence = min(max(each.confidence, 0), 1)
        near[terms.position[each.source_id]][taxonomy.position[each.target_id]] = confidence
    return near
