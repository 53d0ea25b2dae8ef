"""Which taxonomy came from which by applying a review, and the origin of what was added."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec
import sqlalchemy as sa

from taxoweave_gateway.catalog.tables import entries, versions
from taxoweave_gateway.library.additions import Addition
from taxoweave_gateway.library.schemas.versions import Version


class Versions:
    """A version is larger than the one before it, so a lineage has no cycle."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(
        self, id: str, previous: str, run: str, author: str, additions: Sequence[Addition]
    ) -> None:
        row = {"id": id, "previous": previous, "run": run, "author": author}
        with suppress(sa.exc.IntegrityError), self._engine.begin() as connection:
            connection.execute(
                versions.insert().values(additions=msgspec.to_builtins(additions), **row)
            )

    def history(self, taxonomy: str) -> list[Version]:
        """The steps that led to a taxonomy, latest first."""
        steps = []
        while step := self._latest(versions.c.id == taxonomy):
            steps.append(step)
            taxonomy = step.previous
        return steps

    def newest(self, taxonomy: str) -> str:
        """The latest version that descends from a taxonomy, or the taxonomy itself."""
        while step := self._latest(versions.c.previous == taxonomy):
            taxonomy = step.id
        return taxonomy

    def family(self, taxonomy: str, anonymous: str) -> set[str]:
        """Every version of a taxonomy: those made by applying, and those stored under its name."""
        family: set[str] = set()
        found = {taxonomy}
        with self._engine.connect() as connection:
            while found:
                family |= found
                names = sa.select(entries.c.name).where(entries.c.id.in_(found))
                kin = sa.union(
                    sa.select(versions.c.id).where(versions.c.previous.in_(found)),
                    sa.select(versions.c.previous).where(versions.c.id.in_(found)),
                    sa.select(entries.c.id).where(
                        entries.c.kind == "taxonomy",
                        entries.c.name != anonymous,
                        entries.c.name.in_(names),
                    ),
                )
                found = set(connection.scalars(kin)) - family
        return family

    def _latest(self, condition: sa.ColumnElement[bool]) -> Version | None:
        query = versions.select().where(condition).order_by(versions.c.created_at.desc()).limit(1)
        with self._engine.connect() as connection:
            row = connection.execute(query).mappings().first()
        return Version.model_validate(dict(row)) if row else None
