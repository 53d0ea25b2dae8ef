"""Spot checks, the rankings that reviews have taught, and the questions put to language models."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "spot_checks",
        sa.Column("review", sa.String, _of_a_run(), primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("rows", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "rankings",
        sa.Column("run", sa.String, _of_a_run(), primary_key=True),
        sa.Column("heard", sa.Integer, nullable=False),
        sa.Column("known", sa.String, nullable=False),
        sa.Column("suggestions", sa.String, nullable=False),
    )
    op.create_table(
        "questions",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("review", sa.String, _of_a_run(), nullable=False),
        sa.Column("consultation", sa.String, nullable=False),
        sa.Column("model", sa.String, nullable=False),
        sa.Column("source_id", sa.String, nullable=False),
        sa.Column("answer", sa.JSON),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_index("questions_by_review", "questions", ["review"])


def _of_a_run() -> sa.ForeignKey:
    return sa.ForeignKey("runs.id", ondelete="CASCADE")
