"""Retrieval: the best model is the one in which a label finds its kin first.

A concept's kin are its parents, children and siblings. Aligning and enriching use only the top of
a list of neighbours, and so does this, whereas most random pairs are unrelated. A label's
synonyms are set aside, since a model that was trained on the taxonomy has seen them side by side.
Only a flat list, which has no kin, asks for synonyms.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.numeric.vectors import VectorTable
from taxoweave_shared.text.tokens import fold

QUESTIONS = 2000
FEW_QUESTIONS = 500
"""For a short trial, which would otherwise take longer to examine than to train."""
LABELS = 20_000
TIE = 0.01
"""About a score's standard error. Within it a model with n-grams is preferred, since it also has
vectors for word forms that it never saw, which a quiz on the labels cannot reward."""
_BLOCK = 256


@dataclass(frozen=True)
class Question:
    label: int
    right: NDArray[np.int32]
    ignored: NDArray[np.int32]


@dataclass(frozen=True)
class Quiz:
    labels: list[str]
    questions: list[Question]

    @classmethod
    def of(cls, taxonomy: Taxonomy) -> "Quiz":
        """The same questions for every model, on whole families from all over the taxonomy."""
        random = np.random.default_rng(0)
        rows: dict[str, int] = {}
        labels: list[str] = []
        own: dict[int, list[int]] = {}
        for at in _by_family(taxonomy, random):
            if len(labels) >= LABELS:
                break
            for label in taxonomy[at].labels:
                if (row := rows.setdefault(fold(label.text), len(labels))) == len(labels):
                    labels.append(label.text)
                own.setdefault(at, []).append(row)
        senses: list[list[int]] = [[] for _ in labels]
        for at, found in own.items():
            for row in found:
                senses[row].append(at)
        flat = not any(taxonomy.parents)

        def ask(row: int) -> Question:
            synonyms = {each for at in senses[row] for each in own[at]}
            kin = {
                each for at in senses[row] for k in _kin(taxonomy, at) for each in own.get(k, ())
            }
            right, ignored = (synonyms - {row}, {row}) if flat else (kin - synonyms, synonyms)
            return Question(row, np.fromiter(right, np.int32), np.fromiter(ignored, np.int32))

        asked = map(ask, random.permutation(len(labels)).tolist())
        return cls(labels, list(islice((each for each in asked if each.right.size), QUESTIONS)))

    def score(self, vectors: VectorTable, most: int = QUESTIONS) -> float | None:
        """The mean reciprocal rank of the first right label. A tie goes against the model."""
        matrix = vectors.of(self.labels)
        known = np.asarray(matrix.any(axis=1))
        questions, total = self.questions[:most], 0.0
        for start in range(0, len(questions), _BLOCK):
            block = questions[start : start + _BLOCK]
            similar = matrix[[each.label for each in block]] @ matrix.T
            similar[:, ~known] = -np.inf
            for question, cosines in zip(block, similar, strict=True):
                best = cosines[question.right].max()
                if known[question.label] and best > -np.inf:
                    cosines[question.right] = cosines[question.ignored] = -np.inf
                    total += 1 / (1 + np.count_nonzero(cosines >= best))
        return total / len(questions) if questions else None


def _by_family(taxonomy: Taxonomy, random: np.random.Generator) -> Iterable[int]:
    """Every concept once, each parent beside its children."""
    families = ((at, *taxonomy.children[at]) for at in random.permutation(len(taxonomy)).tolist())
    # Leaves come last: by themselves they would have no kin, unless the taxonomy is a flat list.
    return dict.fromkeys(chain.from_iterable(sorted(families, key=lambda family: len(family) == 1)))


def _kin(taxonomy: Taxonomy, at: int) -> Iterable[int]:
    parents = taxonomy.parents[at]
    return chain(parents, taxonomy.children[at], *(taxonomy.children[each] for each in parents))
