"""The first release's names and applied reviews become entries with versions."""

import json

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from taxoweave_gateway.api.paging import Paging
from taxoweave_gateway.catalog import database
from taxoweave_gateway.library.additions import read_applied
from taxoweave_gateway.library.repository import Entries

NAMES = [("a", "jobs"), ("a", "twin"), ("a+", "jobs"), ("b", "jobs")]
NAMES += [("x", "inline"), ("y", "inline"), ("x+", "inline")]
CHEF = {"term": "chef", "label": "chef", "target_id": "1", "relation": "skos:broadMatch"}


def test_each_name_keeps_its_uploads_and_what_was_applied_to_them(tmp_path, store):
    old = sa.create_engine(f"sqlite:///{tmp_path}/catalog.sqlite")
    with old.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(database._MIGRATIONS))
        command.upgrade(config, "2")
        for day, (id, name) in enumerate(NAMES, 1):
            row = id, name, "taxonomy", json.dumps({"id": id}), f"2026-01-0{day} 00:00:00.000000"
            connection.exec_driver_sql("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", row)
            if id.endswith("+"):
                step = id, id[0], "run", "ann", json.dumps([CHEF | {"reviewers": []}]), row[-1]
                connection.exec_driver_sql("INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)", step)
    old.dispose()

    entries = Entries(database.open_sqlite(tmp_path / "catalog.sqlite"), store)
    assert [
        (each.name, each.named, [version.artifact for version in entries.history(each.entry)])
        for each in entries.current(None, Paging()).items
    ] == [
        ("inline", False, ["x+", "x"]),
        ("inline", False, ["y"]),
        ("jobs", True, ["b", "a+", "a"]),
        ("twin", True, ["a"]),
    ]
    [dropped] = read_applied(entries.applied(entries.find("taxonomy", "jobs")))
    assert (dropped.review, dropped.addition.label) == ("run", "chef")
