from fastapi import APIRouter

from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.schemas.enrichment import EnrichmentRequest
from taxoweave_gateway.schemas.runs import Run
from taxoweave_shared.http.operations import IdempotencyKey

router = APIRouter(prefix="/v1", tags=["runs"])


@router.post("/enrichments", status_code=202)
async def start_enrichment(
    request: EnrichmentRequest, gateway: CurrentGateway, idempotency_key: IdempotencyKey = None
) -> Run:
    """Find the terms of a corpus that a taxonomy lacks, and where they belong."""
    inputs = await gateway.taxonomy_and_corpus(request.taxonomy, request.corpus, request.field)
    return await gateway.runner.start(
        "enrichment", request.model_copy(update=inputs), idempotency_key
    )
