"""These two work on the database and the store directly, so they need the server's settings."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from taxoweave_gateway.cli.options import output_format
from taxoweave_shared.platform.settings import Settings

if TYPE_CHECKING:
    from sqlalchemy import Engine

    from taxoweave_shared.platform.store.artifacts import Store


async def backup(out: Annotated[Path, Option(help="A .tar file to write.")]) -> None:
    """Write the catalog and all artifacts to one file. Servers may keep running."""
    from taxoweave_gateway.library.backup import back_up

    output_format(out, ["tar"])
    back_up(*_system(), out)


async def restore(file: Annotated[Path, Argument(help="What `backup` wrote.")]) -> None:
    """Fill an empty system from a backup, on any kind of database and store."""
    from taxoweave_gateway.library.backup import restore

    restore(*_system(), file)


def _system() -> tuple["Engine", "Store"]:
    from taxoweave_gateway.catalog.database import open_database
    from taxoweave_shared.platform.jobs.work import Work

    work = Work(Settings())
    work.store.claim()
    return open_database(work.settings), work.store
