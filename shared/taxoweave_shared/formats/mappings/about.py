"""What a file says of the set of mappings as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from taxoweave_shared.formats.mappings.publication import Publication
from taxoweave_shared.model.mapping import Mapping


@dataclass(frozen=True)
class Side:
    """How the ids of one of the two taxonomies become IRIs."""

    namespace: str
    prefixes: dict[str, str]
    """Those that the ids use."""
    minted: str
    """The namespace that the taxonomy's name gives, which a publisher's own replaces."""
    prefix: str = ""
    """What a publisher calls the namespace."""

    @property
    def scheme(self) -> str:
        return self.namespace.removesuffix(":")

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
    publication: Publication = field(default_factory=Publication)

    @property
    def title(self) -> str:
        stated = self.publication
        sides = stated.source_name or self.source, stated.target_name or self.target
        return stated.title or " to ".join(sides)

    @property
    def names(self) -> tuple[str, str]:
        """Two different ones, since the same id may mean different concepts on the two sides."""
        source = " ".join((self.publication.source_name or self.source).split())
        target = " ".join((self.publication.target_name or self.target).split())
        return source, f"{target}-2" if target == source else target

    def sides(self, mappings: Sequence[Mapping]) -> tuple[Side, Side]:
        (source, target), stated = self.names, self.publication
        targets = [m.target_id for m in mappings if m.target_id]
        return (
            _side(
                source, self.source_prefixes, [m.source_id for m in mappings], stated.source_prefix
            ),
            _side(target, self.target_prefixes, targets, stated.target_prefix),
        )


def _side(name: str, prefixes: dict[str, str], ids: list[str], stated: str | None) -> Side:
    from taxoweave_shared.formats.iris import namespace, obo_prefixes

    prefix, _, address = (stated or "").partition("=")
    used = {identifier.partition(":")[0] for identifier in ids if ":" in identifier}
    own = {
        each: iri for each, iri in (prefixes | {prefix: address}).items() if each and each in used
    }
    return Side(address or namespace(name), obo_prefixes(ids) | own, namespace(name), prefix)
