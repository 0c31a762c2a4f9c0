"""An invoice as a whole: its copies, and the payments that settle it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from intake_desk_treasury.payments.history import Recorded
from intake_desk_treasury.references import invoice_key, overlap
from intake_desk_treasury.register.document import Difference, Document
from intake_desk_treasury.results.register import Status


@dataclass
class Entry:
    copies: list[Document]
    """In the order in which they were recorded. The first one speaks for the entry."""
    payments: list[Recorded] = field(default_factory=list)
    closed: bool = False
    """An invoice that a credit note cancels, or a credit note that has been used."""

    @property
    def first(self) -> Document:
        return self.copies[0]

    @property
    def files(self) -> list[str]:
        """One file that two people recorded counts once."""
        return [file for _, file in dict.fromkeys((each.sha256, each.file) for each in self.copies)]

    @property
    def conflicts(self) -> list[Difference]:
        return list(dict.fromkeys(name for copy in self.copies[1:] for name in self.first.differences(copy)))

    @property
    def unpaid_micros(self) -> int:
        """What waits for approval is not paid yet."""
        amount = 0 if self.closed else self.first.amount_micros or 0
        made = (each for each in self.payments if each.state != "pending")
        return max(amount - sum((each.amount_micros or amount) + each.credited_micros for each in made), 0)

    @property
    def status(self) -> Status:
        if self.first.kind == "credit_note":
            return "used" if self.closed else "open"
        if self.first.kind != "invoice":
            return "recorded"
        if self.closed:
            return "cancelled"
        if not self.unpaid_micros:
            return "paid"
        if any(each.state == "pending" for each in self.payments):
            return "waiting"
        return "part_paid" if self.payments else "unpaid"


def entries_of(copies: Iterable[Document]) -> list[Entry]:
    entries: list[Entry] = []
    known: dict[tuple[str, str | None, str], Entry] = {}
    for copy in copies:
        suppliers = () if copy.kind == "purchase_order" else sorted(copy.parties)
        keys = [(copy.kind, copy.number_key, party) for party in suppliers or [""]]
        entry = next((known[key] for key in keys if key in known), None)
        if entry is None:
            entry = Entry([])
            entries.append(entry)
        entry.copies.append(copy)
        known.update(dict.fromkeys(keys, entry))
    return entries


def settles(payment: Recorded, invoice: Document) -> bool:
    """A payment that was made before its invoice was known may hold only a part of the number, or more than it."""
    if payment.invoice_key and (payment.invoice_key, payment.invoice_party) == (invoice.number_key, invoice.party):
        return True
    if not payment.number_key or not payment.parties & invoice.parties:
        return False
    if invoice.number_key in (payment.number_key, payment.invoice_key):
        return True
    if payment.reference_key == invoice.reference_key:
        return True
    is_free = payment.invoice_key is None and payment.amount_micros == invoice.amount_micros
    return is_free and overlap(payment.number_key, invoice.number_key)


def attach_payments(entries: Sequence[Entry], payments: Iterable[Recorded]) -> None:
    """Compares an invoice only with the payments that share its number, or its supplier, amount and some digits."""
    index: dict[object, list[Recorded]] = defaultdict(list)
    for payment in payments:
        for number in {payment.number_key, payment.invoice_key, payment.reference_key} - {None}:
            index[number].append(payment)
        if payment.invoice_key is None:
            for key in product(payment.parties, [payment.amount_micros], _digits(payment.number_key)):
                index[key].append(payment)
    for entry in entries:
        invoice = entry.first
        by_digits = product(invoice.parties, [invoice.amount_micros], _digits(invoice.number_key))
        keys = (invoice.number_key, invoice.reference_key, *by_digits)
        candidates = {each.key: each for key in keys for each in index.get(key, ())}
        entry.payments = [each for each in candidates.values() if any(settles(each, copy) for copy in entry.copies)]


def apply_credits(entries: Sequence[Entry], payments: Iterable[Recorded]) -> None:
    """A credit note is used when a payment deducts it, or when it cancels a whole invoice that was left unpaid."""
    deducted = {(key, party) for each in payments for key in (each.credit_keys or "").split() for party in each.parties}
    invoices = [each for each in entries if each.first.kind == "invoice" and not each.payments]
    unpaid = {(each.first.number_key, party): each for each in invoices for party in each.first.parties}
    for entry in entries:
        note = entry.first
        if note.kind != "credit_note":
            continue
        entry.closed = any((note.number_key, party) in deducted for party in note.parties)
        for party in note.parties:
            invoice = unpaid.get((invoice_key(note.corrects), party))
            if invoice and not entry.closed and invoice.first.total_micros == note.total_micros:
                entry.closed = invoice.closed = True


def _digits(key: str | None) -> set[str]:
    """Without years, which a whole year's numbers share."""
    runs = {run for run in (key or "").split("-") if run.isdigit()}
    return {run for run in runs if not (len(run) == 4 and run.startswith("20"))} or runs
