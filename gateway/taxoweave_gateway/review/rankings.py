"""The latest ranking that each run has learnt from its review."""

from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from taxoweave_gateway.catalog.tables import rankings


class Learnt(NamedTuple):
    heard: int
    """How long the review's log was."""
    known: str
    suggestions: str


class Rankings:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def of(self, run: str) -> Learnt | None:
        query = sa.select(*(rankings.c[name] for name in Learnt._fields)).filter_by(run=run)
        with self._engine.connect() as connection:
            row = connection.execute(query).first()
        return Learnt(*row) if row else None

    def put(self, run: str, learnt: Learnt) -> None:
        """Keep it, unless another server has stored a later one or the run is gone."""
        with suppress(sa.exc.IntegrityError), self._engine.begin() as connection:
            connection.execute(rankings.insert().values(run=run, **learnt._asdict()))
        older = rankings.update().where(rankings.c.run == run, rankings.c.heard < learnt.heard)
        with self._engine.begin() as connection:
            connection.execute(older.values(learnt._asdict()))

    def forget(self, run: str, learnt: Learnt) -> None:
        """Unless a later one has taken its place."""
        with self._engine.begin() as connection:
            connection.execute(rankings.delete().filter_by(run=run, heard=learnt.heard))
