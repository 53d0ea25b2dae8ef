import asyncio

from fastapi import APIRouter

from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.schemas.alignment import AlignmentRequest
from taxoweave_gateway.schemas.runs import Run
from taxoweave_shared.http.operations import IdempotencyKey

router = APIRouter(prefix="/v1", tags=["runs"])


@router.post("/alignments", status_code=202)
async def start_alignment(
    request: AlignmentRequest, gateway: CurrentGateway, idempotency_key: IdempotencyKey = None
) -> Run:
    """Rank the target's concepts for every concept of the source."""
    source, target = await gateway.taxonomy(request.source), await gateway.taxonomy(request.target)
    if request.level:
        # Refused now, and not after the vectors have been made.
        (await asyncio.to_thread(gateway.work.taxonomy, target)).at_level(request.level)
    request = request.model_copy(update={"source": source, "target": target})
    return await gateway.runner.start("alignment", request, idempotency_key)
