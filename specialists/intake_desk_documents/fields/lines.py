"""Line items: the rows of a table under its heading, over page breaks, or of a list that adds up to the total."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import combinations, pairwise, permutations, takewhile

from intake_desk_documents.fields.amounts import Mark, currency_words, figures, spelled
from intake_desk_documents.fields.columns import Column, Content, columns
from intake_desk_documents.fields.dates import without_dates
from intake_desk_documents.fields.entries import phrases, role_of
from intake_desk_documents.layout import Cell, Page, words
from intake_desk_documents.results import Line

CARRIED = words(
    "(?:carried|brought) (?:forward|over)|[bc]/f|continued|page (?:sub)?total|suma y sigue|suma anterior|continua",
    "a reporter|report|ubertrag|transport(?:eren|ar)?(?=\\W*\\d)|(?:a )?riport(?:o|are)",
)
PAGE_NUMBER = re.compile(r"(?:page|pagina|pag|seite|hoja|blad)\W*\d")
UNIT = r"(?: ?(?:x|[a-z]{1,9}[23²]?\.?(?:\(s\))?))?"
# How far a wrapped description may stand from the row before it, in line heights.
WRAP = 1.9
MAX_CENTRED = 4
MAX_DESCRIPTION = 300


@dataclass(frozen=True)
class Item:
    description: str
    quantity: Decimal | None
    unit_price: Decimal | None
    amount: Decimal
    cell: Cell
    bare: bool = False
    """Its row has no other figure, such as a discount, that could change its amount."""

    @property
    def miscalculated(self) -> bool:
        return self.bare and None not in (self.quantity, self.unit_price) and bool(self.amount) and not self.multiplies

    def negated(self) -> "Item":
        if self.unit_price and self.unit_price < 0:
            return replace(self, unit_price=-self.unit_price, amount=-self.amount)
        return replace(self, quantity=self.quantity and abs(self.quantity), amount=-self.amount)

    def line(self) -> Line:
        return Line(
            description=self.description or None,
            quantity=None if self.quantity is None else f"{self.quantity.normalize():f}",
            unit_price=None if self.unit_price is None else spelled(self.unit_price),
            amount=spelled(self.amount),
        )

    @property
    def multiplies(self) -> bool:
        if self.quantity is None or self.unit_price is None:
            return False
        return _is_product(self.quantity, self.unit_price, self.amount)


@dataclass(frozen=True)
class Piece:
    """A number, or the words between numbers."""

    text: str
    left: float
    right: float
    value: Decimal | None = None


def table_items(pages: Sequence[Page], total: Cell | None, mark: Mark | None, *, every: bool = False) -> list[Item]:
    """Those of the first table and its like, or of `every` table above the total."""
    items: list[Item] = []
    heading: Sequence[Column] = ()
    summed = False
    for page in pages:
        body: list[Item | Cell] = []
        for row in page.rows:
            if total in row and (items or body):
                return items + _with_wrapped_lines(body)
            if found := columns(row):
                # A table after the sums that has no quantities lists taxes or payments.
                if every or not summed or [each.content for each in found] == [each.content for each in heading]:
                    heading, summed = found, False
            elif heading and not CARRIED.search(" ".join(cell.folded for cell in row)):
                item = _item(row, heading, mark)
                counted = item is not None and None not in (item.quantity, item.unit_price)
                a_sum = _is_a_sum(row, indented=_is_indented(row, body))
                # A section's subtotal does not end the table.
                resumes = item and (item.multiplies or (counted and item.description and not a_sum))
                if a_sum and not counted:
                    summed = True
                elif item and (resumes or not summed):
                    body.append(item)
                    summed = False
                elif not summed and (body or not items):
                    body += _text_only(row, heading)
        items += _with_wrapped_lines(body)
    return items


def _is_indented(row: Sequence[Cell], body: Sequence[Item | Cell]) -> bool:
    """Whether it begins far to the right of the items above it."""
    starts = [part.cell.page.rows[part.cell.row][0].left for part in body[-5:] if isinstance(part, Item)]
    return bool(starts) and row[0].left > max(starts) + 15 * row[0].size


def _is_a_sum(row: Sequence[Cell], *, indented: bool = False) -> bool:
    """Whether it belongs to the sums under a table. A discount or a charge in line with the items is an item."""
    named = [role_of(phrase.wording) for phrase in phrases(row) if phrase.amounts or len(row) > 1]
    return any(
        (plain and (indented or role not in ("discount", "charge"))) or role in ("subtotal", "total")
        for role, plain in filter(None, named)
    ) and not any(re.search(r"^(?!sub|grand)\w{3,} .*total \w{3,}", cell.folded) for cell in row)


@cache
def _number_shape() -> re.Pattern[str]:
    unit = currency_words()
    number = rf"[-(]?(?:{unit} ?)?-?\d[\d.,']*(?: \d{{3}}(?:[.,]\d+)?(?!\S))*(?: ?(?:{unit}|%))?[-)]?"
    return re.compile(rf"(?<!\S)(?:{number})(?:/[a-z]+)?(?!\S)")


def _pieces(cell: Cell, mark: Mark | None, *, units: bool = True) -> Iterator[Piece]:
    text = without_dates(cell.folded)
    matches = list(_number_shape().finditer(text))
    if units and re.fullmatch(rf"\d[\d.,]*{UNIT}", text) and (figure := next(figures(text), None)):
        yield Piece(cell.text, cell.left, cell.right, figure.value(mark))
        return
    start = 0
    for match in matches:
        if words_before := cell.text[start : match.start()].strip():
            yield Piece(words_before, *cell.span(start, match.start()))
        figure = next(figures(match[0]), None)
        value = figure.value(mark) if figure else None
        yield Piece(cell.text[match.start() : match.end()], *cell.span(*match.span()), value)
        start = match.end()
    if rest := cell.text[start:].strip():
        yield Piece(rest, *cell.span(start, len(cell.text)))


def _under(left: float, right: float, heading: Sequence[Column]) -> Column:
    """The column that it overlaps most, or else is nearest to."""
    return max(heading, key=lambda column: min(column.right, right) - max(column.left, left))


def _item(row: Sequence[Cell], heading: Sequence[Column], mark: Mark | None) -> Item | None:
    numbers: list[tuple[Content, Piece]] = []
    described: list[tuple[Content, str]] = []
    for index, cell in enumerate(row):
        # "2 hinges" is a count with its unit only outside the description.
        worded = any(each.content == "description" and each.overlaps(cell.left, cell.right) for each in heading)
        pieces = list(_pieces(cell, mark, units=index > 0 or not worded))
        # With a cell for each heading their order says enough, as it must where text is not lined up.
        own = heading[index] if len(row) == len(heading) else None
        texts = [at for at, piece in enumerate(pieces) if re.search(r"[^\W\d]{2}", piece.text) and piece.value is None]
        kept = []
        for at, piece in enumerate(pieces):
            column = own or _under(piece.left, piece.right, heading)
            inside = bool(texts) and texts[0] < at < texts[-1] and len(pieces[texts[-1]].text) > 4
            adrift = bool(texts) and not column.overlaps(piece.left, piece.right)
            # Where the description has a row to itself, the figures spread out under its heading.
            spread = not texts and len(row) > 2 and len(piece.text) < 7
            if piece.value is not None and (column.content != "description" or spread) and not (inside or adrift):
                numbers.append((column.content, piece))
            else:
                kept.append(piece)
        if kept and (texts or own):
            column = own or _text_column(kept[0].left, kept[-1].right, heading)
            described.append((column.content, " ".join(piece.text for piece in kept)))
    amounts = [piece for content, piece in numbers if content == "amount"]
    if not amounts or not (len(numbers) > 1 or re.search(r"[.,]\d|[^\d\s]", amounts[-1].text)):
        return None
    if PAGE_NUMBER.search(" ".join(cell.folded for cell in row)):
        return None
    item = _figured(_description(described), numbers, amounts, row[-1])
    discounted = any("%" in cell.text for cell in row)
    return replace(item, bare=False) if item and discounted else item


def _text_column(left: float, right: float, heading: Sequence[Column]) -> Column:
    """Words often begin well to the left of a centred heading."""
    column = _under(left, right, heading)
    if column.overlaps(left, right):
        return column
    return next((each for each in heading if each.content == "description"), column)


def _description(described: Sequence[tuple[Content, str]]) -> str:
    named = [text for content, text in described if content == "description"]
    worded = [text for _, text in described if len(text) > 9 or re.search(r"[^\W\d]{5}", text)]
    return " ".join(named) or max(worded, key=len, default="")


def _figured(text: str, numbers: Sequence[tuple[Content, Piece]], amounts: Sequence[Piece], cell: Cell) -> Item | None:
    """By its columns, unless other numbers of the row multiply and those do not."""
    quantities = [piece.value for content, piece in numbers if content == "quantity"]
    prices = [piece.value for content, piece in numbers if content == "unit_price"]
    readings = [
        Item(text, quantity, price, amount.value, cell, bare=len(numbers) == 3)
        for amount in amounts
        for quantity in quantities[::-1] or [None]
        for price in prices or [None]
        if amount.value is not None
    ]
    values = [piece.value for _, piece in numbers if piece.value is not None and "%" not in piece.text]
    if len(amounts) > 1 or len(quantities) != 1 or len(prices) != 1:
        last = amounts[-1].value
        readings += [
            Item(text, *pair, last, cell) for pair in combinations(values[-5:-1], 2) if last and last == values[-1]
        ]
    return next((item for item in readings if item.multiplies), next(iter(readings), None))


def _is_product(quantity: Decimal, price: Decimal, amount: Decimal) -> bool:
    return abs(abs(quantity * price) - abs(amount)) <= Decimal("0.011") + abs(quantity) * Decimal("0.005")


def _text_only(row: Sequence[Cell], heading: Sequence[Column]) -> list[Cell]:
    cells = [cell for cell in row if _text_column(cell.left, cell.right, heading).content == "description"]
    return [cell for cell in cells[:1] if re.search(r"[^\W_]", cell.text) and not PAGE_NUMBER.search(cell.folded)]


def _with_wrapped_lines(body: Sequence[Item | Cell]) -> list[Item]:
    """A line of text belongs to the item above it, unless the one below is nearer or has no words of its own."""
    items: list[Item] = []
    ahead: list[Cell] = []
    last: Cell | None = None
    # A till prints each description on the row above its figures.
    alternates = len(body) % 2 == 0 and all(isinstance(part, Item) == index % 2 for index, part in enumerate(body))
    for index, part in enumerate(body):
        if isinstance(part, Item):
            items.append(replace(part, description=" ".join([*(cell.text for cell in ahead), part.description])))
            ahead, last = [], part.cell
            continue
        following = next(iter(body[index + 1 : index + 2]), None)
        up = (part.middle - last.middle) / part.size if last else 2 * WRAP
        down = (following.cell.middle - part.middle) / part.size if isinstance(following, Item) else 2 * WRAP
        nameless = isinstance(following, Item) and not following.description
        if (
            (alternates and down <= WRAP)
            or (nameless and down <= min(up + 0.1, WRAP))
            or (down < 1.4 and down < up - 0.2 and last)
            or (_is_centred(body, index))
        ):
            ahead.append(part)
        elif up <= WRAP:
            items[-1], last = replace(items[-1], description=f"{items[-1].description} {part.text}"), part
    return [replace(item, description=item.description.strip()[:MAX_DESCRIPTION].strip()) for item in items]


def _is_centred(body: Sequence[Item | Cell], index: int) -> bool:
    """Whether this line begins a description that has as many lines under its figures as over them."""
    over = list(takewhile(lambda part: isinstance(part, Cell), body[index : index + MAX_CENTRED + 1]))
    under = body[index + len(over) + 1 : index + 2 * len(over) + 1]
    if len(under) != len(over) or not all(isinstance(part, Cell) for part in under):
        return False
    cells = [
        part.cell if isinstance(part, Item) else part for part in body[max(0, index - 1) : index + 2 * len(over) + 1]
    ]
    gaps = [(lower.middle - upper.middle) / lower.size for upper, lower in pairwise(cells)]
    before, own = (gaps[0], gaps[1:]) if index else (WRAP, gaps)
    return max(own) < min(before, WRAP) - 0.2


def listed_items(pages: Sequence[Page], total: Cell | None, mark: Mark | None) -> list[Item]:
    """With no heading, as on a till roll: the rows that end in a price, down to the first sum."""
    items: list[Item] = []
    for row in (row for page in pages for row in page.rows):
        item = _listed(row, mark)
        if item and (total in row or _is_a_sum(row)):
            break
        if item:
            items.append(item)
    return items


def _listed(row: Sequence[Cell], mark: Mark | None) -> Item | None:
    pieces = [piece for cell in row for piece in _pieces(cell, mark)]
    if pieces and pieces[-1].value is None and len(pieces[-1].text) <= 3:
        pieces.pop()  # A tax code.
    if not pieces or (amount := pieces[-1].value) is None or not re.search(r"[.,]\d\d|[$€£]", pieces[-1].text):
        return None
    *others, _ = pieces
    numbers = [piece for piece in others if piece.value is not None][-4:]
    pairs = [
        (one, other)
        for one, other in permutations(numbers, 2)
        if _is_product(one.value or Decimal(0), other.value or Decimal(0), amount)
    ]
    counted = [piece for piece in others[:1] if piece.value and re.fullmatch(r"\d{1,2}(?: ?[xX])?", piece.text)]
    used = list(min(pairs, key=lambda pair: not pair[0].text.isdigit())) if pairs else counted
    text = " ".join(piece.text for piece in others if piece not in used and piece.text not in ("x", "X", "@", "=", "×"))
    if not re.search(r"[^\W\d]{3}", text) and (above := row[0].above(WRAP)):
        text = above.text
    quantity, price = (*(piece.value for piece in used), None, None)[:2]
    return Item(text.strip(" .:-"), quantity, price, amount, row[-1])
