"""What the matches of a source's relatives and rivals say about its own candidates.

A belief is a distribution over a source's candidates, from the texts alone. Beliefs are propagated
along both hierarchies: a source whose parent and siblings go to one branch probably goes there too.
"""

import numpy as np

from taxoweave_alignment.fused.hierarchy import Hierarchy
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import (
    Sparse,
    averaging,
    heaviest,
    one_hot,
    pair_dots,
    pruned_product,
    scatter,
)
from taxoweave_alignment.fused.network import softmax
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.profiles import Profile
from taxoweave_alignment.fused.signals import Signals, standardise


def support(source: Profile, target: Profile, signals: Signals, known: Known) -> dict[str, Array]:
    """Return the structural features by name. `known` decisions replace the propagated beliefs."""
    candidates, ours, theirs = signals.candidates, source.hierarchy, target.hierarchy
    core = signals.core
    zscore = np.mean([standardise(signal) for signal in core], axis=0)
    similarity = np.mean(core, axis=0)
    belief = softmax(DEFAULT_PARAMETERS.inverse_temperature * zscore)
    propagated = known.overrule(belief, candidates)
    best_label = np.clip(signals.values["spelling.label.best"], 0, 1)
    certainty = best_label**DEFAULT_PARAMETERS.certainty_power
    certainty[list(known.accepted)] = 1

    def matrix(values: Array) -> Sparse:
        whole = scatter(candidates, values, len(target))
        return pruned_product(whole, theirs.itself, DEFAULT_PARAMETERS.beliefs)

    found = mass_around("own", matrix(belief), theirs, candidates)
    uncertainty = np.maximum(1 - (propagated * certainty).sum(axis=1, keepdims=True), 0)
    relatives = _of_relatives(ours, matrix(propagated), matrix(propagated * certainty), uncertainty)
    for relative, beliefs in relatives.items():
        found |= mass_around(relative, beliefs, theirs, candidates)
    found["own.same"] = belief
    found["popularity"] = _popularity(source, candidates, propagated)
    found["own.zscore"] = zscore
    found["own.similarity"] = similarity
    found |= _rivalry(candidates, similarity, propagated, certainty, ours.is_flat)
    return {f"structure.{name}": value for name, value in found.items()}


def leanings(source: Profile, target: Profile, candidates: Array) -> Array:
    """Return how far the texts of each source's facet lean to each candidate's top branch.

    What sets a facet apart from its siblings shows only in the mean over all its concepts. The
    unit is the standard deviation of the targets' likeness to that.
    """
    if not source.facets.nnz:
        return np.zeros(candidates.shape, np.float32)
    ours, theirs = source.hierarchy, target.hierarchy
    members = averaging(source.facets.T.tocsr())
    families = members @ ours.parents[ours.top_twin] @ ours.children
    contrast = (members - families) @ source.spaces["spelling"].texts
    likeness = (target.spaces["spelling"].text[theirs.offered] @ contrast.T).toarray()
    likeness = (likeness - likeness.mean(axis=0)) / (likeness.std(axis=0) + 1e-3)
    region = theirs.regions[0]
    inside = one_hot(region[theirs.offered], region.max() + 1).T
    sizes = inside.sum(axis=1)[:, None] + DEFAULT_PARAMETERS.region_pseudo_count
    leaning = source.facets @ (inside @ likeness / sizes).T
    return np.asarray(np.take_along_axis(leaning, region[candidates], axis=1), np.float32)


def mass_around(
    relative: str, beliefs: Sparse, target: Hierarchy, candidates: Array
) -> dict[str, Array]:
    """Return how much of `beliefs` falls on each candidate, and on each kind of its relatives."""
    lifted = beliefs @ target.parents
    kinds = {
        "same": (beliefs, target.itself),
        "parent": (beliefs, target.parents),
        "ancestors": (beliefs, target.above),
        "children": (lifted, target.itself),
        "family": (lifted, target.parents),
    }
    # These are most of what is held for a large source, so they are held in half precision.
    return {
        f"{relative}.{kind}": np.sqrt(pair_dots(*pair, candidates)).astype(np.float16)
        for kind, pair in kinds.items()
    }


def of_siblings(source: Hierarchy, beliefs: Sparse) -> Sparse:
    """Return the mean of `beliefs` over each source's family, less its own part in it."""
    own_share = source.parents @ (1 / np.maximum(source.child_count, 1)).astype(np.float32)
    families = source.parents @ _of_children(source, beliefs)
    return (families - beliefs * own_share[:, None]).tocsr().maximum(0)


def _of_children(source: Hierarchy, beliefs: Sparse) -> Sparse:
    return pruned_product(source.children, beliefs, DEFAULT_PARAMETERS.family_beliefs)


def _of_relatives(
    hierarchy: Hierarchy, beliefs: Sparse, certain: Sparse, uncertainty: Array
) -> dict[str, Sparse]:
    """For each source, where each kind of its relatives is believed to go."""
    parents = hierarchy.parents
    of_parents = parents @ beliefs
    if hierarchy.is_flat:
        return dict.fromkeys(("parent", "siblings", "children", "inherited"), of_parents)
    # A counterpart is handed down to the descendants that have none of their own.
    inherited = passed = parents @ certain
    for _ in range(3):
        passed = parents @ (passed * uncertainty).tocsr()
        passed = heaviest(passed, DEFAULT_PARAMETERS.most_inherited)
        inherited = inherited + passed
    return {
        "parent": of_parents,
        "siblings": of_siblings(hierarchy, beliefs),
        "children": _of_children(hierarchy, beliefs),
        "inherited": inherited,
    }


def _popularity(source: Profile, candidates: Array, beliefs: Array) -> Array:
    """The log of a prior for a flat list of records: how often the others land on the target."""
    if source.unrelated or not source.hierarchy.is_flat:
        return np.zeros(candidates.shape, np.float32)
    others = np.bincount(candidates.ravel(), beliefs.ravel())[candidates] - beliefs
    # Where few sources share a target, as in a list of distinct concepts, it is nearly flat.
    even = DEFAULT_PARAMETERS.popularity_pseudo_count
    return np.asarray(np.log1p(others.clip(min=0) / even), np.float32)


def _rivalry(
    candidates: Array, similarity: Array, propagated: Array, certainty: Array, flat: bool
) -> dict[str, Array]:
    """Whether other sources want a candidate, and suit it better."""
    rival = best_other(candidates, similarity)
    found = {
        "rivals.lead": np.clip(similarity - rival, -0.5, 0.3),
        "rivals.best": (similarity > rival).astype(np.float32),
        "rivals.taken": best_other(candidates, propagated * certainty),
        "rivals.demand": np.log1p(
            np.bincount(candidates.ravel(), propagated.ravel())[candidates] - propagated + 1e-6
        ).astype(np.float32),
    }
    # In a flat list, such as raw job titles, any number of sources may mean the same.
    return {name: value * np.float32(not flat) for name, value in found.items()}


def best_other(candidates: Array, values: Array) -> Array:
    """Return the highest of `values` that any other source has for the same candidate."""
    first, second = np.zeros((2, candidates.max() + 1), np.float32)
    np.maximum.at(first, candidates.ravel(), values.ravel())
    leads = values == first[candidates]
    alone = np.bincount(candidates[leads], minlength=len(first)) == 1
    np.maximum.at(second, candidates[~leads], values[~leads])
    best: Array = np.where(leads & alone[candidates], second[candidates], first[candidates])
    return best
