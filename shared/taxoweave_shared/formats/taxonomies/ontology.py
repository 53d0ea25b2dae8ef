"""SKOS concepts or OWL classes, whichever a graph is made of. All its statements are kept."""

from collections import Counter
from collections.abc import Iterable

from taxoweave_shared.formats import iris
from taxoweave_shared.formats.rdf import BASE, Graph
from taxoweave_shared.formats.taxonomies.assertions import BLANK, Assertions
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import primary
from taxoweave_shared.formats.taxonomies.vocabulary import BUILT_IN, NOTES
from taxoweave_shared.model.scheme import Scheme, Statements
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Note, NoteKind

_RETIRED = ("deprecated", "obsolete")


def read(graphs: Iterable[Graph], draft: Draft) -> None:
    said, kept, prefixes = Assertions(), [], dict(draft.scheme.prefixes)
    for graph in graphs:
        said.add(graph, graph)
        kept.append(Statements.of(graph.syntax, graph.text))
        prefixes |= graph.prefixes
    before = len(draft.concepts)
    add_concepts(said, draft)
    if len(draft.concepts) == before:
        raise graph.file.error("it holds no SKOS concepts and no OWL classes")
    iri, title = _scheme(said, draft.concepts)
    draft.scheme = Scheme(iri, title, prefixes, (*draft.scheme.statements, *kept))


def add_concepts(said: Assertions, draft: Draft) -> bool:
    """Add the graph's concepts to the draft, and return whether they are SKOS concepts."""
    for imported in (name for names in said.links["imports"].values() for name in names):
        draft.notes.add("Imports that were not fetched", imported)
    concepts, classes = _skos_concepts(said), _classes(said)
    if said.written_by_us and classes:
        # An ontology that was exported as SKOS still has its stray concepts, outside the scheme.
        ours = {iris.to_id(iri, {}) for iri in said.schemes if iri.startswith(iris.MINTED)}
        concepts = [name for name in concepts if not ours.isdisjoint(said.linked("scheme", name))]
    is_skos = _is_thesaurus(said, concepts, classes)
    for name in () if is_skos else sorted(set(concepts) - set(classes)):
        draft.notes.add("SKOS concepts beside the classes, kept only as statements", name)
    names = concepts if is_skos else classes
    shown = None if said.written_by_us else _main_language(said, names)
    kinds = [kind for kind in NOTES if said.texts[kind] or said.links[kind]]
    for name in names:
        concept = _concept(said, name, is_skos, shown, kinds)
        if concept.deprecated and not is_skos:
            draft.notes.add("Deprecated classes, kept only as statements", name)
        else:
            draft.add(concept)
    return is_skos


def _is_thesaurus(said: Assertions, concepts: list[str], classes: list[str]) -> bool:
    """A thesaurus declares a few classes, and an ontology may have a few concepts, as statuses."""
    if not concepts or said.written_by_us:
        return bool(concepts)
    types = {kind for name in concepts for kind in said.linked("type", name)}
    own = set(classes) - types
    in_hierarchy = sum(name in own for name in said.links["superclass"])
    return len(concepts) >= len(own) or len(said.links["broader"]) >= max(in_hierarchy, 1)


def _concept(
    said: Assertions, name: str, is_skos: bool, shown: str | None, kinds: list[NoteKind]
) -> Concept:
    labels = _labels(said, name, spaced=not is_skos)
    if shown is not None:
        labels.sort(key=lambda label: (primary(label.language) != shown, label.language))
    parents, related = _skos_links(said, name) if is_skos else _class_links(said, name)
    descriptions = said.said("definition", name)
    if not (descriptions or said.written_by_us):
        descriptions = said.said("scope", name) + said.said("comment", name)
        kinds = [kind for kind in kinds if kind != "scope"]
    code, *notations = dict.fromkeys(t.strip() for t, _ in said.said("notation", name)) or [""]
    successors = said.linked("replaced_by", name)
    return Concept(
        name,
        tuple(labels),
        tuple(parents),
        tuple([Description(*text) for text in descriptions]),
        code,
        tuple(related),
        tuple(said.linked("instance_of", name)),
        notes=tuple([Note(kind, *text) for kind in kinds for text in said.said(kind, name)]),
        notations=tuple(notations),
        deprecated=_is_deprecated(said, name),
        replaced_by=tuple(successors),
        columns=tuple(said.columns.get(name, ())),
    )


def _is_deprecated(said: Assertions, name: str) -> bool:
    if any(text.lower() in ("true", "1") for text, _ in said.said("deprecated", name)):
        return True
    statuses = [*said.linked("status", name), *(text for text, _ in said.said("status", name))]
    return any(status.lower().endswith(_RETIRED) for status in statuses)


def _skos_concepts(said: Assertions) -> list[str]:
    """Those typed as concepts, and those with no type that have a label and a place."""
    placed = {*said.links["scheme"], *said.links["top_of"]}
    for role in ("broader", "ancestor"):
        placed.update(said.links[role], *said.links[role].values())
    labelled = (*said.texts["preferred"], *said.links["preferred"])
    untyped = (name for name in labelled if name in placed and name not in said.links["type"])
    return list(dict.fromkeys([*said.of_type("concept"), *untyped]))


def _classes(said: Assertions) -> list[str]:
    names = dict.fromkeys([*said.of_type("class"), *said.links["superclass"]])
    return [name for name in names if not name.startswith((BLANK, *BUILT_IN))]


def _scheme(said: Assertions, concepts: dict[str, Concept]) -> tuple[str, str]:
    """The IRI and the title of the scheme that most current concepts are in."""
    nodes = said.nodes()
    members = Counter(
        nodes[scheme].value
        for role in ("scheme", "top_of")
        for member, schemes in said.links[role].items()
        if member in concepts and not concepts[member].deprecated
        for scheme in schemes
        if scheme in nodes and not scheme.startswith(BLANK)
    )
    # A scheme with no members is the concepts' own only if the file has no other.
    alone = said.schemes[0] if len(set(said.schemes)) == 1 and not said.links["scheme"] else ""
    iri = max(members, key=members.__getitem__, default=alone)
    name = iri.removeprefix(BASE)
    titles = [text for role in ("preferred", "title", "name") for text in said.said(role, name)]
    return iri, min(titles, key=lambda title: primary(title[1]) != "en", default=[""])[0]


def _main_language(said: Assertions, names: list[str]) -> str:
    """The language to show: English if nearly all concepts have it, else the commonest."""
    counts = Counter(
        primary(language)
        for name in names
        for _, language in said.said("preferred", name) or said.said("name", name)
    )
    best, most = next(iter(counts.most_common(1)), ("", 0))
    return "en" if counts["en"] >= 0.8 * most else best


def _labels(said: Assertions, name: str, spaced: bool) -> list[Label]:
    # Ontologies write Upper_Lip for Upper Lip. A SKOS export of one has both spellings.
    preferred, others = said.said("preferred", name), said.said("alternative", name)
    spellings = {text for text, _ in preferred + others}
    return [
        Label(as_words(text) if spaced else text, language, first, hidden=hidden)
        for first, hidden, texts in (
            (True, False, preferred + said.said("name", name)),
            (False, False, others),
            (False, True, said.said("hidden", name)),
        )
        for text, language in texts
        if spaced or "_" not in text or as_words(text) not in spellings - {text}
    ]


def as_words(label: str) -> str:
    return label if " " in label else label.replace("_", " ")


def _skos_links(said: Assertions, name: str) -> tuple[list[str], list[str]]:
    parents = said.linked("broader", name) + said.linked("instance_of", name)
    if not parents and (ancestors := said.linked("ancestor", name)):
        farther = {above for each in ancestors for above in _above(said, each) if above != each}
        parents = [each for each in ancestors if each not in farther and each != name]
    return parents, said.linked("related", name)


def _above(said: Assertions, name: str) -> list[str]:
    return said.linked("ancestor", name) + said.linked("broader", name)


def _class_links(said: Assertions, name: str) -> tuple[list[str], list[str]]:
    """Named superclasses are parents. The fillers of restrictions, such as part-of, are related."""
    defined = (e for e in said.linked("equivalent", name) if e.startswith(BLANK))
    above = [m for e in (*said.linked("superclass", name), *defined) for m in said.members(e)]
    fillers = [filler for member in above for filler in said.linked("filler", member)]
    parents, related = (
        [other for other in found if not other.startswith((BLANK, *BUILT_IN))]
        for found in (above, fillers)
    )
    return parents, related
