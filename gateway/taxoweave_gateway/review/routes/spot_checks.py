from random import SystemRandom
from typing import Annotated

from fastapi import APIRouter, Query

from taxoweave_gateway.review.rules.queue import proposals
from taxoweave_gateway.review.rules.spot_check import Draw, shuffled
from taxoweave_gateway.review.schemas.precision import NewSpotCheck, SpotCheckQuery
from taxoweave_gateway.review.schemas.spot_checks import SpotCheck
from taxoweave_gateway.review.workbench import CurrentReview
from taxoweave_shared.errors import Conflict

router = APIRouter(prefix="/v1/runs/{id}")


@router.post("/spot-check")
def draw_spot_check(request: NewSpotCheck, review: CurrentReview) -> SpotCheck:
    """Put the open proposed rows in a random order, unless the review has a spot check already.

    The queue then gives the sample with `show=sample`, and ordinary votes decide it.
    """
    checks = review.gateway.spot_checks
    if not (latest := checks.latest(review.id)) or request.again:
        given = {each.source_id for each in review.given() if not each.rejected}
        rows = [s for s in proposals(review.worklist, review.tally, 0) if s.source_id not in given]
        if not rows:
            raise Conflict("no proposed row is open, so there is nothing to check")
        number = latest.number + 1 if latest else 1
        checks.add(review.id, Draw(number, shuffled(rows, SystemRandom())))
    return SpotCheck.of(review.spot_check(request.precision))


@router.get("/spot-check")
def get_spot_check(query: Annotated[SpotCheckQuery, Query()], review: CurrentReview) -> SpotCheck:
    """The measured precision of the proposed rows, and which of them can be accepted in bulk."""
    return SpotCheck.of(review.spot_check(query.precision))
