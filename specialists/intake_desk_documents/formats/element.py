"""Looking values up in XML by local names, which differ less between versions than namespaces do."""

import datetime
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from lxml import etree

from intake_desk import ToolError
from intake_desk_documents.document import Document, Found, present
from intake_desk_documents.fields.amounts import spelled
from intake_desk_documents.fields.checksums import is_iban
from intake_desk_documents.results import FieldName, Form, Kind, Note, Source

MAX_VALUE = 200
# Type codes of UNTDID 1001, which UBL and CII share.
CREDIT_NOTE_CODES = frozenset({"81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "502", "503", "532"})


@dataclass(frozen=True)
class Element:
    node: etree._Element

    @property
    def name(self) -> str:
        return self.node.tag.rpartition("}")[2]

    @property
    def path(self) -> str:
        return "/".join(Element(node).name for node in [*reversed(list(self.node.iterancestors())), self.node])

    def all(self, path: str) -> Iterator["Element"]:
        """A step may be `*`, and `//` goes down any number of steps."""
        qualified = re.sub(r"(^|/)(?=[A-Za-z])", r"\1{*}", path)
        return map(Element, self.node.iterfind(qualified))

    def first(self, *paths: str) -> "Element | None":
        return next((element for path in paths for element in self.all(path)), None)

    def values(self, *paths: str) -> Iterator[Found]:
        """A path may end in `@attribute`, in either case: CFDI 3.2 wrote them in lower case."""
        for path in paths:
            steps, attribute = [*re.split(r"@(?=\w+$)", path), ""][:2]
            for element in self.all(steps.rstrip("/") or "."):
                if attribute:
                    held = {str(name).lower(): str(value) for name, value in element.node.attrib.items()}
                    text, where = held.get(attribute.lower(), ""), f"{element.path}/@{attribute}"
                else:
                    text, where = "".join(map(str, element.node.itertext())), element.path
                if text := " ".join(text.split()):
                    yield Found(unicodedata.normalize("NFC", text[:MAX_VALUE]), Source(element=where))

    def text(self, *paths: str) -> Found | None:
        return next(self.values(*paths), None)

    def code(self, *paths: str) -> str:
        found = self.text(*paths)
        return found.value if found else ""

    def amount(self, *paths: str) -> Found | None:
        if (found := self.text(*paths)) is None:
            return None
        if not re.fullmatch(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,12})?|\.[0-9]{1,12})", found.value):
            raise _invalid(found, "an amount such as 1234.50", "un importe como 1234.50")
        return replace(found, value=spelled(Decimal(found.value)))

    def date(self, *paths: str) -> Found | None:
        if (found := self.text(*paths)) is None:
            return None
        written = re.match(r"\d{4}-\d\d-\d\d|\d{8}", found.value)
        try:
            return replace(found, value=datetime.date.fromisoformat(written[0] if written else "").isoformat())
        except ValueError:
            raise _invalid(found, "a date such as 2026-01-31", "una fecha como 2026-01-31") from None

    def currency(self, *paths: str) -> Found | None:
        found = self.text(*paths)
        if found and re.fullmatch(r"(?!XXX)[A-Z]{3}", found.value.upper()):
            return replace(found, value=found.value.upper())
        return None


def declared(form: Form, kind: Kind, fields: Mapping[FieldName, Found | None], *, several: bool = False) -> Document:
    """A document that states its own type and fields, brought to the conventions that all formats share."""
    found = present(fields)
    notes: list[Note] = ["several_documents"] if several else []
    if kind == "invoice" and "total" in found and Decimal(found["total"].value) < 0:
        kind = "credit_note"
    amounts: tuple[FieldName, ...] = ("total", "amount_due")
    for name in amounts:
        if kind == "credit_note" and name in found:
            found[name] = replace(found[name], value=found[name].value.lstrip("-"))
    if "amount_due" in found and "total" in found and found["amount_due"].value == found["total"].value:
        del found["amount_due"]
    if account := found.pop("iban", None):
        compact = re.sub(r"\W", "", account.value).upper().removeprefix("IBAN")
        if is_iban(compact):
            found["iban"] = replace(account, value=compact)
        elif re.fullmatch(r"[A-Z]{2}\d\d\w{11,30}", compact):
            notes.append("invalid_iban")
    if "tax_id" in found:
        found["tax_id"] = replace(found["tax_id"], value=found["tax_id"].value.replace(" ", ""))
    return Document(form, kind, 1.0, found, notes=notes)


def joined(*parts: Found | None) -> Found | None:
    """A value that the format splits over several elements, such as a person's name."""
    found = [part for part in parts if part]
    return replace(found[0], value=" ".join(part.value for part in found)) if found else None


def _invalid(found: Found, expected: str, es: str) -> ToolError:
    value, where = found.value[:40], found.source.element
    return ToolError(
        f'{where} holds "{value}", where the format requires {expected}.',
        es=f'{where} contiene "{value}", y el formato exige {es}.',
    )
