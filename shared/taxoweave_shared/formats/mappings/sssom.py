"""SSSOM 1.0: a table of CURIEs under a commented YAML header."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, product
from uuid import NAMESPACE_URL, uuid5

import yaml

from taxoweave_shared.formats import iris
from taxoweave_shared.formats.mappings.about import About, Side
from taxoweave_shared.formats.mappings.relations import UNSPECIFIED
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.formats.tables.cells import join_values, split_values
from taxoweave_shared.formats.tables.table import Cell, Table
from taxoweave_shared.model.mapping import Mapping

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
        if colon and prefix in prefixes:
            return iris.to_id(prefixes[prefix] + local, prefixes)
        if colon and prefixes and " " not in curie and not local.startswith("//"):
            notes.add("Ids kept as they are, since the curie_map lacks their prefix", curie)
        return curie

    for mapping in mappings:
        if mapping.source_id == _NO_TERM:
            notes.add("Rows left out for having no source", str(mapping.target_id))
            continue
        cell = mapping.target_id
        targets = [None] if cell in (None, _NO_TERM) else map(expand, _curies(str(cell)))
        for source, target in product(map(expand, _curies(mapping.source_id)), targets):
            yield replace(mapping, source_id=source, target_id=target)


def _curies(cell: str) -> list[str]:
    """Some publishers put several ids in a cell. A label in place of an id stays whole."""
    parts = split_values(cell)
    return parts if parts and all(":" in part for part in parts) else [cell]


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    prefixes = {iri: prefix for prefix, iri in _BUILT_IN.items()} | {iris.MINTED: "taxoweave"}
    left, right = about.sides(mappings)
    source = _Curies("source", left, about.source_prefixes)
    target = _Curies("target", right, about.target_prefixes)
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
    stated = about.publication
    creators = [_agent(each, prefixes) for each in stated.creator if iris.is_iri(each)]
    metadata = {
        "curie_map": {prefix: iri for iri, prefix in prefixes.items()},
        "mapping_set_id": stated.iri
        or f"{_BUILT_IN['sssom']}mappings/{uuid5(NAMESPACE_URL, body.decode())}",
        "mapping_set_title": _one_line(about.title),
        "mapping_tool": "Taxoweave",
        "license": stated.license or f"{_BUILT_IN['sssom']}license/unspecified",
        "mapping_set_version": stated.version,
        "publication_date": stated.issued and stated.issued.isoformat(),
        "creator_id": creators,
        "creator_label": [each for each in stated.creator if not iris.is_iri(each)],
    }
    metadata = {name: value for name, value in metadata.items() if value}
    header = yaml.safe_dump(metadata, allow_unicode=True, width=1 << 20)
    return "".join(f"#{line}\n" for line in header.splitlines()).encode() + body


def _agent(iri: str, prefixes: dict[str, str]) -> str:
    namespace = _namespace(iri)
    registry = {"https://orcid.org/": "orcid", "https://ror.org/": "ror"}.get(namespace, "creator")
    return _curie(iri, namespace, [registry], prefixes)


def _namespace(iri: str) -> str:
    return iri[: 1 + max(iri[:-1].rfind(mark) for mark in "/#:=?")]


def _curie(iri: str, namespace: str, names: list[str], prefixes: dict[str, str]) -> str:
    """A new namespace takes the first of the names that is free, or the last with a number."""
    if namespace not in prefixes:
        numbered, taken = (f"{names[-1]}{number}" for number in count(2)), set(prefixes.values())
        prefixes[namespace] = next(name for name in chain(names, numbered) if name not in taken)
    return f"{prefixes[namespace]}:{iri.removeprefix(namespace)}"


class _Curies:
    """A namespace goes by the taxonomy's own prefix, or else by `source`, `source2` and so on."""

    def __init__(self, role: str, side: Side, declared: dict[str, str]) -> None:
        self.role, self.side = role, side
        self.own = {
            iri: prefix
            for prefix, iri in iris.declarable(declared | side.prefixes).items()
            if prefix
        }
        self.own |= {side.namespace: side.prefix} if side.prefix else {}
        self.name = f"taxoweave:{side.minted.removeprefix(iris.MINTED).removesuffix(':')}"

    def curie(self, identifier: str, prefixes: dict[str, str]) -> str:
        iri = self.side.iri(identifier)
        namespace = self.side.prefixes.get(identifier.partition(":")[0], " ")
        namespace = next(filter(iri.startswith, (namespace, self.side.namespace)), _namespace(iri))
        return _curie(iri, namespace, [self.own.get(namespace, self.role), self.role], prefixes)


def _justification(mapping: Mapping) -> str:
    if mapping.reviewers:
        return "semapv:ManualMappingCuration"
    is_given = mapping.decided_by and not mapping.unreviewed
    return "semapv:UnspecifiedMatching" if is_given else "semapv:CompositeMatching"


def _other(mapping: Mapping) -> str:
    """What SSSOM has no column for goes in `other`, as pairs of a key and a value."""
    codes = {"subject_code": mapping.source_code, "object_code": mapping.target_code}
    pairs = [f"{key}={_one_line(code)}" for key, code in codes.items() if code]
    pairs += [] if mapping.weight is None else [f"weight={mapping.weight}"]
    pairs += ["decided_by=model"] if mapping.decided_by == "model" else []
    return join_values([*pairs, "unreviewed=true"] if mapping.unreviewed else pairs)


def _one_line(text: str) -> str:
    """SSSOM's own tools read the file line by line."""
    return " ".join(text.split())
