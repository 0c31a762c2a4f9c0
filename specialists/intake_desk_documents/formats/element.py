"""Looking values up in XML by local names, which differ less between versions than namespaces do."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from lxml import etree

from intake_desk import ToolError
from intake_desk_documents.document import Found
from intake_desk_documents.fields.amounts import spelled
from intake_desk_documents.results import Source

MAX_VALUE = 200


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
        return _amount(found) if (found := self.text(*paths)) else None

    def decimal(self, *paths: str) -> Decimal | None:
        return decimal(self.amount(*paths))

    def decimals(self, *paths: str) -> list[Decimal]:
        return [Decimal(_amount(found).value) for found in self.values(*paths)]

    def sum(self, *paths: str) -> Found | None:
        """Of every amount on all of the paths."""
        return added(*map(_amount, self.values(*paths)))

    def date(self, *paths: str) -> Found | None:
        return _date(found) if (found := self.text(*paths)) else None

    def dates(self, *paths: str) -> list[Found]:
        """Each day once, the earliest first."""
        by_day = {date.value: date for date in map(_date, self.values(*paths))}
        return [by_day[day] for day in sorted(by_day)]

    def currency(self, *paths: str) -> Found | None:
        found = self.text(*paths)
        if found and re.fullmatch(r"(?!XXX)[A-Z]{3}", found.value.upper()):
            return replace(found, value=found.value.upper())
        return None


def joined(*parts: Found | None) -> Found | None:
    """A value that the format splits over several elements, such as a person's name."""
    found = [part for part in parts if part]
    return replace(found[0], value=" ".join(part.value for part in found)) if found else None


def decimal(found: Found | None) -> Decimal | None:
    return Decimal(found.value) if found else None


def added(*parts: Found | Decimal | None) -> Found | None:
    """A sum, which has the source of the first part that was found."""
    first = next((part for part in parts if isinstance(part, Found)), None)
    values = [Decimal(part.value) if isinstance(part, Found) else part for part in parts if part]
    return replace(first, value=spelled(sum(values, Decimal(0)))) if first else None


def minus(amount: Found | Decimal | None) -> Decimal:
    return -(Decimal(amount.value) if isinstance(amount, Found) else amount or Decimal(0))


def unknown_type(found: Found) -> ToolError:
    return _invalid(found, "a type of document that it defines", "un tipo de documento de los que define")


def _amount(found: Found) -> Found:
    if not re.fullmatch(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})", found.value):
        raise _invalid(found, "an amount such as 1234.50", "un importe como 1234.50")
    return replace(found, value=spelled(Decimal(found.value)))


def _date(found: Found) -> Found:
    written = re.match(r"\d{4}-\d\d-\d\d|\d{8}", found.value)
    try:
        return replace(found, value=datetime.date.fromisoformat(written[0] if written else "").isoformat())
    except ValueError:
        raise _invalid(found, "a date such as 2026-01-31", "una fecha como 2026-01-31") from None


def _invalid(found: Found, expected: str, es: str) -> ToolError:
    value, where = found.value[:40], found.source.element
    return ToolError(
        f'{where} holds "{value}", where the format requires {expected}.',
        es=f'{where} contiene "{value}", y el formato exige {es}.',
    )
