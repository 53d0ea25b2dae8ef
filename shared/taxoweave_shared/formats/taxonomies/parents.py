"""Parent links that do not work as they were written."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from taxoweave_shared.model.taxonomy import Concept
from taxoweave_shared.text.tokens import fold

_NO_PARENT = re.compile(r"0+|-1|[-–—#*./]+|null|none|nan|na|#?n/a|\\n|root|top", re.IGNORECASE)


def means_none(parent: str) -> bool:
    """Return whether a cell is one of the ways to say that there is no parent."""
    return _NO_PARENT.fullmatch(parent.removesuffix(".0")) is not None


class ParentFinder:
    """People name a parent by its code or label too, and list several with `;` or `,`."""

    def __init__(self, concepts: dict[str, Concept]) -> None:
        self.concepts = concepts

    def find(self, name: str) -> list[str]:
        if name in self.concepts:
            return [name]
        # A column of whole numbers with gaps in it comes out of pandas as 1.0, 2.0.
        if (whole := name.removesuffix(".0")) in self.concepts:
            return [whole]
        if (hyphenated := name.replace("–", "-")) in self.concepts:
            return [hyphenated]
        named = self._names.get(fold(name), [])
        if len(named) > 1:
            raise LookupError(f"could be {named[0]!r} or {named[1]!r}; give its id")
        if named or means_none(name):
            return named
        parts = [part for part in re.split(r"\s*[;,]\s*", name) if part]
        if parts in ([], [name]):
            raise LookupError("is not in the file")
        return [found for part in parts for found in self.find(part)]

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for concept in self.concepts.values():
            labels = (label.text for label in concept.labels if label.preferred)
            for name in {fold(name) for name in (concept.code, *labels) if name}:
                names.setdefault(name, []).append(concept.id)
        return names


def break_cycles(concepts: dict[str, Concept]) -> Iterator[tuple[str, str]]:
    """Drops each link that closes a cycle, and gives it as child and parent.

    The walk goes down from the roots, so the link dropped is the one that leads back up.
    """
    children: dict[str, list[str]] = {identifier: [] for identifier in concepts}
    for concept in concepts.values():
        for parent in concept.parents:
            children[parent].append(concept.id)
    on_path: dict[str, bool] = {}
    for start in sorted(concepts, key=lambda identifier: bool(concepts[identifier].parents)):
        if start in on_path:
            continue
        on_path[start] = True
        path = [(start, iter(children[start]))]
        while path:
            parent, remaining = path[-1]
            child = next(remaining, None)
            if child is None:
                on_path[path.pop()[0]] = False
            elif child not in on_path:
                on_path[child] = True
                path.append((child, iter(children[child])))
            elif on_path[child]:
                concepts[child] = _without(concepts[child], parent)
                yield child, parent


def _without(concept: Concept, parent: str) -> Concept:
    return replace(
        concept,
        parents=tuple(other for other in concept.parents if other != parent),
        instance_of=tuple(other for other in concept.instance_of if other != parent),
    )
