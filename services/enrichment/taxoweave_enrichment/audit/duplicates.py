"""Concepts that mean the same, clustered as the senses of a word are (Pilehvar et al., 2013)."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from taxoweave_enrichment.audit.parameters import DEFAULT_PARAMETERS
from taxoweave_enrichment.audit.rates import confidences
from taxoweave_enrichment.audit.tree import Tree
from taxoweave_enrichment.structure.models import Features, Weights, logits
from taxoweave_enrichment.structure.spaces import Spaces, dots
from taxoweave_shared.model.finding import ConceptFinding, Flaw, Other
from taxoweave_shared.model.structure import lines_of_descent
from taxoweave_shared.model.taxonomy import Concept
from taxoweave_shared.numeric.neighbours import search_in_cells
from taxoweave_shared.text.tokens import words

_MOST_HOLDERS = 10  # A label that more concepts have is a filler, such as "Other".


class Duplicates:
    """Pairs of concepts that are alike. The `lesser` of a pair is the one to merge away."""

    def __init__(self, spaces: Spaces, tree: Tree) -> None:
        self._spaces, self._tree, self._taxonomy = spaces, tree, spaces.taxonomy
        content, most = spaces.language.content, DEFAULT_PARAMETERS.labels_compared
        self._keys = [
            [frozenset(content(label.text) or [label.text]) for label in concept.labels[:most]]
            for concept in self._taxonomy
        ]
        self._holders: dict[frozenset[str], list[int]] = {}
        for at in np.flatnonzero(spaces.is_current).tolist():
            for key in set(self._keys[at]):
                self._holders.setdefault(key, []).append(at)
        self.lesser, self.greater = np.array(sorted(self._pairs()), np.intp).reshape(-1, 2).T

    def features(self) -> Features:
        spaces, tree, a, b = self._spaces, self._tree, self.lesser, self.greater
        rows = [self._labels(*pair) for pair in zip(a.tolist(), b.tolist(), strict=True)]
        found: Features = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
        found |= {f"likeness by {view}": dots(m, a, m, b) for view, m in spaces.views.items()}
        described = np.array([bool(concept.description) for concept in self._taxonomy])
        named = np.array([len(keys) > 1 for keys in self._keys])
        both = described[a] & described[b]
        # In a family such as the vertebrae, each concept is as near to many others.
        rivals = np.zeros((len(named), 2))
        closest = found["closest label"]
        for row in np.argsort(closest):
            for at in (a[row], b[row]):
                rivals[at] = closest[row], rivals[at, 0]
        lead = [closest - np.where(closest < rivals[e, 0], *rivals[e].T) for e in (a, b)]
        return found | {
            "the lesser's lead": np.clip(lead[0], -0.1, 0.1),
            "the greater's lead": np.clip(lead[1], -0.1, 0.1),
            "both are described": both,
            "likeness of both descriptions": both * found["likeness by glosses"],
            "only the greater is described": described[b] & ~described[a],
            "both have synonyms": named[a] & named[b],
            "only the greater has synonyms": named[b] & ~named[a],
            "both have children": (tree.children[a] > 0) & (tree.children[b] > 0),
            "siblings": tree.up[a] == tree.up[b],
            "one is above the other": tree.is_under(a, b) | tree.is_under(b, a),
            "bias": np.ones(len(a)),
        }

    def findings(self, weights: Weights) -> Iterator[ConceptFinding]:
        """Each cluster is joined by its likeliest pairs, so that no merge repeats another."""
        if not len(self.lesser):
            return
        features = self.features()
        evidence = logits(features, weights)
        for row in np.flatnonzero(features["same label"]):
            if self._are_twins(self._taxonomy[self.lesser[row]], self._taxonomy[self.greater[row]]):
                evidence[row] = max(evidence[row], DEFAULT_PARAMETERS.twin_evidence)
        best = np.full(len(self._taxonomy), -20.0)
        np.maximum.at(best, self.lesser, evidence)
        chances, clusters = confidences(best), DisjointSet(range(len(best)))
        for row in np.argsort(-evidence, kind="stable"):
            a, b = int(self.lesser[row]), int(self.greater[row])
            is_likely = (
                evidence[row] == best[a] and chances[a] >= DEFAULT_PARAMETERS.least_confidence
            )
            if is_likely and clusters.merge(a, b):
                best[a] = np.inf
                yield self._finding(a, b, round(float(chances[a]), 4), features, row)

    def _are_twins(self, one: Concept, other: Concept) -> bool:
        """Whether they stand in one place, and their labels differ only in case or number."""
        stem = self._spaces.language.stem
        ours, theirs = (list(map(stem, words(each.label))) for each in (one, other))
        return bool(ours) and ours == theirs and set(one.parents) == set(other.parents)

    def _pairs(self) -> set[tuple[int, int]]:
        spaces, taxonomy = self._spaces, self._taxonomy
        top = DEFAULT_PARAMETERS.nearest_as_duplicates
        by_name = search_in_cells(spaces.names, spaces.names, top + 1)[1]
        near = np.hstack([by_name, spaces.neighbours[1][:, :top]]).tolist()
        pairs = {(at, other) for at, own in enumerate(near) for other in own if other >= 0}
        for at, keys in enumerate(self._keys):
            if len(holders := self._holders.get(keys[0], ())) <= _MOST_HOLDERS:
                pairs.update((at, other) for other in holders)
        for children in taxonomy.children:
            alike = sorted(children, key=lambda at: sorted(self._keys[at][0]))
            pairs.update((a, b) for a, b in pairwise(alike) if self._keys[a][0] == self._keys[b][0])
        lines = lines_of_descent(taxonomy)
        worth = [
            (len(taxonomy.children[at]) > 0, bool(each.description), len(each.labels), -at)
            for at, each in enumerate(taxonomy)
        ]
        return {
            (a, b) if worth[a] < worth[b] else (b, a)
            for a, b in pairs
            if lines[a] != lines[b] and spaces.is_current[a] and spaces.is_current[b]
        }

    def _labels(self, a: int, b: int) -> dict[str, float]:
        ours, theirs = self._keys[a], self._keys[b]
        cosines = self._cosines(a, b)
        own, other, same = ours[0], theirs[int(cosines[0].argmax())], ours[0] == theirs[0]
        differing, holders = own ^ other, len(self._holders[own])
        # "Other" and "Parts" mean something else under each parent.
        apart = self._tree.up[a] != self._tree.up[b]
        return {
            "closest label": cosines[0].max(),
            "closest label, if very close": max(cosines[0].max() - 0.93, 0),
            "preferred labels": cosines[0, 0],
            "all of the lesser's labels": cosines.max(axis=1).mean(),
            "same label": same,
            "same label under other parents": same and apart,
            "a synonym of the greater": own in theirs[1:],
            "holders of the label": np.log(max(holders - 1, 1)) * (apart or not same),
            "shared words": len(own & other) / len(own | other),
            "words that the greater has": len(own & frozenset().union(*theirs)) / len(own),
            "narrows the label": own > theirs[0],
            "widens the label": own < theirs[0],
            "one word swapped": len(own - theirs[0]) == len(theirs[0] - own) == 1,
            "other numbers": any(len(word) < 3 or not word.isalpha() for word in differing),
        }

    def _cosines(self, a: int, b: int) -> np.ndarray:
        matrix, rows = self._spaces.table.matrix, self._spaces.label_rows
        ours, theirs = (matrix[rows[at][: len(self._keys[at])]] for at in (a, b))
        return np.asarray(ours @ theirs.T)

    def _finding(
        self, a: int, b: int, chance: float, features: Features, row: int
    ) -> ConceptFinding:
        lesser, greater = self._taxonomy[a], self._taxonomy[b]
        closest = greater.labels[int(self._cosines(a, b)[0].argmax())].text
        shared = len(set(self._keys[a]) & set(self._keys[b]))
        likeness = features["closest label"][row], features["likeness by glosses"][row]
        said = {
            "They have the same label.": features["same label"][row],
            f"Its label is a synonym of “{greater.label}”.": self._keys[a][0] in self._keys[b][1:],
            f"Its label is like “{closest}” ({likeness[0]:.2f}).": self._keys[a][0]
            not in self._keys[b],
            f"They share {shared} labels.": shared > 1,
            f"Their descriptions' likeness is {likeness[1]:.2f}.": features["both are described"][
                row
            ],
            "It has no description of its own.": features["only the greater is described"][row],
            "They have the same parent.": features["siblings"][row],
        }
        evidence = tuple(sentence for sentence, holds in said.items() if holds)
        repair = f"Merge it into “{greater.label}”"
        return ConceptFinding(
            Flaw.DUPLICATE, lesser.id, chance, (Other(greater.id, chance),), evidence, repair
        )
