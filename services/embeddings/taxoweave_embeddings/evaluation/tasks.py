"""The four intrinsic tasks. Items with an unknown word are left out, and counted."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix

from taxoweave_embeddings.evaluation import sets
from taxoweave_embeddings.evaluation.space import Space
from taxoweave_shared.numeric.vectors import Matrix

EPSILON = 0.001
# Blocks of this many questions by this many words stay in the processor's cache.
_QUESTIONS, _WORDS = 32, 4096


class Outcome(NamedTuple):
    scores: dict[str, float | None]
    """By metric. None where the model knows too little of the set."""
    covered: int
    total: int


def similarity(space: Space, pairs: sets.RatedPairs) -> Outcome:
    known = space.known(word for pair in pairs.items for word in pair[:2])
    rated = [(known[a] @ known[b], r) for a, b, r in pairs.items if a in known and b in known]
    return Outcome({"spearman": _spearman(rated)}, len(rated), len(pairs.items))


def analogy(space: Space, analogies: sets.Analogies) -> Outcome:
    looked_up = ([space.row(word) for word in question] for question in analogies.items)
    rows = np.array([question for question in looked_up if None not in question], np.int64)
    scores: dict[str, float | None] = {"3CosAdd": None, "3CosMul": None}
    if len(rows):
        right = _solve(space.matrix, rows[:, :3]) == rows[:, 3]
        scores = dict(zip(scores, right.mean(axis=1).tolist(), strict=True))
    return Outcome(scores, len(rows), len(analogies.items))


def _solve(matrix: Matrix, questions: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each question's answer by 3CosAdd and by 3CosMul, which is none of its own three words.

    Questions share few words, so cosines are taken for each word and not for each question.
    """
    asked, places = np.unique(questions, return_inverse=True)
    best = np.full((2, len(questions)), -np.inf, np.float32)
    answers = np.full((2, len(questions)), -1)
    for start in range(0, len(matrix), _WORDS):
        cosines = (matrix[asked] @ matrix[start : start + _WORDS].T + 1) / 2
        for first in range(0, len(questions), _QUESTIONS):
            block = slice(first, first + _QUESTIONS)
            a, b, c = cosines[places[block].T]
            own = questions[block] - start
            here = (own >= 0) & (own < cosines.shape[1])
            for method, fits in enumerate((b - a + c, b * c / (a + EPSILON))):
                fits[here.nonzero()[0], own[here]] = -np.inf
                top = fits.argmax(axis=1)
                fit = fits[np.arange(len(top)), top]
                better = fit > best[method, block]
                best[method, block][better] = fit[better]
                answers[method, block][better] = top[better] + start
    return answers


def relation_degrees(space: Space, relations: sets.Relations) -> Outcome:
    """How far each pair's offset goes along its prototypes', against people's ratings."""
    correlations, covered = [], 0
    for prototypes, pairs in relations.items:
        known = space.known(chain(*prototypes, *(pair[:2] for pair in pairs)))
        offsets = [known[b] - known[a] for a, b in prototypes if a in known and b in known]
        if offsets:
            along = np.mean(offsets, axis=0)
            rated = [
                ((known[b] - known[a]) @ along, r) for a, b, r in pairs if {a, b} <= known.keys()
            ]
            if (correlation := _spearman(rated)) is not None:
                correlations.append(correlation)
                covered += len(rated)
    rescaled = (float(np.mean(correlations)) + 1) / 2 if correlations else None
    total = sum(len(pairs) for _, pairs in relations.items)
    return Outcome({"rescaled spearman": rescaled}, covered, total)


def categorisation(space: Space, categories: sets.Categories, seed: int) -> Outcome:
    """The best purity of k-means and three linkages, with as many clusters as categories."""
    known = space.known(word for word, _ in categories.items)
    members = [(known[word], category) for word, category in categories.items if word in known]
    labels = [category for _, category in members]
    purity = None
    if (count := len(set(labels))) > 1:
        points = np.array([vector for vector, _ in members])
        cosine = pdist(points, "cosine").clip(0)
        trees = (
            linkage(np.sqrt(cosine), "ward"),
            linkage(cosine, "average"),
            linkage(cosine, "complete"),
        )
        clusterings = [fcluster(tree, count, "maxclust") for tree in trees]
        clusterings.append(KMeans(count, n_init=10, random_state=seed).fit_predict(points))
        majorities = (contingency_matrix(labels, found).max(axis=0) for found in clusterings)
        purity = max(int(sizes.sum()) for sizes in majorities) / len(labels)
    return Outcome({"purity": purity}, len(members), len(categories.items))


def outlier_detection(space: Space, clusters: sets.Outliers) -> Outcome:
    """The word that leaves the rest most compact is the one least similar to them in sum."""
    found = []
    for members, outliers in clusters.items:
        known = space.known(members + outliers)
        if len(cluster := [known[word] for word in members if word in known]) > 1:
            for outlier in (known[word] for word in outliers if word in known):
                group = np.array([*cluster, outlier])
                closeness = group @ group.sum(axis=0)
                found.append(closeness[-1] < closeness[:-1].min())
    total = sum(len(outliers) for _, outliers in clusters.items)
    return Outcome({"accuracy": float(np.mean(found)) if found else None}, len(found), total)


def _spearman(pairs: Sequence[tuple[object, float]]) -> float | None:
    table = np.array(pairs, np.float64)
    if len(table) < 3 or not np.ptp(table, axis=0).all():
        return None
    return float(spearmanr(table).statistic)
