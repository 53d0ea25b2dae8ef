"""The record of spot checks. Only a review's latest keeps its rows."""

from contextlib import suppress
from datetime import datetime
from functools import lru_cache

import msgspec
import sqlalchemy as sa

from taxoweave_gateway.catalog.tables import spot_checks
from taxoweave_gateway.review.rules.spot_check import Draw, Row


class SpotChecks:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._read = lru_cache(maxsize=8)(self._draw)

    def latest(self, review: str) -> Draw | None:
        query = sa.select(spot_checks.c.created_at).filter_by(review=review)
        with self._engine.connect() as connection:
            created_at = connection.scalar(query)
        return self._read(review, created_at) if created_at else None

    def add(self, review: str, draw: Draw) -> None:
        """Of two that are drawn at once with the same number, the first is kept."""
        row = {"review": review, "number": draw.number, "rows": msgspec.to_builtins(draw.rows)}
        earlier = spot_checks.delete().filter_by(review=review, number=draw.number - 1)
        with suppress(sa.exc.IntegrityError), self._engine.begin() as connection:
            connection.execute(earlier)
            connection.execute(spot_checks.insert().values(row))

    def _draw(self, review: str, created_at: datetime) -> Draw:
        with self._engine.connect() as connection:
            row = connection.execute(spot_checks.select().filter_by(review=review)).one()
        return Draw(row.number, msgspec.convert(row.rows, list[Row]))
