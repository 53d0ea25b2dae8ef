import asyncio
from typing import Any

import msgspec
from fastapi import APIRouter

from taxoweave_gateway.access.check import CurrentUser
from taxoweave_gateway.library.additions import Applied
from taxoweave_gateway.library.schemas.entries import StoredTaxonomy
from taxoweave_gateway.library.versions import Cause, Draft, Version
from taxoweave_gateway.review.rules.additions import accepted_terms, extend
from taxoweave_gateway.review.schemas.queue import Apply
from taxoweave_gateway.review.workbench import CurrentReview, acting_as
from taxoweave_shared.errors import Conflict
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.platform.imports import keep_taxonomy

router = APIRouter(prefix="/v1")


@router.post("/runs/{id}/apply", status_code=201, response_model=StoredTaxonomy)
async def apply_terms(request: Apply, review: CurrentReview, user: CurrentUser) -> Any:
    """Make a new version with the accepted terms. The taxonomy's name then stands for it."""
    if review.source:
        raise Conflict("an alignment has no terms to apply; export its decisions")
    gateway, author = review.gateway, acting_as(user, request.author)
    start = await gateway.version(request.taxonomy or review.run.entry or review.target)

    def edit(current: Version) -> Draft:
        base = start if request.taxonomy and not start.current else current
        accepted = accepted_terms(review.worklist, review.tally)
        extended = extend(gateway.work.taxonomy(base.artifact), accepted, review.worklist.target)
        notes = Notes()
        for each in extended.clashes:
            notes.add("Accepted terms left out, since another concept has the label", each.label)
        if not extended.added:
            raise Conflict(". ".join(["no accepted term is missing", *notes.lines()]))
        summary = keep_taxonomy(extended.taxonomy, notes.lines(), gateway.work).model_dump()
        details = {"previous": base.artifact, "run": review.run.id}
        details["additions"] = msgspec.to_builtins(extended.added)
        applied = msgspec.to_builtins([Applied(review.id, each) for each in extended.added])
        return Draft(
            summary, Cause.APPLY, details, author, [*gateway.entries.applied(base), *applied]
        )

    return (await asyncio.to_thread(gateway.entries.revise, "taxonomy", start.entry, edit)).shown()
