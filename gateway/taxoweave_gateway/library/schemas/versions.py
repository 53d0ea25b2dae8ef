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
    run: str
    author: str
    additions: list[Addition]
    created_at: datetime


class DiffQuery(Paging):
    against: Id | None = None
    """The older taxonomy. By default, the version before."""
    edit: Edit | None = None


class Diff(Contract):
    against: str
    counts: dict[Edit, int]
    items: list[Change]
    total: int
