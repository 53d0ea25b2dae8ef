"""One page of a query's rows."""

from collections.abc import Callable
from typing import Any, TypeVar

import sqlalchemy as sa

from taxoweave_gateway.api.paging import Page, Paging

T = TypeVar("T")


def page(
    engine: sa.Engine, query: sa.Select[Any], paging: Paging, item: Callable[[Any], T]
) -> Page[T]:
    with engine.connect() as connection:
        total = connection.scalar(sa.select(sa.func.count()).select_from(query.subquery()))
        rows = connection.execute(query.offset(paging.offset).limit(paging.limit))
        return Page(items=[item(row) for row in rows], total=total or 0)
