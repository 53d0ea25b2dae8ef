from fastapi import APIRouter

from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.schemas.runs import Run
from taxoweave_gateway.schemas.senses import LinkRequest, RepresentationRequest
from taxoweave_shared.contracts import linking
from taxoweave_shared.contracts.encoding import NO_ENCODER
from taxoweave_shared.contracts.senses import INDUCE, Induce, Induced
from taxoweave_shared.http.operations import IdempotencyKey

router = APIRouter(prefix="/v1", tags=["senses"])


@router.post("/representations", status_code=202)
async def start_representation(
    request: RepresentationRequest, gateway: CurrentGateway, idempotency_key: IdempotencyKey = None
) -> Run:
    """Retrofit a word model to a taxonomy, or make a vector for each concept. Both give a model."""
    inputs = {
        "taxonomy": await gateway.taxonomy(request.taxonomy),
        "model": await gateway.model(request.model),
    }
    return await gateway.runner.start(
        "representation", request.model_copy(update=inputs), idempotency_key
    )


@router.post("/senses")
async def induce_senses(request: Induce, gateway: CurrentGateway) -> Induced:
    """Find terms' senses in a corpus. The answer waits while the corpus is read."""
    inputs = {
        "corpus": await gateway.corpus(request.corpus),
        "model": await gateway.model(request.model),
    }
    return await gateway.errands.call(INDUCE, request.model_copy(update=inputs))


@router.post("/links")
async def link_texts(request: LinkRequest, gateway: CurrentGateway) -> linking.Links:
    """Find a taxonomy's terms in texts, and choose each one's concept by its context."""
    asked = request.model_dump(include={"taxonomy", "texts", "spans"})
    if isinstance(request.taxonomy, str):
        asked["taxonomy"] = await gateway.taxonomy(request.taxonomy)
    if request.encoder != NO_ENCODER:
        plan = await gateway.call(linking.PLAN_LINKS, linking.PlanLinks(**asked))
        if plan.pairs:
            compare = linking.CompareTexts(encoder=request.encoder, **dict(plan))
            asked["cosines"] = (await gateway.call(linking.COMPARE_TEXTS, compare)).cosines
    return await gateway.call(linking.CHOOSE_LINKS, linking.ChooseLinks(top=request.top, **asked))
