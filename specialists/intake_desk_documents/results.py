"""What the tools return."""

import datetime
from typing import Literal

from pydantic import BaseModel

Kind = Literal["invoice", "credit_note", "receipt", "payslip", "bank_statement", "purchase_order", "contract", "other"]
Form = Literal[
    "native_pdf",
    "scanned_pdf",
    "hybrid_pdf",
    "image",
    "text",
    "ubl_xml",
    "cii_xml",
    "facturae_xml",
    "cfdi_xml",
    "fatturapa_xml",
    "other_xml",
]
FieldName = Literal[
    "number",
    "series",
    "date",
    "due_date",
    "order_number",
    "corrects",
    "net",
    "tax",
    "withheld",
    "total",
    "amount_due",
    "currency",
    "issuer",
    "tax_id",
    "customer",
    "customer_tax_id",
    "iban",
]
Note = Literal[
    "pages_skipped",
    "no_text",
    "attachment_unreadable",
    "several_documents",
    "invalid_iban",
    "attachment_differs",
    "ambiguous_date",
    "ambiguous_total",
    "pro_forma",
    "does_not_add_up",
    "negative_credit_note",
]
Arithmetic = Literal["lines", "net_plus_tax", "cash_less_change", "payment"]


class Source(BaseModel):
    """Where a value stands: on a page, with the words around it, or in an XML element."""

    page: int | None = None
    text: str | None = None
    element: str | None = None
    box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom, as fractions of the page as it is shown."""
    confirmed_by: list[Arithmetic] = []
    """The sums of the document's other figures that give this value."""


class Line(BaseModel):
    """An item that is billed or ordered. Figures are decimal strings."""

    description: str | None = None
    quantity: str | None = None
    unit_price: str | None = None
    amount: str | None = None
    code: str | None = None
    """The seller's code for the item."""


class Classification(BaseModel):
    document: str
    type: Kind
    confidence: float
    pages: int | None
    """Null for XML."""
    needs_ocr: bool
    form: Form
    notes: list[Note]


class Fields(Classification):
    number: str | None = None
    series: str | None = None
    """Only where the format keeps it apart from the number."""
    date: datetime.date | None = None
    due_date: datetime.date | None = None
    order_number: str | None = None
    """The buyer's order that it bills."""
    corrects: str | None = None
    """The number of the invoice that a credit note corrects."""
    net: str | None = None
    """Before tax, after discounts and charges."""
    tax: str | None = None
    withheld: str | None = None
    """Tax that the buyer keeps back, as a positive amount. What is left to pay already allows for it."""
    total: str | None = None
    """With tax. Net pay for a payslip, the closing balance for a bank statement; positive for a credit note."""
    total_micros: int | None = None
    amount_due: str | None = None
    """What is left to pay, only where the document says that it differs from the total."""
    payable_micros: int | None = None
    """The amount due, or else the total. Null for what is not paid, such as a credit note or a statement."""
    currency: str | None = None
    issuer: str | None = None
    tax_id: str | None = None
    customer: str | None = None
    customer_tax_id: str | None = None
    iban: str | None = None
    lines: list[Line] = []
    sources: dict[FieldName, Source] = {}
    others: list["Fields"] = []
    """The further documents of a file that holds several."""


class Listed(BaseModel):
    id: str
    name: str
    size: int


class Listing(BaseModel):
    documents: list[Listed]
    count: int
    """How many there are; `documents` holds the first of them."""


class Excerpt(BaseModel):
    document: str
    page: int
    pages: int
    text: str
    next_page: int | None
    """The page to ask for to read on."""
    truncated: bool
    notes: list[Note]
