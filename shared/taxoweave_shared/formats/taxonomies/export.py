"""A taxonomy as a table, as SKOS or as JSON."""

import re
from collections.abc import Iterator

from taxoweave_shared.formats.names import TAXONOMY_FORMATS, extension
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.formats.tables.cells import join_values
from taxoweave_shared.formats.taxonomies import details
from taxoweave_shared.model.taxonomy import Concept, Taxonomy

_FIRST_COLUMNS = ("id", "parent", "label", "alt_labels", "description")


def write_taxonomy(
    taxonomy: Taxonomy, format: str, name: str = "taxonomy", notes: Notes | None = None
) -> bytes:
    """Return the content of a file.

    Args:
        taxonomy: What to write.
        format: A file extension.
        name: What ids that are not IRIs are minted under, where the format needs IRIs.
        notes: Is told what the format cannot hold.
    """
    format = extension(format, TAXONOMY_FORMATS)
    if format == "json":
        from taxoweave_shared.formats.taxonomies import json

        return json.write(taxonomy)
    if notes:
        _note_losses(taxonomy, format, notes)
    if format in ("ttl", "rdf"):
        from taxoweave_shared.formats.taxonomies import skos

        return skos.write(taxonomy, name, format)
    rows = [{name: cell for name, cell in _cells(concept) if cell} for concept in taxonomy]
    own = dict.fromkeys([*_FIRST_COLUMNS, *(name for row in rows for name in row)])
    further = _further_columns(taxonomy, set(own))
    for row, concept in zip(rows, taxonomy, strict=True):
        for column, cell in concept.columns:
            key = further[column]
            row[key] = f"{row[key]}\n{cell}" if key in row else cell
    header = [*own, *further.values()]
    return write_table(header, ([row.get(name, "") for name in header] for row in rows), format)


def _cells(concept: Concept) -> Iterator[tuple[str, str]]:
    own = concept.labels[0].language
    yield "id", concept.id
    yield "parent", join_values(concept.parents)
    yield "code", concept.code
    yield "related", join_values(concept.related)
    yield "instance_of", join_values(concept.instance_of)
    yield "language", own
    descriptions = {found.language: found.text for found in concept.descriptions}
    for language in dict.fromkeys([*(label.language for label in concept.labels), *descriptions]):
        tag = details.tag(language, own)
        labels = [one for one in concept.labels if one.language == language and not one.hidden]
        preferred = labels[:1] if not tag or (labels and labels[0].preferred) else []
        yield f"label{tag}", "".join(label.text for label in preferred)
        yield f"alt_labels{tag}", join_values(label.text for label in labels[len(preferred) :])
        yield f"description{tag}", descriptions.get(language, "")
    yield from details.cells(concept)


def _further_columns(taxonomy: Taxonomy, taken: set[str]) -> dict[str, str]:
    """The heading of each column that has no role, in the order of the fullest row."""
    headings: dict[str, str] = {}
    for concept in sorted(taxonomy, key=lambda concept: -len(concept.columns)):
        for name, _ in concept.columns:
            if name not in headings:
                headings[name] = name
                while headings[name].lower() in taken:
                    headings[name] += " (original)"
                taken.add(headings[name].lower())
    return headings


def _note_losses(taxonomy: Taxonomy, format: str, notes: Notes) -> None:
    if taxonomy.orders_senses:
        notes.add("The order of senses, sense keys and base forms are left out; json holds them")
    if taxonomy.scheme.statements and format not in ("ttl", "rdf"):
        from taxoweave_shared.formats.taxonomies.original import Original

        lost = Original(taxonomy).beyond_the_model()
        if total := len(names := [re.split("[#/]", iri)[-1] or iri for iri in lost]):
            kinds = list(dict.fromkeys(names))
            shown = ", ".join(kinds[:8]) + ", …" * (len(kinds) > 8)
            notes.add(f"Statements left out, which ttl, rdf and json hold: {total:,} ({shown})")
