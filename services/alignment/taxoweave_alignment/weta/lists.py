"""WETA's two lists of targets for every source concept."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from rapidfuzz import fuzz, process

from taxoweave_alignment.weta.hierarchy import hierarchy_scores
from taxoweave_alignment.weta.words import Ints, TargetWords
from taxoweave_shared.errors import TooLarge
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation, Suggestion
from taxoweave_shared.model.taxonomy import Level, Taxonomy
from taxoweave_shared.numeric.vectors import Matrix, VectorTable
from taxoweave_shared.text.tokens import phrase

NEAR_EXACT = 95  # The edit similarity, of 100, from which a source's label is a training example.
MOST_CANDIDATES = 20_000
_BLOCK = 256


class Weta:
    def __init__(
        self, source: Taxonomy, target: Taxonomy, vectors: VectorTable, level: Level | None
    ) -> None:
        self.source, self.target, self.vectors = source, target, vectors
        self.words = TargetWords.of(target, level)
        if (count := len(self.words.candidates)) > MOST_CANDIDATES:
            raise TooLarge(
                f"WETA chooses among at most {MOST_CANDIDATES:,} concepts, not {count:,}:"
                " give a level, or use the default method"
            )
        self.source_vectors = vectors.of(concept.label for concept in source)
        self.word_vectors = vectors.of(self.words.words)

    def hierarchy_list(self, top: int) -> list[Suggestion]:
        """Return the `top` candidates of each source, by the weight of their best word."""
        return self._rank(lambda block: hierarchy_scores(block, self.word_vectors, self.words), top)

    def classifier_list(
        self, top: int, classifier: str, known: Sequence[Mapping], seed: int
    ) -> list[Suggestion]:
        """Return the `top` candidates of each source, by a `classifier` that also sees `known`."""
        from taxoweave_alignment.weta.classifiers import cross_validate, fit

        vectors, labels = self._training_set(known)
        classes = len(self.words.candidates)
        if classifier == "cross-validated":
            accuracy = cross_validate(vectors, labels, classes, seed)
            classifier = max(accuracy, key=accuracy.__getitem__)
        return self._rank(fit(classifier, vectors, labels, classes, seed), top)

    def _training_set(self, known: Sequence[Mapping]) -> tuple[Matrix, Ints]:
        """The target's own labels, and the sources that are mapped or nearly match one."""
        pairs = dict.fromkeys((*self._near_exact(), *self._accepted(known)))
        sources, candidates = np.array(list(pairs), np.intp).reshape(-1, 2).T
        vectors = np.vstack([self.word_vectors[self.words.word_of], self.source_vectors[sources]])
        return vectors, np.concatenate([self.words.candidate_of, candidates])

    def _near_exact(self) -> Iterator[tuple[int, int]]:
        spelt = [phrase(self.words.words[word]) for word in self.words.word_of]
        for at, concept in enumerate(self.source):
            query = phrase(concept.label)
            match = query and process.extractOne(
                query, spelt, scorer=fuzz.ratio, score_cutoff=NEAR_EXACT
            )
            if match:
                yield at, self.words.candidate_of[match[2]]

    def _accepted(self, known: Sequence[Mapping]) -> Iterator[tuple[int, int]]:
        above: dict[str | None, list[int]] = defaultdict(list)
        for candidate, concepts in enumerate(self.words.under):
            for at in concepts:
                above[self.target[at].id].append(candidate)
        for mapping in known:
            if not mapping.rejected and mapping.source_id in self.source.position:
                at = self.source.position[mapping.source_id]
                yield from ((at, candidate) for candidate in above[mapping.target_id])

    def _rank(self, score: Callable[[Matrix], Matrix], top: int) -> list[Suggestion]:
        suggestions = []
        for start in range(0, len(self.source), _BLOCK):
            for at, shares in enumerate(score(self.source_vectors[start : start + _BLOCK]), start):
                best = np.argsort(-shares, kind="stable")[:top]
                for rank, candidate in enumerate(best, 1):
                    suggestions.append(self._suggestion(at, rank, candidate, shares[candidate]))
        return suggestions

    def _suggestion(self, at: int, rank: int, candidate: int, share: float) -> Suggestion:
        """WETA knows nothing of relations, and leaves every suggestion to the experts."""
        source, target = self.source[at], self.target[self.words.candidates[candidate]]
        return Suggestion(
            source.id,
            source.label,
            rank,
            target.id,
            target.label,
            Relation.CLOSE,
            confidence=round(float(share), 4),
            proposed=False,
        )
