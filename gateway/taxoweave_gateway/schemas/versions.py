"""Versions of a taxonomy."""

from datetime import datetime

from taxoweave_gateway.review.additions import Addition
from taxoweave_gateway.review.changes import Change, Edit
from taxoweave_gateway.schemas.pages import Paging
from taxoweave_gateway.schemas.votes import Line
from taxoweave_shared.contracts.base import Contract, example
from taxoweave_shared.contracts.values import Id


class Apply(Contract):
    model_config = example()
    taxonomy: Id | None = None
    """The version to add to. By default, the newest that descends from the run's taxonomy."""
    author: Line | None = None
    """By default the signed-in name."""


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
