"""Reading a type and fields off printed pages."""

from collections.abc import Sequence
from dataclasses import replace

from intake_desk_documents.document import Document, Found, present
from intake_desk_documents.fields.amounts import spelled
from intake_desk_documents.fields.candidates import Candidate
from intake_desk_documents.fields.conventions import conventions
from intake_desk_documents.fields.currency import currency
from intake_desk_documents.fields.identifiers import iban, tax_id
from intake_desk_documents.fields.issue_date import issue_date
from intake_desk_documents.fields.issuer import issuer
from intake_desk_documents.fields.kind import classify
from intake_desk_documents.fields.number import number
from intake_desk_documents.fields.parties import parties
from intake_desk_documents.fields.total import totals
from intake_desk_documents.layout import Page
from intake_desk_documents.results import Form, Kind, Note

# Fields stand at a document's start or end; what lies between is items, movements or clauses.
PAGES_AT_EACH_END = 6
MAX_CELL = 400


def interpret(pages: Sequence[Page], form: Form, *, count: int) -> Document:
    """`pages` are those that were read, of the `count` that the file has."""
    texts = {page.number: page.text for page in pages}
    document = Document(
        form,
        *classify(pages),
        texts=[texts.get(number, "") for number in range(1, count + 1)],
        pages=count,
        needs_ocr=form in ("scanned_pdf", "image"),
        notes=["pages_skipped"] if len(pages) < count else [],
    )
    printed = [page for page in pages if page.cells]
    if not printed:
        return replace(document, notes=[*document.notes, "no_text"])
    own = [*printed[:PAGES_AT_EACH_END], *printed[PAGES_AT_EACH_END:][-PAGES_AT_EACH_END:]]
    if (second := _second_document(own, document.kind)) is not None:
        own, document = own[:second], replace(document, notes=[*document.notes, "several_documents"])
    return _with_fields(document, own)


def _second_document(pages: Sequence[Page], kind: Kind) -> int | None:
    """Where another document of the same type begins, known by another number. Its total must not be taken."""
    if len(pages) < 2 or (first := number(pages[0].cells, kind)) is None:
        return None
    for index, page in enumerate(pages[1:], 1):
        found = number([cell for cell in page.cells if cell.depth < 0.4], kind)
        if found and found.value != first.value and first.value not in page.text and classify([page])[0] == kind:
            return index
    return None


def _with_fields(document: Document, pages: Sequence[Page]) -> Document:
    kind = document.kind
    cells = [cell for page in pages for cell in page.cells if len(cell.text) <= MAX_CELL]
    if not cells:
        return document
    ends = [cell for cell in cells if cell.page in (cells[0].page, cells[-1].page)]
    local = conventions(cells)
    sums = totals(cells, kind, local.mark)
    dated = issue_date(cells, kind)
    date = dated.written.date(local.order) if dated else None
    sides = parties(ends, kind)
    name = issuer(ends, kind, sides)
    account, invalid = iban(cells, kind, sides)
    near_total = (
        [sums.total.cell, sums.total.label.cell, *sums.total.cell.after()[:1], *sums.total.cell.before()[:1]]
        if sums.total
        else []
    )
    fields = present(
        {
            "number": number(cells, kind),
            "date": Found(date.isoformat(), dated.cell.source) if dated and date else None,
            "total": _amount(sums.total, kind),
            "amount_due": _amount(sums.due, kind),
            "currency": currency(cells, near_total, local),
            "issuer": Found(name.text, name.cell.source) if name else None,
            "tax_id": tax_id(ends, sides, name.cell if name else None, local.country),
            "iban": account,
        }
    )
    doubts: dict[Note, bool] = {
        "ambiguous_date": bool(dated and not date),
        "ambiguous_total": sums.ambiguous,
        "invalid_iban": invalid,
    }
    return replace(document, fields=fields, notes=[*document.notes, *(note for note, holds in doubts.items() if holds)])


def _amount(candidate: Candidate | None, kind: Kind) -> Found | None:
    if candidate is None or candidate.value is None:
        return None
    return Found(spelled(abs(candidate.value) if kind == "credit_note" else candidate.value), candidate.cell.source)
