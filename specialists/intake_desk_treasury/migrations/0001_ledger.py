"""The ledger, and the accounts that come from bank statements."""

import sqlalchemy as sa
from alembic import op

revision = "treasury_0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _accounts()
    _holds()
    _entries()
    _statements()


def _accounts() -> None:
    op.create_table(
        "treasury_accounts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("currency", sa.Text, nullable=False),
        sa.Column("holder", sa.Text),
        sa.Column("tax_id", sa.Text),
        sa.Column("iban", sa.Text),
        sa.Column("outside", sa.Boolean, nullable=False),
        sa.Column("posted_micros", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("held_micros", sa.BigInteger, nullable=False, server_default="0"),
        sa.CheckConstraint("held_micros >= 0 AND (outside OR posted_micros >= held_micros)", "treasury_no_overdraft"),
    )
    op.create_index("treasury_accounts_any_case", "treasury_accounts", [sa.text("lower(id)")], unique=True)
    op.create_table(
        "treasury_aliases",
        sa.Column("alias", sa.Text, primary_key=True),
        sa.Column("account", sa.Text, sa.ForeignKey("treasury_accounts.id"), primary_key=True),
    )


def _holds() -> None:
    op.create_table(
        "treasury_holds",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("source", sa.Text, sa.ForeignKey("treasury_accounts.id")),
        sa.Column("destination", sa.Text, sa.ForeignKey("treasury_accounts.id")),
        sa.Column("amount_micros", sa.BigInteger),
        sa.Column("currency", sa.Text),
        sa.Column("reference", sa.Text),
        sa.Column("reference_key", sa.Text),
        sa.Column("placed_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("state IN ('pending', 'posted', 'voided') AND amount_micros > 0", "treasury_hold_is_sound"),
    )
    live, pending = sa.text("state <> 'voided'"), sa.text("state = 'pending'")
    op.create_index(
        "treasury_holds_one_per_reference",
        "treasury_holds",
        ["destination", "reference_key"],
        unique=True,
        sqlite_where=live,
        postgresql_where=live,
    )
    op.create_index("treasury_holds_open", "treasury_holds", ["source"], sqlite_where=pending, postgresql_where=pending)
    op.create_table(
        "treasury_claims",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("destination", sa.Text),
        sa.Column("reference_key", sa.Text),
        sa.UniqueConstraint("destination", "reference_key", name="treasury_claims_one_per_reference"),
    )


def _entries() -> None:
    op.create_table(
        "treasury_entries",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("transfer", sa.Text, sa.ForeignKey("treasury_holds.key"), nullable=False),
        sa.Column("account", sa.Text, sa.ForeignKey("treasury_accounts.id"), nullable=False),
        sa.Column("counterparty", sa.Text, nullable=False),
        sa.Column("amount_micros", sa.BigInteger, nullable=False),
        sa.Column("reference", sa.Text),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.UniqueConstraint("transfer", "account", name="treasury_entries_once"),
    )
    op.create_index("treasury_entries_by_account", "treasury_entries", ["account", "at"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute(
            "CREATE FUNCTION treasury_refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
            "$$ BEGIN RAISE EXCEPTION 'ledger entries are append-only'; END $$"
        )
        op.execute(
            "CREATE TRIGGER treasury_entries_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON treasury_entries "
            "FOR EACH STATEMENT EXECUTE FUNCTION treasury_refuse_change()"
        )
        return
    refuse = "BEGIN SELECT RAISE(ABORT, 'ledger entries are append-only'); END"
    for change in ("update", "delete"):
        op.execute(f"CREATE TRIGGER treasury_entries_no_{change} BEFORE {change} ON treasury_entries {refuse}")
    # INSERT OR REPLACE deletes the row in its way without firing a delete trigger.
    op.execute(
        "CREATE TRIGGER treasury_entries_no_replace BEFORE INSERT ON treasury_entries WHEN EXISTS (SELECT 1 FROM "
        f"treasury_entries WHERE id = NEW.id OR (transfer = NEW.transfer AND account = NEW.account)) {refuse}"
    )


def _statements() -> None:
    op.create_table(
        "treasury_bank_accounts",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("alias", sa.Text, nullable=False, index=True),
        sa.Column("currency", sa.Text),
        sa.Column("holder", sa.Text),
        sa.Column("unnamed", sa.Boolean, nullable=False),
        sa.Column("closing_micros", sa.BigInteger),
        sa.Column("as_of", sa.Date),
    )
    op.create_table(
        "treasury_bank_movements",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("account", sa.Text, sa.ForeignKey("treasury_bank_accounts.id"), nullable=False),
        sa.Column("day", sa.Date, nullable=False),
        sa.Column("amount_micros", sa.BigInteger, nullable=False),
        sa.Column("description", sa.Text, nullable=False),
        sa.Column("reference", sa.Text, nullable=False),
        sa.Column("format", sa.Text, nullable=False),
        sa.Column("whole_day", sa.Boolean, nullable=False),
        sa.Column("day_opening_micros", sa.BigInteger),
        sa.Column("balance_micros", sa.BigInteger),
        sa.Column("day_closing_micros", sa.BigInteger),
    )
    op.create_index("treasury_bank_movements_by_day", "treasury_bank_movements", ["account", "day"])
