"""Known mappings as further labels of the concepts that they map to."""

from collections import defaultdict
from collections.abc import Sequence

from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.mappings import respell
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.model.glosses import wording
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.taxonomy import Taxonomy


def known_labels(
    mappings: Sequence[Mapping], source: Taxonomy | None, target: Taxonomy, notes: Notes
) -> dict[int, list[list[str]]]:
    """Return, by a target concept's position, the labels of each source that is mapped to it.

    Args:
        mappings: In either direction, and with ids or codes.
        source: Where the sources' labels are found. Without it, the mappings must have them.
        target: The taxonomy that is tuned on.
        notes: Is told what was left out.
    """
    found: dict[int, dict[str, list[str]]] = defaultdict(dict)
    for mapping in respell(mappings, source.names if source else (), target.names):
        if mapping.rejected or mapping.target_id is None:
            continue
        at = target.position.get(target.names.get(mapping.target_id, ""))
        if mapping.unreviewed:
            notes.add("Mappings left out because nobody reviewed them", mapping.source_id)
        elif at is None or target[at].deprecated:
            notes.add("Mappings left out because their target is not on offer", mapping.target_id)
        elif labels := _labels(mapping, source):
            found[at][mapping.source_id] = labels
        else:
            why = "is not in `source`" if source else "has no label, which `source` would give"
            notes.add(f"Mappings left out because their source {why}", mapping.source_id)
    if mappings and not found:
        raise InvalidInput(". ".join(["none of the known mappings can be learnt", *notes.lines()]))
    return {at: list(sources.values()) for at, sources in found.items()}


def _labels(mapping: Mapping, source: Taxonomy | None) -> list[str]:
    if source and (id := source.names.get(mapping.source_id)):
        return [*wording(source.concept(id)).labels]
    return [mapping.source_label] if mapping.source_label.strip() else []
