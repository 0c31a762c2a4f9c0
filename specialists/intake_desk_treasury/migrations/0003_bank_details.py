"""What reconciling and a balance at a date need of an imported movement."""

import sqlalchemy as sa
from alembic import op

revision = "treasury_0003"
down_revision = "treasury_0002"


def upgrade() -> None:
    op.add_column("treasury_bank_movements", sa.Column("identifiers", sa.Text))
    op.add_column("treasury_bank_movements", sa.Column("stated_micros", sa.BigInteger))
