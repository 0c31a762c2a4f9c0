"""Reading PDFs and images: from their text, by OCR, or from the e-invoice that a PDF carries."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from intake_desk import ToolError
from intake_desk_documents.document import Document
from intake_desk_documents.fields import interpret
from intake_desk_documents.fields.amounts import is_printed
from intake_desk_documents.formats import images, pdf, xml
from intake_desk_documents.layout import Page
from intake_desk_documents.limits import Limits, too_much_text
from intake_desk_documents.results import Note
from intake_desk_documents.signatures import is_xml


def read_image(content: bytes, limits: Limits) -> Document:
    from intake_desk_documents.formats import ocr

    count = _within(images.page_count(content), limits)
    chosen = _first_and_last(range(count), limits.max_ocr_pages)
    pages = [ocr.page(index + 1, images.picture(content, index, limits)) for index in chosen]
    return interpret(pages, "image", count=count)


def read_pdf(content: bytes, limits: Limits) -> Document:
    with pdf.opened(content) as opened:
        count = _within(len(opened), limits)
        attached, notes = _attached(list(pdf.attachments(opened, limits.max_megabytes * 2**20)), limits)
        pages, scans, characters = [], [], 0
        for index in range(count):
            if (page := pdf.native_page(opened, index, limits)) is None:
                scans.append(index)
                continue
            pages.append(page)
            if (characters := characters + len(page.text)) > limits.max_characters:
                raise too_much_text(limits)
        if scans and not attached:
            from intake_desk_documents.formats import ocr

            for index in _first_and_last(scans, limits.max_ocr_pages):
                pages.append(ocr.page(index + 1, pdf.picture(opened, index, limits)))
    pages.sort(key=lambda page: page.number)
    scanned = any(page.scanned and page.cells for page in pages) or not any(page.cells for page in pages)
    printed = interpret(pages, "scanned_pdf" if scans and scanned else "native_pdf", count=count)
    return _hybrid(attached, printed, pages) if attached else replace(printed, notes=[*printed.notes, *notes])


def _attached(attachments: Sequence[bytes], limits: Limits) -> tuple[Document | None, list[Note]]:
    notes: list[Note] = []
    for content in filter(is_xml, attachments):
        try:
            document = xml.read(content, limits)
        except ToolError:
            notes = ["attachment_unreadable"]
            continue
        if document.form != "other_xml":
            return document, []
    return None, notes


def _hybrid(attached: Document, printed: Document, pages: Sequence[Page]) -> Document:
    """The XML rules. Its smallest profiles leave the payment details and the lines to the pages."""
    fields, notes = dict(attached.fields), list(attached.notes)
    if "iban" in printed.fields and "invalid_iban" not in notes:
        fields.setdefault("iban", printed.fields["iban"])
    for name in ("due_date", "order_number"):
        if name in printed.fields:
            fields.setdefault(name, printed.fields[name])
    # Whoever approves a payment looks at the pages, not at the XML.
    other_total = (
        "total" in fields and "total" in printed.fields and not is_printed(Decimal(fields["total"].value), pages)
    )
    compact = re.sub(r"\W", "", "".join(printed.texts)).upper()
    if other_total or ("iban" in printed.fields and "iban" in fields and fields["iban"].value not in compact):
        notes.append("attachment_differs")
    shown = [*([printed.fields["iban"].value] if "iban" in printed.fields else []), *printed.other_ibans]
    return replace(
        attached,
        form="hybrid_pdf",
        fields=fields,
        lines=attached.lines or printed.lines,
        other_ibans=[each for each in shown if "iban" not in fields or each != fields["iban"].value],
        texts=printed.texts,
        pages=printed.pages,
        notes=notes,
    )


def _within(pages: int, limits: Limits) -> int:
    if pages > limits.max_pages:
        raise ToolError(
            f"it has {pages} pages, over the limit of {limits.max_pages}. Send only the pages that matter.",
            es=f"tiene {pages} páginas y el límite es {limits.max_pages}. Envía solo las páginas que importan.",
        )
    return pages


def _first_and_last(indexes: Sequence[int], most: int) -> Sequence[int]:
    """A long document's heading is at its start and its total at its end."""
    if len(indexes) <= most or most == 1:
        return indexes[:most]
    return [*indexes[: most - 1], indexes[-1]]
