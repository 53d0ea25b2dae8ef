"""A taxonomy as a table, as SKOS or as JSON."""

from collections.abc import Iterator

from taxoweave_shared.formats.names import TAXONOMY_FORMATS, extension
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.formats.tables.cells import join_values
from taxoweave_shared.model.taxonomy import Concept, Taxonomy

_FIRST_COLUMNS = ("id", "parent", "label", "alt_labels", "description")


def write_taxonomy(taxonomy: Taxonomy, format: str, name: str = "taxonomy") -> bytes:
    """Ids that are not IRIs are minted under the name, where the format needs IRIs."""
    format = extension(format, TAXONOMY_FORMATS)
    if format == "json":
        from taxoweave_shared.formats.taxonomies import json

        return json.write(taxonomy)
    if format in ("ttl", "rdf"):
        from taxoweave_shared.formats.taxonomies import skos

        return skos.write(taxonomy, name, format)
    rows = [{name: cell for name, cell in _cells(concept) if cell} for concept in taxonomy]
    header = list(dict.fromkeys([*_FIRST_COLUMNS, *(name for row in rows for name in row)]))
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
        tag = "" if language == own else f"@{language or 'und'}"
        labels = [label for label in concept.labels if label.language == language]
        preferred = labels[:1] if not tag or (labels and labels[0].preferred) else []
        yield f"label{tag}", "".join(label.text for label in preferred)
        yield f"alt_labels{tag}", join_values(label.text for label in labels[len(preferred) :])
        yield f"description{tag}", descriptions.get(language, "")
