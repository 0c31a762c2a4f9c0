"""Files that tools produce, feedback, who decided each approval, and the built-in model's state between turns."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("requests", sa.Column("briefings", sa.Text()))
    op.add_column("files", sa.Column("media_type", sa.Text()))
    op.add_column("files", sa.Column("request_id", sa.Text()))
    op.add_column("approvals", sa.Column("decided_by", sa.Text()))
    op.create_table(
        "feedback",
        sa.Column("request_id", sa.Text(), primary_key=True),
        sa.Column("caller", sa.Text(), primary_key=True),
        sa.Column("data", sa.Text(), nullable=False),
    )
    connection = op.get_bind()
    decided = connection.execute(sa.text("SELECT id, data FROM approvals WHERE status = 'decided'"))
    if rows := [{"id": row.id, "by": json.loads(row.data)["decided_by"]} for row in decided]:
        connection.execute(sa.text("UPDATE approvals SET decided_by = :by WHERE id = :id"), rows)
    op.create_index("approvals_by_decider", "approvals", ["decided_by", "id"])
