"""The history of payments and of suppliers, payment files, and the register of invoices."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

from intake_desk_treasury.references import invoice_key

revision = "treasury_0002"
down_revision = "treasury_0001"

SERIAL = sa.BigInteger().with_variant(sa.Integer, "sqlite")
INSTANT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _files()
    _copy_earlier(_payments())
    op.drop_table("treasury_claims")
    _supplier_changes()
    _register()


def _texts(names: str, *, nullable: bool = True) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names.split()]


def _index(table: str, name: str, columns: str, where: str | None = None, *, unique: bool = False) -> None:
    only = sa.text(where) if where else None
    op.create_index(f"{table}_{name}", table, columns.split(), unique=unique, sqlite_where=only, postgresql_where=only)


def _files() -> None:
    files = op.create_table(
        "treasury_payment_files",
        sa.Column("batch", sa.Text, primary_key=True),
        *_texts("account format created_by", nullable=False),
        sa.Column("execution_date", sa.Date, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
        sa.Column("created_at", INSTANT, nullable=False),
    )
    _index(files.name, "by_account", "account created_at")


def _payments() -> sa.Table:
    payments = op.create_table(
        "treasury_payments",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        *_texts("source destination holder tax_id iban currency reference reference_key number_key"),
        *_texts("invoice_key invoice_party order_key credit_keys requested_by approved_by"),
        sa.Column("amount_micros", sa.BigInteger),
        sa.Column("credited_micros", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("proposed_at", INSTANT, nullable=False),
        sa.Column("posted_at", INSTANT),
        sa.Column("fileable", sa.Boolean, nullable=False),
        sa.Column("batch", sa.Text, sa.ForeignKey("treasury_payment_files.batch")),
    )
    name, live = payments.name, "state <> 'voided'"
    _index(name, "one_per_reference", "reference_key destination", live, unique=True)
    # Earlier payments, which name no requester, may repeat a number with other leading zeros.
    _index(name, "one_per_number", "destination number_key", f"{live} AND requested_by IS NOT NULL", unique=True)
    _index(name, "by_number", "number_key")
    _index(name, "by_invoice", "invoice_key")
    _index(name, "by_order", "order_key")
    _index(name, "by_amount", "amount_micros number_key reference_key")
    _index(name, "by_payee", "destination proposed_at")
    _index(name, "with_credits", "destination", "credit_keys IS NOT NULL")
    _index(name, "by_batch", "source batch")
    return payments


def _copy_earlier(payments: sa.Table) -> None:
    """What is posted by now may have been sent to the bank by hand, so it is never filed."""
    connection = op.get_bind()
    op.execute(
        "INSERT INTO treasury_payments (key, state, source, destination, holder, tax_id, iban, amount_micros, "
        "currency, reference, reference_key, proposed_at, posted_at, fileable) "
        "SELECT h.key, h.state, h.source, h.destination, a.holder, a.tax_id, a.iban, h.amount_micros, h.currency, "
        "h.reference, h.reference_key, h.placed_at, e.at, h.state = 'pending' "
        "FROM treasury_holds h JOIN treasury_accounts a ON a.id = h.destination "
        "LEFT JOIN treasury_entries e ON e.transfer = h.key AND e.account = h.destination "
        "WHERE h.state <> 'voided' AND h.source NOT LIKE 'outside:%'"
    )
    # Of a payment in a company's own ledger, only the payee and the reference were kept.
    claims = sa.text(
        "INSERT INTO treasury_payments (key, state, destination, reference, reference_key, proposed_at, fileable) "
        "SELECT key, 'unknown', destination, upper(reference_key), reference_key, :now, :fileable "
        "FROM treasury_claims WHERE destination <> '' ON CONFLICT DO NOTHING"
    )
    connection.execute(claims.bindparams(sa.bindparam("now", datetime.now(UTC), INSTANT), fileable=True))
    references = connection.execute(sa.select(payments.c.key, payments.c.reference))
    if keys := [{"payment": key, "number": invoice_key(reference)} for key, reference in references if reference]:
        keyed = payments.update().where(payments.c.key == sa.bindparam("payment"))
        connection.execute(keyed.values(number_key=sa.bindparam("number")), keys)


def _supplier_changes() -> None:
    changes = op.create_table(
        "treasury_supplier_changes",
        sa.Column("key", sa.Text, primary_key=True),
        *_texts("action account currency requested_by", nullable=False),
        *_texts("holder tax_id iban previous_iban approved_by"),
        sa.Column("made_at", INSTANT),
    )
    _index(changes.name, "by_account", "account made_at")


def _register() -> None:
    op.create_table(
        "treasury_documents", sa.Column("sha256", sa.Text, primary_key=True), sa.Column("content", sa.LargeBinary)
    )
    register = op.create_table(
        "treasury_register",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("sha256", sa.Text, sa.ForeignKey("treasury_documents.sha256"), nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        *_texts("file kind number number_key reference_key doubts other_ibans owner recorded_by call", nullable=False),
        *_texts("supplier tax_id iban currency order_number corrects order_key tax_key name_key"),
        sa.Column("date", sa.Date),
        sa.Column("due_date", sa.Date),
        *(sa.Column(f"{name}_micros", sa.BigInteger) for name in ("net", "tax", "total", "payable")),
        sa.Column("recorded_at", INSTANT, nullable=False),
        sa.UniqueConstraint("sha256", "position", "owner", "file", name="treasury_register_once"),
    )
    _index(register.name, "by_number", "number_key")
    _index(register.name, "by_reference", "reference_key")
    _index(register.name, "by_order", "order_key")
    _index(register.name, "by_tax_id", "tax_key kind")
    _index(register.name, "by_name", "name_key kind")
