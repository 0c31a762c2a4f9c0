"""The built-in ledger: double entry and append-only, with running totals on each account.

Every write takes the hold's row first and then the accounts' rows in order of id, so writers cannot deadlock. Each
decision is one conditional statement, so it stands whatever other processes do meanwhile.
"""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Update,
    bindparam,
    delete,
    insert,
    literal_column,
    select,
    update,
)

from intake_desk import ToolError
from intake_desk_treasury.database import chunks, reading, threaded, totals
from intake_desk_treasury.ledger.names import aliases_of
from intake_desk_treasury.ledger.protocol import already_paid, withdrawn
from intake_desk_treasury.money import in_words
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.accounts import Account, Hold
from intake_desk_treasury.results.movements import Activity, Movement
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.spelling import fold, reference_key
from intake_desk_treasury.tables import accounts, aliases, entries, holds, insert_into

MAX_ON_DEPOSIT = 10**18
"""All the money of one currency. It keeps every balance within a 64-bit integer."""
NEIGHBOURS = 50

_AVAILABLE = (accounts.c.posted_micros - accounts.c.held_micros).label("available_micros")
_ACCOUNTS = select(
    accounts.c.id.label("account"), _AVAILABLE, *accounts.c["currency", "held_micros", "holder", "tax_id", "iban"]
).where(~accounts.c.outside)
_BY_ALIAS = _ACCOUNTS.join(aliases, aliases.c.account == accounts.c.id)
_FIND = _BY_ALIAS.where(aliases.c.alias == bindparam("alias"))
# A partial index is only used when its condition is in the statement's text.
PENDING = holds.c.state == literal_column("'pending'")


class Books:
    def __init__(self, database: Engine) -> None:
        self.database = database

    @threaded
    def find(self, name: str) -> Sequence[Account]:
        with reading(self.database) as connection:
            return [Account.model_validate(row) for row in connection.execute(_FIND, {"alias": fold(name)})]

    @threaded
    def known_as(self, names: Collection[str]) -> Sequence[Account]:
        with reading(self.database) as connection:
            queries = (_BY_ALIAS.where(aliases.c.alias.in_(some)) for some in chunks(names))
            rows = {row.account: row for query in queries for row in connection.execute(query)}
        return [Account.model_validate(row) for row in rows.values()]

    @threaded
    def near(self, name: str) -> Sequence[Account]:
        """Its neighbours in alphabetical order."""
        alias = aliases.c.alias
        after = _BY_ALIAS.where(alias >= fold(name)).order_by(alias)
        before = _BY_ALIAS.where(alias < fold(name)).order_by(alias.desc())
        with reading(self.database) as connection:
            rows = [row for query in (after, before) for row in connection.execute(query.limit(NEIGHBOURS))]
        return [Account.model_validate(row) for row in rows]

    @threaded
    def accounts(self, only: Sequence[str] | None, limit: int) -> Sequence[Account]:
        query = _ACCOUNTS if only is None else _ACCOUNTS.where(accounts.c.id.in_(only))
        with reading(self.database) as connection:
            rows = connection.execute(query.order_by(accounts.c.id).limit(limit))
            return [Account.model_validate(dict(row)) for row in rows.mappings()]

    @threaded
    def holds(self, account: str, limit: int) -> Sequence[Hold]:
        query = select(holds).where(holds.c.source == account, PENDING).order_by(holds.c.placed_at.desc())
        with reading(self.database) as connection:
            return [Hold.model_validate(row) for row in connection.execute(query.limit(limit))]

    @threaded
    def movements(self, account: str, period: Period, limit: int) -> Activity:
        where = _during(account, period)
        newest = select(entries).where(*where).order_by(entries.c.at.desc(), entries.c.id.desc()).limit(limit)
        with reading(self.database) as connection:
            movements = [Movement.model_validate(row) for row in connection.execute(newest)]
            count, credits, debits = totals(connection, entries.c.amount_micros, *where)
        return Activity(movement_count=count, credits_micros=credits, debits_micros=debits, movements=movements)

    @threaded
    def lines(self, account: str, period: Period, limit: int) -> Sequence[Line]:
        query = select(*entries.c["at", "amount_micros", "counterparty", "reference", "transfer"])
        query = query.where(*_during(account, period)).order_by(entries.c.at, entries.c.id).limit(limit)
        with reading(self.database) as connection:
            return [
                Line(at if at.tzinfo else at.replace(tzinfo=UTC), amount, counterparty, reference, identifiers=key)
                for at, amount, counterparty, reference, key in connection.execute(query)
            ]

    def require(self, method: str) -> None:
        """It has them all."""

    @threaded
    def open(
        self, account: str, currency: str, holder: str | None = None, tax_id: str | None = None, iban: str | None = None
    ) -> bool:
        """False if the id is taken, in any case."""
        with self.database.begin() as connection:
            opened = connection.scalar(
                insert_into(accounts, connection)
                .values(id=account, currency=currency, holder=holder, tax_id=tax_id, iban=iban, outside=False)
                .on_conflict_do_nothing()
                .returning(accounts.c.id)
            )
            if opened:
                _index_names(connection, account)
        return opened is not None

    @threaded
    def set_iban(self, account: str, iban: str) -> None:
        with self.database.begin() as connection:
            connection.execute(update(accounts).where(accounts.c.id == account).values(iban=iban))
            connection.execute(delete(aliases).where(aliases.c.account == account))
            _index_names(connection, account)

    @threaded
    def deposit(self, key: str, account: str, amount_micros: int, currency: str, reference: str | None) -> bool:
        """Money comes from the currency's outside account, the only kind that goes below zero. False if repeated."""
        outside = f"outside:{currency}"
        transfer = Transfer(
            source=outside, destination=account, amount_micros=amount_micros, currency=currency, reference=reference
        )
        with self.database.begin() as connection:
            connection.execute(
                insert_into(accounts, connection)
                .values(id=outside, currency=currency, outside=True)
                .on_conflict_do_nothing()
            )
            if not _record(connection, key, transfer, "posted", unique_by=None):
                return False
            _book(connection, key, transfer, was_held=0)
            balance = connection.execute(select(_AVAILABLE).where(accounts.c.id == outside)).scalar_one()
            if -balance > MAX_ON_DEPOSIT:
                raise ToolError(f"The ledger holds at most {in_words(MAX_ON_DEPOSIT, currency, 'en')} in all.")
        return True

    @threaded
    def hold(self, key: str, transfer: Transfer) -> None:
        with self.database.begin() as connection:
            if not _record(connection, key, transfer, "pending", unique_by=reference_key(transfer.reference)):
                return
            covered = _adjust(transfer.source, held=transfer.amount_micros).where(transfer.amount_micros <= _AVAILABLE)
            if not connection.execute(covered).rowcount:
                available = connection.execute(select(_AVAILABLE).where(accounts.c.id == transfer.source)).scalar_one()
                raise _short(transfer, available)

    @threaded
    def post(self, key: str) -> Transfer:
        with self.database.begin() as connection:
            if transfer := _close(connection, key, "posted"):
                _book(connection, key, transfer, was_held=transfer.amount_micros)
                return transfer
            earlier = connection.execute(select(holds).where(holds.c.key == key)).first()
        if earlier and earlier.state == "posted":
            return Transfer.model_validate(earlier)
        if earlier and earlier.state == "voided":
            raise withdrawn()
        raise ToolError(
            "No funds were held for this payment, so no money moved. Ask for it again to pay.",
            es="No había fondos retenidos para este pago, así que no se movió dinero. Pídelo de nuevo para pagar.",
        )

    @threaded
    def void(self, key: str) -> bool:
        with self.database.begin() as connection:
            # The tombstone waits for a hold that is being placed, and keeps out one that comes later.
            connection.execute(
                insert_into(holds, connection)
                .values(key=key, state="voided", placed_at=datetime.now(UTC))
                .on_conflict_do_nothing()
            )
            if transfer := _close(connection, key, "voided"):
                connection.execute(_adjust(transfer.source, held=-transfer.amount_micros))
            return bool(connection.scalar(select(holds.c.state).where(holds.c.key == key)) != "posted")


def _index_names(connection: Connection, account: str) -> None:
    found = Account.model_validate(connection.execute(_ACCOUNTS.where(accounts.c.id == account)).one())
    connection.execute(insert(aliases), [{"alias": name, "account": account} for name in aliases_of(found)])


def _during(account: str, period: Period) -> list[ColumnElement[bool]]:
    where = [entries.c.account == account]
    if period.since:
        where.append(entries.c.at >= period.since.astimezone(UTC))
    if period.until:
        where.append(entries.c.at < period.until.astimezone(UTC))
    return where


def _record(connection: Connection, key: str, transfer: Transfer, state: str, unique_by: str | None) -> bool:
    """False if this very transfer is there already."""
    if connection.scalar(
        insert_into(holds, connection)
        .values(key=key, state=state, reference_key=unique_by, placed_at=datetime.now(UTC), **transfer.model_dump())
        .on_conflict_do_nothing()
        .returning(holds.c.key)
    ):
        return True
    earlier = connection.execute(select(holds).where(holds.c.key == key)).first()
    if earlier is None:
        raise already_paid(transfer.destination, transfer.reference)
    if earlier.state == "voided":
        raise withdrawn()
    if Transfer.model_validate(earlier) != transfer:
        raise ToolError(
            f'The key "{key}" already belongs to a different transfer.',
            es=f'La clave "{key}" ya pertenece a otra transferencia.',
        )
    return False


def _close(connection: Connection, key: str, state: str) -> Transfer | None:
    closing = update(holds).where(holds.c.key == key, holds.c.state == "pending").values(state=state)
    row = connection.execute(closing.returning(holds)).first()
    return Transfer.model_validate(row) if row else None


def _book(connection: Connection, key: str, transfer: Transfer, was_held: int) -> None:
    sides = [
        (transfer.source, transfer.destination, -transfer.amount_micros, -was_held),
        (transfer.destination, transfer.source, transfer.amount_micros, 0),
    ]
    for account, _, amount, held in sorted(sides):
        connection.execute(_adjust(account, posted=amount, held=held))
    common = {"transfer": key, "reference": transfer.reference, "at": datetime.now(UTC)}
    connection.execute(
        insert(entries),
        [{"account": one, "counterparty": other, "amount_micros": amount, **common} for one, other, amount, _ in sides],
    )


def _adjust(account: str, *, posted: int = 0, held: int = 0) -> Update:
    return (
        update(accounts)
        .where(accounts.c.id == account)
        .values(posted_micros=accounts.c.posted_micros + posted, held_micros=accounts.c.held_micros + held)
    )


def _short(transfer: Transfer, available: int) -> ToolError:
    source, amount, currency = transfer.source, transfer.amount_micros, transfer.currency
    return ToolError(
        f"Not enough funds: {source} has {in_words(available, currency, 'en')} available, "
        f"and the payment is {in_words(amount, currency, 'en')}.",
        es=f"Fondos insuficientes: {source} tiene {in_words(available, currency, 'es')} disponibles, "
        f"y el pago es de {in_words(amount, currency, 'es')}.",
    )
