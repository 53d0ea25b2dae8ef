"""Choosing a term's parent from the concepts that are most like it.

The nearest concept is more often a sibling than the parent, so each passes its score upwards. A
label that heads the term, or opens its definition, names the parent outright.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.suggestion import Relation, Suggestion
from taxoweave_shared.model.taxonomy import Concept, Taxonomy
from taxoweave_shared.text.tokens import words

WEIGHTS = {
    "similarity": 0.73,
    "similarity, a leaf": 1.45,
    "similarity of its children": 0.53,
    "similarity of its nearest child": 0.94,
    "similarity of its parents": 0.31,
    "reciprocal rank": 1.54,
    "reciprocal ranks of its children": 0.52,
    "heads the term": -0.3,
    "heads the term, a leaf": 1.65,
    "in the term": -0.89,
    "a child in the term": -1.58,
    "words in the term": 0.36,
    "has the term's words": 1.34,
    "opens the definition": 0.53,
    "in the definition": 0.78,
    "words in the definition": 0.95,
    "children with the same head": 1.11,
    "children repeat it, as does the term": 1.7,
    "children are leaves": 2.03,
    "leaf": -1.08,
    "deepest level": -2.24,
    "root": -0.53,
}
"""Fitted by `python -m benchmarks enrichment_weights`, on concepts held out of their taxonomies."""


@dataclass(frozen=True)
class Parameters:
    """Set by inspection. A change to the first three calls for a new fit of `WEIGHTS`."""

    confidence_power: float = 0.5  # Flattens the ranker's confidences before they are normalised.
    similarity_floor: float = 0.01  # A similarity feature is log(1 + share / floor).
    genus_words: int = 3  # This many words before it halve the weight of a label in a definition.
    known_margin: float = 5  # The lead in logits of the parents that a term already has.
    proposed: float = 0.8  # The least probability of a parent that is proposed.


DEFAULT_PARAMETERS = Parameters()
_OF_LEAVES = ("similarity", "heads the term")

Scores = Mapping[int, float]


def head_side(taxonomy: Taxonomy, stems: Sequence[Sequence[str]]) -> int:
    """Return the index of a label's head word: -1 for "civil engineer", 0 for "ingeniero civil"."""
    edges = [(stems[at], stems[up]) for at, own in enumerate(taxonomy.parents) for up in own]
    return max((-1, 0), key=lambda side: sum(ours[side] == theirs[side] for ours, theirs in edges))


class Placer:
    """A conditional logit model of a new term's parent in `taxonomy`."""

    def __init__(self, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._matcher = Matcher(taxonomy)
        self._words = [self._stems(concept.label) for concept in taxonomy]
        self._depth = taxonomy.depth
        labels = self._words
        edges = [(at, up) for at, parents in enumerate(taxonomy.parents) for up in parents]
        self._head = head_side(taxonomy, labels)
        self._heads = Counter((up, labels[at][self._head]) for at, up in edges)
        self._repeating = Counter(up for at, up in edges if set(labels[up]) <= set(labels[at]))
        self._leaves = Counter(up for at, up in edges if not taxonomy.children[at])

    def parents(self, term: Concept, near: Scores) -> dict[int, float]:
        """Return the probability that each concept is the parent, best first.

        Args:
            term: The new term. Its description serves as a definition.
            near: The ranker's confidence in the concepts nearest to it, by position, best first.

        >>> from taxoweave_shared.model.taxonomy import Label
        >>> def named(text, *parents):
        ...     return Concept(text, (Label(text),), parents)
        >>> placer = Placer(Taxonomy([named("cook"), named("fish cook", "cook"), named("pilot")]))
        >>> list(placer.parents(named("pastry cook"), near={1: 0.6, 2: 0.1}))
        [0, 1, 2]
        """
        concepts, values = self.features(term, near)
        logits = dict(zip(concepts, values @ np.array(list(WEIGHTS.values())), strict=True))
        # A term that the taxonomy already has belongs where it is, and not under itself.
        senses = self._taxonomy.senses(term.label)
        highest = max(logits.values()) + DEFAULT_PARAMETERS.known_margin
        above = (parent for at in senses for parent in self._taxonomy.parents[at])
        present = [parent for parent in above if not self._taxonomy[parent].deprecated]
        below = {each for at in senses for each in self._taxonomy.descendants(at)}
        others = {at: logits[at] for at in logits if at not in below}
        logits = others | dict.fromkeys(present, highest) or logits
        probabilities = zip(logits, softmax(list(logits.values())).tolist(), strict=True)
        return dict(sorted(probabilities, key=lambda pair: -pair[1]))

    def narrows(self, term: Concept, concept: int) -> bool:
        """Return whether a term is a concept's preferred label with more words before its head."""
        own, theirs = self._stems(term.label), self._words[concept]
        return own[self._head] == theirs[self._head] and set(theirs) < set(own)

    def features(self, term: Concept, near: Scores) -> tuple[list[int], NDArray[np.float64]]:
        """Return the possible parents, and a row for each in the order of `WEIGHTS`."""
        found = self._similarity(near) | self._in_label(term) | self._in_definition(term)
        named = {at for each in found.values() for at in each if not self._taxonomy[at].deprecated}
        concepts = sorted(named or self._taxonomy.at_level(1))
        stems, defining = self._stems(term.label), set(self._stems(term.description))
        rows = []
        for at in concepts:
            row = {name: each.get(at, 0) for name, each in found.items()}
            row |= self._wording(at, stems, defining) | self._position(at)
            row |= {f"{name}, a leaf": row[name] * row["leaf"] for name in _OF_LEAVES}
            rows.append([row[name] for name in WEIGHTS])
        return concepts, np.array(rows, dtype=np.float64)

    def _similarity(self, near: Scores) -> dict[str, Scores]:
        parents = self._taxonomy.parents
        soft = (np.array(list(near.values())) + 1e-6) ** DEFAULT_PARAMETERS.confidence_power
        own = dict(zip(near, (soft / soft.sum()).tolist(), strict=True))
        ranks = {at: 1 / rank for rank, at in enumerate(near, 1)}
        children = self._summed_by_parent(own)
        nearest = {up: own[at] for at in reversed(own) for up in parents[at]}
        floor = DEFAULT_PARAMETERS.similarity_floor
        shares = {
            "similarity": own,
            "similarity of its children": children,
            "similarity of its nearest child": nearest,
            "similarity of its parents": {
                at: sum(own.get(up, 0) for up in parents[at]) for at in own | children
            },
        }
        logs: dict[str, Scores] = {
            name: {at: math.log1p(share / floor) for at, share in each.items()}
            for name, each in shares.items()
        }
        above = self._summed_by_parent(ranks)
        return logs | {"reciprocal rank": ranks, "reciprocal ranks of its children": above}

    def _in_label(self, term: Concept) -> dict[str, Scores]:
        heading: dict[int, float] = {}
        within: dict[int, float] = {}
        for match in self._matcher.find(term.label, nested=True):
            beyond = term.label[match.end :] if self._head else term.label[: match.start]
            # Of "engineer" and "civil engineer", the longer says more.
            size = (1 + (match.end - match.start) / len(term.label)) / 2
            (within if words(beyond) else heading).update(dict.fromkeys(match.concepts, size))
        above = self._summed_by_parent(heading | within)
        return {"heads the term": heading, "in the term": within, "a child in the term": above}

    def _in_definition(self, term: Concept) -> dict[str, Scores]:
        """A definition names its genus first: "ichthyology is the branch of zoology that ..."."""
        own = set(self._stems(term.label))
        weights: dict[int, float] = {}
        for match in self._matcher.find(term.description):
            if not set(self._stems(term.description[match.start : match.end])) <= own:
                before = len(set(self._stems(term.description[: match.start])) - own)
                weight = 1 / (1 + before / DEFAULT_PARAMETERS.genus_words)
                weights = dict.fromkeys(match.concepts, weight) | weights
        first = max(weights.values(), default=0)
        return {
            "opens the definition": {at: first for at in weights if weights[at] == first},
            "in the definition": dict.fromkeys(weights, 1),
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

    def _summed_by_parent(self, scores: Scores) -> dict[int, float]:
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
    """Return the `top` parents in `taxonomy` for each of `terms`, from the ranker's `ranking`."""
    placer = Placer(taxonomy)
    return [
        Suggestion(
            *(term.id, term.label, rank, taxonomy[at].id, taxonomy[at].label, Relation.BROAD),
            confidence=round(probability, 4),
            proposed=probability >= DEFAULT_PARAMETERS.proposed,
        )
        for term, near in zip(terms, by_source(ranking, terms, taxonomy), strict=True)
        for rank, (at, probability) in enumerate(list(placer.parents(term, near).items())[:top], 1)
    ]


def by_source(
    ranking: Iterable[Suggestion], terms: Taxonomy, taxonomy: Taxonomy
) -> list[dict[int, float]]:
    """Return, for each term, the confidence in each of its targets, best first."""
    near: list[dict[int, float]] = [{} for _ in terms]
    for each in sorted(ranking, key=lambda suggestion: suggestion.rank):
        if each.source_id not in terms.position or each.target_id not in taxonomy.position:
            pair = f"{each.source_id!r} to {each.target_id!r}"
            raise InvalidInput(f"the ranking is not of these terms and concepts: it maps {pair}")
        confidence = min(max(each.confidence, 0), 1)
        near[terms.position[each.source_id]][taxonomy.position[each.target_id]] = confidence
    return near
