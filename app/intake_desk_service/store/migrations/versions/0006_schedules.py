"""Requests that repeat."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "schedules",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("idempotency_key", sa.Text()),
        sa.Column("data", sa.Text(), nullable=False),
    )
    op.create_index("schedules_by_owner", "schedules", ["owner", "idempotency_key"], unique=True)
