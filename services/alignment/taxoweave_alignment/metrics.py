"""How well suggestions agree with a gold mapping: top-n accuracy, MRR and wMRR."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from taxoweave_shared.contracts.alignment.evaluation import Accuracy
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Suggestion, by_source
from taxoweave_shared.model.taxonomy import Taxonomy


def accuracy(
    suggestions: Iterable[Suggestion], gold: Iterable[Mapping], top: int, target: Taxonomy | None
) -> Accuracy:
    """Return the accuracy of the `top` `suggestions`, over the sources that `gold` maps.

    A source without a suggestion counts as wrong. wMRR needs the `target`.
    """
    right: dict[str, set[str]] = {}
    for mapping in gold:
        if mapping.target_id is not None and not mapping.rejected:
            right.setdefault(mapping.source_id, set()).add(mapping.target_id)
    if not right:
        raise InvalidInput("the gold mapping has no accepted pair")
    lists = by_source(suggestions)
    judged = [
        ([each.target_id for each in lists.get(source, [])[:top]], targets)
        for source, targets in right.items()
    ]
    ranks = [_first_right(*each) for each in judged]
    return Accuracy(
        sources=len(right),
        top=[fmean(0 < rank <= n for rank in ranks) for n in range(1, top + 1)],
        mrr=fmean(1 / rank if rank else 0 for rank in ranks),
        wmrr=fmean(_weighted(*each, target) for each in judged) if target else None,
    )


def _first_right(offered: Sequence[str], right: set[str]) -> int:
    return next((rank for rank, each in enumerate(offered, 1) if each in right), 0)


def _weighted(offered: Sequence[str], right: set[str], target: Taxonomy) -> float:
    """The best of the suggestions' credit over rank."""
    credits = (
        _credit(each, wanted, target) / rank
        for rank, each in enumerate(offered, 1)
        for wanted in right
    )
    return max(credits, default=0)


def _credit(offered: str, wanted: str, target: Taxonomy) -> float:
    """The share of the right concept's levels that the two have in common."""
    if offered not in target.position or wanted not in target.position:
        return offered == wanted
    above = target.ancestors(target.position[offered])
    path = target.path(target.position[wanted])
    return max((level for level, at in enumerate(path, 1) if at in above), default=0) / len(path)
