"""From the features of some sources' candidates to a verdict on the best of them."""

from dataclasses import dataclass, replace

import numpy as np

from taxoweave_alignment.fused import evidence, feedback
from taxoweave_alignment.fused.features import Features
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import Sparse
from taxoweave_alignment.fused.model import Model, shortlist
from taxoweave_alignment.fused.network import sigmoid
from taxoweave_alignment.fused.proposals import propose

_OVERRULING = np.float32(1000)


@dataclass(frozen=True)
class Verdicts:
    """Each has a row for each source and a column for each of its best candidates."""

    targets: Array
    relations: Array
    confidence: Array
    proposed: Array
    label_rows: Array
    shares: list[list[dict[str, float]]]


class Ranker:
    """The model, retuned on what the reviewer has decided."""

    def __init__(
        self, model: Model, features: Features, known: Known, precedents: list[Sparse]
    ) -> None:
        self._model, self._features = model, features
        candidates = features.signals.candidates
        self._accepted = feedback.marks(known.accepted, candidates)
        self._rejected = feedback.marks(known.rejected, candidates)
        self._precedents = feedback.precedent_features(precedents, features.target, candidates)
        self._precedent_weights: Array = np.zeros(0, np.float32)
        if precedents or known.rejected:
            self._learn()

    def judge(self, rows: slice, top: int) -> Verdicts:
        """Accepted candidates come first, however many there are, and rejected ones last."""
        model, signals, features = self._model, self._features.signals, self._features.of(rows)
        inputs = model.rank.inputs(features)
        followed = self._precedents[rows] @ self._precedent_weights
        accepted, rejected = self._accepted[rows], self._rejected[rows]
        decided = _OVERRULING * (accepted.astype(np.float32) - rejected)
        scores = model.rank(inputs)[..., 0] + followed + decided
        best, head = shortlist(features, scores, max(top, accepted.sum(axis=1).max()))

        chance = sigmoid(model.confidence(model.confidence.inputs(head))[..., 0])
        # No suggestion is surer than the one above it.
        confidence = np.minimum.accumulate(np.where(accepted[best], 1, chance), axis=1)
        relations = model.relation(model.relation.inputs(head)).argmax(axis=-1)

        lead = (inputs[best] - inputs.mean(axis=1, keepdims=True))[..., :-1]
        names, gains = [*model.rank.features], lead * model.rank.slopes(inputs[best])
        if len(self._precedent_weights):
            gain = followed[best] - followed.mean(axis=1, keepdims=True)
            names, gains = [*names, "known.precedents"], np.dstack([gains, gain])
        return Verdicts(
            signals.candidates[rows][best],
            relations,
            confidence,
            propose(head, confidence),
            signals.label_rows[rows][best],
            evidence.shares(names, gains),
        )

    def _learn(self) -> None:
        # Where a source has only rejections, any of its other candidates may be the right one.
        settled = self._accepted.any(axis=1, keepdims=True)
        right = np.where(settled, self._accepted, ~self._rejected)
        lessons = np.flatnonzero(right.any(axis=1) & ~right.all(axis=1))
        lessons = lessons[:: 1 + len(lessons) // feedback.MOST_LESSONS]
        rank = self._model.rank
        inputs = rank.inputs(self._features.of(lessons))
        scores, precedents = rank(inputs)[..., 0], self._precedents[lessons]
        change = feedback.Correction.learn(scores, inputs, precedents, right[lessons])
        retuned = replace(rank, direct=rank.direct + change.inputs[:, None])
        self._model, self._precedent_weights = replace(self._model, rank=retuned), change.precedents
