"""Every payment that the desk proposed, in whichever ledger: who asked, who approved, to which IBAN, for what invoice.

The ledger moves the money, and each step here follows the ledger's. Like those, they may be repeated.
"""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Engine, Select, func, literal_column, or_, select, true, update

from intake_desk_treasury.database import reading, threaded
from intake_desk_treasury.ledger.protocol import already_paid, withdrawn
from intake_desk_treasury.references import invoice_key
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.spelling import reference_key
from intake_desk_treasury.suppliers.identity import parties
from intake_desk_treasury.tables import insert_into, payments, register

# A partial index is only used when its condition is in the statement's text.
_LIVE = payments.c.state != literal_column("'voided'")
_OPEN = payments.c.state.in_(["pending", "unknown"])


@dataclass(slots=True)
class Recorded:
    key: str
    state: str
    """`pending`, `posted`, or `unknown` for one that an earlier version made in a company's own ledger."""
    source: str | None
    destination: str
    amount_micros: int | None
    currency: str | None
    reference: str | None
    reference_key: str | None
    number_key: str | None
    holder: str | None = None
    tax_id: str | None = None
    iban: str | None = None
    invoice_key: str | None = None
    """With `invoice_party`, the invoice that it was checked against."""
    invoice_party: str | None = None
    order_key: str | None = None
    credit_keys: str | None = None
    """The credit notes that it deducts, with spaces between them."""
    credited_micros: int = 0
    requested_by: str | None = None
    approved_by: str | None = None
    proposed_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    posted_at: datetime | None = None
    batch: str | None = None

    def __post_init__(self) -> None:
        # SQLite hands times back without their zone.
        if not self.proposed_at.tzinfo:
            self.proposed_at = self.proposed_at.replace(tzinfo=UTC)
            self.posted_at = self.posted_at and self.posted_at.replace(tzinfo=UTC)

    @property
    def parties(self) -> frozenset[str]:
        return parties(self.holder or self.destination, self.tax_id)


class Filed(NamedTuple):
    key: str
    end_to_end_id: str
    batch: str
    amount_micros: int
    reference: str | None


RECORDED = select(*(payments.c[each.name] for each in fields(Recorded))).where(_LIVE)


def end_to_end_id(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:24].upper()


class PaymentHistory:
    def __init__(self, database: Engine) -> None:
        self.database = database

    @threaded
    def propose(self, payment: Recorded) -> Recorded:
        """What is stored under its key. Unique indexes decide between two that have one payee and number."""
        with self.database.begin() as connection:
            row = asdict(payment) | {"fileable": True}
            connection.execute(insert_into(payments, connection).values(row).on_conflict_do_nothing())
            if stored := connection.execute(RECORDED.where(payments.c.key == payment.key)).first():
                return Recorded(*stored)
            was_voided = connection.scalar(select(payments.c.key).where(payments.c.key == payment.key))
        raise withdrawn() if was_voided else already_paid(payment.destination, payment.reference)

    @threaded
    def post(self, key: str, transfer: Transfer, approved_by: str | None) -> Recorded | None:
        posted = {"state": "posted", "posted_at": datetime.now(UTC), "approved_by": approved_by}
        with self.database.begin() as connection:
            connection.execute(update(payments).where(payments.c.key == key, _OPEN).values(dict(transfer) | posted))
            stored = connection.execute(RECORDED.where(payments.c.key == key)).first()
        return Recorded(*stored) if stored else None

    @threaded
    def void(self, key: str) -> None:
        with self.database.begin() as connection:
            # The tombstone keeps out a proposal that is still on its way.
            tombstone = {"key": key, "state": "voided", "proposed_at": datetime.now(UTC), "fileable": False}
            connection.execute(insert_into(payments, connection).values(tombstone).on_conflict_do_nothing())
            connection.execute(update(payments).where(payments.c.key == key, _OPEN).values(state="voided"))

    @threaded
    def resembling(self, reference: str | None, amount_micros: int | None) -> list[Recorded]:
        """To any payee: those with this reference, and those of this amount whose own is a part of it or has it."""
        if not reference:
            return []
        key, folded = invoice_key(reference) or " ", reference_key(reference) or ""
        same = [payments.c.number_key == key, payments.c.invoice_key == key, payments.c.reference_key == folded]
        queries = [RECORDED.where(each) for each in same]
        if amount_micros is not None:
            overlapping = select(payments.c.key).where(
                payments.c.amount_micros == amount_micros,
                or_(
                    payments.c.number_key.contains(key),
                    payments.c.number_key.in_(_parts(key)),
                    payments.c.reference_key.endswith(folded, autoescape=True),
                    payments.c.reference_key.in_([folded[start:] for start in range(len(folded))]),
                ),
            )
            queries.append(RECORDED.where(payments.c.key.in_(overlapping)))
        return list({each.key: each for query in queries for each in self._all(query)}.values())

    @threaded
    def containing(self, key: str, limit: int) -> list[Recorded]:
        return self._all(_newest(payments.c.number_key.contains(key), limit))

    @threaded
    def numbered(self, destination: str, numbers: Collection[str]) -> list[Recorded]:
        keys = [invoice_key(each) for each in numbers]
        found = self._all(RECORDED.where(payments.c.number_key.in_(keys)))
        return [each for each in found if each.destination == destination]

    @threaded
    def same_amount(self, payment: Recorded, since: datetime) -> list[Recorded]:
        """The latest other one to the payee, if either of the two has no reference."""
        where = (payments.c.destination == payment.destination) & (payments.c.proposed_at >= since)
        where &= (payments.c.amount_micros == payment.amount_micros) & (payments.c.key != payment.key)
        return self._all(_newest(where & (payments.c.reference_key.is_(None) if payment.reference else true()), 1))

    @threaded
    def latest(self, destination: str, sources: Sequence[str] | None, limit: int) -> list[Recorded]:
        allowed = true() if sources is None else payments.c.source.in_(sources)
        return self._all(_newest((payments.c.destination == destination) & allowed, limit))

    @threaded
    def was_paid_since(self, destination: str, iban: str | None, since: datetime) -> bool:
        where = (payments.c.destination == destination) & (payments.c.proposed_at >= since)
        return bool(self._all(_newest(where & (payments.c.iban == iban) & (payments.c.state == "posted"), 1)))

    @threaded
    def with_credits(self, destination: str) -> list[Recorded]:
        return self._all(RECORDED.where(payments.c.destination == destination, payments.c.credit_keys.is_not(None)))

    @threaded
    def on_order(self, order_key: str) -> list[Recorded]:
        """Those checked against the order, and those with the number of a recorded invoice that bills it."""
        numbers = select(register.c.number_key).where(register.c.order_key == order_key, register.c.kind == "invoice")
        return self._all(RECORDED.where((payments.c.order_key == order_key) | payments.c.number_key.in_(numbers)))

    @threaded
    def referenced(self, supplier: frozenset[str] | None = None) -> list[Recorded]:
        """Those that may settle an invoice: anyone's, or one of the supplier with these `identity.parties`."""
        query = RECORDED.where(func.coalesce(payments.c.number_key, payments.c.credit_keys).is_not(None))
        if supplier is None:
            return self._all(query)
        with reading(self.database) as connection:
            payees = connection.execute(select(*payments.c["destination", "holder", "tax_id"]).distinct())
            accounts = [account for account, holder, tax_id in payees if parties(holder or account, tax_id) & supplier]
        return self._all(query.where(payments.c.destination.in_(accounts) | payments.c.invoice_party.in_(supplier)))

    @threaded
    def filed(self, account: str) -> list[Filed]:
        """The account's payments that are in a file for the bank."""
        query = select(*payments.c["key", "batch", "amount_micros", "reference"])
        with reading(self.database) as connection:
            rows = connection.execute(query.where(payments.c.source == account, payments.c.batch.is_not(None)))
            return [Filed(key, end_to_end_id(key), *rest) for key, *rest in rows]

    def _all(self, query: Select[*tuple[Any, ...]]) -> list[Recorded]:
        with reading(self.database) as connection:
            return [Recorded(*row) for row in connection.execute(query)]


def _newest(where: ColumnElement[bool], limit: int) -> Select[*tuple[Any, ...]]:
    return RECORDED.where(where).order_by(payments.c.proposed_at.desc()).limit(limit)


def _parts(key: str) -> list[str]:
    """The keys of every stretch of its runs."""
    dashes = [at for at, char in enumerate(key) if char == "-"]
    return [key[start : end + 1] for start in dashes for end in dashes if start < end]
