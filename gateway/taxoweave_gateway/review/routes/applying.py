import asyncio
from typing import Any

from fastapi import APIRouter

from taxoweave_gateway.access.check import CurrentUser
from taxoweave_gateway.alignment.export import about
from taxoweave_gateway.library.schemas.entries import StoredTaxonomy
from taxoweave_gateway.review.rules.additions import accepted_terms, extend
from taxoweave_gateway.review.schemas.queue import Apply
from taxoweave_gateway.review.workbench import CurrentReview, Review, acting_as
from taxoweave_shared.errors import Conflict
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.platform.imports import keep_taxonomy

router = APIRouter(prefix="/v1")


@router.post("/runs/{id}/apply", status_code=201, response_model=StoredTaxonomy)
async def apply_terms(request: Apply, review: CurrentReview, user: CurrentUser) -> Any:
    """Make a new version with the accepted terms. The taxonomy's name then stands for it."""
    if review.source:
        raise Conflict("an alignment has no terms to apply; export its decisions")
    base = request.taxonomy and await review.gateway.taxonomy(request.taxonomy)
    return await asyncio.to_thread(_apply, review, base, acting_as(user, request.author))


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
