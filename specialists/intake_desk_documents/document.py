"""A document once read: what a worker process hands back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from intake_desk import ToolError
from intake_desk_documents.limits import Limits
from intake_desk_documents.results import Equation, FieldName, Form, Kind, Line, Note, Source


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
    other_ibans: Sequence[str] = ()
    equations: Sequence[Equation] = ()
    """The sums that an e-invoice's format requires of its figures."""
    attachment: str | None = None
    """Its name inside an e-mail."""
    others: Sequence["Document"] = ()
    """The further documents of a file that holds several. Only the first has the file's `texts`."""


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    width: int
    height: int
    pages: int


def present(fields: Mapping[FieldName, Found | None]) -> dict[FieldName, Found]:
    return {name: found for name, found in fields.items() if found}


def each_in(file: Document) -> list[Document]:
    """The documents of a file, each on its own."""
    notes = [note for note in file.notes if note != "several_documents"]
    return [replace(file, others=(), notes=notes), *file.others]


def together(documents: Sequence[Document], limits: Limits) -> Document:
    """The file that holds these documents."""
    if len(documents) > (most := limits.max_pages):
        raise ToolError(
            f"it holds more than the limit of {most} documents. Split it.",
            es=f"contiene más de {most} documentos, que es el límite. Divídelo.",
        )
    first, *others = documents
    return replace(first, others=others, notes=[*first.notes, "several_documents"]) if others else first
