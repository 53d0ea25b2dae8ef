"""Reviewing in a spreadsheet: suggestions go out with empty columns, and come back as votes."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from taxoweave_gateway.review.rules.votes import Origin, Vote
from taxoweave_gateway.review.rules.worklist import Case, Worklist
from taxoweave_gateway.review.schemas.votes import Opinion
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.contracts.validation import describe_errors
from taxoweave_shared.errors import InvalidInput
from taxoweave_shared.formats.files import opened_one
from taxoweave_shared.formats.mappings.relations import read_relation
from taxoweave_shared.formats.mappings.verdicts import read_verdict
from taxoweave_shared.formats.notes import Notes
from taxoweave_shared.formats.tables import rows_by_name, write_table
from taxoweave_shared.formats.tables.table import Cell
from taxoweave_shared.model.taxonomy import Taxonomy
from taxoweave_shared.platform.jobs.work import Work

_GIVEN = (
    *("source_id", "source_label", "source_path", "rank"),
    *("target_id", "target_label", "target_path", "confidence", "relation"),
)
_ASKED = ("verdict", "comment")
_ASKED_OF_TERMS = ("fit", "kind", "skill_type", "wording")


class SheetFile(Contract):
    path: Path


class FilledSheet(Contract):
    rows: dict[int, Opinion]
    """By row number."""

    def votes(self, reviewer: str, worklist: Worklist) -> list[Vote]:
        votes = []
        for number, opinion in self.rows.items():
            try:
                votes.append(worklist.completed(opinion.vote(reviewer, Origin.SHEET)))
            except InvalidInput as error:
                raise InvalidInput(f"row {number}: {error}") from None
        return votes


def write_sheet(worklist: Worklist, format: str) -> bytes:
    asked = _ASKED if worklist.source else _ASKED + _ASKED_OF_TERMS
    given = (row for case in worklist.cases.values() for row in _rows(case, worklist))
    return write_table(_GIVEN + asked, (row + [""] * len(asked) for row in given), format)


def read_sheet(request: SheetFile, work: Work) -> FilledSheet:
    """The rows that have a verdict. This runs in a child process, like every upload."""
    rows = {}
    with opened_one(request.path) as file:
        for number, row in rows_by_name(file, ("source_id", "target_id", "verdict")):
            try:
                if row["verdict"]:
                    rows[number] = _opinion(row)
                elif filled := [name for name in _ASKED + _ASKED_OF_TERMS if row.get(name)]:
                    raise InvalidInput(f"it has a {filled[0]} but no verdict")
            except ValidationError as error:
                raise file.error(describe_errors(error.errors()), number) from None
            except InvalidInput as error:
                raise file.error(str(error), number) from None
        if not rows:
            raise file.error("no row has a verdict")
    return FilledSheet(rows=rows)


def _rows(case: Case, worklist: Worklist) -> Iterator[list[Cell]]:
    source: list[Cell] = [case.id, case.label, _path(worklist.source, case.id)]
    for each in case.suggestions:
        target = each.target_id, each.target_label, _path(worklist.target, each.target_id)
        # A term's relation is left to follow from the kind that the reviewer gives it.
        relation = each.relation.value if worklist.source else ""
        yield [*source, each.rank, *target, each.confidence, relation]
    if not case.suggestions:
        yield source + [""] * (len(_GIVEN) - len(source))


def _path(taxonomy: Taxonomy | None, id: str) -> str:
    if not taxonomy:
        return ""
    return " > ".join(taxonomy[at].label for at in taxonomy.path(taxonomy.position[id])[:-1])


def _opinion(row: dict[str, str]) -> Opinion:
    verdict = read_verdict(row["verdict"])
    relation = read_relation(row.get("relation", ""), Notes())
    if row.get("relation") and not relation:
        known = "exact, close, broad, narrow or related"
        raise InvalidInput(f"the relation {row['relation']!r} is not {known}")
    if not row["target_id"] and verdict == "accept":
        raise InvalidInput("it is accepted but has no target_id; write `no match` if there is none")
    answers = {
        "source_id": row["source_id"],
        "target_id": None if verdict == "no match" else row["target_id"] or None,
        "verdict": "reject" if verdict == "no match" else verdict,
        "relation": relation,
        "comment": row.get("comment", ""),
        "wording": row.get("wording") or None,
    }
    choices = {name: row[name].lower() for name in ("fit", "kind", "skill_type") if row.get(name)}
    return Opinion.model_validate(answers | choices)
