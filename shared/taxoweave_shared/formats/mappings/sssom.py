"""SSSOM 1.0: a table of CURIEs under a commented YAML header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from uuid import NAMESPACE_URL, uuid5

import yaml

from taxoweave_shared.formats import iris
from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.mappings.relations import UNSPECIFIED
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.formats.tables.cells import join_values
from taxoweave_shared.formats.tables.table import Cell, Table
from taxoweave_shared.model.mapping import Mapping

UNREVIEWED = "unreviewed=true"
_NO_TERM = "sssom:NoTermFound"
_BUILT_IN = {
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": iris.SKOS,
    "sssom": "https://w3id.org/sssom/",
}
_HEADER = (
    "subject_id subject_label predicate_id predicate_modifier object_id object_label "
    "mapping_justification subject_source object_source reviewer_label confidence comment other"
)
_PREFIX = re.compile(r"""#\s*["']?([\w.-]+)["']?:\s+["']?([a-z][\w+.-]*:[^\s"]*?)["']?""")


def interpret(table: Table, mappings: Iterable[Mapping], notes: Notes) -> Iterator[Mapping]:
    """Rows of the table, with their CURIEs expanded."""
    # Spreadsheets pad and quote the header's lines, so they are read as cells, not as YAML.
    prefixes = {m[1]: m[2] for _, cells in table.titles if (m := _PREFIX.fullmatch(cells[0]))}

    def expand(curie: str) -> str:
        prefix, colon, local = curie.partition(":")
        known = colon and prefix in prefixes
        return iris.to_id(prefixes[prefix] + local, prefixes) if known else curie

    for mapping in mappings:
        if mapping.source_id == _NO_TERM:
            notes.add("Rows left out for having no source", str(mapping.target_id))
            continue
        target = mapping.target_id if mapping.target_id != _NO_TERM else None
        yield replace(
            mapping, source_id=expand(mapping.source_id), target_id=target and expand(target)
        )


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    ids = [name for m in mappings for name in (m.source_id, m.target_id) if name]
    source, target = _Side("source", about.namespaces[0]), _Side("target", about.namespaces[1])
    prefixes = {iri: prefix for prefix, iri in (_BUILT_IN | iris.obo_prefixes(ids)).items()}
    prefixes[iris.MINTED] = "taxoweave"
    rows: list[list[Cell]] = [
        [
            source.curie(m.source_id, prefixes),
            _one_line(m.source_label),
            m.relation or UNSPECIFIED,
            "Not" if m.rejected else "",
            target.curie(m.target_id, prefixes) if m.target_id else _NO_TERM,
            _one_line(m.target_label),
            _justification(m),
            source.name,
            target.name,
            join_values(m.reviewers),
            m.confidence,
            _one_line(m.comment),
            _other(m),
        ]
        for m in mappings
    ]
    body = write_table(_HEADER.split(), rows, "tsv")
    metadata = {
        "curie_map": {prefix: iri for iri, prefix in prefixes.items()},
        "mapping_set_id": f"{_BUILT_IN['sssom']}mappings/{uuid5(NAMESPACE_URL, body.decode())}",
        "mapping_set_title": _one_line(about.title),
        "mapping_tool": "Taxoweave",
        "license": f"{_BUILT_IN['sssom']}license/unspecified",
    }
    header = yaml.safe_dump(metadata, allow_unicode=True, width=1 << 20)
    return "".join(f"#{line}\n" for line in header.splitlines()).encode() + body


class _Side:
    """Names the namespaces of one taxonomy `source`, `source2` and so on."""

    def __init__(self, role: str, namespace: str) -> None:
        self.role, self.namespace, self.count = role, namespace, 0
        self.name = f"taxoweave:{namespace.removeprefix(iris.MINTED).removesuffix(':')}"

    def curie(self, identifier: str, prefixes: dict[str, str]) -> str:
        if iris.obo_prefixes([identifier]):
            return identifier
        iri = iris.to_iri(identifier, self.namespace)
        cut = 1 + max(iri[:-1].rfind(mark) for mark in "/#:=?")
        if iri[:cut] not in prefixes:
            self.count += 1
            prefixes[iri[:cut]] = f"{self.role}{self.count if self.count > 1 else ''}"
        return f"{prefixes[iri[:cut]]}:{iri[cut:]}"


def _justification(mapping: Mapping) -> str:
    if mapping.reviewers:
        return "semapv:ManualMappingCuration"
    is_given = mapping.decided_by and not mapping.unreviewed
    return "semapv:UnspecifiedMatching" if is_given else "semapv:CompositeMatching"


def _other(mapping: Mapping) -> str:
    """What SSSOM has no column for goes in `other`, as pairs of a key and a value."""
    codes = {"subject_code": mapping.source_code, "object_code": mapping.target_code}
    pairs = [f"{key}={_one_line(code)}" for key, code in codes.items() if code]
    return join_values([*pairs, UNREVIEWED] if mapping.unreviewed else pairs)


def _one_line(text: str) -> str:
    """SSSOM's own tools read the file line by line."""
    return " ".join(text.split())
