"""What a user asks of a spot check."""

from typing import Annotated

from pydantic import Field

from taxoweave_shared.contracts.base import Contract, example

Precision = Annotated[float, Field(ge=0.5, lt=1)]
USUAL_PRECISION = 0.9


class SpotCheckQuery(Contract):
    precision: Precision = USUAL_PRECISION
    """The share of the rows accepted unreviewed that has to be right."""


class NewSpotCheck(SpotCheckQuery):
    model_config = example(precision=0.9)
    again: bool = False
    """Replace the review's check with one of the rows that are proposed now."""
