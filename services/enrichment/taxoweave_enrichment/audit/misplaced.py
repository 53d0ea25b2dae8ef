"""Concepts under the wrong parent, and roots that belong under another concept."""

from collections.abc import Iterator

import numpy as np

from taxoweave_enrichment.audit.parameters import DEFAULT_PARAMETERS
from taxoweave_enrichment.audit.parents import Fits
from taxoweave_enrichment.audit.rates import confidences
from taxoweave_enrichment.structure.models import Features, Models, Values, Weights, network
from taxoweave_enrichment.structure.spaces import Rows
from taxoweave_shared.model.finding import ConceptFinding, Flaw, Other
from taxoweave_shared.model.taxonomy import Taxonomy

_MOST_DEVIATIONS, _USUAL_DEVIATIONS, _EVIDENCE_A_DEVIATION = 6, 2, 3  # Set by inspection.
_LIKENESS = "centroid of the parent's branch, by all"
_LEAST_CODED = 20


class Misplacements:
    def __init__(self, fits: Fits, weights: Weights) -> None:
        self._fits, self._taxonomy = fits, fits.spaces.taxonomy
        self._scores = scores = fits.scores(weights)
        tree, concept, parent = fits.tree, fits.concept, fits.parent
        self._chances = fits.choices.chances(scores)
        self._by_code = _parents_by_code(self._taxonomy)
        lead = DEFAULT_PARAMETERS.same_level * (tree.level[parent] == tree.level[concept] - 1)
        lead += DEFAULT_PARAMETERS.code_evidence * (self._by_code[concept] == parent)
        # What would be best if the present parent is wrong.
        self._instead = fits.choices.chances(np.where(fits.is_present, -np.inf, scores + lead))
        ranked = fits.choices.ranked(np.where(fits.is_present, scores - 1000, self._instead))
        self._offers = {at: rows[~fits.is_present[rows]] for at, rows in ranked.items()}
        worst = [own[-1] for own in ranked.values() if fits.is_present[own[-1]]]
        self.links = np.array(worst, np.intp)
        """The row of each concept's worst fitting parent."""

    def features(self, rows: Rows) -> Features:
        """Return the signs that links are wrong, in deviations from the taxonomy's own links."""
        fits, tree, spaces = self._fits, self._fits.tree, self._fits.spaces
        both = np.concatenate([self.links, rows])
        concept, parent = fits.concept[both], fits.parent[both]
        staying = np.bincount(fits.concept, self._chances * fits.is_present)[concept]
        chances = np.where(fits.is_present[both], staying, self._chances[both])
        found = {name: values[both] for name, values in fits.choices.features.items()} | {
            "chance": np.log(chances + 1e-7),
            "fit": self._scores[both],
            "a leaf": tree.children[concept] == 0,
            "words": np.log([len(stems) for stems in spaces.stems])[concept],
            "likeness to its neighbours": spaces.neighbours[0][:, 1:6].mean(axis=1)[concept],
            "other parents": np.log1p(np.bincount(tree.level, tree.children > 0))[
                tree.level[parent]
            ],
        }
        for name, branch in fits.widening().items():
            above = branch[both]
            own = tree.size[concept] * tree.is_under(concept, above)
            found[f"size of {name}"] = np.log(np.maximum(tree.size[above] - own, 1))

        def deviations(values: Values) -> Values:
            usual, asked = np.split(values.astype(np.float64), [len(self.links)])
            # Few links show little of how far links can differ.
            spread = usual.std() + 0.02 + 1 / len(usual)
            away: Values = (asked - usual.mean()) / spread
            return away.clip(-_MOST_DEVIATIONS, _MOST_DEVIATIONS)

        standardised = {name: deviations(values) for name, values in found.items()}
        return standardised | {"bias": np.ones(len(rows))}

    def misplaced(self, models: Models) -> Iterator[ConceptFinding]:
        if not len(self.links):
            return
        concepts = self._fits.concept[self.links]
        signs = self.features(self.links)
        # The network has seen no link that is far worse than all others, and may misjudge one.
        outlying = -np.maximum(signs["chance"], signs[_LIKENESS])
        least = _EVIDENCE_A_DEVIATION * (outlying - _USUAL_DEVIATIONS)
        evidence = network(signs, models, "misplaced")
        evidence = np.where(least > 0, np.maximum(evidence, least), evidence)
        by_code = np.maximum(evidence, 0) + DEFAULT_PARAMETERS.code_evidence
        chances = confidences(np.where(self._by_code[concepts] >= 0, by_code, evidence))
        for at in np.flatnonzero(chances >= DEFAULT_PARAMETERS.least_confidence):
            yield from self._finding(int(concepts[at]), chances[at], self.links[at])

    def orphans(self) -> Iterator[ConceptFinding]:
        """A root is suspect if it is small, and fits elsewhere as well as true children do."""
        fits, size = self._fits, self._fits.tree.size
        usual: Values = np.sort(self._scores[fits.is_present])
        roots = [at for at in self._taxonomy.roots if len(self._offers.get(at, ()))]
        if not (len(usual) and roots):
            return
        # The size of the top branch that a concept is usually in.
        typical = np.median(size[fits.tree.top[fits.tree.level > 1]])
        for at in roots:
            fit = np.searchsorted(usual, self._scores[self._offers[at][0]]) / (len(usual) + 1)
            if size[at] == 1:
                chance = (0.4 + 0.6 * fit) * (0.5 + 0.5 * self._instead[self._offers[at][0]])
            else:
                smallness = max(1 - size[at] / typical, 0.05) ** 2
                chance = fit * smallness * self._instead[self._offers[at][0]]
            yield from self._finding(at, chance, None)

    def _finding(self, at: int, chance: float, present: int | None) -> Iterator[ConceptFinding]:
        taxonomy, parent = self._taxonomy, self._fits.parent
        rows: Rows = self._offers[at][: 2 * DEFAULT_PARAMETERS.options]
        # The tree knows only one way up from each concept.
        offered = [row for row in rows if at not in taxonomy.ancestors(parent[row])]
        if not (offered := offered[: DEFAULT_PARAMETERS.options]):
            return
        better = taxonomy[parent[offered[0]]]
        yield ConceptFinding(
            Flaw.ORPHAN if present is None else Flaw.MISPLACED,
            taxonomy[at].id,
            round(float(chance), 4),
            tuple(
                Other(taxonomy[parent[r]].id, round(float(self._instead[r]), 4)) for r in offered
            ),
            tuple(self._evidence(at, offered[0], present)),
            f"Move it under “{better.label}”",
            "" if present is None else taxonomy[parent[present]].id,
        )

    def _evidence(self, at: int, row: int, present: int | None) -> Iterator[str]:
        taxonomy, fits = self._taxonomy, self._fits
        other, likeness = fits.parent[row], fits.choices.features[_LIKENESS]
        name = f"“{taxonomy[other].label}”"
        if present is None:
            yield f"It has no parent{'' if taxonomy.children[at] else ' and no child'}."
            yield f"Its likeness to the branch {name} is {likeness[row]:.2f}."
        else:
            yield (
                f"Its likeness is {likeness[present]:.2f} to its own branch,"
                f" “{taxonomy[fits.parent[present]].label}”, and {likeness[row]:.2f} to {name}."
            )
        near = fits.spaces.neighbours[1][at]
        there = near[fits.tree.is_under(near, other) & ~fits.tree.is_under(near, np.array(at))]
        if labels := [f"“{taxonomy[each].label}”" for each in there if each != other][:3]:
            yield f"Concepts like it are there: {', '.join(labels)}."
        if (by_code := self._by_code[at]) >= 0:
            yield f"Its code belongs under “{taxonomy[by_code].label}”."


def _parents_by_code(taxonomy: Taxonomy) -> Rows:
    """The concept that a code continues, where that is not the parent although it usually is."""
    codes = [concept.code or concept.id for concept in taxonomy]
    holders = {code: at for at, code in enumerate(codes)}
    longest = (
        next((holders[code[:-cut]] for cut in range(1, 5) if code[:-cut] in holders), -1)
        for code in codes
    )
    found = np.fromiter(longest, np.intp)
    coded = [at for at, own in enumerate(taxonomy.parents) if own and found[at] >= 0]
    astray = [at for at in coded if found[at] not in taxonomy.ancestors(at)]
    regular = len(astray) <= (1 - DEFAULT_PARAMETERS.regular_codes) * len(coded)
    stray = np.full(len(taxonomy), -1)
    if regular and len(coded) >= _LEAST_CODED:
        stray[astray] = found[astray]
    return stray
