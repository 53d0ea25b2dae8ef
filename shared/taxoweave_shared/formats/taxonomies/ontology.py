"""SKOS concepts or, where there are none, OWL classes."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pyoxigraph import BlankNode, Literal

from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.iris import MINTED
from taxoweave_shared.formats.rdf import Graph
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import primary
from taxoweave_shared.formats.taxonomies.vocabulary import BUILT_IN, INVERSES, ROLES, TYPES
from taxoweave_shared.model.taxonomy import Concept, Description, Label

Text = tuple[str, str]
_BLANK = "_:\0"


class _Statements:
    """The triples that matter, by their role and subject."""

    def __init__(self, files: list[File], draft: Draft) -> None:
        self.links: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.texts: dict[str, dict[str, list[Text]]] = defaultdict(dict)
        self.written_by_us = False
        for file in files:
            self._read(Graph(file, file.read_text()), draft)

    def _read(self, graph: Graph, draft: Draft) -> None:
        def name(node: object) -> str:
            value = getattr(node, "value", "")
            return _BLANK + value if isinstance(node, BlankNode) else graph.id(value)

        for triple in graph:
            role = ROLES.get(triple.predicate.value)
            if role is None:
                continue
            subject, value = name(triple.subject), triple.object
            if isinstance(value, Literal):
                text = value.value, (value.language or "").lower()
                self.texts[role].setdefault(subject, []).append(text)
            elif role == "imports":
                draft.notes.add("Imports that were not fetched", name(value))
            elif role in INVERSES:
                self.links[INVERSES[role]].setdefault(name(value), []).append(subject)
            else:
                self.links[role].setdefault(subject, []).append(name(value))
                if role == "type" and TYPES.get(name(value)) == "scheme":
                    self.written_by_us |= str(triple.subject).startswith(f"<{MINTED}")

    def linked(self, role: str, subject: str) -> list[str]:
        return self.links[role].get(subject, [])

    def said(self, role: str, subject: str) -> list[Text]:
        """Literals, and the texts behind nodes as in SKOS-XL and old OBO conversions."""
        texts = self.texts[role].get(subject, [])
        for node in self.linked(role, subject):
            texts = texts + (self.texts["value"].get(node) or self.texts["name"].get(node, []))
        return texts

    def of_type(self, kind: str) -> list[str]:
        types = {name for name, own in TYPES.items() if own == kind}
        if kind == "concept":
            types |= {sub for sub, above in self.links["superclass"].items() if types & {*above}}
        return [name for name, own in self.links["type"].items() if not types.isdisjoint(own)]

    def members(self, expression: str) -> Iterator[str]:
        """What a class expression is an intersection of, or else the expression itself."""
        cells = self.linked("intersection", expression) if expression.startswith(_BLANK) else []
        if not cells:
            yield expression
        seen = set()
        while cells and cells[0] not in seen:
            seen.add(cells[0])
            yield from self.linked("first", cells[0])
            cells = self.linked("rest", cells[0])


def read(files: list[File], draft: Draft) -> None:
    graph = _Statements(files, draft)
    concepts = _skos_concepts(graph)
    names = concepts or _classes(graph)
    if not names:
        raise files[0].error("it holds no SKOS concepts and no OWL classes")
    shown = None if graph.written_by_us else _main_language(graph, names)
    for name in names:
        deprecated = any(text in ("true", "1") for text, _ in graph.said("deprecated", name))
        if deprecated and not concepts:
            draft.notes.add("Deprecated classes left out", name)
            continue
        if deprecated:
            draft.notes.add("Concepts kept though they are deprecated", name)
        labels = _labels(graph, name, spaced=not concepts)
        if shown is not None:
            labels.sort(key=lambda label: (primary(label.language) != shown, label.language))
        parents, related = _skos_links(graph, name) if concepts else _class_links(graph, name)
        descriptions = graph.said("definition", name) or graph.said("comment", name)
        draft.add(
            Concept(
                name.replace(_BLANK, "_:"),
                tuple(labels),
                tuple([parent.replace(_BLANK, "_:") for parent in parents]),
                tuple([Description(*text) for text in descriptions]),
                next((text for text, _ in graph.said("notation", name)), "").strip(),
                tuple(related),
                tuple(graph.linked("instance_of", name)),
            )
        )


def _skos_concepts(graph: _Statements) -> list[str]:
    """Those typed as concepts, and those with no type that have a label and a place."""
    broader = graph.links["broader"]
    placed = {*broader, *graph.links["scheme"], *(p for above in broader.values() for p in above)}
    labelled = (*graph.texts["preferred"], *graph.links["preferred"])
    untyped = (name for name in labelled if name in placed and name not in graph.links["type"])
    return list(dict.fromkeys([*graph.of_type("concept"), *untyped]))


def _classes(graph: _Statements) -> list[str]:
    names = dict.fromkeys([*graph.of_type("class"), *graph.links["superclass"]])
    return [name for name in names if not name.startswith((_BLANK, *BUILT_IN))]


def _main_language(graph: _Statements, names: list[str]) -> str:
    """The language to show: English if nearly all concepts have it, else the commonest."""
    counts = Counter(
        primary(language)
        for name in names
        for _, language in graph.said("preferred", name) or graph.said("name", name)
    )
    best, most = next(iter(counts.most_common(1)), ("", 0))
    return "en" if counts["en"] >= 0.8 * most else best


def _labels(graph: _Statements, name: str, spaced: bool) -> list[Label]:
    preferred = graph.said("preferred", name) + graph.said("name", name)
    return [
        # Ontologies write Upper_Lip for Upper Lip.
        Label(text.replace("_", " ") if spaced and " " not in text else text, language, first)
        for first, texts in ((True, preferred), (False, graph.said("alternative", name)))
        for text, language in texts
    ]


def _skos_links(graph: _Statements, name: str) -> tuple[list[str], list[str]]:
    parents = graph.linked("broader", name) + graph.linked("instance_of", name)
    return parents, graph.linked("related", name)


def _class_links(graph: _Statements, name: str) -> tuple[list[str], list[str]]:
    """Named superclasses are parents. The fillers of restrictions, such as part-of, are related."""
    defined = (e for e in graph.linked("equivalent", name) if e.startswith(_BLANK))
    above = [m for e in (*graph.linked("superclass", name), *defined) for m in graph.members(e)]
    fillers = [filler for member in above for filler in graph.linked("filler", member)]
    parents, related = (
        [other for other in found if not other.startswith((_BLANK, *BUILT_IN))]
        for found in (above, fillers)
    )
    return parents, related
