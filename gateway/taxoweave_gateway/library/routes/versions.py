"""A taxonomy's history, and what changed in it."""

import asyncio
from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Query

from taxoweave_gateway.api.paging import Page, Paged
from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.library.changes import diff
from taxoweave_gateway.library.schemas.versions import Diff, DiffQuery, Version
from taxoweave_shared.errors import InvalidInput

router = APIRouter(prefix="/v1")


@router.get("/taxonomies/{id}/versions")
async def list_versions(id: str, paging: Paged, gateway: CurrentGateway) -> Page[Version]:
    """The steps that led to a taxonomy, latest first, with the origin of each addition."""
    return paging.of(await asyncio.to_thread(gateway.versions.history, await gateway.taxonomy(id)))


@router.get("/taxonomies/{id}/diff")
async def diff_versions(
    id: str, query: Annotated[DiffQuery, Query()], gateway: CurrentGateway
) -> Diff:
    """What changed from an older taxonomy to this one."""
    new, load = await gateway.taxonomy(id), gateway.work.taxonomy
    if query.against:
        old = await gateway.taxonomy(query.against)
    elif history := await asyncio.to_thread(gateway.versions.history, new):
        old = history[0].previous
    else:
        raise InvalidInput("this taxonomy was uploaded, so name an older one in `against`")
    changes = await asyncio.to_thread(lambda: diff(load(old), load(new)))
    page = query.of([change for change in changes if query.edit in (None, change.edit)])
    counts = Counter(change.edit for change in changes)
    return Diff(against=old, counts=counts, items=page.items, total=page.total)
