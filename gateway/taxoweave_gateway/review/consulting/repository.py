"""Every request to a language model, recorded before it is sent, and its answer when it comes."""

from uuid import uuid4

import msgspec
import sqlalchemy as sa

from taxoweave_gateway.catalog.tables import questions
from taxoweave_gateway.review.consulting.prompts import Answer
from taxoweave_shared.errors import Conflict


class Questions:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def add(self, review: str, consultation: str, model: str, source: str) -> str:
        row = {"review": review, "consultation": consultation, "model": model, "source_id": source}
        try:
            with self._engine.begin() as connection:
                connection.execute(questions.insert().values(id=(id := uuid4().hex), **row))
        except sa.exc.IntegrityError:
            raise Conflict("the run under review was deleted") from None
        return id

    def answer(self, id: str, answer: Answer) -> None:
        with self._engine.begin() as connection:
            change = questions.update().filter_by(id=id)
            connection.execute(change.values(answer=msgspec.to_builtins(answer)))

    def sent(self, review: str, consultation: str) -> int:
        own = questions.c.review == review, questions.c.consultation == consultation
        with self._engine.connect() as connection:
            return connection.scalar(sa.select(sa.func.count()).where(*own)) or 0

    def answers(self, review: str, model: str) -> dict[str, tuple[str, Answer]]:
        """The latest on each source, with the consultation that got it."""
        query = questions.select().filter_by(review=review, model=model)
        with self._engine.connect() as connection:
            return {
                row.source_id: (row.consultation, msgspec.convert(row.answer, Answer))
                for row in connection.execute(query.order_by(questions.c.created_at))
                if row.answer
            }
