import asyncio

from fastapi import APIRouter

from taxoweave_gateway.embeddings.schemas.maps import BranchedMap, BranchedPoint
from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.library.branches import branch_of
from taxoweave_shared.contracts.embeddings.maps import MAP, DrawMap
from taxoweave_shared.contracts.values import Id

router = APIRouter(prefix="/v1/models")


@router.get("/{id}/map")
async def map_terms(id: str, taxonomy: Id, gateway: CurrentGateway) -> BranchedMap:
    """A model's terms in the plane, each with its concept and that one's top-level branch."""
    model, taxonomy = await gateway.resolve("model", id), await gateway.taxonomy(taxonomy)
    drawn = await gateway.jobs.call(MAP, DrawMap(model=model, taxonomy=taxonomy))
    branches = await asyncio.to_thread(lambda: branch_of(gateway.work.taxonomy(taxonomy)))
    points = [BranchedPoint(**dict(p), branch=branches[p.concept_id]) for p in drawn.points]
    return BranchedMap(points=points)
