"""Confidences that allow for how many faults the taxonomy at hand seems to have."""

import numpy as np
from scipy.special import expit, logit

from taxoweave_enrichment.audit.parameters import DEFAULT_PARAMETERS
from taxoweave_enrichment.structure.models import Values

_ROUNDS = 20
_MOST_RATE = 0.1


def confidences(evidence: Values) -> Values:
    """Return the chance of a fault for each log likelihood ratio.

    The rate of faults is estimated by expectation maximisation (Saerens et al., 2002). So the same
    evidence counts for less in a taxonomy that is otherwise sound.

    >>> confidences(np.array([5.0, *[-5] * 999]))[0] < confidences(np.array([5.0, -5, -5]))[0]
    np.True_
    """
    rate = _MOST_RATE
    for _ in range(_ROUNDS):
        chances: Values = expit(evidence + logit(rate))
        rate = np.clip(
            chances.sum() / (len(chances) + 1), DEFAULT_PARAMETERS.least_rate, _MOST_RATE
        )
    return chances
