"""Reviews with their votes, and the lineage of taxonomies."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("target", sa.String, nullable=False),
        sa.Column("of_terms", sa.Boolean, nullable=False),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("changes", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "reranks",
        sa.Column("run", sa.String, primary_key=True),
        sa.Column("review", sa.String, nullable=False),
    )
    op.create_table(
        "votes",
        sa.Column("review", sa.String, sa.ForeignKey("reviews.id"), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("source_id", sa.String, nullable=False),
        sa.Column("target_id", sa.String),
        sa.Column("relation", sa.String),
        sa.Column("verdict", sa.String, nullable=False),
        sa.Column("reviewer", sa.String, nullable=False),
        sa.Column("comment", sa.String, nullable=False),
        sa.Column("fit", sa.Integer),
        sa.Column("kind", sa.String),
        sa.Column("skill_type", sa.String),
        sa.Column("wording", sa.String),
        sa.Column("origin", sa.String, nullable=False),
        sa.Column("carried", sa.Boolean, nullable=False),
        sa.Column("undoes", sa.Integer),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_index("votes_undone_once", "votes", ["review", "undoes"], unique=True)
    op.create_table(
        "versions",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("previous", sa.String, primary_key=True),
        sa.Column("run", sa.String, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("additions", sa.JSON, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.create_index("versions_by_previous", "versions", ["previous"])
