"""Frees the artifacts of deleted corpora and runs that nothing else uses."""

from collections.abc import Iterable

import sqlalchemy as sa

from taxoweave_gateway.catalog.tables import runs, versions
from taxoweave_shared.platform.store import holds
from taxoweave_shared.platform.store.artifacts import Store, ids_in


class Cleaner:
    def __init__(self, engine: sa.Engine, store: Store) -> None:
        self._engine, self._store = engine, store

    def free(self, artifacts: Iterable[str] = ()) -> None:
        """Delete these, and what deleted runs held, as far as they are unused."""
        for artifact in artifacts:
            holds.discard(self._store, artifact)
        # In this order: a run is recorded before anything is held for it.
        owners = {owner for owner in holds.owners(self._store) if owner.startswith("run_")}
        with self._engine.connect() as connection:
            deleted = owners - set(connection.scalars(sa.select(runs.c.id)))
        for run in deleted:
            holds.release(self._store, run)
        holds.sweep(self._store, lambda: in_use(self._engine))


def in_use(engine: sa.Engine) -> set[str]:
    """The artifacts that the catalog names."""
    with engine.connect() as connection:
        named = list(
            map(tuple, connection.execute(sa.select(versions.c.summary, versions.c.details)))
        )
        ran = connection.execute(sa.select(runs.c.request, runs.c.result))
        return ids_in([named, [tuple(row) for row in ran]])
