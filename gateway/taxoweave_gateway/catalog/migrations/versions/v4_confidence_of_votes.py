"""A vote that is cast in bulk keeps the confidence that the engine had."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("votes", sa.Column("confidence", sa.Double))
