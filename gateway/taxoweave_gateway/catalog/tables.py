"""The catalog's tables as they are now. A change here needs a migration."""

from datetime import UTC, datetime

import sqlalchemy as sa


def now() -> datetime:
    return datetime.now(UTC)


class Moment(sa.TypeDecorator[datetime]):
    """A time in UTC. It is stored without a zone, since SQLite has none."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: object) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: object) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = sa.MetaData()

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("name", sa.String, primary_key=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("summary", sa.JSON, nullable=False),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Index("entries_by_name", "kind", "name"),
)

runs = sa.Table(
    "runs",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("request", sa.JSON, nullable=False),
    sa.Column("status", sa.String, nullable=False, default="queued"),
    sa.Column("progress", sa.Double, nullable=False, default=0),
    sa.Column("stage", sa.String, nullable=False, default=""),
    sa.Column("result", sa.JSON),
    sa.Column("error", sa.JSON),
    # False for a run of the command line's own gateway, which nothing will resume.
    sa.Column("durable", sa.Boolean, nullable=False),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Column("updated_at", Moment, nullable=False, default=now, onupdate=now),
    sa.Index("runs_by_status", "status"),
)

keys = sa.Table(
    "keys",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("hash", sa.String, nullable=False, unique=True),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("role", sa.String, nullable=False),
    sa.Column("created_at", Moment, nullable=False, default=now),
    sa.Column("revoked_at", Moment),
)

sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("hash", sa.String, primary_key=True),
    sa.Column("key_id", sa.String, sa.ForeignKey("keys.id", ondelete="CASCADE"), nullable=False),
    sa.Column("expires_at", Moment, nullable=False),
)
