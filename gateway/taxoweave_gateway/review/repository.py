"""Reviews and their logs of votes. A vote is committed before it is acknowledged."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from datetime import datetime
from threading import Lock

import msgspec
import sqlalchemy as sa

from taxoweave_gateway.catalog.tables import reranks, reviews, runs, votes
from taxoweave_gateway.review.rules.tally import Recheck, Tally
from taxoweave_gateway.review.rules.votes import Vote
from taxoweave_shared.errors import Conflict

_FIELDS = [field.name for field in fields(Vote)]
_TALLIES_KEPT = 32


class Reviews:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._tallies: dict[tuple[str, datetime], Tally] = {}
        self._lock = Lock()

    def of(self, run: str) -> str:
        """A run begins a review of its own, unless it re-ranks one."""
        with self._engine.connect() as connection:
            return connection.scalar(sa.select(reranks.c.review).filter_by(run=run)) or run

    def add_rerank(self, review: str, run: str) -> None:
        with suppress(sa.exc.IntegrityError), self._engine.begin() as connection:
            connection.execute(reranks.insert().values(run=run, review=review))

    def begin(
        self,
        review: str,
        target: str,
        of_terms: bool,
        carried: Sequence[Vote] = (),
        changes: Mapping[str, Recheck] | None = None,
    ) -> None:
        """Record a review with what it starts from, unless it is recorded already."""
        row = {"id": review, "target": target, "of_terms": of_terms}
        row["changes"] = msgspec.to_builtins(changes or {})
        with suppress(sa.exc.IntegrityError), self._engine.begin() as connection:
            connection.execute(reviews.insert().values(row))
            _append(connection, review, carried)

    def append(self, review: str, step: Sequence[Vote]) -> list[Vote]:
        """Add votes to a review that has begun: all of them or none."""
        try:
            with self._engine.begin() as connection:
                return _append(connection, review, step)
        except sa.exc.IntegrityError:
            raise Conflict("that step is undone already") from None

    def tally(self, review: str) -> Tally:
        """Up to date, whichever process wrote last: only what the log has gained is read."""
        state = sa.select(reviews.c.created_at, reviews.c.length).filter_by(id=review)
        with self._engine.connect() as connection:
            if not (row := connection.execute(state).first()):
                return Tally(of_terms=False)
            # An idempotency key can give a new run the id of a deleted one.
            key = review, row.created_at
            tally = self._tallies.get(key) or _beginning(connection, review)
            if len(tally.log) < row.length:
                tally = tally.extended(_entries(connection, review, after=len(tally.log)))
        with self._lock:
            self._tallies.pop(key, None)
            self._tallies[key] = tally
            if len(self._tallies) > _TALLIES_KEPT:
                del self._tallies[next(iter(self._tallies))]
        return tally

    def forget(self, run: str, even_votes: bool) -> None:
        """Before a run is deleted. The votes on a re-ranked run stay with its first run."""
        with self._engine.begin() as connection:
            connection.execute(reranks.delete().filter_by(run=run))
            if rerank := connection.scalar(sa.select(reranks.c.run).filter_by(review=run)):
                raise Conflict(f"the run shares its votes with {rerank}: delete that first")
            if connection.execute(votes.delete().filter_by(review=run)).rowcount and not even_votes:
                raise Conflict("the run has votes: add ?votes=true to delete them with it")
            connection.execute(reviews.delete().filter_by(id=run))

    def of_terms(self, taxonomies: Collection[str]) -> list[str]:
        """The reviews of enrichments and placements in any of these taxonomies."""
        query = sa.select(reviews.c.id).join(runs, runs.c.id == reviews.c.id)
        query = query.where(reviews.c.of_terms, reviews.c.target.in_(taxonomies))
        with self._engine.connect() as connection:
            return list(connection.scalars(query))


def _beginning(connection: sa.Connection, review: str) -> Tally:
    row = connection.execute(reviews.select().filter_by(id=review)).one()
    return Tally(row.of_terms, msgspec.convert(row.changes, dict[str, Recheck]))


def _entries(connection: sa.Connection, review: str, after: int) -> list[Vote]:
    query = sa.select(*(votes.c[name] for name in _FIELDS)).order_by(votes.c.id)
    rows = connection.execute(query.where(votes.c.review == review, votes.c.id > after))
    return msgspec.convert([dict(zip(_FIELDS, row, strict=True)) for row in rows], list[Vote])


def _append(connection: sa.Connection, review: str, step: Sequence[Vote]) -> list[Vote]:
    if not step:
        return []
    # The update locks the review's row, so ids have no gaps and are committed in their order.
    longer = reviews.update().filter_by(id=review).values(length=reviews.c.length + len(step))
    first = connection.execute(longer.returning(reviews.c.length)).scalar_one() - len(step) + 1
    # New votes have no step yet, so they make one. Carried votes stay in the steps that they had.
    steps: dict[int, int] = {}
    numbered = [
        replace(vote, id=id, step=steps.setdefault(vote.step, id))
        for id, vote in enumerate(step, first)
    ]
    rows = [{name: getattr(vote, name) for name in _FIELDS} for vote in numbered]
    connection.execute(votes.insert().values(review=review), rows)
    return numbered
