"""Treasury's tables. Their constraints, indexes and triggers are in `migrations/`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Date,
    DateTime,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)
from sqlalchemy.dialects import postgresql, sqlite

_metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")

accounts = Table(
    "treasury_accounts",
    _metadata,
    Column("id", Text, primary_key=True),
    Column("currency", Text),
    Column("holder", Text),
    Column("tax_id", Text),
    Column("iban", Text),
    Column("outside", Boolean),
    Column("posted_micros", BigInteger),
    Column("held_micros", BigInteger),
)

aliases = Table(
    "treasury_aliases",
    _metadata,
    Column("alias", Text, primary_key=True),
    Column("account", Text, primary_key=True),
)

holds = Table(
    "treasury_holds",
    _metadata,
    Column("key", Text, primary_key=True),
    Column("state", Text),
    Column("source", Text),
    Column("destination", Text),
    Column("amount_micros", BigInteger),
    Column("currency", Text),
    Column("reference", Text),
    Column("reference_key", Text),
    Column("placed_at", DateTime(timezone=True)),
)

entries = Table(
    "treasury_entries",
    _metadata,
    Column("id", _Serial, primary_key=True),
    Column("transfer", Text),
    Column("account", Text),
    Column("counterparty", Text),
    Column("amount_micros", BigInteger),
    Column("reference", Text),
    Column("at", DateTime(timezone=True)),
)

payments = Table(
    "treasury_payments",
    _metadata,
    Column("key", Text, primary_key=True),
    *(Column(name, Text) for name in ("state", "source", "destination", "holder", "tax_id", "iban", "currency")),
    Column("amount_micros", BigInteger),
    *(Column(name, Text) for name in ("reference", "reference_key", "number_key")),
    *(Column(name, Text) for name in ("invoice_key", "invoice_party", "order_key", "credit_keys")),
    Column("credited_micros", BigInteger),
    Column("requested_by", Text),
    Column("approved_by", Text),
    Column("proposed_at", DateTime(timezone=True)),
    Column("posted_at", DateTime(timezone=True)),
    Column("fileable", Boolean),
    Column("batch", Text),
)

payment_files = Table(
    "treasury_payment_files",
    _metadata,
    Column("batch", Text, primary_key=True),
    Column("account", Text),
    Column("format", Text),
    Column("execution_date", Date),
    Column("content", LargeBinary),
    Column("created_by", Text),
    Column("created_at", DateTime(timezone=True)),
)

supplier_changes = Table(
    "treasury_supplier_changes",
    _metadata,
    Column("key", Text, primary_key=True),
    *(Column(name, Text) for name in ("action", "account", "currency", "holder", "tax_id", "iban", "previous_iban")),
    Column("requested_by", Text),
    Column("approved_by", Text),
    Column("made_at", DateTime(timezone=True)),
)

documents = Table(
    "treasury_documents",
    _metadata,
    Column("sha256", Text, primary_key=True),
    Column("content", LargeBinary),
)

register = Table(
    "treasury_register",
    _metadata,
    Column("id", _Serial, primary_key=True),
    Column("position", Integer),
    *(Column(name, Text) for name in ("file", "kind", "number", "supplier", "tax_id", "iban", "currency")),
    Column("date", Date),
    Column("due_date", Date),
    *(Column(name, BigInteger) for name in ("net_micros", "tax_micros", "total_micros", "payable_micros")),
    *(Column(name, Text) for name in ("order_number", "corrects", "doubts", "sha256", "owner", "recorded_by")),
    *(Column(name, Text) for name in ("number_key", "reference_key", "order_key", "tax_key", "name_key", "call")),
    Column("other_ibans", Text),
    Column("recorded_at", DateTime(timezone=True)),
)


def insert_into(table: Table, connection: Connection) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT, which SQLAlchemy only offers by dialect."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)
