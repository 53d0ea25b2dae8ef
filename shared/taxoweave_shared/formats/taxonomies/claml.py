"""ClaML (ISO 13120), in which the ICD and other health classifications are published."""

from collections.abc import Iterator
from math import prod
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from taxoweave_shared.errors import TooLarge
from taxoweave_shared.formats import limits, xml
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import tidy
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Note, NoteKind

_NOTES: dict[str, NoteKind] = {
    "inclusion": "inclusion",
    "exclusion": "exclusion",
    "coding-hint": "scope",
    "introduction": "scope",
}
_DESCRIPTIONS = ("definition", "description")
_SYNONYMS = ("preferredLong", "preferred-long", "synonym", "shortTitle")
_INLINE = ("Term", "Include", "IncludeDescendants")


def read(file: File, draft: Draft) -> None:
    root = xml.root_of(file)
    classes = {each.get("code", ""): each for each in root.iterfind(".//{*}Class")}
    if "" in classes:
        raise file.error("a Class has no code")
    for code, element in classes.items():
        draft.add(_concept(element, code, tuple(_codes(element, "SuperClass"))))
    for code, element in classes.items():
        for child in _codes(element, "SubClass"):
            if child in classes and code not in draft.concepts[child].parents:
                draft.add(Concept(child, (), (code,)))
    _Modifiers(root, classes, draft).apply()
    if (title := root.find(".//{*}Title")) is not None:
        draft.scheme = replace(draft.scheme, title=tidy(title.text or title.get("name", "")))


def _codes(element: Element, name: str) -> list[str]:
    return [child.get("code", "") for child in element.iterfind(f"{{*}}{name}")]


def _concept(element: Element, code: str, parents: tuple[str, ...]) -> Concept:
    labels, descriptions, notes = [], [], []
    for rubric in element.iterfind("{*}Rubric"):
        kind = rubric.get("kind", "")
        for label in rubric.iterfind("{*}Label"):
            text, language = "".join(_words(label)), label.get(xml.LANGUAGE, "").lower()
            if kind == "preferred" or kind in _SYNONYMS:
                labels.append(Label(text, language, preferred=kind == "preferred"))
            elif kind in _DESCRIPTIONS:
                descriptions.append(Description(text, language))
            else:
                notes.append(Note(_NOTES.get(kind, "general"), text, language))
    columns = [(name, value) for name, value in element.items() if name in ("kind", "usage")]
    metadata = element.iterfind("{*}Meta")
    columns += [(meta.get("name", "meta"), meta.get("value", "")) for meta in metadata]
    return Concept(
        *(code, tuple(labels), parents, tuple(descriptions), code),
        notes=tuple(notes),
        deprecated=element.get("status", "").lower() in ("deprecated", "retired", "obsolete"),
        columns=tuple(column for column in columns if column[1]),
    )


def _words(element: Element) -> Iterator[str]:
    """A label's text. Paragraphs and fragments stand apart, and references are in brackets."""
    yield element.text or ""
    for child in element:
        name = xml.local(child.tag)
        around = ("", "") if name in _INLINE else (" ", " ")
        if name == "Reference" and child.get("class", "").startswith("in brackets"):
            around = (" (", ")")
        yield from (around[0], *_words(child), around[1], child.tail or "")


class _Modifiers:
    """Subdivisions that several classes share: E11 with the modifier class `.5` gives E11.5.

    A modifier holds for all below the class that names it, until one excludes it. It makes codes
    under the leaves only, since a class that has subclasses spells its subdivisions out.
    """

    def __init__(self, root: Element, classes: dict[str, Element], draft: Draft) -> None:
        self.classes, self.draft = classes, draft
        self.members: dict[str, list[Concept]] = {}
        for each in root.iterfind(".//{*}ModifierClass"):
            member = _concept(each, each.get("code", ""), ())
            self.members.setdefault(each.get("modifier", ""), []).append(member)

    def apply(self) -> None:
        parents = {parent for each in self.draft.concepts.values() for parent in each.parents}
        leaves = (code for code in self.classes if code not in parents and self.members)
        modified = {code: self._in_force(code) for code in leaves}
        sizes = (prod(len(self._members(use)) or 1 for use in uses) for uses in modified.values())
        if sum(sizes) > limits.CONCEPTS:
            raise TooLarge(f"its modifiers make more than {limits.CONCEPTS:,} concepts")
        for code, uses in modified.items():
            level = [self.draft.concepts[code]]
            for use in uses:
                level = [made for each in level for made in self._subdivide(each, use)] or level

    def _in_force(self, code: str) -> list[Element]:
        lineage = [code]
        while (above := self.draft.concepts[lineage[-1]].parents) and above[0] in self.classes:
            if above[0] in lineage:
                break
            lineage.append(above[0])
        uses: dict[str, Element] = {}
        for element in map(self.classes.__getitem__, reversed(lineage)):
            for excluded in _codes(element, "ExcludeModifier"):
                uses.pop(excluded, None)
            uses |= {use.get("code", ""): use for use in element.iterfind("{*}ModifiedBy")}
        return sorted(uses.values(), key=lambda use: use.get("position", ""))

    def _members(self, use: Element) -> list[Concept]:
        valid, members = (
            _codes(use, "ValidModifierClass"),
            self.members.get(use.get("code", ""), []),
        )
        return [member for member in members if member.id in valid] if valid else members

    def _subdivide(self, base: Concept, use: Element) -> Iterator[Concept]:
        names = {label.language: label.text for label in base.labels if label.preferred}
        for member in self._members(use):
            code = base.id + member.id
            if code in self.classes:
                continue
            labels = tuple(
                replace(one, text=f"{tidy(names[one.language])}: {one.text}")
                if one.language in names
                else one
                for one in member.labels
            )
            made = replace(member, id=code, code=code, labels=labels, parents=(base.id,))
            self.draft.add(made)
            self.draft.notes.add("Codes made from modifiers", code)
            yield made
