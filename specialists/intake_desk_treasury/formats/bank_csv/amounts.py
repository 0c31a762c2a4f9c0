"""Amounts as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from intake_desk import ToolError
from intake_desk_treasury.formats.bank_csv.vocabulary import CURRENCIES
from intake_desk_treasury.formats.faults import invalid
from intake_desk_treasury.formats.fields import number
from intake_desk_treasury.formats.statement import DecimalMark

_PARTS = re.compile(r"([^0-9]*?)((?:[0-9][0-9.,' ]*|[.,])?[0-9])(?:[.,]-{0,2})?([^0-9]*)")
_EXPONENT = re.compile(r"-?[0-9][.,][0-9]{1,15}[eE][+-]0?[0-9]")
_LOOK_ALIKES = str.maketrans("−–—’\u00a0\u202f\u2009", "---'   ")
_SYMBOL = re.compile(r"(?:US|AU|CA|NZ|MX|HK|[ACRS])?\$|S/\.?|[€£¥₹¤\x80\ufffd]|kr\.?|Kč|zł|Fr\.|Rs\.?|(?i:euros?)")
_CODES = {"€": "EUR", "\x80": "EUR", "£": "GBP", "₹": "INR", "R$": "BRL", "S/": "PEN", "US$": "USD", "zł": "PLN"}
_SIGNS = {"": 1, "+": 1, "CR": 1, "C": 1, "H": 1, "-": -1, "()": -1, "(-)": -1, "DR": -1, "DB": -1, "D": -1, "S": -1}
_READINGS: tuple[tuple[DecimalMark, re.Pattern[str]], ...] = (
    ("point", re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[,' ][0-9]{2,3})*[,' ][0-9]{3})(?:\.[0-9]+)?")),
    ("comma", re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[.' ][0-9]{3})+)(?:,[0-9]+)?")),
)


class Written(NamedTuple):
    """An amount whose decimal mark may still be open."""

    sign: int
    digits: str
    marks: tuple[DecimalMark, ...]
    """The decimal marks with which the digits make sense."""
    currency: str | None


def is_blank(cell: str) -> bool:
    return not cell.strip("-–—€$£ ") or cell.lower() in ("n/a", "null", "none")


def written(cell: str) -> Written | None:
    if _EXPONENT.fullmatch(cell):
        cell = f"{Decimal(cell.replace(',', '.')):f}"
        return Written(-1 if cell[0] == "-" else 1, cell.lstrip("-"), ("point",), None)
    parts = _PARTS.fullmatch(cell.translate(_LOOK_ALIKES)) if len(cell) <= 50 else None
    if not parts:
        return None
    around, currency = f"{parts[1]} {parts[3]}", None
    if around not in (" ", "- "):
        currency = currency_in(around)
        around = _SYMBOL.sub("", around.replace(currency or " ", " "))
    sign = _SIGNS.get(around.replace(" ", "").upper())
    marks = tuple(mark for mark, shape in _READINGS if shape.fullmatch(parts[2]))
    return Written(sign, parts[2], marks, currency) if sign and marks else None


def is_marked_as_credit(cell: str) -> bool:
    return re.search(r"\+|(?<![A-Z])(?:CR|C|H)\.?$|^CR\b", cell.upper()) is not None


def currency_in(text: str) -> str | None:
    """A bare "$" is the sign of many currencies, so it names none."""
    code = next((word for word in re.findall(r"\b[A-Z]{3}\b", text) if word in CURRENCIES), None)
    if not code and re.search(r"\beuros?\b", text, re.IGNORECASE):
        return "EUR"
    return code or next((code for symbol, code in _CODES.items() if symbol in text), None)


def shown_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark that the cells agree on, if any of them shows it."""
    shown = {amount.marks[0] for cell in cells if cell and (amount := written(cell)) and len(amount.marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def value(cell: str, line: int, mark: DecimalMark | None) -> Decimal | None:
    """None for a blank cell. `mark` only decides amounts that could be read both ways, such as 1.234."""
    if is_blank(cell):
        return None
    if (amount := written(cell)) is None:
        raise invalid(line, cell, "amount")
    if len(amount.marks) == 1:
        mark = amount.marks[0]
    elif mark is None and re.search("[.,]", amount.digits):
        raise ToolError(
            f'Line {line}: "{cell}" is ambiguous, and no other amount shows whether that mark is for decimals or for '
            'thousands. Give decimal_mark as "comma" or "point".',
            es=f'Línea {line}: "{cell}" es ambiguo, y ningún otro importe indica si esa marca es de decimales o de '
            'miles. Indica decimal_mark: "comma" o "point".',
        )
    size = number(re.sub("[.' ]" if mark == "comma" else "[,' ]", "", amount.digits), line)
    return size if amount.sign > 0 else -size
