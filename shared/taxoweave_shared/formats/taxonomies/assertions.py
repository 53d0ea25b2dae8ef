"""What RDF graphs assert about a taxonomy, ready to be looked up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from taxoweave_shared.formats import iris
from taxoweave_shared.formats.rdf import Graph
from taxoweave_shared.formats.taxonomies.vocabulary import INVERSES, ROLES, TYPES

Text = tuple[str, str]
"""A literal's value and language."""
BLANK = "_:"


class Assertions:
    """The triples that have a role, by their role and subject. Nodes go by the ids of concepts."""

    def __init__(self) -> None:
        self.links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.texts: dict[str, dict[str, list[Text]]] = defaultdict(dict)
        self.columns: dict[str, list[tuple[str, str]]] = {}
        self.names: dict[object, str] = {}
        """Each node's id. Blank nodes are numbered as they come, so every reading agrees."""
        self.schemes: list[str] = []
        """The IRIs of the concept schemes."""

    def add(self, graph: Graph, triples: Iterable[Quad]) -> None:
        names = self.names

        def named(node: object) -> str:
            name = graph.id(node.value) if isinstance(node, NamedNode) else f"{BLANK}b{len(names)}"
            return names.setdefault(node, name)

        for triple in triples:
            predicate = triple.predicate.value
            role = ROLES.get(predicate)
            if role is None and not predicate.startswith(iris.COLUMNS):
                continue
            node, value = triple.subject, triple.object
            subject = names.get(node) or named(node)
            if isinstance(value, Literal):
                if role is None:
                    cell = iris.column_name(predicate), value.value
                    self.columns.setdefault(subject, []).append(cell)
                else:
                    self.texts[role].setdefault(subject, []).append(text_of(value))
            elif role is not None:
                other = names.get(value) or named(value)
                if role in INVERSES:
                    role, subject, other = INVERSES[role], other, subject
                self.links[role].setdefault(subject, []).append(other)
                if role == "type" and TYPES.get(other) == "scheme" and isinstance(node, NamedNode):
                    self.schemes.append(node.value)

    @property
    def written_by_us(self) -> bool:
        return any(scheme.startswith(iris.MINTED) for scheme in self.schemes)

    def nodes(self) -> dict[str, NamedNode | BlankNode]:
        """Return the node that each id stands for."""
        found = reversed(self.names.items())
        return {name: node for node, name in found if isinstance(node, NamedNode | BlankNode)}

    def linked(self, role: str, subject: str) -> list[str]:
        return self.links[role].get(subject, [])

    def said(self, role: str, subject: str) -> list[Text]:
        """Literals, and the texts behind nodes as in SKOS-XL and old OBO conversions."""
        texts = self.texts[role].get(subject, [])
        for node in self.links[role].get(subject, ()):
            texts = texts + self.behind(node)
        return texts

    def behind(self, node: str) -> list[Text]:
        return self.texts["value"].get(node) or self.texts["name"].get(node, [])

    def of_type(self, kind: str) -> list[str]:
        types = {name for name, own in TYPES.items() if own == kind}
        if kind == "concept":
            types |= {sub for sub, above in self.links["superclass"].items() if types & {*above}}
        return [name for name, own in self.links["type"].items() if not types.isdisjoint(own)]

    def members(self, expression: str) -> Iterator[str]:
        """What a class expression is an intersection of, or else the expression itself."""
        cells = self.linked("intersection", expression) if expression.startswith(BLANK) else []
        if not cells:
            yield expression
        seen = set()
        while cells and cells[0] not in seen:
            seen.add(cells[0])
            yield from self.linked("first", cells[0])
            cells = self.linked("rest", cells[0])


def text_of(literal: Literal) -> Text:
    return literal.value, (literal.language or "").lower()
