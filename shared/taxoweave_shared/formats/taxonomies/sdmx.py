"""SDMX code lists and category schemes: SDMX-ML 2.0, 2.1 and 3, and SDMX-JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from taxoweave_shared.formats import xml
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.taxonomies.draft import Draft
from taxoweave_shared.formats.taxonomies.labels import primary
from taxoweave_shared.model.taxonomy import Concept, Description, Label, Note, NoteKind

Text = tuple[str, str]
Annotation = tuple[str, str, list[Text]]
"""Its type, its title and its texts."""

_XML_LISTS = {"Codelist": "Code", "CodeList": "Code", "CategoryScheme": "Category"}
_JSON_LISTS = {"codelists": "codes", "categorySchemes": "categories"}
# Eurostat's and others' types of annotation, by a part of their names.
_NOTES: dict[str, NoteKind] = {"exclu": "exclusion", "inclu": "inclusion", "note": "general"}


@dataclass
class _ItemScheme:
    id: str
    names: list[Text]
    concepts: list[Concept]


def read(file: File, draft: Draft) -> None:
    lists = (each for each in xml.root_of(file).iter() if xml.local(each.tag) in _XML_LISTS)
    schemes = [
        _ItemScheme(
            each.get("id", ""),
            list(xml.texts(each, "Name")),
            list(_xml_items(each, _XML_LISTS[xml.local(each.tag)], "")),
        )
        for each in lists
    ]
    _add(schemes, file, draft)


def is_message(content: object) -> bool:
    body = content.get("data", content) if isinstance(content, dict) else None
    return isinstance(body, dict) and not _JSON_LISTS.keys().isdisjoint(body)


def read_message(file: File, content: Any, draft: Draft) -> None:
    try:
        schemes = [
            _ItemScheme(each["id"], _json_texts(each, "name"), list(_json_items(each, items, "")))
            for name, items in _JSON_LISTS.items()
            for each in content.get("data", content).get(name) or ()
        ]
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise file.error(f"it is not an SDMX structure message ({error!r})") from None
    _add(schemes, file, draft)


def _add(schemes: list[_ItemScheme], file: File, draft: Draft) -> None:
    """A message may hold many lists. Like a workbook's sheets, they are not one taxonomy."""
    schemes = [scheme for scheme in schemes if scheme.concepts]
    if not schemes:
        raise file.error("it holds no code list that has codes")
    wanted = (draft.options.sheet or "").casefold()
    fitting = [scheme for scheme in schemes if wanted in ("", scheme.id.casefold())]
    if len(fitting) != 1 and not (wanted and fitting):
        names = ", ".join(f"{scheme.id} ({len(scheme.concepts):,})" for scheme in schemes[:40])
        raise file.error(f"`sheet` must name one of its code lists: {names}")
    for other in (scheme for scheme in schemes if scheme is not fitting[0]):
        draft.notes.add("Code lists left out", other.id)
    for concept in fitting[0].concepts:
        if not concept.id:
            raise file.error("a code has no id")
        draft.add(concept)
    draft.scheme = replace(draft.scheme, title=[*_english_first(fitting[0].names), ("",)][0][0])


def _xml_items(scheme: Element, name: str, above: str) -> Iterator[Concept]:
    for item in scheme.iterfind(f"{{*}}{name}"):
        names, descriptions = list(xml.texts(item, "Name")), list(xml.texts(item, "Description"))
        reference = item.find("{*}Parent/{*}Ref")
        parent = item.findtext("{*}Parent", "").strip() or item.get("parentCode", "")
        annotations = [
            (
                each.findtext("{*}AnnotationType", "") or each.get("id", ""),
                each.findtext("{*}AnnotationTitle", "") or each.findtext("{*}AnnotationURL", ""),
                list(xml.texts(each, "AnnotationText")),
            )
            for each in item.iterfind("{*}Annotations/{*}Annotation")
        ]
        concept = _concept(
            item.get("id") or item.get("value", ""),
            parent if reference is None else reference.get("id", ""),
            above,
            # In version 2.0 a code's name is its Description.
            *((names, descriptions) if names else (descriptions, [])),
            annotations,
        )
        yield concept
        yield from _xml_items(item, name, concept.id)


def _json_items(scheme: Any, name: str, above: str) -> Iterator[Concept]:
    for item in scheme.get(name) or ():
        annotations = [
            (
                str(each.get("type") or each.get("id", "")),
                str(each.get("title") or each.get("value", "")),
                _json_texts(each, "text"),
            )
            for each in item.get("annotations") or ()
        ]
        texts = _json_texts(item, "name"), _json_texts(item, "description")
        concept = _concept(
            str(item["id"]), str(item.get("parent") or ""), above, *texts, annotations
        )
        yield concept
        yield from _json_items(item, name, concept.id)


def _json_texts(item: Any, field: str) -> list[Text]:
    found = item.get(f"{field}s") or item.get(field) or {}
    languages = found if isinstance(found, dict) else {"": found}
    return [(str(text), language.lower()) for language, text in languages.items()]


def _concept(
    code: str,
    parent: str,
    above: str,
    names: list[Text],
    descriptions: list[Text],
    annotations: list[Annotation],
) -> Concept:
    """A category is nested `above` it, and its id is unique only with that one's before it."""
    notes, columns = [], []
    for name, title, texts in annotations:
        kind = next((_NOTES[part] for part in _NOTES if part in name.lower()), None)
        if title:
            columns.append((name or "annotation", title))
        for text, language in texts:
            if kind or not name:
                notes.append(Note(kind or "general", text, language))
            elif text:
                columns.append((f"{name}@{language}" if language else name, text))
    parent = above or (parent.rpartition(").")[2] if parent.startswith("urn:") else parent)
    return Concept(
        f"{above}.{code}" if above else code,
        tuple(Label(*name, preferred=True) for name in _english_first(names)),
        (parent,) if parent else (),
        tuple(Description(*text) for text in descriptions),
        code,
        notes=tuple(notes),
        columns=tuple(columns),
    )


def _english_first(texts: list[Text]) -> list[Text]:
    return sorted(texts, key=lambda text: primary(text[1]) != "en")
