"""The Alignment format of the Ontology Alignment Evaluation Initiative."""

import io
import re
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from xml.etree.ElementTree import Element, ParseError, iterparse
from xml.sax.saxutils import escape, quoteattr

from taxoweave_shared.formats import iris, xml
from taxoweave_shared.formats.files import File
from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.mappings.relations import UNSPECIFIED, denies, read_relation
from taxoweave_shared.formats.mappings.table import read_confidence
from taxoweave_shared.formats.mappings.weights import VOCABULARY, read_weight
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation

_SIGNS: dict[Relation | None, str] = {
    Relation.BROAD: "<",
    Relation.NARROW: ">",
    Relation.RELATED: f"{iris.SKOS}relatedMatch",
}
_DOCUMENT = """<?xml version="1.0" encoding="utf-8"?>
<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"{prefixes}>
<Alignment>
  <xml>yes</xml>
  <level>0</level>
  <type>**</type>
  <onto1><Ontology rdf:about={onto1}/></onto1>
  <onto2><Ontology rdf:about={onto2}/></onto2>
{cells}</Alignment>
</rdf:RDF>
"""
# `=` stands for close matches too, so an extension, which the format allows, keeps them apart.
_CELL = """  <map>
    <Cell>
      <entity1 rdf:resource={source}/>
      <entity2 rdf:resource={target}/>
      <relation>{sign}</relation>
      <measure rdf:datatype="http://www.w3.org/2001/XMLSchema#float">{measure}</measure>
      <sssom:predicate_id>{predicate}</sssom:predicate_id>{remark}
    </Cell>
  </map>
"""
_COMMENT = "\n      <sssom:comment>{}</sssom:comment>"
_WEIGHT = f'\n      <weight xmlns="{VOCABULARY}">{{}}</weight>'


def read(file: File, notes: Notes) -> Iterator[Mapping]:
    # Published alignments are often not valid RDF, and differ in their namespace.
    text = xml.safe_xml(file, file.read_text())
    prefixes: dict[str, str] = {}
    try:
        for event, item in iterparse(io.StringIO(text), ("start-ns", "end")):
            if event == "start-ns":
                prefixes[item[0]] = item[1]
            elif item.tag.endswith("}Cell"):
                source, target = (_entity(item, name) for name in ("entity1", "entity2"))
                if not (source and target):
                    notes.add("Cells left out for not joining two named entities", source or target)
                    continue
                yield Mapping(
                    iris.to_id(source, prefixes),
                    iris.to_id(target, prefixes),
                    _relation(item, notes),
                    denies(_text(item, "relation")),
                    _measure(_text(item, "measure"), file, notes),
                    unreviewed=_text(item, "comment").partition(".")[0] == "Unreviewed",
                    weight=read_weight(_text(item, "weight"), file),
                )
    except ParseError as error:
        raise file.error(f"it is not well-formed XML ({error})") from None


def _relation(cell: Element, notes: Notes) -> Relation | None:
    """The extension only refines the relation, which another tool may have changed since."""
    sign, extension = _text(cell, "relation"), _text(cell, "predicate_id")
    refined = read_relation(extension, notes)
    agrees = extension and sign in ("", _SIGNS.get(refined, "="))
    return refined if agrees else read_relation(sign, notes)


def _measure(text: str, file: File, notes: Notes) -> float | None:
    """Matchers add bonuses to their scores, and so pass 1."""
    if re.fullmatch(r"\d+(\.\d*)?", text) and float(text) > 1:
        notes.add("Measures over 1, which were taken as 1", text)
        return 1.0
    return read_confidence(text, file)


def _text(cell: Element, name: str) -> str:
    return cell.findtext(f"{{*}}{name}", "").strip()


def _entity(cell: Element, name: str) -> str:
    nodes = [*cell.findall(f"{{*}}{name}"), *cell.findall(f"{{*}}{name}/*")]
    attributes = (attribute for node in nodes for attribute in node.attrib.items())
    return next((iri for key, iri in attributes if key.endswith(("resource", "about"))), "")


def write(mappings: Sequence[Mapping], about: About) -> bytes:
    accepted = [m for m in mappings if m.target_id and not m.rejected]
    left, right = about.sides(accepted)
    sources = [left.iri(m.source_id) for m in accepted]
    targets = [right.iri(m.target_id or "") for m in accepted]
    cells = (
        _CELL.format(
            source=quoteattr(source),
            target=quoteattr(target),
            sign=escape(_SIGNS.get(m.relation, "=")),
            measure=1.0 if m.confidence is None else m.confidence,
            predicate=m.relation or UNSPECIFIED,
            remark=_remark(m) + _WEIGHT.format(m.weight) * (m.weight is not None),
        )
        for m, source, target in zip(accepted, sources, targets, strict=True)
    )
    prefixes = {"rdf": iris.RDF, "sssom": "https://w3id.org/sssom/"}
    prefixes = left.prefixes | right.prefixes | prefixes
    return _DOCUMENT.format(
        prefixes="".join(
            f"\n    xmlns:{prefix}={quoteattr(iri)}" for prefix, iri in prefixes.items()
        ),
        onto1=quoteattr(_ontology(sources, left.namespace)),
        onto2=quoteattr(_ontology(targets, right.namespace)),
        cells="".join(cells),
    ).encode()


def _remark(mapping: Mapping) -> str:
    """An unreviewed mapping says so, and on what ground it was accepted."""
    ground = "".join(filter(str.isprintable, mapping.comment))
    text = f"Unreviewed. {ground}" if ground else "Unreviewed"
    return _COMMENT.format(escape(text)) if mapping.unreviewed else ""


def _ontology(entities: list[str], namespace: str) -> str:
    """The IRI that the entities lie under, or else the one minted for their taxonomy."""
    shared = commonprefix(entities)  # noqa: RUF071
    stem = shared[: max(shared.rfind("#"), shared.rfind("/"), 0)]
    return stem if "://" in stem else namespace.removesuffix(":")
