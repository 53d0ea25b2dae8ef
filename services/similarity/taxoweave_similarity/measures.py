"""The similarity measures. Each scores numbered pairs of terms, with NaN for an unknown term."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from taxoweave_shared.errors import InvalidInput
from taxoweave_similarity.adw import adw
from taxoweave_similarity.hybrid import hybrid
from taxoweave_similarity.index import SimilarityIndex, Weighting
from taxoweave_similarity.kernels import Floats, Formula, Ints, Table, score_pairs
from taxoweave_similarity.prototypes import avg_sim, avg_sim_c, max_sim, max_sim_c
from taxoweave_similarity.terms import Terms, number, words
from taxoweave_similarity.vectors import Vectors

Measure = Callable[[SimilarityIndex, Terms, Ints], Floats]
_PAIRS_A_THREAD = 20_000


def hss(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """The mean IC of the sense pairs' lowest common ancestors, weighted by S N / D^2."""
    return _mean(index.hss, index, terms, pairs)


def hss_taxoss(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """HSS with the counts of the TaxoSS package."""
    return _mean(index.taxoss, index, terms, pairs)


def path(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """1 / (L + 1), where L is the shortest path through a common ancestor."""
    return _best(Formula.PATH, index.depths, index, terms, pairs)


def lch(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """Leacock and Chodorow: -ln((L + 1) / 2H), where H is the taxonomy's height."""
    return np.log(path(index, terms, pairs) * (2 * index.height))


def wup(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """Wu and Palmer: 2d / (2d + L), through the common ancestor that makes it highest."""
    return _best(Formula.WUP, index.depths, index, terms, pairs)


def resnik(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """The highest IC of a common ancestor."""
    return _best(Formula.RESNIK, index.information, index, terms, pairs)


def lin(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """2 resnik / (IC(a) + IC(b))."""
    return _best(Formula.LIN, index.information, index, terms, pairs)


def jcn(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """Jiang and Conrath, kept finite: 1 / (1 + IC(a) + IC(b) - 2 resnik)."""
    return _best(Formula.JCN, index.information, index, terms, pairs)


def seco(index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    """Resnik with Seco's IC, whatever the corpus."""
    return _best(Formula.RESNIK, index.seco, index, terms, pairs)


MEASURES: dict[str, Measure] = {
    "hss": hss,
    "hss-taxoss": hss_taxoss,
    "path": path,
    "lch": lch,
    "wup": wup,
    "resnik": resnik,
    "lin": lin,
    "jcn": jcn,
    "seco": seco,
    "adw": adw,
}
VECTOR_MEASURES: dict[str, Callable[[SimilarityIndex, Terms, Ints, Vectors], Floats]] = {
    "hybrid": hybrid,
    "maxsim": max_sim,
    "avgsim": avg_sim,
    "maxsimc": max_sim_c,
    "avgsimc": avg_sim_c,
}


def score(
    index: SimilarityIndex, measure: str, terms: Terms, pairs: Ints, vectors: Vectors | None = None
) -> Floats:
    pairs = np.ascontiguousarray(pairs, np.int32)
    if measure in VECTOR_MEASURES:
        if vectors is None:
            raise InvalidInput(f"the measure {measure} needs vectors")
        return VECTOR_MEASURES[measure](index, terms, pairs, vectors)
    if measure not in MEASURES:
        raise InvalidInput(f"there is no measure {measure!r}; choose from {', '.join(MEASURES)}")
    return MEASURES[measure](index, terms, pairs)


def score_words(index: SimilarityIndex, measure: str, pairs: Sequence[tuple[str, str]]) -> Floats:
    texts, numbered = number(pairs)
    return score(index, measure, words(index, texts), numbered)


def _mean(counts: Weighting, index: SimilarityIndex, terms: Terms, pairs: Ints) -> Floats:
    table = Table(counts.information, counts.weights, counts.tiers)
    return _threaded(partial(score_pairs, index.graph, Formula.HSS, table, terms.senses), pairs)


def _best(
    formula: Formula, values: Floats, index: SimilarityIndex, terms: Terms, pairs: Ints
) -> Floats:
    return _threaded(partial(score_pairs, index.graph, formula, Table(values), terms.senses), pairs)


def _threaded(kernel: Callable[[Ints], Floats], pairs: Ints) -> Floats:
    # Not numba's own threads: its fallback layer aborts the process if two requests enter at once.
    threads = min(len(pairs) // _PAIRS_A_THREAD, os.cpu_count() or 1)
    if threads < 2:
        return kernel(pairs)
    with ThreadPoolExecutor(threads) as pool:
        return np.concatenate(list(pool.map(kernel, np.array_split(pairs, threads))))
