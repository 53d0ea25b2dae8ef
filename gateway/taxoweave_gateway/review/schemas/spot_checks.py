"""What a spot check shows."""

from taxoweave_gateway.review.rules.spot_check import Assessment, Tier
from taxoweave_shared.contracts.base import Contract


class SpotCheck(Contract):
    number: int
    """Its place among the review's checks. A later one needs more decisions."""
    precision: float
    """The precision that was asked for."""
    tiers: list[Tier]
    """All the rows that were proposed when it was drawn, and then the more confident ones."""
    offer: Tier | None
    """The widest tier that has the precision, which a bulk step would accept."""
    aim: Tier | None
    """The tier that the sample now comes from. Null if the precision seems out of reach."""

    @staticmethod
    def of(found: Assessment) -> "SpotCheck":
        return SpotCheck(
            number=found.draw.number,
            precision=found.precision,
            tiers=found.tiers,
            offer=found.offer,
            aim=found.aim,
        )
