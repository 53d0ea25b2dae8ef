"""An identity, by which a store tells its catalogs apart."""

from uuid import uuid4

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    identity = op.create_table("identity", sa.Column("id", sa.String, primary_key=True))
    firsts = (sa.text(f"SELECT 1 FROM {table} LIMIT 1") for table in ("entries", "runs"))
    has_data = any(op.get_bind().scalar(first) for first in firsts)
    # A store of format 1 keeps what it holds for the catalog of this name.
    op.bulk_insert(identity, [{"id": "first" if has_data else uuid4().hex}])
