"""Remote specialists' last profiles, and the cancellations that they are owed."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "remote_profiles",
        sa.Column("specialist", sa.Text(), primary_key=True),
        sa.Column("data", sa.Text(), nullable=False),
    )
    op.create_table(
        "remote_cancellations",
        sa.Column("specialist", sa.Text(), primary_key=True),
        sa.Column("delegation_id", sa.Text(), primary_key=True),
        sa.Column("data", sa.Text(), nullable=False),
    )
