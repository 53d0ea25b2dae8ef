import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from taxoweave_gateway.access.repository import Keys
from taxoweave_gateway.api.paging import Paging
from taxoweave_gateway.catalog import tables
from taxoweave_gateway.catalog.database import open_sqlite
from taxoweave_gateway.runs.repository import Runs
from taxoweave_shared.contracts.jobs import Status
from taxoweave_shared.errors import Conflict, InvalidInput


@pytest.fixture
def engine(tmp_path):
    return open_sqlite(tmp_path / "catalog.sqlite")


def test_the_migrations_give_the_tables_that_the_code_expects(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_many_may_open_a_new_catalog_at_once(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        engines = list(pool.map(open_sqlite, 4 * [tmp_path / "catalog.sqlite"]))
    assert [Runs(engine).unfinished() for engine in engines] == [0, 0, 0, 0]


def test_a_newer_releases_catalog_is_refused_untouched(engine, tmp_path):
    engine.dispose()
    path = tmp_path / "catalog.sqlite"
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = 'later'")
    before = path.read_bytes()
    with pytest.raises(Conflict, match="newer release"):
        open_sqlite(path)
    assert path.read_bytes() == before


def test_a_run_that_has_ended_stays_as_it_is(engine):
    runs = Runs(engine)
    runs.add("r", "alignment", {}, durable=True)
    assert runs.update("r", Status.CANCELLED)
    assert not runs.update("r", Status.SUCCEEDED)
    assert runs.get("r").status == "cancelled"


def test_the_run_of_a_killed_command_is_cancelled_and_a_servers_is_resumed(engine):
    runs = Runs(engine)
    for name, durable in (("command", False), ("server", True)):
        runs.add(name, "alignment", {}, durable)
        runs.update(name, Status.RUNNING, updated_at=tables.now() - timedelta(minutes=2))
    assert [runs.get(name).status for name in ("command", "server")] == ["cancelled", "running"]
    assert runs.to_resume() == ("server",)


def test_changing_the_configured_key_ends_the_old_one_and_its_sessions(engine):
    keys = Keys(engine)
    keys.configure("old")
    session = keys.open_session("old")
    keys.configure("old")
    assert keys.user_of_session(session).role == "admin"
    keys.configure("new")
    assert keys.user_of_key("new").name == "admin"
    assert keys.user_of_key("old") is keys.user_of_session(session) is None


def test_a_configured_key_that_was_revoked_is_named_at_the_next_start(engine):
    keys = Keys(engine)
    keys.configure("k" * 24)
    keys.revoke(keys.list(Paging()).items[0].id)
    with pytest.raises(InvalidInput, match="TAXOWEAVE_ADMIN_KEY has been revoked"):
        keys.configure("k" * 24)
    keys.configure("n" * 24)
    assert keys.any_valid()
