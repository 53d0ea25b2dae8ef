"""TaxoVec: the best model is the one whose cosines follow the taxonomy's own similarity."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from taxoweave_embeddings.models import Model
from taxoweave_shared.contracts.embeddings import Rating
from taxoweave_shared.contracts.similarity import ScoredPair
from taxoweave_shared.store.vectors import VectorTable

Floats = NDArray[np.float64]


def rate(models: Iterable[Model], samples: Sequence[Sequence[ScoredPair]]) -> list[Rating]:
    """Each model's mean correlation over the samples, on the pairs that all models cover."""
    pairs = [pair for sample in samples for pair in sample]
    scores = np.array([score for _, _, score in pairs])
    sample_of = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
    found = np.array([cosines(model, pairs) for model in models])
    covered = ~np.isnan(found)
    common = [covered.all(axis=0) & (sample_of == at) for at in range(len(samples))]
    ratings = []
    for own, covers in zip(found, covered, strict=True):
        each = [r for kept in common if (r := pearson(own[kept], scores[kept])) is not None]
        correlation = float(np.mean(each)) if each else None
        ratings.append(Rating(correlation=correlation, coverage=covers.sum() / max(len(pairs), 1)))
    return ratings


def best(ratings: Sequence[Rating]) -> int:
    """The first of the best, or just the first if the taxonomy cannot tell them apart."""
    return int(
        np.argmax([-2 if each.correlation is None else each.correlation for each in ratings])
    )


def cosines(model: Model, pairs: Sequence[ScoredPair]) -> Floats:
    """NaN where the model knows nothing of a label."""
    labels = list(dict.fromkeys(label for pair in pairs for label in pair[:2]))
    table = VectorTable(labels, model.embed(labels))
    first, second = table.of(pair[0] for pair in pairs), table.of(pair[1] for pair in pairs)
    known = first.any(axis=1) & second.any(axis=1)
    return np.where(known, (first * second).sum(axis=1, dtype=np.float64), np.nan)


def pearson(one: Floats, other: Floats) -> float | None:
    with np.errstate(all="ignore"):
        varies = len(one) > 1 and np.ptp(one) > 0 and np.ptp(other) > 0
        value = float(np.corrcoef(one, other)[0, 1]) if varies else np.nan
    return value if np.isfinite(value) else None
