"""Where each document begins in a file that holds several."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby, pairwise

from rapidfuzz import fuzz

from intake_desk_documents.fields.amounts import has_price
from intake_desk_documents.fields.candidates import labelled_amounts
from intake_desk_documents.fields.dates import dates
from intake_desk_documents.fields.issue_date import issue_date
from intake_desk_documents.fields.issuer import has_address, issuer
from intake_desk_documents.fields.kind import TITLES, TRADE, classify, has_cover, is_till_roll
from intake_desk_documents.fields.labels import labels
from intake_desk_documents.fields.names import LEGAL_FORM, name_in
from intake_desk_documents.fields.number import REFERRED, number
from intake_desk_documents.fields.parties import parties
from intake_desk_documents.layout import Cell, Page
from intake_desk_documents.results import Kind

Row = Sequence[Cell]

CONTINUED = re.compile(r"\b(?:page|pagina|pag|seite|hoja|blad)\W{0,3}(?:[2-9]|1\d)")
RULE = re.compile(r"[-=_*#~ ]{3,}")
MAX_TITLE = 70
# How many rows a document's letterhead may take above its title, and its number and date below it.
LETTERHEAD_ROWS = 25
HEADING_ROWS = 12
SAME_NAME = 75


@dataclass(frozen=True)
class Sale:
    seller: str
    date: datetime.date | None
    totals: frozenset[Decimal]
    at_till: bool
    numbered: bool

    def is_not(self, other: "Sale") -> bool:
        """A copy or a card slip repeats the total, and a further page repeats the issuer and the date."""
        redated = self.date != other.date
        # OCR may spell a name differently from one page to the next.
        renamed = fuzz.partial_ratio(self.seller, other.seller) < SAME_NAME
        if self.totals & other.totals:
            return redated and (renamed or not self.numbered)
        return renamed or (redated and not self.numbered) or (self.at_till and other.at_till)


def split(pages: Sequence[Page], *, paged: bool) -> list[list[Page]]:
    """Each document's pages. Plain text is not `paged`: its pages may break anywhere."""
    if not paged:
        return _by_number(pages, paged=False)
    covers = int(has_cover(pages))
    first, *others = (own for numbered in _by_number(pages[covers:], paged=True) for own in _by_sale(numbered))
    # A covering letter may say where to pay, so it is kept, behind the document that it covers.
    return [[*first, *pages[:covers]], *others]


def _by_sale(pages: Sequence[Page]) -> list[list[Page]]:
    """Numbers do not tell apart receipts that have none, nor two issuers' invoices that have the same."""
    documents = [[pages[0]]]
    current = _sale(pages[0]) if len(pages) > 1 else None
    for page in pages[1:]:
        sale = _sale(page)
        if current and sale and sale.is_not(current):
            documents.append([])
        documents[-1].append(page)
        current = sale or current
    return documents


def _sale(page: Page) -> Sale | None:
    """What a page says of itself, if it has all that makes a bill: an issuer, a date and a total."""
    amounts = frozenset(each.size for each in labelled_amounts(page.cells, "invoice", "."))
    if not amounts or _is_continued(page.cells):
        return None
    kind, _ = classify([page])
    at_till, numbered = is_till_roll(page), bool(number(page.cells, kind))
    if kind not in TRADE or not (
        at_till or numbered or any(_has_title(row, TRADE) for row in page.rows[:LETTERHEAD_ROWS])
    ):
        return None
    seller, dated = issuer(page.cells, kind, parties(page.cells, kind)), issue_date(page.cells, kind)
    if seller is None or dated is None:
        return None
    return Sale(seller.key, dated.written.date("day"), amounts, at_till, numbered)


def _is_continued(cells: Sequence[Cell]) -> bool:
    return any(CONTINUED.search(cell.folded) and re.search(r"\d ?(?:/|of|de|von)", cell.folded) for cell in cells)


def _by_number(pages: Sequence[Page], *, paged: bool) -> list[list[Page]]:
    rows = [row for page in pages for row in page.rows]
    kind, _ = classify(pages[:1])
    kinds = TRADE if kind in (*TRADE, "other") else (kind,)
    titles = [index for index, row in enumerate(rows) if _has_title(row, kinds)]
    if len(titles) < 2:
        return [list(pages)]
    totals = [index for index, row in enumerate(rows) if any(labelled_amounts(row, kind, "."))]
    starts = [0]
    current: str | None = None
    for previous, title in pairwise(titles):
        summed = [index for index in totals if starts[-1] <= index < title]
        turned = paged and rows[title][0].page is not rows[starts[-1]][0].page and rows[title][0].depth < 0.4
        if not (summed or turned) or not totals or totals[-1] < title:
            continue
        earliest = max(previous + 1, title - LETTERHEAD_ROWS, *(index + 1 for index in summed[-1:]))
        start = max(earliest, title - rows[title][0].row) if turned else _start(rows, earliest, title)
        current = current or _identity(_pages(rows[starts[-1] : start]), (*kinds, kind))
        head = _pages(rows[start : title + HEADING_ROWS])
        found = _identity(head, kinds)
        if current and found and found != current and _opens(head, current, summed=bool(summed), turned=turned):
            starts.append(start)
            current = found
    return [_pages(rows[start:end]) for start, end in pairwise([*starts, len(rows)])]


def _has_title(row: Row, kinds: Sequence[Kind]) -> bool:
    short = [cell for cell in row if len(cell.text) <= MAX_TITLE]
    titled = (label for kind in kinds for label in labels(short, TITLES[kind]))
    if not any(len(label.lead.split()) <= 2 and not REFERRED.search(label.lead) for label in titled):
        return False
    return not has_price(row)


def _identity(pages: Sequence[Page], kinds: Sequence[Kind]) -> str | None:
    kind, _ = classify(pages)
    found = number(pages[0].cells, kind) or number([cell for page in pages[1:2] for cell in page.cells], kind)
    return found.value if found and kind in kinds else None


def _opens(head: Sequence[Page], previous: str, *, summed: bool, turned: bool) -> bool:
    """Whether rows with a title and another number begin a document, and do not merely mention one."""
    cells = [cell for page in head for cell in page.cells]
    if turned and _is_continued(cells):
        return False
    if not summed:
        return not any(previous in cell.text or cell.page.scanned for cell in cells)
    return turned or any(dates(cell.folded) for cell in cells)


def _start(rows: Sequence[Row], earliest: int, title: int) -> int:
    """The top of the letterhead over a title. What stands before it, such as an IBAN, is the last document's."""

    def evidence(index: int) -> float:
        cell, above = rows[index][0], rows[index - 1][0]
        gap = 3.0 if cell.page is not above.page else (cell.middle - above.middle) / cell.size - 1.2
        name = name_in(cell.text)
        named = bool(name and has_address(cell, name)) + bool(name == cell.text and LEGAL_FORM.search(cell.folded))
        ruled = bool(RULE.fullmatch(above.text))
        return 4.0 * (cell.text == rows[0][0].text) + 1.5 * named + 1.0 * (ruled + (index == title)) + min(gap, 4) / 2

    scores = {index: evidence(index) for index in range(earliest, title + 1)}
    # A letter's addressee looks much like its sender, who comes first.
    return next(index for index, score in scores.items() if score >= max(scores.values()) - 0.7)


def _pages(rows: Sequence[Row]) -> list[Page]:
    return [page.part(list(own)) for page, own in groupby(rows, key=lambda row: row[0].page)]
