"""What the tools return."""

import datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel

from intake_desk import File, Remark, Slot, Table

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
    "replaces_invoice",
    "other_payee",
    "direct_debit",
    "instalments",
    "self_billed",
    "copy",
    "cash_discount",
    "payment_currency",
    "withholding_not_deducted",
    "attachment_skipped",
]
Asked = Literal[FieldName, "lines"]
Topic = Literal[
    "phone",
    "contact_email",
    "address",
    "delivery",
    "discount",
    "shipping",
    "payment_method",
    "period",
    "bank_code",
    "tax_rate",
]
Ranking = Literal["largest", "smallest", "newest", "oldest", "due_first"]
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
    file: Annotated[str, Slot("file")] = ""
    """The upload's id or the path in the inbox."""
    attachment: str | None = None
    """Its name inside an e-mail."""
    number: Annotated[str | None, Slot("identifier")] = None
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
    payable_micros: Annotated[int | None, Slot("micros")] = None
    """The amount due, or else the total. Null for what is not paid, such as a credit note or a statement."""
    currency: Annotated[str | None, Slot("currency")] = None
    issuer: Annotated[str | None, Slot("name", names="payees")] = None
    tax_id: str | None = None
    customer: str | None = None
    """Whom it is addressed to: for an order, the supplier."""
    customer_tax_id: str | None = None
    iban: str | None = None
    other_ibans: list[str] = []
    """Any more that an invoice prints, which may be the customer's own."""
    lines: list[Line] = []
    sources: dict[FieldName, Source] = {}
    others: list["Fields"] = []
    """The further documents of a file that holds several."""
    remarks: list[Remark] = []
    """The notes, in words."""
    asked: list[Asked] = []
    table: Table | None = None
    """The line items, when they were asked for."""
    quoted: dict[Topic, list[str]] = {}
    """The first lines of the file that speak of each topic that was asked about."""
    unquoted: int = 0
    """How many more do."""


class Duplicate(BaseModel):
    number: str | None
    issuer: str | None
    files: list[str]
    match: Literal["same", "different_total", "similar"]
    """The same document again; its number with another total; or its issuer, date and total with another number."""
    totals: list[Decimal | None]
    currency: str | None
    other_iban: bool
    """The copies ask for payment to different accounts."""


class Unreadable(BaseModel):
    file: str
    reason: str


class Sum(BaseModel):
    """Invoices and receipts less credit notes, or else orders or payslips, in one currency and without repeats."""

    of: Kind
    currency: str | None
    issuer: str | None = None
    """Only when the sums are by issuer."""
    count: int
    total: Decimal
    credit_notes: int
    credited: Decimal
    """What the credit notes took off the total."""
    amount_due: Decimal
    net: Decimal | None
    """Null, like `tax`, unless every document gives it."""
    tax: Decimal | None
    withheld: Decimal


class Examined(BaseModel):
    files: int
    """How many were read."""
    unreadable: list[Unreadable]
    unread: int
    """How many a limit left out."""


class Summary(Examined):
    count: int
    """The documents that passed the filters, repeats included."""
    kinds: dict[Kind, int]
    filters: list[str]
    left_out: int
    """The documents that did not pass the filters."""
    ranked: Ranking | None
    sums: list[Sum]
    uncounted: list[str]
    """The files that are left out of the sums, for want of a total."""
    doubtful: list[str]
    """The files with a note that bears on their amounts."""
    duplicates: list[Duplicate]
    table: Table
    documents: list[Fields]
    """The first 50, when `details` is set or the question is about one document."""
    asked: list[Asked]
    export: File | None = None
    """Every row as CSV, when that was asked for or the table is cut."""
    payable_micros: Annotated[int | None, Slot("micros")] = None
    """What is left to pay on them all, if every file was read and they share a currency."""
    currency: Annotated[str | None, Slot("currency")] = None


class Duplicates(Examined):
    count: int
    duplicates: list[Duplicate]


class Match(BaseModel):
    invoice: str
    order: str
    verdict: Literal["match", "partly_billed", "differs", "unknown"]
    overbilled: bool
    differences: list[Remark]
    agreements: list[str]


class Matches(Examined):
    matches: list[Match]
    unmatched: list[str]
    """Why each of the other invoices and orders could not be compared."""


class Equation(BaseModel):
    """One figure of a document, against the others that should give it."""

    of: Literal["line", "lines", "tax", "total", "amount_due"]
    terms: list[Decimal]
    """Multiplied for a line or a tax, and otherwise added."""
    computed: Decimal
    stated: Decimal
    holds: bool
    line: str | None = None


class Figures(BaseModel):
    document: str
    number: str | None
    adds_up: bool | None
    """Null when it gives too few figures to tell."""
    currency: str | None
    needs_ocr: bool
    equations: list[Equation]


class Checked(Examined):
    documents: list[Figures]


class Listed(BaseModel):
    id: str
    name: str
    size: int


class Listing(BaseModel):
    documents: list[Listed]
    count: int
    """How many there are; `documents` holds the first of them."""


class Mark(BaseModel):
    field: FieldName
    label: str
    value: str
    page: int
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, as fractions of the image."""


class PageImage(BaseModel):
    document: str
    page: int
    pages: int
    image: File
    width: int
    height: int
    marks: list[Mark]
    """Of all its pages."""


class Excerpt(BaseModel):
    document: str
    page: int
    pages: int
    text: str
    next_page: int | None
    """The page to ask for to read on."""
    truncated: bool
    notes: list[Note]
