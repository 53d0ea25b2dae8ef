"""Moving a name is one step, whichever process takes it."""

import subprocess
import sys

import pytest

from taxoweave_gateway.catalog.database import open_database
from taxoweave_gateway.library.repository import Entries
from taxoweave_shared.platform.settings import Settings
from taxoweave_shared.platform.store.artifacts import Store
from tests.system.compose import composed

COUNTING = """
import sys
from taxoweave_gateway.catalog.database import open_database
from taxoweave_gateway.library.repository import Entries
from taxoweave_gateway.library.versions import Draft, IfTaken
from taxoweave_shared.platform.settings import Settings
from taxoweave_shared.platform.store.artifacts import Store

settings = Settings(data=sys.argv[1], database_url=sys.argv[2] or None)
entries = Entries(open_database(settings), store := Store(settings.data / "artifacts"))

def draft(count):
    return Draft({"id": store.put_json("taxonomy", count), "count": count})

print(flush=True)
sys.stdin.read()
first, _ = entries.put("taxonomy", "counter", draft(0), IfTaken.KEEP)
for _ in range(10):
    entries.revise("taxonomy", first.entry, lambda current: draft(current.summary["count"] + 1))
"""


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    if request.param == "sqlite":
        yield ""
        return
    with composed() as (_, servers):
        yield servers["gateway"].environment["TAXOWEAVE_DATABASE_URL"]


def test_no_change_is_lost_among_three_processes(database_url, tmp_path):
    command = [sys.executable, "-c", COUNTING, tmp_path, database_url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    for process in processes:
        with process:
            assert process.wait() == 0
    engine = open_database(Settings(data=tmp_path, database_url=database_url or None))
    entries = Entries(engine, Store(tmp_path / "artifacts"))
    line = entries.history(entries.find("taxonomy", "counter").entry)
    engine.dispose()
    assert [each.summary["count"] for each in reversed(line)] == list(range(31))
