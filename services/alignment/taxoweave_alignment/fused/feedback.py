"""Learning from the reviewer: sources follow settled ones like them, and the ranker is retuned."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from taxoweave_alignment.fused.candidates import searcher
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import (
    Sparse,
    averaging,
    blocks,
    one_hot,
    pair_dots,
    pruned_product,
    scatter,
)
from taxoweave_alignment.fused.network import listwise_gradient, sigmoid
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_shared.numeric.sparse import incidence


class Taught(NamedTuple):
    """A feature of every source's candidates that comes of the decisions on the other sources."""

    values: Array
    prior: float
    """Its weight before any fine-tuning."""


def precedents(source: Profile, target: Profile, known: Known) -> list[Sparse]:
    """For each source, the targets of the other settled sources that resemble it, in each view."""
    settled = np.array([at for at, targets in known.accepted.items() if targets], dtype=np.int32)
    if not len(settled):
        return []
    accepted = incidence([sorted(known.accepted[at]) for at in settled], len(target))
    found = []
    for views in source.spaces.values():
        for rows in (views.names, views.with_parents):
            hits, similarity = searcher(rows[settled])(rows)
            is_other = settled[hits] != np.arange(len(source))[:, None]
            weights = np.clip(similarity, 0, 1) ** DEFAULT_PARAMETERS.precedent_power * is_other
            found.append(scatter(np.maximum(hits, 0), weights, len(settled)) @ accepted)
    return found


def hints(source: Profile, known: Known, precedents: list[Sparse]) -> Sparse | None:
    """Votes that put accepted targets among the candidates for certain, and likely ones too."""
    if not precedents:
        return None
    sources, targets = precedents[0].shape
    accepted = incidence([known.accepted.get(at, ()) for at in range(sources)], targets)
    votes = sum(precedents, accepted * np.float32(1e6))
    if source.facets.nnz:
        usual = averaging(source.facets.T.tocsr() @ accepted) * np.float32(10)
        votes += pruned_product(source.facets, usual, DEFAULT_PARAMETERS.beliefs)
    return votes


def precedent_features(
    precedents: list[Sparse], target: Profile, candidates: Array
) -> Iterator[Taught]:
    """Yield how strongly `precedents` point at each candidate, and at its family."""
    itself, parents, p = target.hierarchy.itself, target.hierarchy.parents, DEFAULT_PARAMETERS
    for each in precedents:
        for pair, prior in (((each, itself), p.precedent_prior), ((each @ parents, parents), 0)):
            strength = np.sqrt(np.log1p(pair_dots(*pair, candidates)))
            yield Taught(p.precedent_scale * strength, prior / len(precedents))


def lessons(
    source: Profile, target: Profile, candidates: Array, decided: Array, errors: Array
) -> Iterator[Taught]:
    """Yield the error that the ranker is likely to make with each candidate, and with its regions.

    It is predicted by kernel ridge regression from the `errors` in the chances of the candidates of
    the sources `decided`. So it is learnt that a word of the source leads to a part of the target.
    """
    p = DEFAULT_PARAMETERS
    step = 1 + len(decided) // p.lesson_examples
    decided, errors = decided[::step], errors[::step]
    by_target = scatter(candidates[decided], errors * (abs(errors) > 0.01), len(target))
    # The targets that took part in no error share a column.
    each = np.where(np.bincount(by_target.indices, minlength=len(target)), range(len(target)), -1)
    cuts = [*target.hierarchy.regions, np.unique(each, return_inverse=True)[1]]
    wording = [view for views in source.spaces.values() for view in (views.name, views.text)]
    for views in (wording, [source.facets]) if source.facets.nnz else (wording,):
        solver = _KernelRidge(views, decided)
        wanted = [(by_target @ one_hot(cut, cut.max() + 1)).toarray() for cut in cuts]
        for values in solver.predict(wanted, [cut[candidates] for cut in cuts]):
            yield Taught(p.lesson_scale * values, p.lesson_prior)


class _KernelRidge:
    """Regression from the sources `decided`, with the mean of the `views`' cosines as kernel."""

    def __init__(self, views: list[Sparse | Array], decided: Array) -> None:
        self._views, self._decided = [(view, view[decided].T) for view in views], decided
        penalty = DEFAULT_PARAMETERS.lesson_penalty * np.eye(len(decided))
        self._inverse = np.linalg.inv(self._kernel(decided) + penalty).astype(np.float32)

    def predict(self, wanted: list[Array], columns: list[Array]) -> list[Array]:
        """Return `columns` of every source's prediction for each of `wanted`, without its own."""
        duals = [self._inverse @ each for each in wanted]
        found = [np.empty(each.shape, np.float32) for each in columns]
        for rows in blocks(len(columns[0])):
            kernel = self._kernel(rows)
            for values, dual, chosen in zip(found, duals, columns, strict=True):
                values[rows] = np.take_along_axis(kernel @ dual, chosen[rows], axis=1)
        for values, truth, dual, chosen in zip(found, wanted, duals, columns, strict=True):
            left_out = truth - dual / self._inverse.diagonal()[:, None]
            values[self._decided] = np.take_along_axis(left_out, chosen[self._decided], axis=1)
        return found

    def _kernel(self, rows: slice | Array) -> Array:
        products = (view[rows] @ decided for view, decided in self._views)
        dense = [each if isinstance(each, np.ndarray) else each.toarray() for each in products]
        return np.asarray(np.mean(dense, axis=0))


@dataclass(frozen=True)
class Correction:
    inputs: Array
    """Weights that are added to the ranker's own."""
    scores: Array
    """What the taught features add to the score of every source's candidates."""

    @staticmethod
    def fit(
        scores: Array, inputs: Array, taught: list[Taught], examples: Array, right: Array
    ) -> "Correction":
        """Return the change that minimises the listwise loss on `right`, with an L2 penalty.

        `scores`, `inputs` and `right` are those of the sources `examples`.
        """
        from scipy.optimize import minimize
        from scipy.special import logsumexp

        penalty = DEFAULT_PARAMETERS.l2_penalty
        design = np.dstack([inputs, *(each.values[examples] for each in taught)])
        prior = np.r_[np.zeros(inputs.shape[-1]), [each.prior for each in taught]]

        def loss(change: Array) -> tuple[float, Array]:
            tuned = scores + design @ (prior + change).astype(np.float32)
            losses = logsumexp(tuned, axis=1) - logsumexp(np.where(right, tuned, -np.inf), axis=1)
            gradient = np.tensordot(listwise_gradient(tuned, right), design, axes=2)
            return losses.sum() + penalty * change @ change / 2, gradient + penalty * change

        found = minimize(
            loss, np.zeros_like(prior), jac=True, method="L-BFGS-B", options={"maxiter": 50}
        )
        own, weights = np.split((prior + found.x).astype(np.float32), [inputs.shape[-1]])
        added = sum(weight * each.values for weight, each in zip(weights, taught, strict=True))
        return Correction(own, np.asarray(added))


def humbled(confidence: Array, claimed: Array, right: Array) -> Array:
    """Return `confidence`, lowered as far as first suggestions of `claimed` were not `right`.

    It is never raised, because people may decide the easy sources and pass over the rest.
    """

    def shifted(chances: Array, shift: float) -> Array:
        chances = chances.clip(1e-6, 1 - 1e-6)
        return sigmoid(np.log(chances / (1 - chances)) + shift)

    shift, penalty = 0.0, DEFAULT_PARAMETERS.calibration_penalty
    for _ in range(20):  # Newton's method, with the logistic loss's greatest curvature.
        slope = (shifted(claimed, shift) - right).sum() + penalty * shift
        shift -= slope / (len(claimed) / 4 + penalty)
    return shifted(confidence, shift) if shift < 0 else confidence
