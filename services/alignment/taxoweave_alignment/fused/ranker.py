"""From the features of some sources' candidates to predictions for the best of them."""

from dataclasses import dataclass, replace

import numpy as np

from taxoweave_alignment.fused import evidence, feedback
from taxoweave_alignment.fused.features import Features
from taxoweave_alignment.fused.kernels import Array
from taxoweave_alignment.fused.known import Known
from taxoweave_alignment.fused.matrices import Sparse
from taxoweave_alignment.fused.model import Model, shortlist
from taxoweave_alignment.fused.network import sigmoid
from taxoweave_alignment.fused.parameters import DEFAULT_PARAMETERS
from taxoweave_alignment.fused.proposals import propose

_DECISION_BONUS = np.float32(1000)  # Larger than any score, so that a decision always wins.


@dataclass(frozen=True)
class Predictions:
    """Each has a row for each source and a column for each of its best candidates."""

    targets: Array
    relations: Array
    confidence: Array
    proposed: Array
    label_rows: Array
    shares: list[list[dict[str, float]]]


class Ranker:
    """The model, fine-tuned on what the reviewer has decided."""

    def __init__(
        self, model: Model, features: Features, known: Known, precedents: list[Sparse]
    ) -> None:
        self._model, self._features = model, features
        candidates = features.signals.candidates
        self._accepted = feedback.decision_mask(known.accepted, candidates)
        self._rejected = feedback.decision_mask(known.rejected, candidates)
        self._precedents = feedback.precedent_features(precedents, features.target, candidates)
        self._precedent_weights: Array = np.zeros(0, np.float32)
        if precedents or known.rejected:
            self._fine_tune()

    def predict(self, rows: slice, top: int) -> Predictions:
        """Return the `top` candidates of the sources `rows`: all accepted first, rejected last."""
        model, signals, features = self._model, self._features.signals, self._features.of(rows)
        inputs = model.rank.inputs(features)
        precedent_scores = self._precedents[rows] @ self._precedent_weights
        accepted, rejected = self._accepted[rows], self._rejected[rows]
        decided = _DECISION_BONUS * (accepted.astype(np.float32) - rejected)
        scores = model.rank(inputs)[..., 0] + precedent_scores + decided
        best, shortlisted = shortlist(features, scores, max(top, accepted.sum(axis=1).max()))

        probability = sigmoid(model.confidence(model.confidence.inputs(shortlisted))[..., 0])
        # No suggestion is surer than the one above it.
        confidence = np.minimum.accumulate(np.where(accepted[best], 1, probability), axis=1)
        relations = model.relation(model.relation.inputs(shortlisted)).argmax(axis=-1)

        # Attribution by gradient times input, with the source's mean candidate as the baseline.
        lead = (inputs[best] - inputs.mean(axis=1, keepdims=True))[..., :-1]
        names, gains = [*model.rank.features], lead * model.rank.gradient(inputs[best])
        if len(self._precedent_weights):
            gain = precedent_scores[best] - precedent_scores.mean(axis=1, keepdims=True)
            names, gains = [*names, "known.precedents"], np.dstack([gains, gain])
        return Predictions(
            signals.candidates[rows][best],
            relations,
            confidence,
            propose(shortlisted, confidence),
            signals.label_rows[rows][best],
            evidence.shares(names, gains),
        )

    def _fine_tune(self) -> None:
        # Where a source has only rejections, any of its other candidates may be the right one.
        settled = self._accepted.any(axis=1, keepdims=True)
        right = np.where(settled, self._accepted, ~self._rejected)
        examples = np.flatnonzero(right.any(axis=1) & ~right.all(axis=1))
        examples = examples[:: 1 + len(examples) // DEFAULT_PARAMETERS.training_examples]
        rank = self._model.rank
        inputs = rank.inputs(self._features.of(examples))
        scores, precedents = rank(inputs)[..., 0], self._precedents[examples]
        change = feedback.Correction.fit(scores, inputs, precedents, right[examples])
        tuned = replace(rank, linear=rank.linear + change.inputs[:, None])
        self._model, self._precedent_weights = replace(self._model, rank=tuned), change.precedents
