"""The blend of WETA's two lists."""

from collections.abc import Sequence
from dataclasses import replace

from taxoweave_shared.model.suggestion import Suggestion, by_source


def blend_lists(
    hierarchy: Sequence[Suggestion], classifier: Sequence[Suggestion], top: int
) -> list[Suggestion]:
    climbed, predicted = by_source(hierarchy), by_source(classifier)
    return [
        suggestion
        for source in predicted | climbed
        for suggestion in _blend(
            climbed.get(source, [])[:top], predicted.get(source, [])[:top], top
        )
    ]


def _blend(hierarchy: list[Suggestion], classifier: list[Suggestion], top: int) -> list[Suggestion]:
    """The u targets on both lists, then ceil((n-u)/2) of the classifier's and the rest of the
    hierarchy's. The confidence is the mean of the two lists' shares."""
    climbed = {each.target_id: each.confidence for each in hierarchy}
    predicted = {each.target_id: each.confidence for each in classifier}
    shared = [each for each in classifier if each.target_id in climbed]
    only_predicted = [each for each in classifier if each.target_id not in climbed]
    only_climbed = [each for each in hierarchy if each.target_id not in predicted]
    half = (top - len(shared) + 1) // 2
    chosen = (shared + only_predicted[:half] + only_climbed + only_predicted[half:])[:top]
    return [
        replace(
            each,
            rank=rank,
            confidence=round(
                climbed.get(each.target_id, 0) / 2 + predicted.get(each.target_id, 0) / 2, 4
            ),
        )
        for rank, each in enumerate(chosen, 1)
    ]
