"""A backup is a tar file of the catalog, as SQLite whatever it runs on, and the store's objects."""

import re
import shutil
import tarfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from taxoweave_gateway.catalog.database import open_sqlite
from taxoweave_gateway.catalog.tables import keys, metadata, sessions
from taxoweave_gateway.library.cleaner import in_use
from taxoweave_shared.errors import Conflict, InvalidInput
from taxoweave_shared.platform.store.artifacts import Store, id_of, is_id, key_of

_CATALOG = "catalog.sqlite"
_KEY = re.compile(r"[a-z]+(/\w[\w-]*)+", re.ASCII)
_ROWS_AT_ONCE = 5000


def back_up(catalog: sa.Engine, store: Store, out: Path) -> None:
    """Servers may run meanwhile: the catalog is read at one moment, and artifacts never change."""
    with TemporaryDirectory(dir=out.parent) as name:
        folder = Path(name)
        snapshot = open_sqlite(folder / _CATALOG)
        _copy(catalog, snapshot)
        needed = set(map(key_of, in_use(snapshot)))
        snapshot.dispose()
        (archive := folder / "backup").touch(0o600)
        with tarfile.open(archive, "w") as tar:
            for key in sorted(store.objects.keys()):
                with suppress(FileNotFoundError):
                    with (folder / "object").open("wb") as file:
                        file.writelines(store.objects.read(key))
                    tar.add(folder / "object", key)
                    needed.discard(key)
            # Last, so that a file which is cut short is seen to be.
            tar.add(folder / _CATALOG, _CATALOG)
        if needed:
            raise Conflict(f"the store lacks {min(needed)}: if it was just deleted, try again")
        archive.replace(out)


def restore(catalog: sa.Engine, store: Store, backup: Path) -> None:
    """Into a system without data. The backup's keys replace any that it has."""
    with catalog.connect() as connection:
        data = (table for table in metadata.sorted_tables if table not in (keys, sessions))
        if any(connection.execute(table.select().limit(1)).first() for table in data):
            raise Conflict("this system holds data already: restore into an empty one")
    try:
        with TemporaryDirectory() as folder, tarfile.open(backup) as tar:
            # Opening it brings an older release's catalog up to date, and refuses a newer one's.
            snapshot = open_sqlite(_extract(tar, tar.getmember(_CATALOG), Path(folder, _CATALOG)))
            for member in tar:
                if member.name != _CATALOG:
                    file = _extract(tar, member, Path(folder, "object"))
                    store.objects.put(_checked(member.name, file), file)
            _copy(snapshot, catalog)
            snapshot.dispose()
    except (tarfile.TarError, KeyError) as error:
        raise InvalidInput(f"{backup.name}: it is not a whole backup of Taxoweave") from error


def _extract(tar: tarfile.TarFile, member: tarfile.TarInfo, path: Path) -> Path:
    if not (member.isfile() and (content := tar.extractfile(member))):
        raise KeyError(member.name)
    with path.open("wb") as file:
        shutil.copyfileobj(content, file)
    return path


def _checked(key: str, file: Path) -> str:
    kind, _, name = key.partition("/")
    if not _KEY.fullmatch(key) or (is_id(kind, name) and id_of(kind, file) != name):
        raise InvalidInput(f"the backup is damaged at {key!r}")
    return key


def _copy(source: sa.Engine, target: sa.Engine) -> None:
    """Replace the target's rows with one consistent reading of the source's."""
    with source.connect() as reading, target.begin() as writing:
        is_sqlite = source.dialect.name == "sqlite"
        reading.exec_driver_sql(
            "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        )
        for table in reversed(metadata.sorted_tables):
            writing.execute(table.delete())
        for table in metadata.sorted_tables:
            query = table.select().order_by(*table.primary_key)
            rows = reading.execute(query.execution_options(yield_per=_ROWS_AT_ONCE))
            for batch in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in batch])
