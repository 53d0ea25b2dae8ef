"""A model's terms in the plane."""

from taxoweave_gateway.library.branches import Branch
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.embeddings.maps import Point


class BranchedPoint(Point):
    branch: Branch
    """The top-level branch that its concept is in."""


class BranchedMap(Contract):
    points: list[BranchedPoint]
    """The labels first, commonest first."""
