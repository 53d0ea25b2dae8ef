"""Statements about which concept of one taxonomy corresponds to which of another."""

from dataclasses import dataclass

from taxoweave_shared.model.suggestion import Relation


@dataclass(frozen=True, slots=True)
class Mapping:
    source_id: str
    target_id: str | None
    """None says that the source has no counterpart."""
    relation: Relation | None = None
    rejected: bool = False
    """Whether it says that the pair does not match."""
    confidence: float | None = None
    source_label: str = ""
    target_label: str = ""
    reviewers: tuple[str, ...] = ()
    comment: str = ""
    source_code: str = ""
    """The source's code, if it has one."""
    target_code: str = ""
    """The target's code, if it has one."""
    unreviewed: bool = False
    """Whether it was accepted without a person looking at it. Its confidence is the engine's."""
    decided_by: str = ""
    """In a review's decisions: `reviewer`, `ruling`, `bulk`, or `known` if the run was given it."""
