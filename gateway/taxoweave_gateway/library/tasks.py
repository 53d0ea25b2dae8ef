"""Work on a whole stored taxonomy, which runs in a child process."""

from pathlib import Path

from taxoweave_gateway.library.quality import Quality, assess
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.uploads import TaxonomySummary
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.taxonomies.wordnet import locate
from taxoweave_shared.platform.imports import TaxonomyImport, taxonomy
from taxoweave_shared.platform.jobs.work import Work


class Assessment(Contract):
    taxonomy: str


class Conversion(Contract):
    taxonomy: str
    format: str
    name: str
    out: Path


class Written(Contract):
    notes: list[str]
    """What the format cannot hold."""


def quality(request: Assessment, work: Work) -> Quality:
    return assess(work.taxonomy(request.taxonomy))


def convert(request: Conversion, work: Work) -> Written:
    from taxoweave_shared.formats.taxonomies.export import write_taxonomy

    notes = Notes()
    content = write_taxonomy(work.taxonomy(request.taxonomy), request.format, request.name, notes)
    request.out.write_bytes(content)
    return Written(notes=notes.lines())


def wordnet(request: Contract, work: Work) -> TaxonomySummary:
    path = locate(work.settings.download_wordnet)
    return taxonomy(TaxonomyImport(paths=[path], options=TaxonomyOptions()), work)
