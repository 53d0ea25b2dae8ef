from fastapi import APIRouter

from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_shared.contracts.similarity import SCORE, ScorePairs, Scores

router = APIRouter(prefix="/v1", tags=["similarity"])


@router.post("/similarity")
async def score_pairs(request: ScorePairs, gateway: CurrentGateway) -> Scores:
    """Score pairs of words in a taxonomy, which may be given by its name."""
    if isinstance(request.taxonomy, str):
        request = request.model_copy(update={"taxonomy": await gateway.taxonomy(request.taxonomy)})
    return await gateway.call(SCORE, request)
