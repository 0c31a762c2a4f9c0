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
FieldName = Literal["number", "series", "date", "total", "amount_due", "currency", "issuer", "tax_id", "iban"]
Note = Literal[
    "pages_skipped",
    "no_text",
    "attachment_unreadable",
    "several_documents",
    "invalid_iban",
    "attachment_differs",
    "ambiguous_date",
    "ambiguous_total",
]


class Source(BaseModel):
    """Where a value stands: on a page, with the words around it, or in an XML element."""

    page: int | None = None
    text: str | None = None
    element: str | None = None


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
    total: str | None = None
    """With tax. Net pay for a payslip, the closing balance for a bank statement; positive for a credit note."""
    total_micros: int | None = None
    amount_due: str | None = None
    """What is left to pay, only where the document says that it differs from the total."""
    currency: str | None = None
    issuer: str | None = None
    tax_id: str | None = None
    iban: str | None = None
    sources: dict[FieldName, Source] = {}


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
