"""What a file says of the set of mappings as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from taxoweave_shared.model.mapping import Mapping


@dataclass(frozen=True)
class Side:
    """How the ids of one of the two taxonomies become IRIs."""

    namespace: str
    prefixes: dict[str, str]
    """Those that the ids use."""

    def iri(self, identifier: str) -> str:
        from taxoweave_shared.formats.iris import to_iri

        return to_iri(identifier, self.namespace, self.prefixes)


@dataclass(frozen=True)
class About:
    source: str = "source"
    """The source taxonomy's name. Ids that are not IRIs are minted under it."""
    target: str = "target"
    source_prefixes: dict[str, str] = field(default_factory=dict)
    """The source taxonomy's prefix map."""
    target_prefixes: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.source} to {self.target}"

    def sides(self, mappings: Sequence[Mapping]) -> tuple[Side, Side]:
        """Two namespaces, even under one name: the same id may mean different concepts."""
        target = f"{self.target}-2" if self.target == self.source else self.target
        return (
            _side(self.source, self.source_prefixes, [m.source_id for m in mappings]),
            _side(target, self.target_prefixes, [m.target_id for m in mappings if m.target_id]),
        )


def _side(name: str, prefixes: dict[str, str], ids: list[str]) -> Side:
    from taxoweave_shared.formats.iris import declarable, namespace, obo_prefixes

    used = {identifier.partition(":")[0] for identifier in ids if ":" in identifier}
    own = {prefix: iri for prefix, iri in declarable(prefixes).items() if prefix and prefix in used}
    return Side(namespace(name), obo_prefixes(ids) | own)
