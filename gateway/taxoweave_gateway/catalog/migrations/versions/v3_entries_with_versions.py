"""An entry becomes a name with a line of versions, apart from the content that it may share."""

from collections.abc import Iterator
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

Row = dict[str, Any]


def upgrade() -> None:
    names = _rows("entries", "summary", "id", "name", "kind")
    steps = {row["id"]: row for row in _rows("versions", "additions", *_STEP)}
    op.drop_table("versions")
    op.drop_table("entries")
    entries = op.create_table(
        "entries",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("aside", sa.String, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
    )
    op.create_index("entries_by_name", "entries", ["kind", "name", "aside"], unique=True)
    versions = op.create_table(
        "versions",
        sa.Column("entry", sa.String, sa.ForeignKey("entries.id"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("artifact", sa.String, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("change", sa.String, nullable=False),
        sa.Column("details", sa.JSON, nullable=False),
        sa.Column("applied", sa.JSON, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_index("versions_by_artifact", "versions", ["artifact"])
    op.add_column("runs", sa.Column("entry", sa.String))

    lines: dict[tuple[str, str, str], list[Row]] = {}
    for row in names:
        # What was written into requests shared one name, but each is a thing of its own.
        aside = _origin(row["id"], steps) if row["name"] == "inline" else ""
        lines.setdefault((row["kind"], row["name"], aside), []).append(row)
    holders: dict[tuple[str, str], str] = {}
    for (kind, name, aside), line in lines.items():
        entry = f"entry_{uuid4().hex[:24]}"
        row = {"id": entry, "kind": kind, "name": name, "aside": aside, "length": len(line)}
        op.bulk_insert(entries, [row])
        op.bulk_insert(versions, [{"entry": entry, **each} for each in _versions(line, steps)])
        holders |= {(name, each["id"]): entry for each in line}
    _link_runs(holders)


_STEP = "id", "previous", "run", "author"


def _rows(table: str, json: str, *texts: str) -> list[Row]:
    time = sa.column("created_at", sa.DateTime)
    old = sa.table(table, time, sa.column(json, sa.JSON), *map(sa.column, texts))
    return list(map(dict, op.get_bind().execute(old.select().order_by(time)).mappings()))


def _history(artifact: str, steps: dict[str, Row]) -> list[Row]:
    """The applied reviews that led to a taxonomy, earliest first. Each made it larger."""
    history: list[Row] = []
    while step := steps.get(artifact):
        history.insert(0, step)
        artifact = step["previous"]
    return history


def _origin(artifact: str, steps: dict[str, Row]) -> str:
    return next((step["previous"] for step in _history(artifact, steps)), artifact)


def _versions(line: list[Row], steps: dict[str, Row]) -> Iterator[Row]:
    applied: dict[tuple[str, str], Row] = {}
    for number, row in enumerate(line, 1):
        version = {"number": number, "artifact": row["id"], "summary": row["summary"]}
        version |= {"change": "upload", "details": {}, "author": ""}
        for step in _history(row["id"], steps):
            for each in step["additions"]:
                applied[step["run"], each["term"]] = {"review": step["run"], "addition": each}
            details = {name: step[name] for name in ("previous", "run", "additions")}
            details["created_at"] = f"{step['created_at'].isoformat()}Z"
            version |= {"change": "apply", "details": details, "author": step["author"]}
        yield version | {"applied": list(applied.values()), "created_at": row["created_at"]}


def _link_runs(holders: dict[tuple[str, str], str]) -> None:
    json = sa.column("request", sa.JSON), sa.column("names", sa.JSON)
    runs = sa.table("runs", *map(sa.column, ("id", "kind", "entry")), *json)
    of_terms = runs.select().where(runs.c.kind.in_(["enrichment", "placement"]))
    for run in op.get_bind().execute(of_terms).all():
        entry = holders.get((run.names.get("taxonomy", "inline"), run.request.get("taxonomy")))
        op.execute(runs.update().where(runs.c.id == run.id).values(entry=entry))
