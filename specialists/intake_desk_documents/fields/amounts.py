"""Amounts as people print them: 1,234.50, 1.234,50, 1 234,50, 1'234.50, 1,23,450.00, (12.00), 12,00-."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Literal

from babel.numbers import list_currencies

from intake_desk_documents.fields.dates import without_dates
from intake_desk_documents.layout import Cell, Page

Mark = Literal[".", ","]

NUMBER = re.compile(
    r"(?<![0-9])(?<![0-9][.,:/'-])"
    r"(?:[0-9]{1,3}(?: [0-9]{3}){1,4}(?:[.,][0-9]{1,2})?(?![.,]?[0-9])|[0-9]+(?:[.,'][0-9]+)*"
    r"|(?<![^\s($:-])\.[0-9]{2})"
    r"(?![0-9]|[.,:/'-][0-9]|\s?%)"
)
SYMBOL = (
    r"(?<![a-z0-9])s(?=[0-9,]+\.[0-9]{2})|"  # OCR reads "$" as "S" now and then.
    r"(?:us|u|mx|ca?|au?|nz|hk|s|r|rd)?\$s?|[€£¥₹₡₲₩₱]|s/\.?|rs\.?|bs\.?|kr\.?|zl|euros?|dollars?|dolares|soles|pesos"
    r"|(?<![a-z])(?:rm|rp|ksh|kc|lei)(?![a-z])"
)
MAX_DIGITS = 15


@dataclass(frozen=True)
class Figure:
    """A number in a line of folded text."""

    written: str
    start: int
    end: int
    negative: bool
    priced: bool
    """It has a currency beside it, or two decimals."""

    def value(self, mark: Mark | None) -> Decimal | None:
        value = parse(self.written, mark)
        return -value if value and self.negative else value


@cache
def currency_words() -> str:
    """A pattern for a currency's symbol or code, in folded text."""
    return rf"(?:{SYMBOL}|(?<![a-z])(?:{'|'.join(sorted(list_currencies())).lower()})(?![a-z]))"


@cache
def _surroundings() -> tuple[re.Pattern[str], re.Pattern[str]]:
    unit = currency_words()
    return (
        re.compile(rf"(?P<open>\()?(?P<minus>(?<!-)-|(?<!\S)- (?={unit}))?(?P<unit>{unit} ?)?(?P<inner>(?<!-)-|\()?$"),
        re.compile(rf"(?P<minus>-(?![-\w]))?(?P<unit> ?{unit})?(?P<close>\))?(?P<debit> ?(?:dr|od)\b)?"),
    )


def figures(folded: str) -> Iterator[Figure]:
    leading, trailing = _surroundings()
    for match in NUMBER.finditer(folded):
        before = leading.search(folded, max(0, match.start() - 10), match.start())
        after = trailing.match(folded, match.end())
        assert before and after  # Both can match nothing.
        bracketed = (before["open"] or before["inner"] == "(") and after["close"]
        negative = before["minus"] or before["inner"] == "-" or after["minus"] or after["debit"] or bracketed
        priced = before["unit"] or after["unit"] or re.search(r"[.,]\d\d$", match[0])
        yield Figure(match[0], match.start(), match.end(), bool(negative), bool(priced))


def parse(written: str, mark: Mark | None = None) -> Decimal | None:
    """`mark` is the document's decimal mark. It matters only for the likes of "1.234", which is None without it."""
    written = f"0{written}" if written.startswith(".") else written
    shape = re.fullmatch(r"(?P<whole>[0-9]+(?:[.,' ][0-9]+)*?)(?:(?P<mark>[.,])(?P<fraction>[0-9]+))?", written)
    if shape is None or sum(map(str.isdigit, written)) > MAX_DIGITS:
        return None
    whole, last, fraction = shape["whole"], shape["mark"], shape["fraction"]
    if last and len(fraction) == 3:
        either = bool(re.fullmatch(r"[1-9][0-9]{0,2}", whole))
        if either and mark is None:
            return None
        if last in whole or (either and last != mark):
            whole, last, fraction = written, None, None
    grouped = re.fullmatch(r"[0-9]+|[0-9]{1,3}([.,' ])(?:[0-9]{3}\1)*[0-9]{3}|[0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3}", whole)
    if not grouped or (last and last in whole):
        return None
    return Decimal(f"{re.sub(r'[^0-9]', '', whole)}.{fraction or ''}")


def decimal_mark(lines: Iterable[str]) -> Mark | None:
    """The mark that most of the numbers which can be read only one way use."""
    lead = 0
    for line in lines:
        for match in NUMBER.finditer(line):
            if re.search(r"\.\d\d$|^\d{1,3}(?:,\d{3}){2,}$", match[0]) and parse(match[0]) is not None:
                lead += 1
            elif re.search(r",\d\d$|^\d{1,3}(?:\.\d{3}){2,}$", match[0]) and parse(match[0]) is not None:
                lead -= 1
    return "." if lead > 0 else "," if lead < 0 else None


def spelled(amount: Decimal) -> str:
    """With two decimals, or more where they are not zeros."""
    whole, _, fraction = f"{amount or abs(amount):f}".partition(".")
    return f"{whole}.{fraction.rstrip('0').ljust(2, '0')}"


def has_price(cells: Iterable[Cell]) -> bool:
    return any(re.search(r"\d[.,]\d\d\b", without_dates(cell.folded)) for cell in cells)


def is_printed(amount: Decimal, pages: Sequence[Page]) -> bool:
    numbers = (match[0] for page in pages for cell in page.cells for match in NUMBER.finditer(cell.folded))
    return any(abs(amount) in (parse(number, "."), parse(number, ",")) for number in numbers)
