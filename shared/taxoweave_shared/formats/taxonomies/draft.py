"""Concepts as readers find them, and the checks and repairs that make them a taxonomy."""

from collections.abc import Iterator

from msgspec.structs import replace

from taxoweave_shared.errors import InvalidInput, TooLarge
from taxoweave_shared.formats import limits
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies.details import restored
from taxoweave_shared.formats.taxonomies.labels import (
    arrange,
    gather,
    name_from_id,
    primary,
    tidy,
    tidy_notes,
)
from taxoweave_shared.formats.taxonomies.parents import ParentFinder, break_cycles
from taxoweave_shared.model.scheme import Scheme
from taxoweave_shared.model.taxonomy import Concept, Cycle, Label, Morphology, Taxonomy

_JOINED = [name for name in Concept.__struct_fields__ if name not in ("id", "code", "deprecated")]


class Draft:
    """Faults in a table are refused, since its user can mend them. Elsewhere they are repaired."""

    def __init__(self, options: TaxonomyOptions) -> None:
        self.options = options
        self.notes = Notes()
        self.morphology = Morphology()
        self.scheme = Scheme()
        self.concepts: dict[str, Concept] = {}
        self._table: File | None = None
        self._awaited: dict[str, tuple[File, int]] = {}
        """The first row to name each parent that had not been seen by then."""

    def add(self, concept: Concept) -> None:
        if concept.columns:
            concept = restored(concept)
        if known := self.concepts.get(concept.id):
            concept = _merged(known, concept)
        elif len(self.concepts) == limits.CONCEPTS:
            raise TooLarge(f"the taxonomy has more than {limits.CONCEPTS:,} concepts")
        self.concepts[concept.id] = concept

    def add_row(self, concept: Concept, file: File, row: int) -> None:
        self._table = file
        if known := self.concepts.get(concept.id):
            if clash := _clash(known, concept):
                raise file.error(f"the id {concept.id!r} is both {clash}", row)
            if {label.language for label in concept.labels} <= {a.language for a in known.labels}:
                self.notes.add("Rows merged with an earlier one of the same id", concept.id)
        for parent in concept.parents:
            if parent not in self.concepts:
                self._awaited.setdefault(parent, (file, row))
        self.add(concept)

    def finish(self) -> Taxonomy:
        self._check_language()
        meant = self._parents_meant()
        concepts = self.concepts
        for identifier, concept in concepts.items():
            concepts[identifier] = self._finished(concept, meant)
        try:
            taxonomy = Taxonomy(concepts.values(), self.morphology, self.scheme)
        except Cycle as cycle:
            if self._table:
                raise self._table.error(str(cycle)) from None
            for child, parent in break_cycles(concepts):
                self.notes.add("Parent links dropped to break a cycle", f"{parent} > {child}")
            taxonomy = Taxonomy(concepts.values(), self.morphology, self.scheme)
        if taxonomy.depth > limits.DEPTH:
            raise TooLarge(f"the taxonomy is more than {limits.DEPTH:,} levels deep")
        return taxonomy

    def _parents_meant(self) -> dict[str, list[str]]:
        """The ids behind each cell that names its parents in some other way."""
        finder = ParentFinder(self.concepts)
        meant = {}
        for name, (file, row) in self._awaited.items():
            if name not in self.concepts:
                try:
                    meant[name] = finder.find(name)
                except LookupError as cause:
                    raise file.error(f"the parent {name!r} {cause}", row) from None
                if not meant[name]:
                    self.notes.add(f"The parent {name!r} was taken to mean none")
        return meant

    def _finished(self, concept: Concept, meant: dict[str, list[str]]) -> Concept:
        labels, descriptions = arrange(concept.labels), concept.descriptions
        if not labels:
            self.notes.add("Concepts with no label, named from their ids", concept.id)
            labels = (Label(name_from_id(concept.id), preferred=True),)
        if self.options.language:
            wanted = (primary(self.options.language), "")
            if kept := [label for label in labels if primary(label.language) in wanted]:
                labels = arrange(sorted(kept, key=self._distance))
                descriptions = tuple(d for d in descriptions if primary(d.language) in wanted)
            else:
                self.notes.add("Concepts kept in other languages, lacking this one", concept.id)
        parents = concept.parents
        if meant:
            parents = tuple(found for name in parents for found in meant.get(name, [name]))
        parents = parents and self._known(parents, "Links dropped to parents not in the file")
        related = concept.related
        if concept.deprecated:
            self.notes.add("Deprecated concepts, which are kept and never suggested", concept.id)
        return replace(
            concept,
            labels=labels,
            parents=parents,
            descriptions=descriptions and gather(descriptions, labels[0].language),
            related=related
            and self._known(related, "Links dropped to related concepts not in the file"),
            instance_of=concept.instance_of
            and tuple(p for p in parents if p in concept.instance_of),
            notes=concept.notes and tidy_notes(concept.notes),
        )

    def _known(self, links: tuple[str, ...], note: str) -> tuple[str, ...]:
        known = []
        for link in dict.fromkeys(links):
            if link in self.concepts:
                known.append(link)
            else:
                self.notes.add(note, link)
        return tuple(known)

    def _distance(self, label: Label) -> tuple[bool, bool]:
        return label.language != str(self.options.language).lower(), not label.language

    def _check_language(self) -> None:
        if wanted := self.options.language:
            found = {primary(tag) for tag in set(self._languages())}
            if not found & {primary(wanted), ""} and found:
                raise InvalidInput(
                    f"no label is in the language {wanted!r}; there are {', '.join(sorted(found))}"
                )
            if others := sorted(found - {primary(wanted), ""}):
                self.notes.add(f"Languages left out: {', '.join(others)}")

    def _languages(self) -> Iterator[str]:
        return (label.language for concept in self.concepts.values() for label in concept.labels)


def _clash(known: Concept, new: Concept) -> str | None:
    preferred = {one.language: tidy(one.text) for one in reversed(known.labels) if one.preferred}
    for label in arrange(label for label in new.labels if label.preferred):
        if label.preferred and preferred.get(label.language, label.text) != label.text:
            return f"{preferred[label.language]!r} and {label.text!r}"
    return None


def _merged(known: Concept, new: Concept) -> Concept:
    joined = {f: tuple(dict.fromkeys(getattr(known, f) + getattr(new, f))) for f in _JOINED}
    deprecated = known.deprecated or new.deprecated
    return replace(known, code=known.code or new.code, deprecated=deprecated, **joined)
