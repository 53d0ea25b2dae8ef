"""Learning from the reviewer: sources follow settled ones like them, and the ranker is retuned."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from taxoweave_alignment.fused.candidates import searcher
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import Sparse, pair_dots, scatter
from taxoweave_alignment.fused.network import listwise_gradient
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_shared.numeric.sparse import incidence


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


def hints(known: Known, precedents: list[Sparse]) -> Sparse | None:
    """Votes that put accepted targets among the candidates for certain, and likely ones too."""
    if not precedents:
        return None
    sources, targets = precedents[0].shape
    accepted = incidence([known.accepted.get(at, ()) for at in range(sources)], targets)
    return sum(precedents, accepted * np.float32(1e6))


def precedent_features(precedents: list[Sparse], target: Profile, candidates: Array) -> Array:
    """How strongly precedents point at each candidate, and at its family, along a third axis."""
    itself, parents = target.hierarchy.itself, target.hierarchy.parents
    found = np.zeros((*candidates.shape, 2 * len(precedents)), np.float32)
    for at, each in enumerate(precedents):
        found[..., 2 * at] = pair_dots(each, itself, candidates)
        found[..., 2 * at + 1] = pair_dots(each @ parents, parents, candidates)
    return DEFAULT_PARAMETERS.precedent_scale * np.sqrt(np.log1p(found))


def decision_mask(
    decided: Mapping[int, Mapping[int, object] | set[int]], candidates: Array
) -> Array:
    """Which candidates are among their source's decided targets."""
    found = np.zeros(candidates.shape, bool)
    for at, targets in decided.items():
        found[at] = np.isin(candidates[at], list(targets))
    return found


@dataclass(frozen=True)
class Correction:
    """Weights that are added to the ranker's: for its own inputs, and for the precedents."""

    inputs: Array
    precedents: Array

    @staticmethod
    def fit(scores: Array, inputs: Array, precedents: Array, right: Array) -> "Correction":
        """Return the change that minimises the listwise loss on `right`, with an L2 penalty."""
        from scipy.optimize import minimize
        from scipy.special import logsumexp

        penalty = DEFAULT_PARAMETERS.l2_penalty
        design = np.concatenate([inputs, precedents], axis=-1)
        prior = np.zeros(design.shape[-1])
        share = DEFAULT_PARAMETERS.precedent_prior / max(precedents.shape[-1], 1)
        prior[inputs.shape[-1] :: 2] = share

        def loss(change: Array) -> tuple[float, Array]:
            tuned = scores + design @ (prior + change).astype(np.float32)
            losses = logsumexp(tuned, axis=1) - logsumexp(np.where(right, tuned, -np.inf), axis=1)
            gradient = np.tensordot(listwise_gradient(tuned, right), design, axes=2)
            return losses.sum() + penalty * change @ change / 2, gradient + penalty * change

        found = minimize(
            loss, np.zeros_like(prior), jac=True, method="L-BFGS-B", options={"maxiter": 50}
        )
        return Correction(*np.split((prior + found.x).astype(np.float32), [inputs.shape[-1]]))
