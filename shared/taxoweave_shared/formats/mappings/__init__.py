"""Mappings in the formats that the field exchanges them in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

from taxoweave_shared.formats.files import File, opened_one
from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.mappings.relations import turned
from taxoweave_shared.formats.names import MAPPING_FORMATS, extension
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.options import MappingOptions
from taxoweave_shared.model.mapping import Mapping

__all__ = ["MAPPING_FORMATS", "About", "read_mappings", "respell", "write_mappings"]


_WRITERS = {"sssom.tsv": "sssom", "ttl": "skos", "rdf": "oaei", "eures.csv": "eures"}
_WRITERS |= {"xkos.ttl": "xkos"}
_PRINTED = "correspondence.csv", "correspondence.xlsx"
_LOSSES: dict[str, tuple[Callable[[Mapping], bool], tuple[str, ...]]] = {
    "Rejections": (lambda m: m.rejected, ("ttl", "rdf", "eures.csv", "xkos.ttl", *_PRINTED)),
    "Sources with no match": (lambda m: not m.target_id, ("ttl", "rdf")),
    "Confidences": (
        lambda m: m.confidence not in (None, 1) and not m.unreviewed,
        ("ttl", "eures.csv", *_PRINTED),
    ),
    "Reviewers": (lambda m: bool(m.reviewers), ("ttl", "rdf", "eures.csv", "xkos.ttl", *_PRINTED)),
    "Weights": (lambda m: m.weight is not None, ("eures.csv",)),
    "Comments": (lambda m: bool(m.comment) and not m.unreviewed, ("ttl", "rdf")),
}


def read_mappings(
    path: Path, notes: Notes | None = None, options: MappingOptions | None = None
) -> list[Mapping]:
    notes, options = notes or Notes(), options or MappingOptions()
    with opened_one(path, options.encoding, notes) as file:
        format = _format_of(file)
        reader = _module(format).read
        mappings = list(reader(file, notes, options) if format == "table" else reader(file, notes))
        if not mappings:
            raise file.error("it holds no mappings")
        return mappings


def write_mappings(
    mappings: Sequence[Mapping], format: str, about: About, notes: Notes | None = None
) -> bytes:
    """Return the content of a file, and tell the `notes` what its `format` cannot hold."""
    format = extension(format, MAPPING_FORMATS)
    for name, (holds, formats) in _LOSSES.items():
        if notes and format in formats and (count := sum(map(holds, mappings))):
            notes.add(f"{name} left out, which csv, xlsx and sssom.tsv hold: {count:,}")
    if format in _PRINTED:
        return bytes(_module("correspondence").write(mappings, about, format.partition(".")[2]))
    if format in _WRITERS:
        return bytes(_module(_WRITERS[format]).write(mappings, about))
    return bytes(_module("table").write(mappings, format))


def respell(
    mappings: Sequence[Mapping], source_ids: Iterable[str], target_ids: Iterable[str]
) -> list[Mapping]:
    """The mappings from these sources to these targets, with ids as those spell them.

    A file may run the other way, or give an OBO id as an IRI. Unknown ids stay as they are.
    """
    from taxoweave_shared.formats.iris import canonical

    sources, targets = ({canonical(i): i for i in ids} for ids in (source_ids, target_ids))
    pairs = [(canonical(m.source_id), canonical(m.target_id or "")) for m in mappings]
    forward = sum((source in sources) + (target in targets) for source, target in pairs)
    backward = sum((target in sources) + (source in targets) for source, target in pairs)
    if backward > forward:
        mappings = [turned(m) for m in mappings if m.target_id]
    return [
        replace(
            m,
            source_id=sources.get(canonical(m.source_id), m.source_id),
            target_id=m.target_id and targets.get(canonical(m.target_id), m.target_id),
        )
        for m in mappings
    ]


def _format_of(file: File) -> str:
    if file.suffix in (".ttl", ".nt", ".n3", ".rdf", ".xml", ".owl", ".jsonld"):
        return "oaei" if "knowledgeweb.semanticweb.org" in file.read_text(1 << 14) else "skos"
    return "table"


def _module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
