"""Opening the catalog, which a server and any number of command lines may share."""

from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from filelock import FileLock
from sqlalchemy import URL, Engine, create_engine, event

from taxoweave_shared.settings import Settings


def open_database(settings: Settings) -> Engine:
    """Connect, and bring the tables up to date."""
    url = URL.create("sqlite", database=str(settings.data / "catalog.sqlite"))
    engine = create_engine(url, connect_args={"timeout": 60})
    event.listen(engine, "connect", _configure)
    with FileLock(settings.data / "catalog.lock"), engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # The driver would otherwise commit each CREATE by itself, and a crash leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        migrations = Path(__file__).with_name("migrations")
        config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        command.upgrade(config, "head")
    return engine


def _configure(connection: Any, record: object) -> None:
    connection.execute("PRAGMA foreign_keys=ON")
