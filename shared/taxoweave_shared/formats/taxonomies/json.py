"""JSON: Taxoweave's own, which loses nothing, a list of rows, or a tree of `children`."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.tables.cells import join_values
from taxoweave_shared.formats.tables.records import Record, as_rows, as_text, decode, unwrap
from taxoweave_shared.formats.tables.table import Table
from taxoweave_shared.formats.taxonomies.columns import column, is_known
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.paths import SEPARATOR
from taxoweave_shared.formats.taxonomies.table import read_table
from taxoweave_shared.model.taxonomy import Concept, Morphology, Taxonomy

_FORMAT = "taxoweave-taxonomy"
_CHILDREN = ("children", "narrower", "subcategories")


class _Own(Struct, omit_defaults=True):
    format: str
    concepts: tuple[Concept, ...]
    morphology: Morphology = Morphology()


def write(taxonomy: Taxonomy) -> bytes:
    return msgspec.json.encode(_Own(_FORMAT, taxonomy.concepts, taxonomy.morphology)) + b"\n"


def read(file: File, draft: Draft) -> None:
    content = decode(file, file.read_text())
    if isinstance(content, dict) and content.get("format") == _FORMAT:
        try:
            own = msgspec.convert(content, _Own)
        except msgspec.ValidationError as error:
            raise file.error(str(error)) from None
        draft.morphology = own.morphology
        for number, concept in enumerate(own.concepts, 1):
            draft.add_row(concept, file, number)
        return
    table = Table.of(file, "", as_rows(enumerate(_flatten(_nodes(content)), 1)), is_known)
    if table is None:
        raise file.error("it is empty")
    read_table(table, draft)


def _nodes(content: object) -> list[object]:
    if not isinstance(content, dict) or _children(content):
        return unwrap([content] if isinstance(content, dict) else content)
    if unwrap(content) != [content] or _is_record(content):
        return unwrap(content)
    if all(map(_is_record, content.values())):
        return [{"id": key} | record for key, record in content.items()]
    return _keyed(content)


def _is_record(value: object) -> bool:
    fields = value.items() if isinstance(value, dict) else ()
    return any(is_known(name) and isinstance(cell, str) for name, cell in fields)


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
    nested = any(isinstance(node, dict) and _children(node) for node in nodes)
    stack = [(node, "") for node in reversed(nodes)]
    while stack:
        node, parent = stack.pop()
        record = dict(node) if isinstance(node, dict) else {"label": node}
        if nested:
            roles = {column(name).role: as_text(record[name]) for name in reversed(record)}
            key = roles.get("id") or roles.get("code")
            if not key:
                name = roles.get("label") or roles.get("thing") or ""
                record["id"] = key = SEPARATOR.join(filter(None, (parent, name)))
            stack += [(child, key) for child in reversed(_children(record))]
            if "parent" not in roles:
                record["parent"] = join_values([parent])
        yield {name: value for name, value in record.items() if name not in _CHILDREN}


def _children(record: Record) -> list[object]:
    """Nested nodes. A list of mere ids beside a parent field is not the tree."""
    found = (record.get(name) for name in _CHILDREN)
    nodes = next((value for value in found if isinstance(value, list)), [])
    return nodes if any(isinstance(node, dict) for node in nodes) else []
