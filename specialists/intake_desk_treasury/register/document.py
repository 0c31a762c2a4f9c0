"""An invoice, credit note or order, as the documents specialist reads it."""

import datetime
import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from intake_desk import Caller, ToolContext, ToolError
from intake_desk_treasury.money import MAX_MICROS, to_micros
from intake_desk_treasury.references import MAX_LENGTH, invoice_key, refers_to
from intake_desk_treasury.spelling import fold, one_line, reference_key
from intake_desk_treasury.suppliers.iban import compact
from intake_desk_treasury.suppliers.identity import parties, tax_key

READER = "documents"
MAX_TRIED = 5
INBOX = ""
"""The owner of what everyone may see."""
DOUBTS = (
    *("does_not_add_up", "ambiguous_total", "attachment_differs", "invalid_iban", "pages_skipped"),
    *("replaces_invoice", "other_payee", "direct_debit", "instalments", "payment_currency"),
)
"""The reader's notes that bear on paying."""
_OTHER_DATA = re.compile(rb"^\W{0,3}(\x1f\x8b|[\[{]\s*[\"{]|OFXHEADER|:20:|11\d{40})|<OFX>|BkToCstmr|^\{1:F01")

Difference = Literal["amount", "currency", "iban", "tax_id", "order_number", "due_date"]


@dataclass(frozen=True, slots=True)
class Document:
    file: str
    kind: str
    """The reader's type, or "pro_forma"."""
    number: str | None = None
    supplier: str | None = None
    """Who issued it or, for an order, whom it is addressed to."""
    tax_id: str | None = None
    iban: str | None = None
    currency: str | None = None
    date: datetime.date | None = None
    due_date: datetime.date | None = None
    net_micros: int | None = None
    tax_micros: int | None = None
    total_micros: int | None = None
    payable_micros: int | None = None
    order_number: str | None = None
    corrects: str | None = None
    doubts: str = ""
    """Codes, with spaces between them."""
    other_ibans: str = ""
    """Any more that it prints, with spaces between them."""
    number_key: str | None = None
    reference_key: str | None = None
    sha256: str | None = None
    owner: str = INBOX
    recorded_by: str | None = None

    @property
    def parties(self) -> frozenset[str]:
        return parties(self.supplier, self.tax_id)

    @property
    def party(self) -> str:
        """Its tax id, or else its name."""
        return max(self.parties, default="")

    @property
    def amount_micros(self) -> int | None:
        return self.total_micros if self.payable_micros is None else self.payable_micros

    @property
    def title(self) -> str:
        return self.number or self.file

    def is_visible_to(self, caller: Caller) -> bool:
        return caller.auditor or self.owner in (INBOX, caller.id)

    def is_copy_of(self, other: "Document") -> bool:
        """An order's number is the company's own, so its supplier does not tell two apart."""
        same_supplier = self.kind == "purchase_order" or self.parties & other.parties or self.parties == other.parties
        return (self.kind, self.number_key) == (other.kind, other.number_key) and bool(same_supplier)

    def differences(self, other: "Document") -> list[Difference]:
        """Of what both state."""
        pairs: dict[Difference, tuple[object, object]] = {
            "amount": (self.amount_micros, other.amount_micros),
            "currency": (self.currency, other.currency),
            "iban": (self.iban, other.iban),
            "tax_id": (tax_key(self.tax_id), tax_key(other.tax_id)),
            "order_number": (invoice_key(self.order_number), invoice_key(other.order_number)),
            "due_date": (self.due_date, other.due_date),
        }
        return [name for name, pair in pairs.items() if None not in pair and pair[0] != pair[1]]


class _Source(BaseModel):
    confirmed_by: list[str] = []


class _Fields(BaseModel):
    """What treasury uses of `documents.extract_fields`."""

    document: str
    type: str
    needs_ocr: bool = False
    notes: list[str] = []
    number: str | None = None
    series: str | None = None
    date: datetime.date | None = None
    due_date: datetime.date | None = None
    order_number: str | None = None
    corrects: str | None = None
    net: Decimal | None = None
    tax: Decimal | None = None
    total: Decimal | None = None
    amount_due: Decimal | None = None
    currency: str | None = None
    issuer: str | None = None
    tax_id: str | None = None
    customer: str | None = None
    customer_tax_id: str | None = None
    iban: str | None = None
    other_ibans: list[str] = []
    sources: dict[str, _Source] = {}
    others: list["_Fields"] = []


def may_be_invoice(head: bytes) -> bool:
    """Anything but what is plainly bank data, telemetry or a table. Only reading it can tell more."""
    rows = [row for row in head[:4096].splitlines() if row.strip()][:4]
    widths = ({row.count(mark) for row in rows} for mark in (b";", b",", b"\t"))
    is_table = len(rows) > 1 and any(min(counts) >= 2 for counts in widths) and not head.startswith((b"%PDF", b"<"))
    return not (_OTHER_DATA.search(head[:4096]) or (is_table and b"\0" not in head[:4096]))


async def read(context: ToolContext, file: str) -> list[Document]:
    """Each document in the file."""
    fields = _Fields.model_validate(await context.read(READER, "extract_fields", document=file))
    return [_document(each) for each in (fields, *fields.others)]


async def read_numbered(context: ToolContext, number: str) -> list[Document]:
    """The documents with this number, among the files whose names have its last digits."""
    digits = [run for run in (invoice_key(number) or "").split("-") if run.isdigit()]
    named = [
        each
        for each in await context.files.available()
        if digits and f"-{digits[-1]}-" in (invoice_key(each.name) or "")
    ]
    found = []
    for file in named[:MAX_TRIED]:
        with suppress(ToolError):
            found += await read(context, file.id)
    return [each for each in found if refers_to(number, each.number)]


def _document(fields: _Fields) -> Document:
    is_order = fields.type == "purchase_order"
    supplier, tax_id = (fields.customer, fields.customer_tax_id) if is_order else (fields.issuer, fields.tax_id)
    number = _text(fields.number)
    if number and fields.series and not fold(number).startswith(fold(fields.series)):
        number = _text(f"{fields.series}-{number}")
    return Document(
        file=one_line(fields.document),
        kind="pro_forma" if "pro_forma" in fields.notes else fields.type,
        number=number,
        number_key=invoice_key(number),
        reference_key=reference_key(number),
        supplier=_text(supplier),
        tax_id=_text(tax_id),
        iban=compact(fields.iban),
        other_ibans=" ".join(filter(None, map(compact, fields.other_ibans))),
        currency=_text(fields.currency),
        date=fields.date,
        due_date=fields.due_date,
        net_micros=_micros(fields.net),
        tax_micros=_micros(fields.tax),
        total_micros=_micros(fields.total),
        payable_micros=None if fields.type == "credit_note" else _micros(fields.amount_due),
        order_number=_text(fields.order_number),
        corrects=_text(fields.corrects),
        doubts=" ".join(_doubts(fields)),
    )


def _doubts(fields: _Fields) -> list[str]:
    source = fields.sources.get("total" if fields.amount_due is None else "amount_due", _Source())
    unconfirmed = fields.needs_ocr and not source.confirmed_by
    return [note for note in fields.notes if note in DOUBTS] + ["ocr_unconfirmed"] * unconfirmed


def _text(value: str | None) -> str | None:
    return one_line(value or "")[:MAX_LENGTH] or None


def _micros(amount: Decimal | None) -> int | None:
    return None if amount is None or abs(to_micros(amount)) > MAX_MICROS else to_micros(amount)
