"""All that the ranker compares of a taxonomy: each concept seen in several ways, in two spaces."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from taxoweave_alignment.fused.hierarchy import Hierarchy
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.matrices import unit_rows
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.spelling import (
    COLUMNS,
    Frequencies,
    bags_of_words,
    long_grams,
    short_grams,
)
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.glosses import gloss
from taxoweave_shared.model.taxonomy import Level, Taxonomy
from taxoweave_shared.numeric.sparse import incidence
from taxoweave_shared.numeric.vectors import VectorTable, unit


@dataclass(frozen=True)
class Views:
    """Rows of unit length, sparse or dense. All but `labels` have one for each concept."""

    labels: Any
    texts: Any
    """The concept's own label and description."""
    name: Any
    """Its preferred label."""
    names: Any
    """All its labels, and those of the concepts that it stands for."""
    text: Any
    """The texts of all that it stands for."""
    above: Any
    path: Any
    """Itself with its ancestors."""
    with_parents: Any
    """Its text with its parents'."""
    branch: Any
    """Itself with its descendants."""


class Profile:
    """A taxonomy's views by spelling and, given `vectors` for its texts, by meaning.

    A target's profile stands alone, and offers only the concepts at `level` if that is given. A
    source's is made `against` the target's, whose frequencies and mean vectors it draws on.
    """

    def __init__(
        self,
        taxonomy: Taxonomy,
        vectors: VectorTable | None,
        level: Level | None = None,
        against: "Profile | None" = None,
        unrelated: bool = False,
    ) -> None:
        self.taxonomy = taxonomy
        self.unrelated = unrelated
        """Whether the concepts are separate queries, none of which may sway another's result."""
        self.hierarchy = Hierarchy(taxonomy, level)
        self.labels = [label.text for concept in taxonomy for label in concept.labels]
        self._starts = np.cumsum([0, *(len(concept.labels) for concept in taxonomy)])
        self._own_labels = incidence(
            [range(*ends) for ends in pairwise(self._starts)], len(self.labels)
        )
        self.label_bags = self.hierarchy.members @ self._own_labels
        self.described = np.array([bool(concept.descriptions) for concept in taxonomy])
        self.spaces = {"spelling": self._spelling(against)}
        if vectors is not None:
            self.spaces["meaning"] = self._meaning(vectors, against)

    def __len__(self) -> int:
        return len(self.taxonomy)

    def _spelling(self, against: "Profile | None") -> Views:
        label_words = bags_of_words(self.labels)
        # Numbers in a description are mostly the codes of other concepts.
        descriptions = bags_of_words(
            (" ".join(d.text for d in c.descriptions) for c in self.taxonomy), numbers=False
        )
        labels = label_words.hashed(short_grams, COLUMNS)
        texts = self._own_labels @ label_words.hashed(long_grams, COLUMNS)
        texts = texts + descriptions.hashed(long_grams, COLUMNS)
        if against is not None and self.unrelated:
            in_labels, in_texts = against.frequencies
        else:
            in_labels, in_texts = Frequencies.of(self._own_labels @ labels), Frequencies.of(texts)
            if against is not None:
                in_labels += against.frequencies[0]
                in_texts += against.frequencies[1]
        self.frequencies: tuple[Frequencies, Frequencies] = in_labels, in_texts
        return self._views(in_labels.tf_idf(labels), in_texts.tf_idf(texts), unit_rows)

    def _meaning(self, vectors: VectorTable, against: "Profile | None") -> Views:
        """Each side is centred on its own mean, which holds its language and its boilerplate."""
        labels, texts = vectors.of(self.labels), vectors.of(map(gloss, self.taxonomy))
        self.centres: Array = np.stack([labels[self._starts[:-1]].mean(axis=0), texts.mean(axis=0)])
        if against is not None:
            if against.centres.shape != self.centres.shape:
                raise InvalidInput(
                    "the source's and the target's vectors are of different encoders"
                )
            prior = DEFAULT_PARAMETERS.mean_pseudo_count
            own = 0 if self.unrelated else len(self) / (len(self) + prior)
            self.centres = own * self.centres + (1 - own) * against.centres
        # In place, because these are the largest arrays of a run.
        for rows, centre in zip((labels, texts), self.centres, strict=True):
            rows -= centre
            rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows)).clip(min=1e-6)[:, None]
        return self._views(labels, texts, unit)

    def _views(self, labels: Any, texts: Any, normalise: Callable[[Any], Any]) -> Views:
        name = labels[self._starts[:-1]]
        names = normalise(self.label_bags @ labels)
        text = normalise(self.hierarchy.members @ texts)
        own = normalise(names + text) if isinstance(names, np.ndarray) else name
        above = self.hierarchy.above @ own
        if self.hierarchy.is_flat:
            return Views(labels, texts, name, names, text, above, own, text, own)
        path, branch = normalise(own + above), normalise(own + self.hierarchy.below @ own)
        with_parents = normalise(
            text + self.hierarchy.parents @ (texts * np.float32(DEFAULT_PARAMETERS.decay))
        )
        return Views(labels, texts, name, names, text, normalise(above), path, with_parents, branch)
