"""Matching a statement with the books, and setting out the result. This runs in a worker."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from intake_desk import Language
from intake_desk_treasury.movements import export
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.payments.history import Filed
from intake_desk_treasury.reconciling.matching import Booking, Matches, Pair, match
from intake_desk_treasury.results.reconciliation import Counts, Item, Pairing, Reconciliation
from intake_desk_treasury.wording import reconciliation as wording
from intake_desk_treasury.wording.parts import MAX_LINES

MAX_LISTED = 50
MAX_PARTS = 5


@dataclass(frozen=True)
class Bank:
    """The bank's side, over the days that are compared."""

    name: str
    number: str | None
    currency: str | None
    since: date
    until: date
    balance_micros: int | None
    notes: Sequence[str]
    lines: bytes
    """Pickled, so that the desk only passes them on."""


@dataclass(frozen=True)
class Books:
    account: str
    currency: str | None
    lines: list[bytes]
    """Pickled pages of them. They start before the statement does, since a bank books a payment later."""
    holders: Mapping[str, str]
    filed: Sequence[Filed]


def compare(bank: Bank, books: Books, timezone: str, language: Language) -> Reconciliation:
    lines: list[Line] = pickle.loads(bank.lines)
    bookings = _bookings(books, ZoneInfo(timezone))
    found = match(lines, bookings)
    found.only_books = [at for at in found.only_books if bank.since <= bookings[at].day <= bank.until]
    counts = Counts(**{name: len(getattr(found, name)) for name in Counts.model_fields})

    def pairings(pairs: Sequence[Pair]) -> list[Pairing]:
        return [_pairing(each, lines, bookings) for each in sorted(pairs)[:MAX_LISTED]]

    open_counts = (counts.differing, counts.suggested, counts.only_bank, counts.only_books)
    rows = _rows(found, lines, bookings, language)
    is_cut = max(open_counts) > MAX_LINES or counts.matched > MAX_LISTED
    name, header = wording.EXPORT_NAME[language], wording.EXPORT_HEADER[language]
    return Reconciliation(
        account=books.account,
        currency=books.currency,
        statement=bank.name,
        since=bank.since,
        until=bank.until,
        reconciled=not any(open_counts),
        counts=counts,
        bank_balance_micros=bank.balance_micros,
        notes=list(bank.notes),
        export=export.csv_file(f"{name} {books.account}", header, rows, language) if is_cut else None,
        differing=pairings(found.differing),
        only_bank=[_of_line(lines[at], at in found.repeats) for at in found.only_bank[:MAX_LISTED]],
        only_books=[_of_booking(bookings[at]) for at in found.only_books[:MAX_LISTED]],
        suggested=pairings(found.suggested),
        matched=pairings(found.matched),
    )


def _bookings(books: Books, zone: ZoneInfo) -> list[Booking]:
    """A company's own ledger does not give a movement's key, so there a filed payment is found by its reference."""
    by_key = {each.key: each for each in books.filed}
    by_reference = {(each.reference, -each.amount_micros): each for each in books.filed if each.reference}
    bookings = []
    for line in (Line(*row) for page in books.lines for row in pickle.loads(page)):
        filed = by_key.get(line.identifiers) if line.identifiers else None
        if not line.identifiers and line.reference:
            filed = by_reference.pop((line.reference, line.amount_micros), None)
        party = None if (line.counterparty or "").startswith("outside:") else line.counterparty or line.description
        ids = (filed.end_to_end_id, filed.batch) if filed else (None, None)
        bookings.append(
            Booking(line.day(zone), line.amount_micros, party, books.holders.get(party or ""), line.reference, *ids)
        )
    return bookings


def _of_line(line: Line, repeat: bool = False) -> Item:
    return Item(day=line.at, amount_micros=line.amount_micros, text=_line_text(line)[:100], repeat=repeat)


def _of_booking(booking: Booking) -> Item:
    return Item(day=booking.day, amount_micros=booking.amount_micros, text=_booking_text(booking)[:100])


def _line_text(line: Line) -> str:
    return line.description or line.reference or ""


def _booking_text(booking: Booking) -> str:
    return ", ".join(filter(None, (booking.counterparty, booking.reference)))


def _pairing(pair: Pair, lines: Sequence[Line], bookings: Sequence[Booking]) -> Pairing:
    return Pairing(
        bank=_of_line(lines[pair.line]),
        books=[_of_booking(bookings[at]) for at in pair.bookings[:MAX_PARTS]],
        books_count=len(pair.bookings),
        books_micros=sum(bookings[at].amount_micros for at in pair.bookings),
        basis=pair.basis,
    )


def _rows(
    found: Matches, lines: Sequence[Line], bookings: Sequence[Booking], language: Language
) -> Iterator[Sequence[export.Cell]]:
    """A batch's line is on its first row only, so that each side's column adds up."""
    blank: tuple[export.Cell, ...] = (None, None, None)

    def bank(at: int) -> tuple[export.Cell, ...]:
        return lines[at].at, export.amount(lines[at].amount_micros), _line_text(lines[at])

    def books(at: int) -> tuple[export.Cell, ...]:
        return bookings[at].day, export.amount(bookings[at].amount_micros), _booking_text(bookings[at])

    status = {name: text[language] for name, text in wording.KINDS.items()}
    yield from ((status["only_bank"], *bank(at), *blank, None) for at in found.only_bank)
    yield from ((status["only_books"], *blank, *books(at), None) for at in found.only_books)
    for kind, pairs in (("differing", found.differing), ("suggested", found.suggested), ("matched", found.matched)):
        for line, parts, basis in sorted(pairs):
            for index, at in enumerate(parts):
                yield status[kind], *(blank if index else bank(line)), *books(at), wording.BASES[basis][language]
