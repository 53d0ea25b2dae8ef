"""Work on files that are not to be stored. It runs in a child process, on a store of its own."""

from pathlib import Path

from taxoweave_gateway.library.quality import Quality, assess
from taxoweave_gateway.library.tasks import Conversion, convert
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.uploads import TaxonomySummary
from taxoweave_shared.formats.mappings import About, write_mappings
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.platform import imports
from taxoweave_shared.platform.imports import MappingsImport, TaxonomyImport
from taxoweave_shared.platform.jobs.work import Work


class Passing(Contract):
    folder: Path
    """Where anything is written. The route removes it."""
    name: str
    format: str = ""

    def scratch(self, work: Work) -> Work:
        return Work(work.settings.model_copy(update={"data": self.folder, "store_url": None}))


class PassingTaxonomy(Passing):
    read: TaxonomyImport


class PassingMappings(Passing):
    read: MappingsImport


class Inspection(TaxonomySummary):
    name: str
    """What it would be called."""
    quality: Quality
    """Its flaws."""


class Converted(Contract):
    path: Path
    notes: list[str]


def inspect(request: PassingTaxonomy, work: Work) -> Inspection:
    summary = imports.taxonomy(request.read, work := request.scratch(work))
    quality = assess(work.taxonomy(summary.id))
    return Inspection.taken_from(summary, name=request.name, quality=quality)


def convert_taxonomy(request: PassingTaxonomy, work: Work) -> Converted:
    summary = imports.taxonomy(request.read, work := request.scratch(work))
    path = request.folder / "converted"
    written = convert(Conversion.taken_from(request, taxonomy=summary.id, out=path), work)
    return Converted(path=path, notes=[*written.notes, *summary.notes])


def convert_mappings(request: PassingMappings, work: Work) -> Converted:
    summary = imports.mappings(request.read, work := request.scratch(work))
    path, lost = request.folder / "converted", Notes()
    path.write_bytes(write_mappings(work.mappings(summary.id), request.format, About(), lost))
    return Converted(path=path, notes=[*lost.lines(), *summary.notes])
