"""Taxonomies, read as their publishers ship them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats import tables
from taxoweave_shared.formats.files import File, opened
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import TaxonomyOptions
from taxoweave_shared.formats.plans import Plan
from taxoweave_shared.formats.tables.records import is_lines
from taxoweave_shared.formats.taxonomies import esco, onet, wordnet
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.model.taxonomy import Taxonomy

_READERS = {
    **dict.fromkeys(tables.SUFFIXES, "table"),
    **dict.fromkeys((".ttl", ".n3", ".nt", ".nq", ".trig", ".jsonld"), "ontology"),
    **dict.fromkeys((".rdf", ".rdfs", ".owl", ".owx", ".xml"), "ontology"),
    ".obo": "obo",
    **dict.fromkeys((".yaml", ".yml"), "yaml"),
}
# A name may say nothing, as in a download called `export`, or not enough, as `.json` does.
_SIGNATURES = {
    "ontology": r"\A\s*<(\?xml|rdf:)|^(@prefix|@base|PREFIX) .*<|^<\S+> <\S+> "
    r'|"@(id|context|graph)"\s*:',
    "obo": r"^(format-version: |\[Term\]$)",
}
# The first element that is neither a declaration nor in a comment, with its attributes.
_ROOT = re.compile(
    r"\s*(?:<!--.*?-->\s*|<[?!][^<>]*>?\s*|\]\s*>\s*)*+<(?:[\w.-]+:)?(\w+)([^<>]*)", re.S
)
_JSON = (".json", ".jsonl", ".ndjson")
_OWN_JSON = re.compile(r'\s*\{\s*"format"\s*:\s*"taxoweave-')
_JSON_LD = re.compile(r'"@(?:id|graph)"\s*:')
_JSKOS = re.compile(r'"prefLabel"\s*:\s*\{\s*"[a-z]{2,3}(?:-[\w-]*)?"\s*:\s*"')
_JSKOS_ID = re.compile(r'"uri"\s*:|"notation"\s*:\s*\[')
_ROOTS = {"ClaML": "claml", "Ontology": "owl_xml"}


@dataclass(frozen=True)
class Imported:
    taxonomy: Taxonomy
    notes: list[str]
    """What was kept, repaired and left out."""
    plans: list[Plan]
    """How its tables were read."""


def read_taxonomy(
    paths: Sequence[Path], options: TaxonomyOptions, notes: Notes | None = None
) -> Imported:
    """Return one taxonomy from all the files in or under the paths.

    Args:
        paths: Files, folders and archives.
        options: What the user has stated about them.
        notes: Is told of the reading as it goes, and so holds the plan even after a refusal.
    """
    draft = Draft(options)
    draft.notes = notes or draft.notes
    with opened(paths, encoding=options.encoding, notes=draft.notes) as files:
        if any(file.plain_name == "data.noun" for file in files):
            wordnet.read(files, draft)
        elif any(onet.table_name(file) == onet.OCCUPATIONS for file in files):
            onet.read(files, draft)
        elif options.label_column or options.columns:
            _read_each(files, draft)
        elif any((parts := {file: esco.part(file) for file in files}).values()):
            esco.read(parts, draft)
        else:
            _read_each(files, draft)
    if not draft.concepts:
        raise InvalidInput(f"{', '.join(path.name for path in paths)}: it holds no concepts")
    return Imported(draft.finish(), draft.notes.lines(), draft.notes.plans)


def _read_each(files: list[File], draft: Draft) -> None:
    graphs = []
    for file in files:
        if len(files) > 1 and file.is_documentation:
            draft.notes.add("Files left out", file.name)
        elif (reader := _reader(file)) in ("ontology", "owl_xml"):
            graphs.append((file, reader))
        else:
            import_module(f"{__name__}.{reader}").read(file, draft)
    if graphs:
        from taxoweave_shared.formats import owl_xml, rdf
        from taxoweave_shared.formats.taxonomies import ontology

        parsed = (
            owl_xml.to_graph(file, draft.notes)
            if reader == "owl_xml"
            else rdf.Graph(file, file.read_text())
            for file, reader in graphs
        )
        ontology.read(parsed, draft)


def _reader(file: File) -> str:
    named = _READERS.get(file.suffix)
    if named not in (None, "ontology") and file.suffix not in _JSON:
        return named
    head = file.read_text(1 << 16)
    if root := _ROOT.match(head):
        if "sdmx.org/resources/sdmxml" in root[2].lower():
            return "sdmx"
        if root[1] in _ROOTS and "rdf:about" not in root[2]:
            return _ROOTS[root[1]]
    if named == "ontology" and file.suffix != ".jsonld":
        return named
    if _OWN_JSON.match(head):
        return "json"
    if _JSKOS.search(head) and _JSKOS_ID.search(head) and not _JSON_LD.search(head):
        return "jskos"
    head = head[: 1 << 14]
    found = (name for name, mark in _SIGNATURES.items() if re.search(mark, head, re.MULTILINE))
    if file.suffix == ".json":
        return next(found, "table" if is_lines(file) else "json")
    return named or next(found, "text")
