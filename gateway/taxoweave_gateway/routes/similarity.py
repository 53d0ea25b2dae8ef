from typing import Any
from uuid import uuid4

from fastapi import APIRouter

from taxoweave_gateway.gateway import CurrentGateway, Gateway
from taxoweave_gateway.schemas import similarity as schemas
from taxoweave_shared.contracts import similarity
from taxoweave_shared.contracts.base import Operation, Result

router = APIRouter(prefix="/v1/similarity", tags=["similarity"])


@router.post("")
async def score_pairs(request: schemas.PairsRequest, gateway: CurrentGateway) -> similarity.Scores:
    """Score pairs of words or concepts in a taxonomy, which may be given by its name."""
    return await measure(similarity.SCORE, request, gateway)


@router.post("/matrix")
async def score_matrix(
    request: schemas.MatrixRequest, gateway: CurrentGateway
) -> similarity.Matrix:
    """Score every term of one list against every term of another."""
    return await measure(similarity.MATRIX, request, gateway)


@router.post("/nearest")
async def find_nearest(
    request: schemas.NearestRequest, gateway: CurrentGateway
) -> similarity.Nearest:
    """The concepts that are most similar to a word or a concept."""
    return await measure(similarity.NEAREST, request, gateway)


@router.post("/explanation")
async def explain_pair(
    request: schemas.ExplanationRequest, gateway: CurrentGateway
) -> similarity.Explanation:
    """A pair's senses, their common ancestors, and what each one weighs."""
    return await measure(similarity.EXPLAIN, request, gateway)


async def measure(
    operation: Operation[Any, Result], request: schemas.Informed, gateway: Gateway
) -> Result:
    """Pass a request on, with names turned into ids and its corpus into counted mentions."""
    fields = {name: getattr(request, name) for name in operation.request.model_fields}
    if isinstance(request.taxonomy, str):
        fields["taxonomy"] = await gateway.taxonomy(request.taxonomy)
    if request.corpus:
        corpus = await gateway.corpus(request.corpus)
        count = similarity.CountMentions(
            taxonomy=fields["taxonomy"], corpus=corpus, field=request.field
        )
        counted = await gateway.flow(str(uuid4())).call(similarity.COUNT_MENTIONS, count)
        fields["mentions"] = counted.mentions
    return await gateway.call(operation, operation.request.model_construct(**fields))
