"""Reading a type and fields off printed pages."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from intake_desk_documents.document import Document, Found, present
from intake_desk_documents.fields.amounts import spelled
from intake_desk_documents.fields.breakdown import Amount
from intake_desk_documents.fields.conventions import Conventions, conventions
from intake_desk_documents.fields.currency import currency
from intake_desk_documents.fields.customer import customer
from intake_desk_documents.fields.due_date import due_date, is_collected
from intake_desk_documents.fields.identifiers import customer_tax_id, ibans, tax_id
from intake_desk_documents.fields.issue_date import issue_date
from intake_desk_documents.fields.issuer import issuer
from intake_desk_documents.fields.kind import TRADE, classify, is_pro_forma
from intake_desk_documents.fields.lines import Item
from intake_desk_documents.fields.names import Name
from intake_desk_documents.fields.number import number
from intake_desk_documents.fields.parties import parties
from intake_desk_documents.fields.references import corrected_invoice, order_number
from intake_desk_documents.fields.splitting import split
from intake_desk_documents.fields.sums import sums
from intake_desk_documents.fields.till import till
from intake_desk_documents.fields.total import totals
from intake_desk_documents.layout import Cell, Page
from intake_desk_documents.results import FieldName, Form, Kind, Line, Note

# Fields stand at a document's start or end; what lies between is items, movements or clauses.
PAGES_AT_EACH_END = 6
MAX_CELL = 400


def interpret(pages: Sequence[Page], form: Form, *, count: int) -> Document:
    """`pages` are those that were read, of the `count` that the file has."""
    texts = {page.number: page.text for page in pages}
    notes: list[Note] = ["pages_skipped"] if len(pages) < count else []
    blank = Document(form, "other", 0.0, pages=count, needs_ocr=form in ("scanned_pdf", "image"), notes=notes)
    if printed := [page for page in pages if page.cells]:
        parts = split(printed, paged=form != "text")
        if len(parts) > 1:
            # In a batch, the page after those that were skipped may end any other document.
            skipped = [number for number in range(1, count + 1) if number not in texts]
            parts = [_before_gap(own, skipped) for own in parts]
        first, *others = (_document(blank, own) for own in parts)
    else:
        first, others = replace(blank, notes=[*notes, "no_text"]), []
    first = _with(first, {}, {"several_documents": bool(others)})
    return replace(first, texts=[texts.get(number, "") for number in range(1, count + 1)], others=others)


def _before_gap(pages: Sequence[Page], skipped: Sequence[int]) -> list[Page]:
    gap = next((number for number in skipped if number > pages[0].number), None)
    return [page for page in pages if gap is None or page.number < gap]


def _document(blank: Document, pages: Sequence[Page]) -> Document:
    kind, confidence = classify(pages)
    document = replace(blank, kind=kind, confidence=confidence)
    outer = [*pages[:PAGES_AT_EACH_END], *pages[PAGES_AT_EACH_END:][-PAGES_AT_EACH_END:]]
    cells = [cell for page in outer for cell in page.cells if len(cell.text) <= MAX_CELL]
    if not cells:
        return document
    pro_forma = kind == "other" and is_pro_forma(pages[0])
    # A pro forma is laid out as an invoice, though it is none.
    layout: Kind = "invoice" if pro_forma else kind
    local = conventions(cells)
    document = _with(document, {}, {"pro_forma": pro_forma})
    document = _with_heading(document, cells, layout, local)
    document = _with_parties(document, cells, layout, local)
    return _with_amounts(document, pages, cells, layout, local)


def _with(document: Document, fields: Mapping[FieldName, Found | None], notes: Mapping[Note, bool]) -> Document:
    held = [note for note, holds in notes.items() if holds]
    return replace(document, fields={**document.fields, **present(fields)}, notes=[*document.notes, *held])


def _with_heading(document: Document, cells: Sequence[Cell], kind: Kind, local: Conventions) -> Document:
    own = number(cells, kind) or (number(cells, document.kind) if document.kind != kind else None)
    dated = issue_date(cells, kind)
    date = dated.written.date(local.order) if dated else None
    order = order_number(cells) if kind in ("invoice", "credit_note") else None
    fields: dict[FieldName, Found | None] = {
        "number": own,
        "date": Found(date.isoformat(), dated.cell.source) if dated and date else None,
        "due_date": due_date(cells, date, local.order) if kind == "invoice" else None,
        "order_number": order,
        "corrects": corrected_invoice(cells, own.value if own else None) if kind == "credit_note" else None,
    }
    return _with(
        document,
        fields,
        {"ambiguous_date": bool(dated and not date), "direct_debit": kind == "invoice" and is_collected(cells)},
    )


def _with_parties(document: Document, cells: Sequence[Cell], kind: Kind, local: Conventions) -> Document:
    ends = [cell for cell in cells if cell.page in (cells[0].page, cells[-1].page)]
    sides = parties(ends, kind)
    sender = issuer(ends, kind, sides)
    # The buyer issues an order, so the party that it is addressed to is the supplier.
    billed = kind in TRADE
    buyer = customer(ends, sides, sender, unheaded=kind != "receipt") if billed else None
    sender_cell, buyer_cell = (name.cell if name else None for name in (sender, buyer))
    own_id = tax_id(ends, sides, sender_cell, local.country)
    account, other_accounts, invalid = ibans(cells, kind, sides)
    fields: dict[FieldName, Found | None] = {
        "issuer": _name(sender),
        "tax_id": own_id,
        "customer": _name(buyer),
        "customer_tax_id": customer_tax_id(ends, sides, sender_cell, buyer_cell, own_id) if billed else None,
        "iban": account,
    }
    return _with(replace(document, other_ibans=other_accounts), fields, {"invalid_iban": invalid})


def _with_amounts(
    document: Document, pages: Sequence[Page], cells: Sequence[Cell], kind: Kind, local: Conventions
) -> Document:
    paid = till(cells, local.mark)
    found = totals(cells, kind, paid, local.mark)
    total, due = (
        Amount(each.value, each.cell) if each and each.value is not None else None for each in (found.total, found.due)
    )
    near = (
        [total.cell, found.total.label.cell, *total.cell.after()[:1], *total.cell.before()[:1]]
        if total and found.total
        else []
    )
    fields: dict[FieldName, Found | None] = {
        "total": _amount(total, kind),
        "amount_due": _amount(due, kind),
        "currency": currency(cells, near, local),
    }
    if kind not in TRADE:
        return _with(document, fields, {"ambiguous_total": found.ambiguous})
    figures = sums(pages, cells, found, paid, local.mark)
    if printed := fields["total"]:
        printed.source.confirmed_by = list(figures.confirmed_by)
    # Under a negative total the parts are negative too, except on a credit note, where all are given as positive.
    sign = -1 if total and total.value < 0 else 1
    fields["net"] = _amount(figures.parts.net, kind, sign)
    fields["tax"] = _amount(figures.parts.tax, kind, sign)
    fields["withheld"] = _amount(figures.parts.withheld, kind)
    if kind == "purchase_order" and not (total or found.ambiguous or figures.parts.tax):
        fields["total"] = fields["net"]  # An order often leaves tax to the invoice.
    if kind == "invoice":
        fields["amount_due"] = _amount(figures.due, kind)
    document = replace(document, lines=_lines(figures.items, kind))
    whole = "pages_skipped" not in document.notes
    return _with(
        document, fields, {"ambiguous_total": found.ambiguous, "does_not_add_up": whole and not figures.consistent}
    )


def _name(name: Name | None) -> Found | None:
    return Found(name.text, name.cell.source) if name else None


def _amount(amount: Amount | None, kind: Kind, sign: int = 1) -> Found | None:
    if amount is None:
        return None
    return Found(spelled(abs(amount.value) if kind == "credit_note" else sign * amount.value), amount.cell.source)


def _lines(items: Sequence[Item], kind: Kind) -> list[Line]:
    negated = kind == "credit_note" and sum((item.amount for item in items), Decimal(0)) < 0
    return [(item.negated() if negated else item).line() for item in items]
