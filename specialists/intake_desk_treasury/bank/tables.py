"""The tables of imported statements. Their constraints and indexes are in `migrations/`."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Integer, MetaData, Table, Text

_metadata = MetaData()
_Serial = BigInteger().with_variant(Integer, "sqlite")

bank_accounts = Table(
    "treasury_bank_accounts",
    _metadata,
    Column("id", Text, primary_key=True),
    Column("alias", Text),
    Column("currency", Text),
    Column("holder", Text),
    Column("unnamed", Boolean),
    Column("closing_micros", BigInteger),
    Column("as_of", Date),
)

bank_movements = Table(
    "treasury_bank_movements",
    _metadata,
    Column("id", _Serial, primary_key=True),
    Column("account", Text),
    Column("day", Date),
    Column("amount_micros", BigInteger),
    Column("description", Text),
    Column("reference", Text),
    Column("format", Text),
    Column("whole_day", Boolean),
    Column("day_opening_micros", BigInteger),
    Column("balance_micros", BigInteger),
    Column("day_closing_micros", BigInteger),
    Column("identifiers", Text),
    Column("stated_micros", BigInteger),
)
