"""The blend of WETA's two lists."""

from collections.abc import Sequence
from dataclasses import replace

from taxoweave_shared.model.suggestion import Suggestion, by_source


def blend_lists(
    hierarchy: Sequence[Suggestion], classifier: Sequence[Suggestion], top: int
) -> list[Suggestion]:
    """Return `top` suggestions for each source, from its `hierarchy` and `classifier` lists."""
    by_hierarchy, by_classifier = by_source(hierarchy), by_source(classifier)
    return [
        suggestion
        for source in by_classifier | by_hierarchy
        for suggestion in _blend(
            by_hierarchy.get(source, [])[:top], by_classifier.get(source, [])[:top], top
        )
    ]


def _blend(hierarchy: list[Suggestion], classifier: list[Suggestion], top: int) -> list[Suggestion]:
    """The u targets on both lists, then ceil((n-u)/2) of the classifier's and the rest of the
    hierarchy's. The confidence is the mean of the two lists' shares."""
    by_hierarchy = {each.target_id: each.confidence for each in hierarchy}
    by_classifier = {each.target_id: each.confidence for each in classifier}
    shared = [each for each in classifier if each.target_id in by_hierarchy]
    only_classifier = [each for each in classifier if each.target_id not in by_hierarchy]
    only_hierarchy = [each for each in hierarchy if each.target_id not in by_classifier]
    half = (top - len(shared) + 1) // 2
    chosen = (shared + only_classifier[:half] + only_hierarchy + only_classifier[half:])[:top]
    return [
        replace(
            each,
            rank=rank,
            confidence=round(
                by_hierarchy.get(each.target_id, 0) / 2 + by_classifier.get(each.target_id, 0) / 2,
                4,
            ),
        )
        for rank, each in enumerate(chosen, 1)
    ]
