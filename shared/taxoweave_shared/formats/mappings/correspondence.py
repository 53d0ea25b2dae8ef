"""A correspondence table as statistical offices print it: codes, titles and "part of" flags."""

from collections import Counter
from collections.abc import Sequence

from taxoweave_shared.formats.mappings.about import About
from taxoweave_shared.formats.tables import write_table
from taxoweave_shared.model.mapping import Mapping, codes_of
from taxoweave_shared.model.suggestion import Relation

_PART = "*"
_ROLES = "source_id", "source_label", "none", "target_id", "target_label", "none"


def roles(header: Sequence[str]) -> dict[int, str]:
    """Return the roles of the first columns, if they are those that `write` gives."""
    names = (name.removesuffix(" code") for name in header[:6:3])
    return dict(enumerate(_ROLES)) if list(header[:6]) == _header(*names) else {}


def write(mappings: Sequence[Mapping], about: About, format: str) -> bytes:
    kept = [m for m in mappings if not m.rejected]
    sources, targets = codes_of(kept)
    pairs = {(m.source_id, m.target_id) for m in kept}
    fan_out, fan_in = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs)
    rows = (
        [
            sources[m.source_id],
            m.source_label,
            _PART * (fan_out[m.source_id] > 1 or m.relation is Relation.NARROW),
            targets.get(m.target_id or "", ""),
            m.target_label,
            _PART * bool(m.target_id and (fan_in[m.target_id] > 1 or m.relation is Relation.BROAD)),
            (m.relation or "").removeprefix("skos:").removesuffix("Match"),
            m.weight,
            "yes" * m.unreviewed,
            m.comment,
        ]
        for m in kept
    )
    header = [*_header(*about.names), "Relation", "Weight", "Unreviewed", "Note"]
    return write_table(header, rows, format)


def _header(*names: str) -> list[str]:
    return [each for name in names for each in (f"{name} code", f"{name} title", f"Part of {name}")]
