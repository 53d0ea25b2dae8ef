"""Ranked suggestions: Taxoweave's own table, or any tool's mappings by their confidence."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from taxoweave_shared.errors import Conflict
from taxoweave_shared.formats.files import File, opened_one
from taxoweave_shared.formats.mappings import read_mappings
from taxoweave_shared.formats.names import MAPPING_FORMATS, extension
from taxoweave_shared.formats.tables import SUFFIXES, open_table, rows_by_name
from taxoweave_shared.model.mapping import Mapping
from taxoweave_shared.model.suggestion import Relation, Suggestion

_COLUMNS = ("source_id", "rank", "target_id")


def read_suggestions(path: Path) -> list[Suggestion]:
    """Ids and ranks, which are all that an evaluation needs."""
    with opened_one(path) as file:
        ranked = list(_ranked_rows(file)) if _has_ranks(file) else _by_confidence(path)
    return [
        Suggestion(source, "", rank, target, "", Relation.CLOSE, 0, proposed=False)
        for rank, source, target in sorted(ranked, key=lambda row: row[0])
    ]


def read_codes(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """Return the code of each source and of each target, as far as a ranked table gives them."""
    codes: tuple[dict[str, str], dict[str, str]] = {}, {}
    with opened_one(path) as file:
        for _, row in rows_by_name(file, _COLUMNS) if _has_ranks(file) else ():
            for side, found in zip(("source", "target"), codes, strict=True):
                if code := row.get(f"{side}_code"):
                    found[row[f"{side}_id"]] = code
    return codes


def as_mappings(suggestions: Sequence[Suggestion], format: str) -> list[Mapping]:
    """A mapping asserts a match, so only what the engine would accept unreviewed becomes one.

    WETA accepts nothing. Then each source's best stands in, if the format can say how sure it is.
    """
    chosen = [each for each in suggestions if each.proposed]
    if not chosen:
        if extension(format, MAPPING_FORMATS) not in ("sssom.tsv", "rdf"):
            raise Conflict(
                f"no suggestion is proposed, and {format} holds only accepted mappings; "
                "review the run, or write csv, xlsx, sssom.tsv or rdf"
            )
        chosen = [each for each in suggestions if each.rank == 1]
    return [
        Mapping(
            *(each.source_id, each.target_id, each.relation),
            confidence=each.confidence,
            source_label=each.source_label,
            target_label=each.target_label,
            # Only a mapping that the run was given as known has a confidence of 1.
            unreviewed=each.confidence < 1,
        )
        for each in chosen
    ]


def _has_ranks(file: File) -> bool:
    if file.suffix not in SUFFIXES:
        return False
    header = open_table(file, lambda name: name.lower() in _COLUMNS).header
    return set(_COLUMNS) <= set(map(str.lower, header))


def _ranked_rows(file: File) -> Iterable[tuple[int, str, str]]:
    for number, row in rows_by_name(file, _COLUMNS):
        rank = row["rank"].removesuffix(".0")
        if not (rank.isdecimal() and len(rank) < 9):
            raise file.error(f"the rank {row['rank']!r} is not a whole number", number)
        yield int(rank), row["source_id"], row["target_id"]


def _by_confidence(path: Path) -> list[tuple[int, str, str]]:
    ranks: Counter[str] = Counter()
    ranked = []
    for each in sorted(read_mappings(path), key=lambda mapping: -(mapping.confidence or 0)):
        if each.target_id and not each.rejected:
            ranks[each.source_id] += 1
            ranked.append((ranks[each.source_id], each.source_id, each.target_id))
    return ranked
