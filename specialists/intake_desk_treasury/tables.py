"""Treasury's tables. Their constraints, indexes and triggers are in `migrations/`."""

from sqlalchemy import BigInteger, Boolean, Column, Connection, DateTime, Integer, MetaData, Table, Text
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

claims = Table(
    "treasury_claims",
    _metadata,
    Column("key", Text, primary_key=True),
    Column("destination", Text),
    Column("reference_key", Text),
)


def insert_into(table: Table, connection: Connection) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT, which SQLAlchemy only offers by dialect."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)
