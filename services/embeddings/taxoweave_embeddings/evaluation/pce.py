"""Principal Component Evaluation: one figure for each model, from its scores on all tasks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from taxoweave_shared.errors import InvalidInput

Floats = NDArray[np.float64]
_NOISE = 1e-9


class Component(NamedTuple):
    values: Floats
    """From 0 for the worst model to 1 for the best."""
    explained_variance: float


def pce(scores: Floats) -> Component:
    """The first principal component of standardised scores: models by row, tasks by column."""
    if len(scores) < 2:
        raise InvalidInput("PCE compares models, so it needs at least two")
    varying = scores[:, np.ptp(scores, axis=0) > _NOISE]
    if not varying.size:
        raise InvalidInput("PCE has nothing to compare: no task tells the models apart")
    standard = (varying - varying.mean(axis=0)) / varying.std(axis=0)
    models, spreads, _ = np.linalg.svd(standard, full_matrices=False)
    component = models[:, 0]
    # A component's sign is arbitrary. Where the tasks cancel out exactly, the first that it
    # follows decides, so that the order of the models does not.
    agreements = component @ np.column_stack([standard.mean(axis=1), standard])
    component = component * np.sign(agreements[np.abs(agreements) > _NOISE][0])
    values = (component - component.min()) / np.ptp(component)
    return Component(values, float(spreads[0] ** 2 / (spreads**2).sum()))


def blend(cautious: Floats, hopeful: Floats, alpha: float) -> Floats:
    """alpha PCE min + (1 - alpha) PCE max."""
    return alpha * cautious + (1 - alpha) * hopeful
