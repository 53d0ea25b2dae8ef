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
