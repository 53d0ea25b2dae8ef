import asyncio
from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Query

from taxoweave_gateway.access.check import CurrentUser
from taxoweave_gateway.exports import about
from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.review.additions import accepted_terms, extend
from taxoweave_gateway.review.changes import diff
from taxoweave_gateway.routes.parameters import Paged
from taxoweave_gateway.schemas.entries import StoredTaxonomy
from taxoweave_gateway.schemas.pages import Page
from taxoweave_gateway.schemas.versions import Apply, Diff, DiffQuery, Version
from taxoweave_gateway.workbench import CurrentReview, Review, acting_as
from taxoweave_shared.errors import Conflict, InvalidInput
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.imports import keep_taxonomy

router = APIRouter(prefix="/v1", tags=["versions"])


@router.post("/runs/{id}/apply", status_code=201, response_model=StoredTaxonomy)
async def apply_terms(request: Apply, review: CurrentReview, user: CurrentUser) -> Any:
    """Make a new version with the accepted terms. The taxonomy's name then stands for it."""
    if review.source:
        raise Conflict("an alignment has no terms to apply; export its decisions")
    base = request.taxonomy and await review.gateway.taxonomy(request.taxonomy)
    return await asyncio.to_thread(_apply, review, base, acting_as(user, request.author))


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


def _apply(review: Review, base: str | None, author: str) -> dict[str, Any]:
    gateway = review.gateway
    # Two reviews of one taxonomy must add up, not each leave out the other's terms.
    base = base or gateway.versions.newest(review.target)
    accepted = accepted_terms(review.worklist, review.tally)
    extended = extend(gateway.work.taxonomy(base), accepted, review.worklist.target)
    notes = Notes()
    for each in extended.clashes:
        notes.add("Accepted terms left out, since another concept has the label", each.label)
    if not extended.added:
        raise Conflict(". ".join(["no accepted term is missing from the taxonomy", *notes.lines()]))
    summary = keep_taxonomy(extended.taxonomy, notes.lines(), gateway.work)
    gateway.versions.add(summary.id, base, review.run.id, author, extended.added)
    entries = gateway.entries
    names = entries.names("taxonomy", base) or [about(review.run).target]
    return [entries.add("taxonomy", name, summary) for name in names][-1]
