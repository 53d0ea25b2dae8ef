"""Learning what a term looks like, from the labels that occur in the corpus.

The labels are the only examples. The other phrases are a mixture of terms and of everything else,
so a model that tells labels from the rest ranks the missing terms above the rest too.
"""

import numpy as np
from scipy.special import expit

from taxoweave_enrichment.mining import features
from taxoweave_enrichment.mining.features import Features
from taxoweave_enrichment.mining.phrases import Phrases, Values
from taxoweave_enrichment.mining.text import Mask

PRIOR = {
    "frequency": 0.4,
    "closed right": 0.1,
    "alone": 0.3,
    "opening": 0.2,
    "listed": 0.15,
    "abbreviated": 0.1,
    "bound to a word": -0.2,
    "boilerplate": -0.4,
    "ends labels": 0.3,
    "begins labels": 0.2,
    "common head": 0.1,
    "familiar words": 0.2,
    "same ending": 0.2,
    "same beginning": 0.2,
    "length": -0.4,
    "plain word": -0.2,
    "building block": -0.2,
    "word before": 0.3,
    "word after": 0.3,
    "cue": 0.3,
    "listed with terms": 0.2,
}
"""The weights that hold until examples say otherwise, as when labels are in another language."""

_PRIOR_STRENGTH = 8.0
_ROUNDS = 3
_SURE = 400
"""About this many of the best phrases are taken to be terms as surely as not."""


def termhood(phrases: Phrases) -> Values:
    """The log-odds that each phrase is a term of the taxonomy's kind.

    The likely terms of one round vouch for their neighbours in the next: a tool that is never
    listed beside a known one is still found, beside those that are.
    """
    fixed = features.usage(phrases) | features.shape(phrases)
    weights = np.where(phrases.labels, phrases.examples, ~phrases.known)
    terms = phrases.examples
    for _ in range(_ROUNDS):
        found = fixed | features.company(phrases, terms)
        odds = _fit(found, phrases.labels, weights, phrases.names)
        terms = np.maximum(phrases.examples, 0.7 * np.exp(2 * np.minimum(odds, 0)))
    return odds


def _fit(found: Features, labels: Mask, weights: Values, names: Mask) -> Values:
    """Logistic regression around a prior, in which names may depart from the other phrases."""
    values = np.stack(list(found.values()), axis=1)
    values = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-6)
    design = np.hstack([values, 0.7 * values * names[:, None], np.full((len(values), 1), 10)])
    expected = np.zeros(design.shape[1])
    expected[: len(found)] = [PRIOR.get(name, 0) for name in found]
    expected[-1] = np.log((weights @ labels + 1) / (weights.sum() + 2)) / 10
    slopes = expected.copy()
    for _ in range(30):
        chance = expit(design @ slopes)
        gradient = design.T @ (weights * (chance - labels)) + _PRIOR_STRENGTH * (slopes - expected)
        curvature = (design.T * (weights * chance * (1 - chance))) @ design
        step = np.linalg.solve(curvature + _PRIOR_STRENGTH * np.eye(len(slopes)), gradient)
        slopes -= step / max(1, np.abs(step).max() * 4)
        if np.abs(step).max() < 1e-4:
            break
    odds = design @ slopes
    return np.asarray(odds - np.quantile(odds, max(0.9, 1 - _SURE / len(odds))))
