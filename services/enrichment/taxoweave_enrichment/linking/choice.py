"""How likely each concept of a use is: a log-linear model of five signals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from taxoweave_enrichment.linking.uses import Use
from taxoweave_shared.numeric.pagerank import personalized

Floats = NDArray[np.float64]
WEIGHTS = {"rank": 1.35, "links": 0.35, "coherence": 0.4, "phrase": 13.7, "sentences": 10.5}
"""As `python -m benchmarks senses_fit` sets them."""
_WALKED, _TOLERANCE = 1000, 1e-4
_PRIOR_SLOPE = 1.5


def confidences(uses: Sequence[Use], graph: csr_array, cosines: Iterator[float]) -> list[Floats]:
    """For each use of one text, its concepts' probabilities."""
    weights = np.array([*WEIGHTS.values()])
    return [
        softmax(rows @ weights) if len(rows) else np.zeros(0)
        for rows in signals(uses, graph, cosines)
    ]


def signals(uses: Sequence[Use], graph: csr_array, cosines: Iterator[float]) -> list[Floats]:
    """For each use, a row for each concept. `cosines` follows the order of `comparisons`.

    A text tends to keep to one sense of a term, so all the term's sentences count for each use.
    """
    fits = [
        np.fromiter(cosines, np.float64, 2 * len(use.concepts)).reshape(-1, 2)
        if len(use.concepts) > 1
        else np.zeros((len(use.concepts), 2))
        for use in uses
    ]
    in_sentences = defaultdict(list)
    for use, fit in zip(uses, fits, strict=True):
        in_sentences[use.concepts].append(fit[:, 1])
    topic = {term: np.mean(found, axis=0) for term, found in in_sentences.items()}
    coherence, links = _coherence(uses, graph), np.diff(graph.indptr)
    return [
        np.column_stack(
            [
                -np.log(use.ranks),
                np.log1p(links[list(use.concepts)]),
                np.log(_TOLERANCE + coherence[use.concepts]),
                fit[:, 0],
                topic[use.concepts],
            ]
        )
        for use, fit in zip(uses, fits, strict=True)
    ]


def _coherence(uses: Sequence[Use], graph: csr_array) -> dict[tuple[int, ...], Floats]:
    """For each term, its concepts' PageRank when the walk starts from the text's other terms."""
    counts = Counter(use.concepts for use in uses)
    if all(len(term) < 2 for term in counts):
        return {term: np.zeros(len(term)) for term in counts}
    total, own = np.zeros(graph.shape[0]), {}
    for term, ranks in {use.concepts: use.ranks for use in uses}.items():
        prior = np.array(ranks, np.float64) ** -_PRIOR_SLOPE
        reached, shares = personalized(graph, term, _WALKED, _TOLERANCE)
        before = total[list(term)]
        np.add.at(total, reached, counts[term] * shares * (prior / prior.sum())[:, None])
        own[term] = total[list(term)] - before
    return {
        term: (total[list(term)] - own[term]).clip(0) / max(len(uses) - count, 1)
        for term, count in counts.items()
    }
