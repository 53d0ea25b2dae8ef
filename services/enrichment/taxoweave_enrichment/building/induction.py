"""Building a taxonomy in three steps: evidence of is-a, an optimal branching, and cleansing."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
from msgspec.structs import replace
from scipy.special import expit, logit

from taxoweave_enrichment.building import evidence as signs
from taxoweave_enrichment.building import poincare
from taxoweave_enrichment.building.branching import optimal_branching
from taxoweave_enrichment.building.headings import suggest_headings
from taxoweave_enrichment.building.parameters import DEFAULT_PARAMETERS
from taxoweave_enrichment.building.patterns import Counts
from taxoweave_enrichment.structure.models import Features, Models, Values, fitted, logits, network
from taxoweave_enrichment.structure.spaces import Spaces
from taxoweave_shared.model.finding import (
    LINK_CONFIDENCE,
    SUGGESTED_HEADING,
    ConceptFinding,
    Flaw,
    Other,
)
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy
from taxoweave_shared.numeric.vectors import VectorTable

ROUNDS = "in context", "in context again"
"""The models that weigh each link in the light of the hierarchy that the one before gave."""
LEAST_CHANCE = 0.005
"""Links below this chance are not worth calibrating."""
_LARGE_LIST = 150
_HEADING_CONFIDENCE = 0.5


@dataclasses.dataclass(frozen=True)
class Built:
    taxonomy: Taxonomy
    doubts: list[ConceptFinding]
    """The suggested headings, the doubtful links from the least certain, and the unlinked terms."""


def build(
    terms: Taxonomy,
    vectors: VectorTable | None = None,
    patterns: Counts | None = None,
    *,
    headings: bool = False,
    with_poincare: bool = False,
) -> Built:
    """Return a hierarchy of some terms. A term that has a parent already keeps it.

    Args:
        terms: Their descriptions serve as definitions.
        vectors: An encoder's vectors of their texts. Without them, spelling stands in.
        patterns: What `count_patterns` found in a corpus.
        headings: Whether to group the terms that get no parent under new headings.
        with_poincare: Whether to refine the hierarchy as Aly et al. do.

    >>> named = (Concept(text, (Label(text),)) for text in ("bus driver", "driver", "taxi driver"))
    >>> [concept.parents for concept in build(Taxonomy(named)).taxonomy]
    [('driver',), (), ('driver',)]
    """
    spaces = Spaces(terms, vectors)
    builder = _Builder(spaces, patterns or Counter(), fitted("build", spaces.has_encoder))
    parents = builder.branching()
    if with_poincare:
        parents = builder.refined(parents)
    concepts, doubts = list(terms), list(builder.doubts(parents))
    for at, parent in parents.items():
        concepts[at] = _linked(terms[at], terms[parent].id, builder.offers[at].get(parent, 0))
    # Only a link has a subject yet. A term without one is worth a look if it nearly got one.
    doubts.sort(key=lambda each: each.confidence if each.subject else 2 - each.confidence)
    roots = [at for at in terms.roots if at not in parents and spaces.is_current[at]]
    ids = (id for number in count(1) if (id := f"heading-{number}") not in terms.position)
    groups, heading_of = [], {}
    for label, members, reason in suggest_headings(spaces, roots) if headings else ():
        id, language = next(ids), terms[members[0]].labels[0].language
        marked = ((SUGGESTED_HEADING, "true"),)
        concepts.append(Concept(id, (Label(label, language, preferred=True),), columns=marked))
        for at in members:
            concepts[at], heading_of[terms[at].id] = replace(concepts[at], parents=(id,)), id
        under = f"Under it: {', '.join(terms[at].label for at in members[:12])}."
        others, said = (Other(id, _HEADING_CONFIDENCE),), (reason, under)
        groups.append(
            ConceptFinding(Flaw.HEADING, id, _HEADING_CONFIDENCE, others, said, "Keep it")
        )
    doubts = [
        dataclasses.replace(each, subject=heading_of.get(each.concept_id, each.subject))
        for each in doubts
    ]
    return Built(terms.with_concepts(concepts), groups + doubts)


def chances_of(evidence: signs.Evidence, models: Models) -> tuple[Values, Features]:
    """Return each possible link's chance if the term has a parent, and what calibrates it."""
    chances = evidence.choices.chances(logits(evidence.choices.features, models["alone"]))
    for round in ROUNDS:
        choices = evidence.in_context(chances)
        chances = choices.chances(logits(choices.features, models[round]))
    # The chances take it that the parent is in the list. These show whether that is likely.
    own, terms = choices.features, len(evidence.spaces.taxonomy)
    is_named = own[signs.HEAD] + own[signs.GENUS] + own[signs.PATTERNS] > 0
    named_share = len(np.unique(evidence.term[is_named])) / terms
    return chances, own | {
        "named": is_named,
        "unnamed, with the same head": own["same head"] * ~is_named,
        "terms that name a parent": np.full(len(chances), named_share),
        "terms": np.full(len(chances), np.log(min(terms, _LARGE_LIST))),
        "chance": logit(np.clip(chances, 1e-4, 0.99)),
        "bias": np.ones(len(chances)),
    }


def _confidences(evidence: signs.Evidence, models: Models) -> Values:
    chances, features = chances_of(evidence, models)
    likely = chances > LEAST_CHANCE
    found = chances / 2
    found[likely] = expit(network({n: v[likely] for n, v in features.items()}, models, "link"))
    # A term has one parent, so its confidences add up to 1 at most.
    return found / np.maximum(np.bincount(evidence.term, found), 1)[evidence.term]


def _linked(term: Concept, parent: str, confidence: float) -> Concept:
    columns = dict(term.columns) | {LINK_CONFIDENCE: f"{confidence:.3f}"}
    return replace(term, parents=(parent,), columns=tuple(columns.items()))


class _Builder:
    def __init__(self, spaces: Spaces, patterns: Counts, models: Models) -> None:
        self._terms = terms = spaces.taxonomy
        self._evidence = evidence = signs.Evidence(spaces, patterns)
        # A given hierarchy hangs together, so a link to any part of it is a link to its roots.
        self._tops: dict[int, set[int]] = {}
        for at in terms.top_down:
            self._tops[at] = set().union(*(self._tops[up] for up in terms.parents[at])) or {at}
        self.offers: dict[int, dict[int, float]] = defaultdict(dict)
        """The confidence in each root's likeliest parents, best first."""
        if not len(evidence.term):
            return
        confidences = _confidences(evidence, models)
        for at, rows in evidence.choices.ranked(confidences).items():
            best = rows[: 2 * DEFAULT_PARAMETERS.options] if not terms.parents[at] else rows[:0]
            own = zip(evidence.parent[best].tolist(), confidences[best].tolist(), strict=True)
            self.offers[at] = {up: chance for up, chance in own if self._may_link(at, up)}

    def branching(self) -> dict[int, int]:
        """Cleansing is part of it: the branching breaks cycles, and takes no weak link."""
        least = self._least_confidence()
        return self._forest(
            {at: {up: p - least for up, p in own.items()} for at, own in self.offers.items()}
        )

    def _least_confidence(self) -> float:
        """A link raises the expected F1 if its confidence is over half of that F1."""
        best = np.sort([max(own.values(), default=0) for own in self.offers.values()])[::-1]
        expected = 2 * best.cumsum() / (np.arange(1, len(best) + 1) + len(best))
        return max(float(expected.max(initial=0)) / 2, DEFAULT_PARAMETERS.least_confidence)

    def refined(self, parents: dict[int, int]) -> dict[int, int]:
        found = self._evidence.signs
        pairs = {pair for name in (signs.HEAD, signs.GENUS, signs.PATTERNS) for pair in found[name]}
        orphans = [at for at in self._terms.roots if at not in parents]
        links = {at: {up: 1.0} for at, up in parents.items()}
        for at, up in poincare.refine(parents, pairs, orphans).items():
            if self._may_link(at, up):
                links[at] = links.get(at, {}) | {up: 1.5}
        return self._forest(links)

    def doubts(self, parents: dict[int, int]) -> Iterator[ConceptFinding]:
        terms, tuned = self._terms, DEFAULT_PARAMETERS
        linked = terms.with_concepts(
            replace(each, parents=(terms[parents[at]].id,)) if at in parents else each
            for at, each in enumerate(terms)
        )
        for at, own in self.offers.items():
            if (present := parents.get(at)) is not None and own.get(present, 0) >= tuned.doubtful:
                continue
            others = [up for up in own if up != present and at not in linked.ancestors(up)]
            if not (offered := [present, *others] if present is not None else others):
                continue
            options = (Other(terms[up].id, round(own.get(up, 0), 4)) for up in offered)
            first, *rest = list(options)[: tuned.options]
            verb, subject = ("Put", "") if present is None else ("Keep", first.id)
            said = tuple(self._reasons(at, offered[0], is_linked=present is not None))
            repair = f"{verb} it under “{terms[offered[0]].label}”"
            yield ConceptFinding(
                Flaw.DOUBTFUL, terms[at].id, first.confidence, (first, *rest), said, repair, subject
            )

    def _may_link(self, at: int, parent: int) -> bool:
        return len(self._tops[parent]) == 1 and at not in self._tops[parent]

    def _forest(self, links: dict[int, dict[int, float]]) -> dict[int, int]:
        best = {
            at: {min(self._tops[up]): up for up in sorted(own, key=own.__getitem__)}
            for at, own in links.items()
        }
        weights = {at: {top: links[at][up] for top, up in own.items()} for at, own in best.items()}
        return {at: best[at][top] for at, top in optimal_branching(weights).items()}

    def _reasons(self, at: int, parent: int, is_linked: bool) -> Iterator[str]:
        found, name = self._evidence.signs, f"“{self._terms[parent].label}”"
        if not is_linked:
            yield "No parent was likely enough."
        for sign, sentence in (
            (signs.HEAD, f"{name} is the head of the term."),
            (signs.WITHIN, f"{name} is a part of the term."),
            (signs.MENTION, f"Its definition names {name}."),
        ):
            if (at, parent) in found[sign]:
                yield sentence
        if uses := found[signs.PATTERNS].get((at, parent)):
            yield f"Passages of the corpus that call it a kind of {name}: {uses:,}."
        vectors = self._evidence.spaces.overall
        yield f"Its likeness to {name} is {vectors[at] @ vectors[parent]:.2f}."
