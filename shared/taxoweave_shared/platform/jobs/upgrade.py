"""Moves requests and results out of a job database of the first release, into the store."""

import sqlite3
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import Any

from dbos import DBOSClient

from taxoweave_shared.platform.jobs.database import ONLY_IDS, JobDatabase, Sqlite
from taxoweave_shared.platform.jobs.queue import APP, UNFINISHED
from taxoweave_shared.platform.store import holds, records
from taxoweave_shared.platform.store.artifacts import RECENT, Store, ids_in

_AT_ONCE = 200


def upgrade_jobs(database: JobDatabase, queues: Collection[str] | None, store: Store) -> None:
    """An unfinished job keeps its row, and so its place in the queue, until it has ended."""
    client = DBOSClient(system_database_url=database.url, application_name=APP)
    try:
        rows = client.list_workflows(
            queue_name=list(queues) if queues else None, load_input=False, load_output=False
        )
        jobs, moved = [row.workflow_id for row in rows if row.queue_name != "flows"], False
        for at in range(0, len(jobs), _AT_ONCE):
            rows = client.list_workflows(workflow_ids=jobs[at : at + _AT_ONCE])
            if ended := [row.workflow_id for row in rows if _moved_whole(row, store)]:
                client.delete_workflows(ended)
                moved = True
    finally:
        client.destroy()
    if moved:
        database.erase_deleted()


def upgrade_folder(folder: Path, store: Store) -> None:
    """Do so once for each file, since the server that it was made for may never start again."""
    for path in folder.glob("*.sqlite"):
        if not Sqlite(path).is_sound():
            continue
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            if connection.execute("PRAGMA user_version").fetchone() == (0,):
                tables = connection.execute("SELECT name FROM sqlite_master").fetchall()
                if ("workflow_input",) in tables:
                    upgrade_jobs(Sqlite(path), None, store)
                Sqlite(path).erase_deleted()
                connection.execute(f"PRAGMA user_version = {ONLY_IDS}")


def _moved_whole(row: Any, store: Store) -> bool:
    job, old = row.workflow_id, row.input["args"][1]
    if "recipe" not in old:
        return False
    is_loose = old["owner"] == holds.KEPT
    owner = job if is_loose else old["owner"]
    if is_loose:
        store.reserve(owner, [job])
        holds.depend(store, owner, ids_in(old["recipe"]))
    if row.status in UNFINISHED:
        records.write(store, owner, records.ORDER, job, {"owner": owner, "recipe": old["recipe"]})
        return False
    if row.status != "SUCCESS":
        outcome: records.Record = {"status": "cancelled"}
    elif "result" in row.output:
        outcome = {"status": "succeeded", "progress": 1, **row.output}
        store.reserve(owner, made := ids_in(row.output) if is_loose else ())
        holds.release(store, RECENT, made)
    else:
        outcome = {"status": "failed", **row.output}
    records.finish(store, owner, job, outcome)
    return True
