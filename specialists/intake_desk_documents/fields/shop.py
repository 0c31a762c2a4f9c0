"""Whose till printed a receipt. Its head is one column: a name or two, a registration number, then the address."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from intake_desk_documents.fields.dates import dates
from intake_desk_documents.fields.kind import TITLES, TRADE
from intake_desk_documents.fields.names import LEGAL_FORM, Name, is_address, name_in
from intake_desk_documents.layout import Cell, rows_of

REGISTRATION = re.compile(
    r"\(?(?:(?:co(?:mpany|\.)?|reg[a-z]*\.?|business|no\.?)[ .:-]*)*\(?\b[a-z]{0,3} ?\d{5,12} ?-? ?[a-z]?\)?\W*$"
)
HOUSE_NUMBER = re.compile(r"^(?:(?:no|lot|unit)\b\W*[a-z]{0,2}\W?\d|[a-z]{0,2}-?\d[\w&/ -]{0,8},)|\b\d{5},? ?[a-z]{3}")
OWNER = re.compile(r"\b(?:own(?:ed)?|operated|managed|run|licensed) by\W*|^\W*welcome to\W*")
ANOTHER_COMPANY = re.compile(r"formerly|known as|f\.?k\.?a|licensee of|member of|subsidiary|powered by|franchisee of")
JOINED = re.compile(r"(?: (?:de|del|y|and|of)|&)$")
HEAD_ROWS = 12
LEGIBLE = 0.8


def shop_name(cells: Sequence[Cell]) -> Name | None:
    """The company, else the name that has the registration number, else the first name above the address."""
    head = _head(cells)
    names = list(_names(head))
    address = next((cell.row for cell in head if _is_address(cell)), -1)
    # What is written on a receipt by hand stands above the print, in small letters or hard to read.
    above = [
        name
        for name in names
        if name.cell.row < address and not name.text.islower() and name.cell.legibility >= LEGIBLE
    ]
    # A company that is named only under the title may as well be the customer.
    title = next((cell.row for cell in head if above and cell.row > address and _is_title(cell)), inf)
    companies = (name for name in names if name.legal and name.cell.row < title)
    return next(companies, None) or max(above, key=lambda name: name.score, default=None)


def _is_title(cell: Cell) -> bool:
    return any(TITLES[kind].search(cell.folded) for kind in TRADE)


def _head(cells: Sequence[Cell]) -> list[Cell]:
    head: list[Cell] = []
    for index, row in enumerate(rows_of(cells)[:HEAD_ROWS]):
        if index > 3 and any(dates(cell.folded) or re.search(r"\d[.,]\d\d$", cell.text) for cell in row):
            break
        head += _line(row)
    return head


def _line(row: Sequence[Cell]) -> list[Cell]:
    """Large type has gaps between its words that are wide enough to part them."""
    line = [row[0]]
    for cell in row[1:]:
        last = line[-1]
        if cell.left - last.right < 1.5 * cell.size and 0.7 < cell.size / last.size < 1.4:
            line[-1] = replace(
                last, text=f"{last.text} {cell.text}", right=cell.right, boxes=[*last.boxes, *cell.boxes]
            )
        else:
            line.append(cell)
    return line


def _is_address(cell: Cell) -> bool:
    return is_address(cell.text) or bool(HOUSE_NUMBER.search(cell.folded))


def _names(head: Sequence[Cell]) -> Iterator[Name]:
    rank = 0
    for index, cell in enumerate(head):
        before, after = head[max(0, index - 1) : index], head[index + 1 : index + 2]
        if ANOTHER_COMPANY.search(cell.folded) or any(
            re.search(r"(?:known as|member of)\W*$", each.folded) for each in before
        ):
            continue
        owner = OWNER.search(cell.folded)
        text = cell.text[owner.end() if owner else 0 :]
        if after and JOINED.search(cell.folded) and _runs_on(cell, after[0]) and name_in(after[0].text):
            continue
        if before and _runs_on(before[0], cell):
            text = f"{before[0].text} {text}"
        registered = REGISTRATION.search(text.lower())
        address = next((each for each in head[index + 1 : index + 4] if _is_address(each)), None)
        over_address = address is not None and not _is_address(cell)
        name = name_in(text[: registered.start()] if registered else text, over_address=over_address)
        if name is None:
            continue
        numbered = bool(registered) or any(REGISTRATION.fullmatch(each.folded) for each in after)
        same_type = address is not None and address.text.isupper() and name.isupper()
        short = sum(map(str.isalpha, name)) < 5
        score = 1.5 * numbered + 2.0 * bool(address) + 1.0 * bool(owner) + 0.8 * same_type - 1.2 * short
        yield Name(_spelled(name) if cell.page.scanned else name, cell, score - 0.7 * rank)
        rank += 1


def _spelled(name: str) -> str:
    """With the digits put right that OCR has read inside a word in capitals: "C0RNER"."""
    name = re.sub(r"(?<=[A-Z])1(?=[A-Z]{2})|(?<=[A-Z]{2})1(?=[A-Z])|\b1(?=[A-Z]{3})", "I", name)
    return re.sub(r"(?<![0-9])0(?=[A-Z]{2})|(?<=[A-Z]{2})0(?![0-9])", "O", name)


def _runs_on(above: Cell, cell: Cell) -> bool:
    """Whether a line only ends the name that the line above it begins."""
    if name_in(above.text.rstrip("& ")) is None or LEGAL_FORM.search(above.folded):
        return False
    form = LEGAL_FORM.search(f"x {cell.folded}")
    own_words = cell.folded[: max(0, form.start() - 1)] if form else cell.folded
    trade = re.fullmatch(r"\W*(?:trading|enterprises?|holdings?|group|services|marketing|\(\w+\))?\W*", own_words)
    return bool(
        JOINED.search(above.folded) or cell.text.startswith("&") or (trade and re.search("[a-z]{3}", cell.folded))
    )
