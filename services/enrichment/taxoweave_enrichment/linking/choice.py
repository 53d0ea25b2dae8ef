"""How likely each concept of a use is: a log-linear model of five features."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from taxoweave_enrichment.linking.parameters import DEFAULT_PARAMETERS, WEIGHTS
from taxoweave_enrichment.linking.uses import Use
from taxoweave_shared.numeric.pagerank import personalized

Floats = NDArray[np.float64]


def confidences(uses: Sequence[Use], graph: csr_array, cosines: Iterator[float]) -> list[Floats]:
    """Return, for each use, its concepts' probabilities.

    Args:
        uses: The terms of one text.
        graph: The links between the taxonomy's concepts.
        cosines: One for each pair of texts that `comparisons` gives, in its order.
    """
    weights = np.array([*WEIGHTS.values()])
    return [
        softmax(rows @ weights) if len(rows) else np.zeros(0)
        for rows in features(uses, graph, cosines)
    ]


def features(uses: Sequence[Use], graph: csr_array, cosines: Iterator[float]) -> list[Floats]:
    """Return, for each use, a row for each concept, in the order of `WEIGHTS`.

    A text tends to keep to one sense of a term, so all the term's sentences count for each use.
    """
    similarities = [
        np.fromiter(cosines, np.float64, 2 * len(use.concepts)).reshape(-1, 2)
        if len(use.concepts) > 1
        else np.zeros((len(use.concepts), 2))
        for use in uses
    ]
    in_sentences = defaultdict(list)
    for use, similarity in zip(uses, similarities, strict=True):
        in_sentences[use.concepts].append(similarity[:, 1])
    topic = {term: np.mean(found, axis=0) for term, found in in_sentences.items()}
    coherence, links = _coherence(uses, graph), np.diff(graph.indptr)
    return [
        np.column_stack(
            [
                -np.log(use.ranks),
                np.log1p(links[list(use.concepts)]),
                np.log(DEFAULT_PARAMETERS.pagerank_tolerance + coherence[use.concepts]),
                similarity[:, 0],
                topic[use.concepts],
            ]
        )
        for use, similarity in zip(uses, similarities, strict=True)
    ]


def _coherence(uses: Sequence[Use], graph: csr_array) -> dict[tuple[int, ...], Floats]:
    """For each term, its concepts' PageRank when the walk starts from the text's other terms."""
    counts = Counter(use.concepts for use in uses)
    if all(len(term) < 2 for term in counts):
        return {term: np.zeros(len(term)) for term in counts}
    nodes, tolerance = DEFAULT_PARAMETERS.pagerank_nodes, DEFAULT_PARAMETERS.pagerank_tolerance
    total, own = np.zeros(graph.shape[0]), {}
    for term, ranks in {use.concepts: use.ranks for use in uses}.items():
        prior = np.array(ranks, np.float64) ** -DEFAULT_PARAMETERS.rank_power
        reached, shares = personalized(graph, term, nodes, tolerance)
        before = total[list(term)]
        np.add.at(total, reached, counts[term] * shares * (prior / prior.sum())[:, None])
        own[term] = total[list(term)] - before
    return {
        term: (total[list(term)] - own[term]).clip(0) / max(len(uses) - count, 1)
        for term, count in counts.items()
    }
