"""Work on a whole stored taxonomy, which runs in a child process."""

from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.jobs.work import Work
from taxoweave_shared.quality import Quality, assess


class Assessment(Contract):
    taxonomy: str


class Conversion(Contract):
    taxonomy: str
    format: str
    name: str


class Written(Contract):
    file: str


def quality(request: Assessment, work: Work) -> Quality:
    return assess(work.taxonomy(request.taxonomy))


def convert(request: Conversion, work: Work) -> Written:
    from taxoweave_shared.formats.taxonomies.export import write_taxonomy

    content = write_taxonomy(work.taxonomy(request.taxonomy), request.format, request.name)
    return Written(file=work.store.put("file", content))
