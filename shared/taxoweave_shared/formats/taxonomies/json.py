"""JSON: Taxoweave's own, which loses nothing, a list of rows, or a tree of `children`."""

import re
from collections.abc import Iterator
from itertools import chain

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.cells import is_code, join_values
from taxoweave_shared.formats.tables.records import Record, as_rows, as_text, decode, unwrap
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies import sdmx
from taxoweave_shared.formats.taxonomies.columns import column, is_known
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.paths import SEPARATOR
from taxoweave_shared.formats.taxonomies.table import read_table
from taxoweave_shared.model.scheme import Scheme, Statements
from taxoweave_shared.model.taxonomy import Concept, Morphology, Taxonomy

_FORMAT = "taxoweave-taxonomy"
_CHILDREN = ("children", "narrower", "subcategories")
_NOT_CHILDREN = re.compile(
    "parent|ancestor|broader|super|relat|synonym|alias|alt|attribute|propert|translat|map|match"
    "|link|example|tag|see|clu[ds]",
    re.IGNORECASE,
)
_TEXTS = ("label", "alt_labels", "description", "thing")
_LANGUAGE = re.compile(r"(?!id)[a-z]{2}(?:[-_][A-Za-z]{2,4})?")


class _Document(Struct):
    syntax: str
    text: str


class _Own(Struct, omit_defaults=True):
    format: str
    concepts: tuple[Concept, ...]
    morphology: Morphology = Morphology()
    scheme: Scheme | None = None
    statements: tuple[_Document, ...] = ()
    """Those of the scheme, unpacked."""


def write(taxonomy: Taxonomy) -> bytes:
    scheme = replace(taxonomy.scheme, statements=())
    documents = tuple(_Document(each.syntax, each.text) for each in taxonomy.scheme.statements)
    described = None if scheme == Scheme() else scheme
    own = _Own(_FORMAT, taxonomy.concepts, taxonomy.morphology, described, documents)
    return msgspec.json.encode(own) + b"\n"


def read(file: File, draft: Draft) -> None:
    read_content(file, decode(file, file.read_text()), draft)


def read_content(file: File, content: object, draft: Draft) -> None:
    if sdmx.is_message(content):
        sdmx.read_message(file, content, draft)
        return
    if isinstance(content, dict) and content.get("format") == _FORMAT:
        try:
            own = msgspec.convert(content, _Own)
        except msgspec.ValidationError as error:
            raise file.error(str(error)) from None
        draft.morphology = own.morphology
        statements = tuple(Statements.of(each.syntax, each.text) for each in own.statements)
        draft.scheme = replace(own.scheme or Scheme(), statements=statements)
        for number, concept in enumerate(own.concepts, 1):
            draft.add_row(concept, file, number)
        return
    table = Table.of(file, "", as_rows(enumerate(_flatten(_nodes(content)), 1)), is_known)
    if table is None:
        raise file.error("it is empty")
    read_table(table, draft)


def _nodes(content: object) -> list[object]:
    if not isinstance(content, dict) or (_children(content) and _naming(content)):
        return unwrap([content] if isinstance(content, dict) else content)
    if all(is_code(str(key)) and isinstance(name, str) for key, name in content.items()):
        return [{"code": key, "label": name} for key, name in content.items()]
    if unwrap(content) != [content] or _is_record(content):
        return unwrap(content)
    if all(map(_is_record, content.values())):
        return [{"id": key} | record for key, record in content.items()]
    return _keyed(content)


def _is_record(value: object) -> bool:
    fields = _by_language(value).items() if isinstance(value, dict) else ()
    return any(is_known(str(name)) and isinstance(cell, str) for name, cell in fields)


def _keyed(tree: Record) -> list[object]:
    """The nodes of a tree whose keys are its labels: {"Food": {"Fruit": ["Apple"]}}."""
    roots: list[object] = []
    stack: list[tuple[object, list[object]]] = [(tree, roots)]
    while stack:
        value, siblings = stack.pop()
        for item in value if isinstance(value, list) else [value]:
            for label, below in item.items() if isinstance(item, dict) else [(item, None)]:
                if label is not None:
                    children: list[object] = []
                    siblings.append({"label": label, "children": children})
                    stack.append((below, children))
    return roots


def _flatten(nodes: list[object]) -> Iterator[Record]:
    """A record for each node. In a tree it gains its parent, and its path if it has no id."""
    records = [node for node in nodes if isinstance(node, dict)]
    listed = _parents_by_id(records)
    nested = not listed and any(map(_children, records))
    stack = [(node, "") for node in reversed(nodes)]
    while stack:
        node, parent = stack.pop()
        record = _by_language(node) if isinstance(node, dict) else {"label": node}
        below = _children(record) if nested else {}
        roles = _roles(record) if nested or listed else {}
        key = roles.get("id") or roles.get("code") or ""
        if nested and not key:
            name = roles.get("label") or roles.get("thing") or ""
            record["id"] = key = SEPARATOR.join(filter(None, (parent, name)))
        stack += [(child, key) for child in reversed(list(chain(*below.values())))]
        if (nested or listed) and "parent" not in roles:
            record["parent"] = join_values([parent] if nested else listed.get(key, ()))
        yield {n: value for n, value in record.items() if n not in below and n not in _CHILDREN}


def _roles(record: Record) -> dict[str | None, str]:
    scalars = (name for name in reversed(record) if not _holds_nodes(record[name]))
    return {column(str(name)).role: as_text(record[name]) for name in scalars}


def _by_language(record: Record) -> Record:
    """{"name": {"en": "Bread"}} is {"name@en": "Bread"}."""
    spread: Record = {}
    for name, value in record.items():
        tags = value if isinstance(value, dict) and column(str(name)).role in _TEXTS else {}
        if tags and all(_LANGUAGE.fullmatch(str(tag)) for tag in tags):
            spread |= {f"{name}@{tag.replace('_', '-')}": text for tag, text in tags.items()}
        else:
            spread[str(name)] = value
    return spread


def _parents_by_id(records: list[Record]) -> dict[str, list[str]]:
    """Where all the nodes stand in one list, `children` only names them."""
    if not any(record.get(name) for record in records for name in _CHILDREN):
        return {}
    keys, parents = list(map(_key, records)), dict[str, list[str]]()
    for key, record in zip(keys, records, strict=True):
        lists = (found for name in _CHILDREN if isinstance(found := record.get(name), list))
        for child in chain.from_iterable(lists):
            parents.setdefault(_key(child), []).append(key)
    return parents if "" not in parents and 2 * len(parents.keys() & keys) > len(parents) else {}


def _key(node: object) -> str:
    roles = _roles(node) if isinstance(node, dict) else {"id": as_text(node)}
    return roles.get("id") or roles.get("code") or ""


def _children(record: Record) -> dict[str, list[object]]:
    """The fields that hold narrower nodes: known by name, or by nodes that are like this one."""
    lists = {name: value for name, value in record.items() if isinstance(value, list) and value}
    if not lists or not record.keys().isdisjoint(_CHILDREN):
        return {name: lists[name] for name in _CHILDREN if name in lists}
    naming = _naming(record)
    return {
        name: nodes
        for name, nodes in lists.items()
        if _holds_nodes(nodes) and naming and naming <= _naming(nodes[0])
        if not _NOT_CHILDREN.search(str(name))
    }


def _naming(record: Record) -> set[str | None]:
    return _roles(_by_language(record)).keys() & {"id", "code", "label", "thing"}


def _holds_nodes(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
