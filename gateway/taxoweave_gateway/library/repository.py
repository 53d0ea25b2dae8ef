"""Names for stored taxonomies, corpora and models. A name stands for its newest entry."""

from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from taxoweave_gateway.api.paging import Page, Paging
from taxoweave_gateway.catalog.paging import page
from taxoweave_gateway.catalog.tables import entries, now
from taxoweave_shared.contracts.base import Contract
from taxoweave_shared.errors import Conflict, NotFound
from taxoweave_shared.platform.store.artifacts import Store
from taxoweave_shared.platform.store.holds import survive

Entry = dict[str, Any]
"""An artifact's summary, with its `name` and `created_at`."""


class Entries:
    def __init__(self, engine: sa.Engine, store: Store) -> None:
        self._engine, self._store = engine, store

    def add(self, kind: str, name: str, summary: Contract) -> Entry:
        """Name the artifact whose `id` a summary holds."""
        fields = summary.model_dump(mode="json")
        key = {"id": fields["id"], "name": name}
        with suppress(sa.exc.IntegrityError), self._engine.begin() as connection:
            connection.execute(entries.insert().values(kind=kind, summary=fields, **key))
        with self._engine.begin() as connection:
            newest = entries.update().filter_by(**key).values(summary=fields, created_at=now())
            entry = _entry(connection.execute(newest.returning(entries)).one())
        if not survive(self._store, [entry["id"]]):
            self.delete(entry["id"])
            raise Conflict(f"the same {kind} was being deleted just then: send it again")
        return entry

    def get(self, kind: str, id_or_name: str) -> Entry:
        is_id = entries.c.id == id_or_name
        query = (
            entries.select()
            .where(entries.c.kind == kind, is_id | (entries.c.name == id_or_name))
            .order_by(is_id.desc(), entries.c.created_at.desc())
        )
        with self._engine.connect() as connection:
            if row := connection.execute(query).first():
                return _entry(row)
        raise NotFound(f"there is no stored {kind} with the id or name {id_or_name!r}")

    def names(self, kind: str, artifact: str) -> tuple[str, ...]:
        """The names that stand for an artifact now, the newest last; or else the last it had."""
        query = sa.select(entries.c.name).filter_by(id=artifact).order_by(entries.c.created_at)
        with self._engine.connect() as connection:
            names = tuple(connection.scalars(query))
        return tuple(name for name in names if self.get(kind, name)["id"] == artifact) or names[-1:]

    def delete(self, artifact: str) -> None:
        """Forget all of an artifact's names."""
        with self._engine.begin() as connection:
            connection.execute(entries.delete().filter_by(id=artifact))

    def list(self, kind: str, paging: Paging) -> Page[Entry]:
        query = entries.select().filter_by(kind=kind).order_by(entries.c.created_at.desc())
        return page(self._engine, query, paging, _entry)


def _entry(row: Any) -> Entry:
    return {**row.summary, "name": row.name, "created_at": row.created_at}
