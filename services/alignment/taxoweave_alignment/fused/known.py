"""What a reviewer has decided, by the concepts' positions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from taxoweave_alignment.fused.kernels import Array
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation
from taxoweave_shared.model.taxonomy import Level, Taxonomy


@dataclass
class Known:
    accepted: dict[int, dict[int, Relation | None]] = field(default_factory=dict)
    """Each settled source's targets: none, if it has no counterpart."""
    rejected: dict[int, set[int]] = field(default_factory=dict)
    unused: list[Mapping] = field(default_factory=list)
    """Those that name no concept of the source, or none that is on offer."""
    unreviewed: set[int] = field(default_factory=set)
    """The sources with a target that was accepted unseen, which says nothing of the engine."""

    @property
    def most_accepted(self) -> int:
        return max(map(len, self.accepted.values()), default=0)

    @property
    def most_for_a_source(self) -> int:
        return self.most_accepted + max(map(len, self.rejected.values()), default=0)

    def verdicts(self, targets: Array) -> Array:
        """Return 1 for each source's `targets` that are accepted, and -1 for the rejected."""
        found = np.zeros(targets.shape, np.int8)
        for verdict, decided in ((-1, self.rejected), (1, self.accepted)):
            for at, own in decided.items():
                found[at, (targets[at, :, None] == list(own)).any(axis=1)] = verdict
        return found

    def overrule(self, beliefs: Array, targets: Array) -> Array:
        """Return `beliefs` in each source's `targets`, with the decisions in place of guesses."""
        verdicts, settled = self.verdicts(targets), list(self.accepted)
        beliefs, accepted = beliefs * (verdicts >= 0), verdicts[settled] > 0
        beliefs[settled] = accepted / accepted.sum(axis=1, keepdims=True).clip(min=1)
        return beliefs


def read_known(
    mappings: Sequence[Mapping], source: Taxonomy, target: Taxonomy, level: Level | None
) -> Known:
    """An accepted target below `level` counts for its ancestors there. A rejected one does not."""
    _refuse_contradictions(mappings)
    known, offered = Known(), set(target.at_level(level))
    for mapping in mappings:
        at = source.position.get(mapping.source_id)
        other = target.position.get(mapping.target_id or "")
        if at is not None and mapping.unreviewed:
            known.unreviewed.add(at)
        if at is None:
            known.unused.append(mapping)
        elif mapping.target_id is None and not mapping.rejected:
            known.accepted.setdefault(at, {})
        elif other in offered and mapping.rejected:
            known.rejected.setdefault(at, set()).add(other)
        elif other in offered:
            known.accepted.setdefault(at, {})[other] = mapping.relation
        elif (
            other is not None
            and not mapping.rejected
            and (groups := target.ancestors(other) & offered)
        ):
            relation = None if mapping.relation is Relation.NARROW else Relation.BROAD
            lifted = dict.fromkeys(sorted(groups), relation)
            known.accepted[at] = lifted | known.accepted.get(at, {})
        else:
            known.unused.append(mapping)
    # What is left is a pair that was rejected under another relation, or only as a whole group.
    for at, accepted in known.accepted.items():
        known.rejected.get(at, set()).difference_update(accepted)
    return known


def _refuse_contradictions(mappings: Sequence[Mapping]) -> None:
    accepted = {(m.source_id, m.target_id): m.relation for m in mappings if not m.rejected}
    for each in mappings:
        pair = each.source_id, each.target_id
        if each.rejected and pair in accepted and len({each.relation, accepted[pair]} - {None}) < 2:
            raise InvalidInput(
                f"the known mappings both accept and reject {pair[0]!r} to {pair[1]!r}"
            )
