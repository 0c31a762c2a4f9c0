"""Running totals of each day's spend, so that a daily budget never adds up the day's rows.

Triggers keep them, so they are right whichever version writes a row during an upgrade. On Postgres each connection has
rows of its own, so that replicas never wait for one another's.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ADD = """
INSERT INTO daily_spend (day, caller, team, writer, tokens, picos, open_rows) {rows}
ON CONFLICT (day, caller, team, writer) DO UPDATE SET tokens = daily_spend.tokens + excluded.tokens,
    picos = daily_spend.picos + excluded.picos, open_rows = daily_spend.open_rows + excluded.open_rows
"""
ROW = """
VALUES ({row}.day, {row}.caller, coalesce({row}.team, ''), {writer},
    {sign} * {row}.charged_tokens, {sign} * {row}.charged_picos, {sign} * CAST({row}.open AS INTEGER))
"""
ALL_ROWS = """
SELECT day, caller, coalesce(team, ''), 0, sum(charged_tokens), sum(charged_picos), sum(CAST(open AS INTEGER))
FROM spend WHERE true GROUP BY 1, 2, 3
"""


def upgrade() -> None:
    op.create_table(
        "daily_spend",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("caller", sa.Text(), primary_key=True),
        sa.Column("team", sa.Text(), primary_key=True),
        sa.Column("writer", sa.Integer(), primary_key=True),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("picos", sa.BigInteger(), nullable=False),
        sa.Column("open_rows", sa.BigInteger(), nullable=False),
    )
    postgres = op.get_bind().dialect.name == "postgresql"
    writer = "pg_backend_pid()" if postgres else 0
    add, take = (
        ADD.format(rows=ROW.format(row=row, sign=sign, writer=writer)) for row, sign in (("NEW", 1), ("OLD", -1))
    )
    for event, body in {"insert": add, "update": f"{take}; {add}", "delete": take}.items():
        name = f"total_spend_on_{event}"
        trigger = f"CREATE TRIGGER {name} AFTER {event} ON spend FOR EACH ROW"
        if postgres:
            op.execute(
                f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN {body}; RETURN NULL; END$$"
            )
            op.execute(f"{trigger} EXECUTE FUNCTION {name}()")
        else:
            op.execute(f"{trigger} BEGIN {body}; END")
    # After the triggers, whose lock keeps other writers out until this commits.
    op.execute(ADD.format(rows=ALL_ROWS))
