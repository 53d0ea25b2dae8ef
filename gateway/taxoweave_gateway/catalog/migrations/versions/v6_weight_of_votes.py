"""A vote may give its pair a share of the source."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("votes", sa.Column("weight", sa.Double))
