"""Versions of a taxonomy."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from taxoweave_gateway.api.paging import Paging
from taxoweave_gateway.library.additions import Addition
from taxoweave_gateway.library.changes import Change, Edit
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.values import Id


class Version(Contract):
    id: str
    previous: str
    """The id of the version that was added to."""
    run: str | None
    """The run whose decisions were applied. Null for a carry-over or a keeper's edit."""
    author: str
    """Who applied them."""
    additions: list[Addition]
    """The terms that were added, or that were moved or reworded."""
    withdrawn: list[Addition] = []
    """The terms that were taken out again, or were changed, as they had been."""
    edits: list[str] = []
    """The repairs that were made or undone, or the keeper's edit, in words."""
    created_at: datetime


class DiffQuery(Paging):
    against: Id | None = None
    """The older taxonomy. By default, the version before."""
    edit: Edit | None = None
    """List only this kind of change."""


class MappingQuery(Contract):
    against: Id | None = None
    """The older taxonomy. By default, the version before."""
    format: Annotated[str, Field(max_length=20)] = "csv"


class Diff(Contract):
    against: str
    """The id of the older taxonomy."""
    counts: dict[Edit, int]
    """How many changes there are of each kind."""
    items: list[Change]
    total: int
