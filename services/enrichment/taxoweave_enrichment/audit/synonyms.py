"""Alternative labels that belong to another concept than the one that has them."""

from collections.abc import Iterator

import numpy as np

from taxoweave_enrichment.audit.parameters import DEFAULT_PARAMETERS
from taxoweave_enrichment.audit.rates import confidences
from taxoweave_enrichment.audit.tree import Tree
from taxoweave_enrichment.structure.models import Features, Weights, logits
from taxoweave_enrichment.structure.spaces import Spaces
from taxoweave_shared.model.finding import ConceptFinding, Flaw, Other
from taxoweave_shared.numeric.neighbours import search_in_cells
from taxoweave_shared.numeric.vectors import unit
from taxoweave_shared.text.tokens import fold

_ALWAYS_CHECKED = 2000
_NEAREST = 3
_CLOSEST = "closest own label", "closest other label"


class Synonyms:
    """The synonyms that fit their concepts least, each with the concept that it fits best."""

    def __init__(self, spaces: Spaces, tree: Tree) -> None:
        self._spaces, self._tree, self._taxonomy = spaces, tree, spaces.taxonomy
        synonyms = sorted(self._synonyms())
        self._count = len(synonyms)
        checked = max(_ALWAYS_CHECKED, int(DEFAULT_PARAMETERS.loosest_synonyms * len(synonyms)))
        preferring = {fold(c.label): at for at, c in enumerate(self._taxonomy) if not c.deprecated}
        suspects = [
            (at, text, preferring.get(fold(text), at))
            for rank, (_, at, text) in enumerate(synonyms)
            if rank < checked or fold(text) in preferring
        ]
        self.cases: list[tuple[int, str, int]] = []
        """The concept, its synonym, and the other concept."""
        if suspects:
            vectors = spaces.table.of(text for _, text, _ in suspects)
            queries = unit(vectors - spaces.labels.mean(axis=0))
            nearest = search_in_cells(spaces.names, queries, _NEAREST)[1].tolist()
            for (at, text, named), near in zip(suspects, nearest, strict=True):
                others = (e for e in (named, *near) if e not in (at, -1) and spaces.is_current[e])
                if (other := next(others, None)) is not None:
                    self.cases.append((at, text, other))

    def features(self) -> Features:
        rows = [self._row(*case) for case in self.cases]
        a, b = (np.array([case[side] for case in self.cases]) for side in (0, 2))
        tree, names = self._tree, self._spaces.overall
        return {name: np.array([row[name] for row in rows], float) for name in rows[0]} | {
            "likeness of the concepts": np.einsum("ij,ij->i", names[a], names[b]),
            "one is above the other": tree.is_under(a, b) | tree.is_under(b, a),
            "siblings": tree.up[a] == tree.up[b],
            "bias": np.ones(len(a)),
        }

    def findings(self, weights: Weights) -> Iterator[ConceptFinding]:
        if not self.cases:
            return
        features, unchecked = self.features(), np.full(self._count - len(self.cases), -20.0)
        chances = confidences(np.concatenate([logits(features, weights), unchecked]))
        for row, (at, text, other) in enumerate(self.cases):
            if (chance := round(float(chances[row]), 4)) < DEFAULT_PARAMETERS.least_confidence:
                continue
            owner, ours, theirs = self._taxonomy[other], *(features[n][row] for n in _CLOSEST)
            evidence = [
                f"The likeness of “{text}” is {ours:.2f} to this concept's other labels,"
                f" and {theirs:.2f} to those of “{owner.label}”."
            ]
            repair = f"Give the label “{text}” to “{owner.label}”"
            if features["the other has it"][row]:
                evidence.append(f"“{owner.label}” has that label too.")
                repair = f"Leave the label “{text}” to “{owner.label}”"
            concept, others = self._taxonomy[at].id, (Other(owner.id, chance),)
            yield ConceptFinding(
                Flaw.SYNONYM, concept, chance, others, tuple(evidence), repair, text
            )

    def _synonyms(self) -> Iterator[tuple[float, int, str]]:
        """Each in the concept's own language, with its likeness to the concept's other labels."""
        for at, concept in enumerate(self._taxonomy):
            if len(concept.labels) == 1 or concept.deprecated:
                continue
            vectors = self._spaces.table.matrix[self._spaces.label_rows[at]]
            fits = np.einsum("ij,ij->i", vectors, unit(vectors.sum(axis=0) - vectors)).tolist()
            seen, language = {fold(concept.label)}, concept.labels[0].language
            for label, fit in zip(concept.labels, fits, strict=True):
                is_synonym = label.language == language and not (label.preferred or label.hidden)
                if is_synonym and fold(label.text) not in seen:
                    seen.add(fold(label.text))
                    yield fit, at, label.text

    def _row(self, at: int, text: str, other: int) -> dict[str, float]:
        spaces, folded, most = self._spaces, fold(text), DEFAULT_PARAMETERS.labels_compared
        vector, words = spaces.table.of([text])[0], set(spaces.language.content(text) or [text])
        ours = [each.text for each in self._taxonomy[at].labels if fold(each.text) != folded][:most]
        theirs = [each.text for each in self._taxonomy[other].labels][:most]
        row: dict[str, float] = {
            "the other has it": other in self._taxonomy.lexicon[folded],
            "the other prefers it": fold(theirs[0]) == folded,
            "one word": len(words) == 1,
        }
        for whose, labels in (("own", ours), ("other", theirs)):
            cosines = spaces.table.of(labels) @ vector
            known = set(spaces.language.content(" ".join(labels)))
            row[f"closest {whose} label"] = cosines.max()
            row[f"{whose} preferred label"] = cosines[0]
            row[f"words in {whose} labels"] = len(words & known) / len(words)
        return row
