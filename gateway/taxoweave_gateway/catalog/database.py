"""Opening the catalog, which servers and command lines may share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import OperationalError

from taxoweave_shared.errors import Conflict, Unavailable
from taxoweave_shared.platform.settings import Settings

_MIGRATIONS = Path(__file__).with_name("migrations")


def open_database(settings: Settings) -> Engine:
    """Connect, and bring the tables up to date."""
    if not settings.database_url:
        return open_sqlite(settings.data / "catalog.sqlite")
    url = make_url(settings.database_url.get_secret_value()).set(drivername="postgresql+psycopg")
    engine = create_engine(url, pool_pre_ping=True, connect_args={"connect_timeout": 10})
    with _starting(engine) as connection:
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('taxoweave migrations'))")
        _migrate(connection)
    return engine


def open_sqlite(path: Path) -> Engine:
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 60})
    event.listen(engine, "connect", _configure)
    with FileLock(path.with_suffix(".lock")):
        with _starting(engine) as connection:
            # The driver would commit each CREATE by itself, and a crash leave half a schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            _migrate(connection)
        with _starting(engine) as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    return engine


@contextmanager
def _starting(engine: Engine) -> Iterator[Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    except OperationalError as error:
        raise Unavailable(f"the catalog cannot be opened: {error.orig}") from error


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current not in (None, *known):
        raise Conflict("the catalog is from a newer release of Taxoweave: upgrade")
    if current != known[0]:
        command.upgrade(config, "head")


def _configure(connection: Any, record: object) -> None:
    connection.execute("PRAGMA foreign_keys=ON")
