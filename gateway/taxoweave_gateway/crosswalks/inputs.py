"""A run, stored mappings or a file, as the one kind of crosswalk that the rules work on."""

from dataclasses import replace
from pathlib import Path

from taxoweave_gateway.crosswalks.rules.crosswalk import Crosswalk, placed_in
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.values import MappingsRef
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.mappings import About, read_mappings
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.taxonomy import Level
from taxoweave_shared.platform.jobs.work import Work


class Given(Contract):
    """What a route hands to the child process."""

    mappings: MappingsRef = []
    path: Path | None = None
    """A file, in place of `mappings`."""
    taxonomies: tuple[str | None, str | None]
    names: dict[str, str]
    levels: tuple[Level | None, Level | None] = (None, None)
    undecided: list[str] | None = None
    """Only a run has them."""
    notes: list[str] = []

    def load(self, work: Work, notes: Notes) -> Crosswalk:
        for note in self.notes:
            notes.add(note)
        source, target = (work.taxonomy(id) if id else None for id in self.taxonomies)
        mappings = read_mappings(self.path, notes) if self.path else work.mappings(self.mappings)
        for side, taxonomy in (("source", source), ("target", target)):
            if taxonomy and self.undecided is None:
                mappings = placed_in(mappings, taxonomy, side, notes)
        about = About(
            self.names.get("source", "source"),
            self.names.get("target", "target"),
            source.scheme.prefixes if source else {},
            target.scheme.prefixes if target else {},
        )
        crosswalk = Crosswalk.of(mappings, (source, target), self.levels)
        return replace(crosswalk, about=about, undecided=frozenset(self.undecided or ()))

    def filled(self, work: Work, notes: Notes) -> Crosswalk:
        """The same, for work that is pointless without a pair."""
        if not (crosswalk := self.load(work, notes)).pairs:
            advice = "; review the run, or let `undecided` stand in" * (self.undecided is not None)
            raise InvalidInput(f"the crosswalk has no accepted pair{advice}")
        return crosswalk
