"""Taxonomies, read as their publishers ship them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats import tables
from taxoweave_shared.formats.files import File, opened
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.tables.records import is_lines
from taxoweave_shared.formats.taxonomies import esco, onet, wordnet
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.model.taxonomy import Taxonomy

_READERS = {
    **dict.fromkeys(tables.SUFFIXES, "table"),
    **dict.fromkeys((".ttl", ".n3", ".nt", ".nq", ".trig", ".jsonld"), "ontology"),
    **dict.fromkeys((".rdf", ".rdfs", ".owl", ".xml"), "ontology"),
    ".obo": "obo",
}
# A name may say nothing, as in a download called `export`, or not enough, as `.json` does.
_SIGNATURES = {
    "ontology": r"\A\s*<(\?xml|rdf:)|^(@prefix|@base|PREFIX) .*<|^<\S+> <\S+> "
    r'|"@(id|context|graph)"\s*:',
    "obo": r"^(format-version: |\[Term\]$)",
}


@dataclass(frozen=True)
class Imported:
    taxonomy: Taxonomy
    notes: list[str]
    """What was kept, repaired and left out."""


def read_taxonomy(paths: Sequence[Path], options: TaxonomyOptions) -> Imported:
    """One taxonomy from all the files in or under the paths."""
    draft = Draft(options)
    with opened(paths, encoding=options.encoding, notes=draft.notes) as files:
        if any(file.plain_name == "data.noun" for file in files):
            wordnet.read(files, draft)
        elif any(onet.table_name(file) == onet.OCCUPATIONS for file in files):
            onet.read(files, draft)
        elif options.label_column:
            _read_each(files, draft)
        elif any((parts := {file: esco.part(file) for file in files}).values()):
            esco.read(parts, draft)
        else:
            _read_each(files, draft)
    if not draft.concepts:
        raise InvalidInput(f"{', '.join(path.name for path in paths)}: it holds no concepts")
    return Imported(draft.finish(), draft.notes.lines())


def _read_each(files: list[File], draft: Draft) -> None:
    graph = []
    for file in files:
        if len(files) > 1 and file.is_documentation:
            draft.notes.add("Files left out", file.name)
        elif (reader := _reader(file)) == "ontology":
            graph.append(file)
        else:
            import_module(f"{__name__}.{reader}").read(file, draft)
    if graph:
        import_module(f"{__name__}.ontology").read(graph, draft)


def _reader(file: File) -> str:
    if file.suffix in _READERS and file.suffix != ".json":
        return _READERS[file.suffix]
    head = file.read_text(1 << 14)
    found = (name for name, mark in _SIGNATURES.items() if re.search(mark, head, re.MULTILINE))
    if file.suffix == ".json":
        return next(found, "table" if is_lines(file) else "json")
    return next(found, "text")
