"""A document once read: what a worker process hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from intake_desk_documents.results import FieldName, Form, Kind, Line, Note, Source


@dataclass(frozen=True)
class Found:
    """A field's value in its final spelling: a decimal string, an ISO date, an ISO currency code or text."""

    value: str
    source: Source


@dataclass(frozen=True)
class Document:
    form: Form
    kind: Kind
    confidence: float
    fields: Mapping[FieldName, Found] = field(default_factory=dict)
    texts: Sequence[str] = ()
    """Each page's text. A format without pages is cut into parts that stand in for them."""
    pages: int | None = None
    needs_ocr: bool = False
    notes: Sequence[Note] = ()
    lines: Sequence[Line] = ()
    adjustments: Sequence[Decimal] = ()
    """The other amounts among a page's totals, such as a discount, shipping, a tip or rounding. Signs do not matter."""
    others: Sequence["Document"] = ()
    """The further documents of a file that holds several. Only the first has the file's `texts`."""


def present(fields: Mapping[FieldName, Found | None]) -> dict[FieldName, Found]:
    return {name: found for name, found in fields.items() if found}
