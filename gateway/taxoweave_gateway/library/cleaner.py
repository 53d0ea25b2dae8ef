"""Tells the store what the catalog names, and so frees all the rest."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import sqlalchemy as sa

from taxoweave_gateway.catalog.database import erase_deleted
from taxoweave_gateway.catalog.tables import (
    entries,
    identity,
    metadata,
    questions,
    runs,
    spot_checks,
    versions,
    votes,
)
from taxoweave_shared.errors import Damaged, Unavailable
from taxoweave_shared.platform.logs import log
from taxoweave_shared.platform.store import holds, sweep
from taxoweave_shared.platform.store.artifacts import RECENT, Store, ids_in, kind_of


class Cleaner:
    def __init__(self, engine: sa.Engine, store: Store, expiry: float) -> None:
        self._engine, self._store, self._expiry = engine, store, expiry

    def free(self, deleted: Iterable[str] = ()) -> None:
        """Delete all that nothing needs. What a user has `deleted` does not wait to expire."""
        deleted = set(deleted)
        with suppress(Damaged):
            deleted |= holds.shards_of(self._store, deleted)
        holds.release(self._store, RECENT, deleted)
        sweep.sweep(self._store, self._named, self._expiry)
        self.publish()
        erase_deleted(self._engine)

    def publish(self) -> None:
        """On a full disk this waits for a later round."""
        with suppress(Unavailable, sa.exc.OperationalError):
            sweep.publish(self._store, self._identity(), named(self._engine))

    def is_withdrawn(self, artifact: str) -> bool:
        """Whether it is a corpus, or a part of one, that only runs still name."""
        if kind_of(artifact) not in ("corpus", "shard"):
            return False
        with self._engine.connect() as connection:
            stored = set(connection.scalars(sa.select(versions.c.artifact)))
        stored |= holds.held(self._store, holds.KEPT)
        if not (read := in_use(self._engine) - stored):
            return False
        parts, served = (each | holds.shards_of(self._store, each) for each in (read, stored))
        return artifact in parts - served

    def _named(self) -> set[str] | None:
        others = sweep.published(self._store, but=self._identity())
        if others is None:
            log("nothing is freed: a list in the store's catalog/ is damaged", logging.ERROR)
            return None
        return others | named(self._engine)

    def _identity(self) -> str:
        with self._engine.connect() as connection:
            return str(connection.execute(sa.select(identity.c.id)).scalar_one())


def named(engine: sa.Engine) -> set[str]:
    """The ids of the catalog's runs, and of the artifacts that it names."""
    with engine.connect() as connection:
        ran = set(connection.scalars(sa.select(runs.c.id)))
    return ran | in_use(engine)


def in_use(engine: sa.Engine) -> set[str]:
    """The artifacts that the catalog names. Any other is freed, so new tables are read unasked."""
    found: set[str] = set()
    with engine.connect() as connection:
        for table in metadata.tables.values():
            # A review's rows and applied terms are many and name none. Versions name an entry's.
            if table not in (votes, questions, spot_checks, entries):
                columns = (each for each in table.c if each is not versions.c.applied)
                found |= ids_in(list(map(tuple, connection.execute(sa.select(*columns)))))
    return found
