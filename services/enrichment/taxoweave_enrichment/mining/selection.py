"""The last step of discovery: weighing what each finding means, and keeping the best."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from taxoweave_enrichment.mining.candidates import merit
from taxoweave_enrichment.mining.discovery import Discovery, Finding
from taxoweave_enrichment.mining.phrases import Values
from taxoweave_shared.numeric.vectors import Matrix

_NEIGHBOURS = 10


def merits(discovery: Discovery, meanings: tuple[Matrix, Matrix] | None) -> Values:
    """`meanings` are the vectors of the findings and of the concepts.

    Closeness to the concepts tells a term's kind, but it is what a truly new term lacks. So it has
    its say only as far as there were too few examples to learn from.
    """
    odds, support = np.array([(each.odds, each.support) for each in discovery.findings]).T
    if meanings:
        near = _nearness(*meanings)
        say = 0.1 + 1.5 * 50 / (50 + discovery.examples)
        odds = odds + say * (near - near.mean()) / (near.std() + 1e-6)
    return merit(odds, support)


def best(findings: Sequence[Finding], merits: Values, limit: int) -> list[Finding]:
    """The findings in order, each scored by its worth as a share of the first one's."""
    order = np.argsort(-merits, kind="stable")[: min(limit, np.isfinite(merits).sum())]
    return [replace(findings[at], score=float(np.exp(merits[at] - merits.max()))) for at in order]


def _nearness(terms: Matrix, concepts: Matrix) -> Values:
    """Each term's mean cosine to its nearest concepts."""
    keep = min(_NEIGHBOURS, len(concepts))
    blocks = np.array_split(terms, len(terms) // 256 + 1)
    nearest = (np.partition(block @ concepts.T, -keep, axis=1)[:, -keep:] for block in blocks)
    return np.concatenate([each.mean(axis=1, dtype=np.float64) for each in nearest])
