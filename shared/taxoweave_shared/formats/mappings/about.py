"""What a file says of the set of mappings as a whole."""

from dataclasses import dataclass


@dataclass(frozen=True)
class About:
    source: str = "source"
    """The source taxonomy's name. Ids that are not IRIs are minted under it."""
    target: str = "target"

    @property
    def title(self) -> str:
        return f"{self.source} to {self.target}"

    @property
    def namespaces(self) -> tuple[str, str]:
        """Two, even if the taxonomies share a name: the same id may mean different concepts."""
        from taxoweave_shared.formats.iris import namespace

        target = f"{self.target}-2" if self.target == self.source else self.target
        return namespace(self.source), namespace(target)
