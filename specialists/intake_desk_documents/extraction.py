"""A document that was read, as the tools give it."""

from decimal import Decimal

from intake_desk import Attachment, Language, Remark
from intake_desk_documents.document import Document, Found
from intake_desk_documents.results import Classification, Fields, Mark
from intake_desk_documents.wording.notes import NOTES
from intake_desk_documents.wording.terms import label

PAYABLE = ("invoice", "receipt", "payslip", "purchase_order")


def classification(file: Attachment, read: Document) -> Classification:
    return Classification(
        document=file.name,
        type=read.kind,
        confidence=read.confidence,
        pages=read.pages,
        needs_ocr=read.needs_ocr,
        form=read.form,
        notes=list(read.notes),
    )


def fields(file: Attachment, read: Document, language: Language) -> Fields:
    total = read.fields.get("total")
    payable = read.fields.get("amount_due", total) if read.kind in PAYABLE else None
    return Fields.model_validate(
        {
            **classification(file, read).model_dump(),
            **{name: found.value for name, found in read.fields.items()},
            "file": file.id,
            "attachment": read.attachment,
            "total_micros": _micros(total),
            "payable_micros": _micros(payable),
            "other_ibans": read.other_ibans,
            "lines": read.lines,
            "sources": {name: found.source for name, found in read.fields.items()},
            "others": [fields(file, other, language) for other in read.others],
            "remarks": [Remark(note, NOTES[note][language]) for note in read.notes],
        }
    )


def marks(read: Document, language: Language) -> list[Mark]:
    return [
        Mark(field=name, label=label(read.kind, name)[language], value=found.value, page=source.page, box=source.box)
        for name, found in read.fields.items()
        if (source := found.source).page and source.box
    ]


def _micros(amount: Found | None) -> int | None:
    return int(Decimal(amount.value).scaleb(6).to_integral_value()) if amount else None
