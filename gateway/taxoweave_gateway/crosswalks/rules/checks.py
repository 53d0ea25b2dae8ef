"""A crosswalk's shape, its gaps, and the pairs that deserve a second look."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from taxoweave_gateway.crosswalks.rules.crosswalk import Category, Crosswalk, Side
from taxoweave_gateway.crosswalks.rules.shares import adds_up
from taxoweave_shared.model.suggestion import Relation, described

Shape = Literal["1:1", "1:n", "n:1", "n:m"]
Flaw = Literal[
    "hierarchy", "exact matches", "weights", "uncovered source", "no match", "uncovered target"
]
_SHAPES: dict[tuple[bool, bool], Shape] = {
    (False, False): "1:1",
    (False, True): "1:n",
    (True, False): "n:1",
    (True, True): "n:m",
}
_CONTAINED = Relation.EXACT, Relation.CLOSE, Relation.BROAD, None
_RELATIVES = 4
"""So many sources of a family must agree on a branch before one that differs stands out."""


@described
@dataclass(frozen=True, slots=True)
class Group:
    """Concepts that pairs join to each other and to no others."""

    shape: Shape
    """Whether it has one source or several, and one target or several."""
    sources: list[Category]
    """Its concepts of the source."""
    targets: list[Category]
    """Its concepts of the target."""


@described
@dataclass(frozen=True, slots=True)
class Finding:
    kind: Flaw
    """What was found."""
    source: Category | None
    """The source that it concerns, if any."""
    target: Category | None
    """The target that it concerns, if any."""
    reason: str = ""
    """Why it deserves a look, where its kind does not say."""


def groups(crosswalk: Crosswalk) -> list[Group]:
    """Return the connected groups, the largest first."""
    targets, sources = defaultdict(list), defaultdict(list)
    for source, target, _ in crosswalk.pairs:
        targets[source].append(target)
        sources[target].append(source)
    found = []
    while targets:
        left, right = [], []
        waiting = [targets.popitem()]
        for source, own in waiting:
            left.append(crosswalk.source.members[source])
            for target in filter(sources.__contains__, own):
                right.append(crosswalk.target.members[target])
                waiting += [(id, targets.pop(id)) for id in sources.pop(target) if id in targets]
        members = (sorted(side, key=lambda member: member.code) for side in (left, right))
        found.append(Group(_SHAPES[len(left) > 1, len(right) > 1], *members))
    return sorted(found, key=lambda each: (-len(each.sources + each.targets), each.sources[0].code))


def findings(crosswalk: Crosswalk) -> list[Finding]:
    """Return the contradictions, and then the gaps."""
    against = {(each.source, each.target): each for each in _strays(crosswalk)}
    against |= {(each.source, each.target): each for each in _escapes(crosswalk)}
    return [*against.values(), *_exact(crosswalk), *_weights(crosswalk), *_gaps(crosswalk)]


def _gaps(crosswalk: Crosswalk) -> Iterator[Finding]:
    source, target = crosswalk.source, crosswalk.target
    for id in _uncovered(source, set(crosswalk.by_source), crosswalk.undecided):
        reason = "It is undecided." if id in crosswalk.undecided else ""
        yield Finding("uncovered source", source.members[id], None, reason)
    for id, rows in crosswalk.by_source.items():
        for row in (row for row in rows if not row.target_id):
            reason = "A part of it has no match." if len(rows) > 1 else row.comment
            yield Finding("no match", source.members[id], None, reason)
    for id in _uncovered(target, {id for _, id, _ in crosswalk.pairs}):
        yield Finding("uncovered target", None, target.members[id])


def _uncovered(side: Side, mapped: set[str], waiting: frozenset[str] = frozenset()) -> list[str]:
    """A concept is covered by a pair of its own, or by one of a concept under it."""
    covered = {above for id in mapped for above in side.within(id)}
    wanted = set(side.scope) - covered | waiting
    return sorted(wanted, key=lambda id: side.members[id].code)


def _escapes(crosswalk: Crosswalk) -> Iterator[Finding]:
    """What lies in a concept should go into what that concept goes into."""
    left, right, rows = crosswalk.source, crosswalk.target, crosswalk.by_source
    for source, target, mapping in crosswalk.pairs:
        parent = next((id for id in left.above(source) if id in rows), "")
        bounds = [m.target_id for m in rows.get(parent, ()) if m.target_id]
        if not (bounds and right.taxonomy) or mapping.relation is Relation.RELATED:
            continue
        is_contained = any(m.relation in _CONTAINED for m in rows[parent])
        is_above = any(target in right.within(bound) for bound in bounds)
        if not is_contained or not right.within(target).isdisjoint(bounds):
            continue
        if not (is_above and mapping.relation is Relation.BROAD):
            reason = (
                f"Its broader concept {_named(left.members[parent])} goes to "
                f"{' and '.join(_named(right.members[id]) for id in bounds[:3])}, and this "
                f"target lies {'above' if is_above else 'outside'} that."
            )
            yield Finding("hierarchy", left.members[source], right.members[target], reason)


def _strays(crosswalk: Crosswalk) -> Iterator[Finding]:
    """A source that goes into a top branch which none of its nearest relatives goes into."""
    left, right = crosswalk.source, crosswalk.target
    branch = {id: [id, *right.above(id)][-1] for _, id, _ in crosswalk.pairs}
    own: defaultdict[str, set[str]] = defaultdict(set)
    for source, target, _ in crosswalk.pairs:
        own[source].add(branch[target])
    families: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for source, branches in own.items():
        for above in left.above(source):
            families[above].update([None, *branches])
    for source, target, _ in crosswalk.pairs:
        family = next((id for id in left.above(source) if families[id][None] > _RELATIVES), None)
        if family is None or families[family][branch[target]] > 1 or not right.above(target):
            continue
        others = families[family] - Counter([None, *own[source]])
        relatives = others.pop(None)
        [(usual, count)] = others.most_common(1)
        if usual and count == relatives:
            reason = (
                f"The other {relatives} sources in {_named(left.members[family])} all go into "
                f"{_named(right.members[usual])}, and this goes into "
                f"{_named(right.members[branch[target]])}."
            )
            yield Finding("hierarchy", left.members[source], right.members[target], reason)


def _exact(crosswalk: Crosswalk) -> Iterator[Finding]:
    """Exactness is transitive, so two exact matches of one concept would be the same thing."""
    exact = [pair[:2] for pair in crosswalk.pairs if pair[2].relation is Relation.EXACT]
    sources, targets = (Counter(pair[side] for pair in exact) for side in (0, 1))
    for source, target in exact:
        count, side = max((sources[source], "source"), (targets[target], "target"))
        if count > 1:
            members = crosswalk.source.members[source], crosswalk.target.members[target]
            yield Finding("exact matches", *members, f"The {side} has {count} exact matches.")


def _weights(crosswalk: Crosswalk) -> Iterator[Finding]:
    for source, rows in crosswalk.by_source.items():
        if not adds_up(rows):
            weights = [m.weight for m in rows if m.weight is not None]
            rest = ", which leaves nothing for the rest" * (len(weights) < len(rows))
            reason = f"Its weights add up to {sum(weights):g}{rest}."
            yield Finding("weights", crosswalk.source.members[source], None, reason)


def _named(member: Category) -> str:
    code = member.code if len(member.code) <= 12 and member.code != member.label else ""
    return f"{code} “{member.label}”".strip()
