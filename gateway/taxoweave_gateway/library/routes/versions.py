"""A taxonomy's history, and what changed in it."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import Annotated, Any

from fastapi import APIRouter, Query

from taxoweave_gateway.access.check import CurrentUser
from taxoweave_gateway.api.paging import Page, Paged
from taxoweave_gateway.gateway import CurrentGateway, Gateway
from taxoweave_gateway.library import versions
from taxoweave_gateway.library.additions import Addition
from taxoweave_gateway.library.changes import diff
from taxoweave_gateway.library.following import carry_over
from taxoweave_gateway.library.publishing import dropped_from, publish
from taxoweave_gateway.library.schemas.entries import StoredTaxonomy
from taxoweave_gateway.library.schemas.versions import Diff, DiffQuery, Version
from taxoweave_shared.errors import InvalidInput, NotFound

router = APIRouter(prefix="/v1")


@router.get("/taxonomies/{id}/versions")
async def list_versions(id: str, paging: Paged, gateway: CurrentGateway) -> Page[Version]:
    """The applied reviews since the last upload, latest first, with the origin of each addition."""
    return paging.of(list(_steps(await _line(id, gateway))))


@router.get("/taxonomies/{id}/dropped")
async def list_dropped_terms(id: str, paging: Paged, gateway: CurrentGateway) -> Page[Addition]:
    """The terms that reviews applied to earlier versions, and that this one lacks."""
    line = await _line(id, gateway)
    dropped = await asyncio.to_thread(dropped_from, line[0], gateway) if line else []
    return paging.of([each.addition for each in dropped])


@router.post("/taxonomies/{id}/carry-over", status_code=201, response_model=StoredTaxonomy)
async def carry_over_terms(id: str, gateway: CurrentGateway, user: CurrentUser) -> Any:
    """Make a new version that has again the applied terms which the current one lacks."""
    current = await gateway.version((await gateway.version(id)).entry)
    arguments = gateway, current, carry_over, versions.Cause.CARRY_OVER, user.name
    return (await asyncio.to_thread(publish, *arguments)).shown()


@router.get("/taxonomies/{id}/diff")
async def diff_versions(
    id: str, query: Annotated[DiffQuery, Query()], gateway: CurrentGateway
) -> Diff:
    """What changed from an older taxonomy to this one."""
    new, load = await gateway.taxonomy(id), gateway.work.taxonomy
    if query.against:
        old = await gateway.taxonomy(query.against)
    elif not (old := _previous(await _line(id, gateway))):
        raise InvalidInput("this is the first version, so name another taxonomy in `against`")
    changes = await asyncio.to_thread(lambda: diff(load(old), load(new)))
    page = query.of([change for change in changes if query.edit in (None, change.edit)])
    counts = Counter(change.edit for change in changes)
    return Diff(against=old, counts=counts, items=page.items, total=page.total)


async def _line(id: str, gateway: Gateway) -> list[versions.Version]:
    """A version and those before it. What was uploaded straight to a service has none."""
    await gateway.taxonomy(id)
    with suppress(NotFound):
        meant = await asyncio.to_thread(gateway.entries.find, "taxonomy", id)
        line = await asyncio.to_thread(gateway.entries.history, meant.entry)
        return [each for each in line if each.number <= meant.number]
    return []


def _previous(line: list[versions.Version]) -> str:
    """The content that the first of these was built on, or else took the place of."""
    built_on = line[0].details.get("previous") if line else None
    return built_on or (line[1].artifact if line[1:] else "")


def _steps(line: list[versions.Version]) -> Iterator[Version]:
    while line and line[0].change.is_edit:
        step = line[0]
        fields = {"id": step.artifact, "author": step.author, "created_at": step.created_at}
        yield (shown := Version.model_validate(fields | step.details))
        line = list(dropwhile(lambda each: each.artifact != shown.previous, line[1:]))
