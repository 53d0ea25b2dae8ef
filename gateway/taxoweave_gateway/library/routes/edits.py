"""Editing one concept of a stored taxonomy."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body

from taxoweave_gateway.access.check import CurrentUser
from taxoweave_gateway.gateway import CurrentGateway
from taxoweave_gateway.library import edits
from taxoweave_gateway.library.editor import Editor
from taxoweave_gateway.library.publishing import edited
from taxoweave_gateway.library.schemas.edits import (
    AddConcept,
    AnyEdit,
    EditedTaxonomy,
    MoveConcept,
    RenameConcept,
)
from taxoweave_gateway.library.versions import Cause, Draft, Version
from taxoweave_shared.errors import Conflict, InvalidInput

router = APIRouter(prefix="/v1/taxonomies")


@router.post("/{id}/edits", status_code=201, response_model=EditedTaxonomy)
async def edit_concept(
    id: str,
    request: Annotated[AnyEdit, Body(discriminator="edit")],
    gateway: CurrentGateway,
    user: CurrentUser,
) -> Any:
    """Rename, move, add or retire one concept, in a new version. Edits made at once all count."""
    start, author = await gateway.version(id), request.author or user.name
    if not start.current:
        raise Conflict(f"version {start.number} is not the current one: edit that, or revert first")
    concept = ""

    def draft(current: Version) -> Draft:
        nonlocal concept
        editor = Editor(gateway.work.taxonomy(current.artifact))
        concept, summary = _make(request, editor)
        if (taxonomy := editor.result()) == editor.base:
            raise Conflict("the concept is so already")
        return edited(gateway, current, taxonomy, [summary], Cause.EDIT, author)

    stored = await asyncio.to_thread(gateway.entries.revise, "taxonomy", start.entry, draft)
    return stored.shown() | {"concept_id": concept}


def _make(request: AnyEdit, editor: Editor) -> tuple[str, str]:
    """The id of the concept, and what was done in words."""

    def named(name: str | None) -> str | None:
        if name is not None and name not in editor.base.names:
            raise InvalidInput(f"the taxonomy has no concept {name!r}")
        return name and editor.base.names[name]

    def place(id: str | None) -> str:
        return f"under “{editor.concepts[id].label}”" if id else "at the top"

    if isinstance(request, AddConcept):
        parent = named(request.parent)
        id = edits.add(editor, request.label, parent, request.description, request.code)
        return id, f"Add “{request.label}” {place(parent)}"
    concept = editor.concepts[str(named(request.concept))]
    if isinstance(request, RenameConcept):
        edits.rename(editor, concept, request.label, request.keep_label)
        return concept.id, f"Rename “{concept.label}” to “{request.label}”"
    if isinstance(request, MoveConcept):
        edits.move(editor, concept, parent := named(request.parent), named(request.instead_of))
        return concept.id, f"Put “{concept.label}” {place(parent)}"
    edits.retire(editor, concept, named(request.successor))
    return concept.id, f"Retire “{concept.label}”"
