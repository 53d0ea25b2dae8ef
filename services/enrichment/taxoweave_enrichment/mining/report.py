"""Findings as the terms that an expert reviews."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from taxoweave_enrichment import gasc
from taxoweave_enrichment.mining.discovery import Finding, as_concepts
from taxoweave_enrichment.mining.parameters import PLACING
from taxoweave_enrichment.placement import Placer, by_source
from taxoweave_shared.model.suggestion import Kind, Place, Suggestion, Term
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import Matrix, VectorTable


def report(
    findings: Sequence[Finding],
    vectors: VectorTable,
    taxonomy: Taxonomy,
    labels: VectorTable,
    ranking: Sequence[Suggestion],
    within: Sequence[int] | None = None,
) -> list[Term]:
    """Return the findings with their places: as another label of a concept, or a child of it.

    Args:
        findings: The terms, best first.
        vectors: A vector for each of them.
        taxonomy: Where they are to go.
        labels: A vector for each of its labels.
        ranking: The alignment ranker's concepts for each term.
        within: The only concepts to offer, if not all.
    """
    placer, centroids = Placer(taxonomy), gasc.Centroids.of(taxonomy, labels)
    nearest = by_source(ranking, as_concepts(findings), taxonomy)
    highest = max(finding.count for finding in findings)
    as_label = _label_prior(taxonomy)
    outside = np.isin(np.arange(len(taxonomy)), within, invert=True) if within else False

    terms = []
    for finding, concept, near in zip(findings, as_concepts(findings), nearest, strict=True):
        vector, frequency = vectors.of([finding.term])[0], finding.count / highest
        generality = centroids.generality(vector, frequency)
        specificity = centroids.specificity(vector, frequency)
        adequacy = gasc.adequacy(specificity, generality)
        label, narrower = np.zeros((2, len(taxonomy)))
        label[list(near)] = as_label * _reweighted(list(near.values()), specificity[list(near)])
        parents = placer.parents(concept, near)
        narrower[list(parents)] = (1 - as_label) * np.array(list(parents.values()))
        weight = PLACING.sibling_weight - PLACING.sibling_discount * max(near.values(), default=0)
        beside = weight * _parents_of_siblings(finding, taxonomy)
        label, narrower = label * (1 - beside.sum()), narrower * (1 - beside.sum()) + beside
        fit = np.where(outside, -np.inf, label + narrower + 1e-6 * adequacy)
        best = [
            at for at in np.argsort(-fit, kind="stable")[: PLACING.places] if np.isfinite(fit[at])
        ]
        places = tuple(
            Place(
                taxonomy[at].id,
                taxonomy[at].label,
                confidence=round(float(label[at] + narrower[at]), 4),
                adequacy=round(float(adequacy[at]), 4),
                specificity=round(float(specificity[at]), 4),
            )
            for at in best
        )
        narrows = narrower[best[0]] > label[best[0]] or placer.narrows(concept, best[0])
        terms.append(
            Term(
                finding.term,
                finding.count,
                round(finding.score, 4),
                round(generality, 4),
                places,
                Kind.NARROWER if narrows else Kind.LABEL,
                finding.variants,
                finding.examples,
                finding.trend,
                meanings=finding.meanings,
            )
        )
    return terms


def _reweighted(confidences: list[float], specificity: Matrix) -> NDArray[np.float64]:
    """The ranker's confidences, moved towards the concepts whose labels all resemble the term."""
    scores = np.array(confidences) * np.exp(PLACING.specificity_weight * specificity)
    return np.asarray(scores * max(confidences, default=0) / scores.max(initial=1e-12))


def _parents_of_siblings(finding: Finding, taxonomy: Taxonomy) -> NDArray[np.float64]:
    shares = np.zeros(len(taxonomy))
    for sibling, weight in finding.siblings.items():
        parents = (
            taxonomy.parents[taxonomy.position[sibling]] if sibling in taxonomy.position else ()
        )
        shares[list(parents)] += weight / max(len(parents), 1)
    return shares


def _label_prior(taxonomy: Taxonomy) -> float:
    """How likely a term is to be a label, going by how this taxonomy has taken terms in so far."""
    others = sum(not label.preferred for concept in taxonomy for label in concept.labels[1:])
    return float(np.clip(others / (others + len(taxonomy)), *PLACING.label_prior))
