"""The tables of reviews and versions as they are now. A change here needs a migration."""

import sqlalchemy as sa

from taxoweave_gateway.catalog.tables import Moment, metadata, now

reviews = sa.Table(
    "reviews",
    metadata,
    # The id of the run that it began with.
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("target", sa.String, nullable=False),
    sa.Column("of_terms", sa.Boolean, nullable=False),
    sa.Column("length", sa.Integer, nullable=False, default=0),
    sa.Column("changes", sa.JSON, nullable=False, default={}),
    sa.Column("created_at", Moment, nullable=False, default=now),
)

reranks = sa.Table(
    "reranks",
    metadata,
    sa.Column("run", sa.String, primary_key=True),
    sa.Column("review", sa.String, nullable=False),
)

votes = sa.Table(
    "votes",
    metadata,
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
    sa.Column("created_at", Moment, nullable=False),
    sa.Index("votes_undone_once", "review", "undoes", unique=True),
)

versions = sa.Table(
    "versions",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("previous", sa.String, primary_key=True),
    sa.Column("run", sa.String, nullable=False),
    sa.Column("author", sa.String, nullable=False),
    sa.Column("additions", sa.JSON, nullable=False),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Index("versions_by_previous", "previous"),
)
