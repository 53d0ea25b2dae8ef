"""Versions that come from the record of applied terms, and what an upload does to that record."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from taxoweave_gateway.gateway import Gateway
from taxoweave_gateway.library.additions import Applied, read_applied
from taxoweave_gateway.library.following import Followed
from taxoweave_gateway.library.repairs import is_repair
from taxoweave_gateway.library.versions import Cause, Draft, Version
from taxoweave_shared.errors import Conflict
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.platform.imports import keep_taxonomy


def publish(
    gateway: Gateway,
    start: Version,
    edit: Callable[[Taxonomy, Sequence[Applied]], Followed],
    change: Cause,
    author: str,
    run: str | None = None,
) -> Version:
    """Make an entry's next version from its current one, or from `start` if that is an earlier one.

    If another version comes first, the edit is made again on that, so neither is lost.
    """

    def draft(current: Version) -> Draft:
        base = current if start.current else start
        taxonomy, applied = gateway.work.taxonomy(base.artifact), applied_in(base, gateway)
        followed = edit(taxonomy, applied)
        if not followed.added and followed.applied == applied:
            raise Conflict(". ".join([_UNCHANGED[change], *followed.notes]))
        summary = keep_taxonomy(followed.taxonomy, followed.notes, gateway.work)
        details = {"previous": base.artifact, "run": run}
        terms = {"additions": followed.added, "withdrawn": followed.withdrawn}
        repairs = filter(is_repair, gateway.entries.applied(base))
        return Draft(
            summary.model_dump(mode="json"),
            change,
            details | msgspec.to_builtins(terms),
            author,
            [*msgspec.to_builtins(followed.applied), *repairs],
        )

    return gateway.entries.revise("taxonomy", start.entry, draft)


def edited(
    gateway: Gateway,
    base: Version,
    taxonomy: Taxonomy,
    edits: Sequence[str],
    change: Cause,
    author: str,
    run: str | None = None,
    notes: Sequence[str] = (),
    applied: list[Any] | None = None,
) -> Draft:
    """The version that some `edits`, given in words, have made of `base`."""
    summary = keep_taxonomy(taxonomy, list(notes), gateway.work).model_dump(mode="json")
    details = {"previous": base.artifact, "run": run, "additions": [], "edits": list(edits)}
    return Draft(summary, change, details, author, applied)


_UNCHANGED = {
    Cause.APPLY: "there is nothing to apply",
    Cause.CARRY_OVER: "there is nothing to carry over",
}


def applied_in(version: Version, gateway: Gateway) -> list[Applied]:
    return read_applied(gateway.entries.applied(version))


def dropped_from(version: Version, gateway: Gateway) -> list[Applied]:
    """The terms that were applied to earlier versions, and that this one lacks."""
    applied = applied_in(version, gateway)
    return [each for each in applied if not each.is_in(gateway.work.taxonomy(version.artifact))]


def notes_on_dropped(version: Version, gateway: Gateway) -> list[str]:
    notes = Notes()
    for each in dropped_from(version, gateway) if version.current else ():
        notes.add("Applied terms that it lacks, which can be carried over", each.addition.label)
    return notes.lines()
