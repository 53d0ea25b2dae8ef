"""The last step of discovery: weighing what each finding means, and keeping the best."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from taxoweave_enrichment.mining.candidates import log_score
from taxoweave_enrichment.mining.discovery import Discovery, Finding
from taxoweave_enrichment.mining.parameters import RANKING
from taxoweave_enrichment.mining.phrases import Values
from taxoweave_shared.numeric.neighbours import search_exactly
from taxoweave_shared.numeric.vectors import Matrix


def log_scores(discovery: Discovery, vectors: tuple[Matrix, Matrix] | None) -> Values:
    """Return the log of each finding's score.

    Closeness to the concepts tells a term's kind, but it is what a truly new term lacks. So its
    weight falls as the number of training examples grows.

    Args:
        discovery: The findings.
        vectors: Those of the findings and of the concepts, if there is an encoder.
    """
    log_odds, support = np.array([(each.odds, each.support) for each in discovery.findings]).T
    if vectors:
        terms, concepts = vectors
        near = search_exactly(concepts, terms, RANKING.neighbours)[0].mean(axis=1, dtype=np.float64)
        untrained = RANKING.half_trained / (RANKING.half_trained + discovery.examples)
        weight = RANKING.closeness_weight + RANKING.untrained_weight * untrained
        log_odds = log_odds + weight * (near - near.mean()) / (near.std() + 1e-6)
    return log_score(log_odds, support)


def best(findings: Sequence[Finding], logs: Values, limit: int) -> list[Finding]:
    """Return up to `limit` findings by the `logs` of their scores, the first scaled to 1."""
    order = np.argsort(-logs, kind="stable")[: min(limit, np.isfinite(logs).sum())]
    return [replace(findings[at], score=float(np.exp(logs[at] - logs.max()))) for at in order]
