"""What the matches of a source's relatives and rivals say about its own candidates.

A belief is a distribution over a source's candidates, from the texts alone. Beliefs are propagated
along both hierarchies: a source whose parent and siblings go to one branch probably goes there too.
"""

import numpy as np

from taxoweave_alignment.fused.hierarchy import Hierarchy
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import Sparse, heaviest, pair_dots, pruned_product, scatter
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
    propagated = belief.copy()
    best_label = np.clip(signals.values["spelling.label.best"], 0, 1)
    certainty = best_label**DEFAULT_PARAMETERS.certainty_power
    for at, rejected in known.rejected.items():
        propagated[at, np.isin(candidates[at], list(rejected))] = 0
    for at, accepted in known.accepted.items():
        propagated[at] = np.isin(candidates[at], list(accepted)) / max(len(accepted), 1)
        certainty[at] = 1

    def matrix(values: Array) -> Sparse:
        whole = scatter(candidates, values, len(target))
        return pruned_product(whole, theirs.itself, DEFAULT_PARAMETERS.beliefs)

    def mass_around(relative: str, beliefs: Sparse) -> dict[str, Array]:
        """How much of some beliefs falls on a candidate, and on each kind of its relatives."""
        lifted = beliefs @ theirs.parents
        kinds = {
            "same": (beliefs, theirs.itself),
            "parent": (beliefs, theirs.parents),
            "ancestors": (beliefs, theirs.above),
            "children": (lifted, theirs.itself),
            "family": (lifted, theirs.parents),
        }
        # These are most of what is held for a large source, so they are held in half precision.
        return {
            f"{relative}.{kind}": np.sqrt(pair_dots(*pair, candidates)).astype(np.float16)
            for kind, pair in kinds.items()
        }

    found = mass_around("own", matrix(belief))
    uncertainty = np.maximum(1 - (propagated * certainty).sum(axis=1, keepdims=True), 0)
    relatives = _of_relatives(ours, matrix(propagated), matrix(propagated * certainty), uncertainty)
    for relative, beliefs in relatives.items():
        found |= mass_around(relative, beliefs)
    found["own.same"] = belief
    found["own.zscore"] = zscore
    found["own.similarity"] = similarity
    found |= _rivalry(candidates, similarity, propagated, certainty, ours.is_flat)
    return {f"structure.{name}": value for name, value in found.items()}


def _of_relatives(
    hierarchy: Hierarchy, beliefs: Sparse, certain: Sparse, uncertainty: Array
) -> dict[str, Sparse]:
    """For each source, where each kind of its relatives is believed to go."""
    parents = hierarchy.parents
    of_parents = parents @ beliefs
    if hierarchy.is_flat:
        return dict.fromkeys(("parent", "siblings", "children", "inherited"), of_parents)
    families = pruned_product(hierarchy.children, beliefs, DEFAULT_PARAMETERS.family_beliefs)
    own_share = parents @ (1 / np.maximum(hierarchy.child_count, 1)).astype(np.float32)
    siblings = (parents @ families - beliefs * own_share[:, None]).tocsr().maximum(0)
    # A counterpart is handed down to the descendants that have none of their own.
    inherited = passed = parents @ certain
    for _ in range(3):
        passed = parents @ (passed * uncertainty).tocsr()
        passed = heaviest(passed, DEFAULT_PARAMETERS.most_inherited)
        inherited = inherited + passed
    return {
        "parent": of_parents,
        "siblings": siblings,
        "children": families,
        "inherited": inherited,
    }


def _rivalry(
    candidates: Array, similarity: Array, propagated: Array, certainty: Array, flat: bool
) -> dict[str, Array]:
    """Whether other sources want a candidate, and suit it better."""
    rival = _best_other(candidates, similarity)
    found = {
        "rivals.lead": np.clip(similarity - rival, -0.5, 0.3),
        "rivals.best": (similarity > rival).astype(np.float32),
        "rivals.taken": _best_other(candidates, propagated * certainty),
        "rivals.demand": np.log1p(
            np.bincount(candidates.ravel(), propagated.ravel())[candidates] - propagated + 1e-6
        ).astype(np.float32),
    }
    # In a flat list, such as raw job titles, any number of sources may mean the same.
    return {name: value * np.float32(not flat) for name, value in found.items()}


def _best_other(candidates: Array, values: Array) -> Array:
    """The highest value that any other source has for the same target."""
    first, second = np.zeros((2, candidates.max() + 1), np.float32)
    np.maximum.at(first, candidates.ravel(), values.ravel())
    leads = values == first[candidates]
    alone = np.bincount(candidates[leads], minlength=len(first)) == 1
    np.maximum.at(second, candidates[~leads], values[~leads])
    best: Array = np.where(leads & alone[candidates], second[candidates], first[candidates])
    return best
