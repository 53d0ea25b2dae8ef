"""NEO's Comparability: how alike a term and a concept are in the skills that their ads ask for."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.labels import Matcher
from taxoweave_shared.model.suggestion import Place, SkillGap, Term
from taxoweave_shared.model.taxonomy import Concept, Label, Taxonomy
from taxoweave_shared.numeric.sparse import incidence

GAP_SKILLS = 10
"""The skill gap shows this many of the term's skills, and as many of the concept's."""


@dataclass(frozen=True)
class Ad:
    title: str
    description: str


def as_concepts(terms: Iterable[Term]) -> Taxonomy:
    return Taxonomy(
        Concept(str(at), tuple(map(Label, (term.term, *term.variants))))
        for at, term in enumerate(terms)
    )


def skill_mentions(
    ads: Iterable[Ad], terms: Matcher, concepts: Matcher, skills: Matcher
) -> csr_array:
    """Return the mentions of each skill in the ads of each term, each concept, and last in all.

    A concept's ads are those whose title has a label of it, or of a concept below it.
    """
    of_terms, of_concepts, asked = [], [], []
    for ad in dict.fromkeys(ads):
        of_terms.append({at for hit in terms.find(ad.title, nested=True) for at in hit.concepts})
        named = (at for hit in concepts.find(ad.title) for at in hit.concepts)
        of_concepts.append({above for at in named for above in concepts.taxonomy.ancestors(at)})
        asked.append([at for hit in skills.find(ad.description) for at in hit.concepts])
    owners = vstack(
        [_counts(of_terms, terms).T, _counts(of_concepts, concepts).T, np.ones(len(asked))]
    )
    return csr_array(owners @ _counts(asked, skills))


def rca(mentions: NDArray[np.float64], overall: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the revealed comparative advantage: each skill's share of `mentions` over `overall`.

    >>> rca(np.array([3, 1]), overall=np.array([10, 10])).tolist()
    [1.5, 0.5]
    """
    return np.asarray(mentions / mentions.sum() / (np.maximum(overall, 1) / overall.sum()))


def comparability(one: NDArray[np.float64], other: NDArray[np.float64]) -> float:
    """Return the weighted Jaccard similarity of two `rca` vectors.

    >>> comparability(np.array([1.5, 0.5]), np.array([1.0, 1.0]))
    0.6
    """
    return float(np.minimum(one, other).sum() / np.maximum(one, other).sum())


def compare(
    terms: list[Term], taxonomy: Taxonomy, skills: Taxonomy, mentions: csr_array
) -> list[Term]:
    """Return `terms` with Comparability and the skill gap, where both sides have `mentions`."""

    def row(at: int) -> NDArray[np.float64]:
        return np.asarray(mentions[[at]].toarray()[0])

    overall = row(-1)
    for place in (place for term in terms for place in term.places):
        if place.target_id not in taxonomy.position:
            raise InvalidInput(f"the taxonomy has no concept {place.target_id!r}")

    def compared(term: int, place: Place) -> Place:
        own, theirs = row(term), row(len(terms) + taxonomy.position[place.target_id])
        if not (own.any() and theirs.any()):
            return place
        one, other = rca(own, overall), rca(theirs, overall)
        gap = tuple(
            SkillGap(
                skills[at].id,
                skills[at].label,
                round(one[at].item(), 2),
                round(other[at].item(), 2),
            )
            for at in dict.fromkeys([*_characteristic(own, one), *_characteristic(theirs, other)])
        )
        return replace(place, comparability=round(comparability(one, other), 4), skill_gap=gap)

    return [
        replace(term, places=tuple(compared(at, place) for place in term.places))
        for at, term in enumerate(terms)
    ]


def _characteristic(mentions: NDArray[np.float64], advantage: NDArray[np.float64]) -> list[int]:
    """The skills that add most to the KL divergence. By rca alone, they would be the rarest."""
    asked = np.flatnonzero(mentions)
    weight = mentions[asked] * np.log(advantage[asked])
    return list(asked[np.argsort(-weight, kind="stable")[:GAP_SKILLS]].tolist())


def _counts(rows: list[set[int]] | list[list[int]], matcher: Matcher) -> csr_array:
    return incidence(rows, len(matcher.taxonomy)).astype(np.float64)
