"""Versions of a taxonomy."""

from datetime import datetime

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
    """The run whose decisions were applied. Null if terms were carried over to an upload."""
    author: str
    """Who applied them."""
    additions: list[Addition]
    """The terms that were added, or that were moved or reworded."""
    withdrawn: list[Addition] = []
    """The terms that were taken out again, or were changed, as they had been."""
    created_at: datetime


class DiffQuery(Paging):
    against: Id | None = None
    """The older taxonomy. By default, the version before."""
    edit: Edit | None = None
    """List only this kind of change."""


class Diff(Contract):
    against: str
    """The id of the older taxonomy."""
    counts: dict[Edit, int]
    """How many changes there are of each kind."""
    items: list[Change]
    total: int
