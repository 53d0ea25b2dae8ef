"""Statements about which concept of one taxonomy corresponds to which of another."""

from collections import Counter
from collections.abc import Sequence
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
    """In a review: `reviewer`, `ruling`, `bulk`, `model`, or `known` if the run was given it."""
    weight: float | None = None
    """The share of the source that goes to the target, if it is stated."""


def codes_of(mappings: Sequence[Mapping]) -> tuple[dict[str, str], dict[str, str]]:
    """Return each source's and each target's code by its id. A missing or shared code is the id."""
    sources = _codes([(m.source_id, m.source_code) for m in mappings])
    return sources, _codes([(m.target_id, m.target_code) for m in mappings if m.target_id])


def _codes(pairs: Sequence[tuple[str, str]]) -> dict[str, str]:
    codes = {id: id for id, _ in pairs} | {id: code for id, code in pairs if code}
    uses = Counter(codes.values())
    return {id: code if uses[code] == 1 else id for id, code in codes.items()}
