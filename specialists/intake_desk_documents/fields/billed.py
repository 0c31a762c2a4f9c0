"""Which amount a bill comes to: the one with the most evidence from its label and from the amounts around it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from intake_desk_documents.fields.amounts import Mark, currency_words, figures
from intake_desk_documents.fields.arithmetic import CENT, adds_up, follows_carry_over, is_subtotal
from intake_desk_documents.fields.candidates import BEFORE_TAX, SUM_OF_PART, Candidate, amount_at
from intake_desk_documents.fields.dates import without_dates
from intake_desk_documents.fields.entries import EXCLUDING, rate_in
from intake_desk_documents.fields.labels import Label, Place
from intake_desk_documents.fields.till import Priced, Till
from intake_desk_documents.layout import Cell, words

TENDERED = re.compile(r"cash|efectivo|entrega|tender|especes|\bbar\b")
TOTAL_LIKE = re.compile(r"tota|\b(?:tt?l|tot|due|nett?|payable|amt|amount|rounded)\b")
COUNTED = words("qty|quantity|items?|savings?|saved?|ahorro|points?|puntos?|weight|peso|supplies|unit|price", EXCLUDING)
HOLDS_TAX = re.compile(r"include[sd]|incluye|contains")
MAX_CANDIDATES = 60
ENOUGH = 1.5
MARGIN = 0.3


@dataclass(frozen=True)
class Choice:
    best: Candidate | None = None
    ambiguous: bool = False


def billed(
    cells: Sequence[Cell], labelled: Sequence[Candidate], till: Till, mark: Mark | None, *, terse: bool
) -> Choice:
    """The labels of a `terse` page, a scan or a receipt, may be cut short or misread."""
    pool = [each for each in labelled if each.cell not in till.summary or each.size == till.taxed]
    if till.cash:
        pool = [each for each in pool if each.cell is not till.cash.cell]
    pool = pool or _unlabelled([cell for cell in cells if cell not in till.summary], till, mark)
    sure = {each.cell for each in pool}
    pool += [each for each in _suggested(till, terse=terse) if each.cell not in sure]
    pool = [each for each in pool if not _is_tax_share(each, pool) and not _lost_its_point(each, till)]
    scores: dict[Decimal | None, tuple[float, Candidate]] = {}
    for each in sorted(pool, key=lambda each: (-each.weight, -each.size))[:MAX_CANDIDATES]:
        size, score = None if each.value is None else each.size, _score(each, pool, till, mark)
        if (each.cell in sure or score >= ENOUGH) and (size not in scores or score > scores[size][0]):
            scores[size] = (score, each)
    for before, after in till.rounded.items():
        if before in scores and after in scores:
            scores[after] = (max(scores.pop(before)[0], scores[after][0]), scores[after][1])
    ranked = sorted(scores.values(), key=lambda pair: -pair[0])
    if not ranked:
        return Choice()
    tied = len(ranked) > 1 and ranked[0][0] - ranked[1][0] < MARGIN
    return Choice(ambiguous=True) if tied or ranked[0][1].value is None else Choice(ranked[0][1])


def _score(each: Candidate, pool: Sequence[Candidate], till: Till, mark: Mark | None) -> float:
    wordings = {other.label.wording for other in pool if other.value == each.value}
    largest = max(other.size for other in pool if other.weight >= min(each.weight, 1.1))
    score = each.weight + 0.4 * (len(wordings) > 1) + 0.6 * (each.size == largest) - 1.5 * (each.value == 0)
    if not (each.due and follows_carry_over(each)):
        score += 1.2 * adds_up(each, mark) + 3.0 * (each.size == till.settled) + 1.5 * (each.size in till.payments)
        score += 1.0 * (till.taxed is not None and abs(each.size - till.taxed) <= CENT)
    score += 1.5 * (each.size in till.rounded.values())
    return score - 3.5 * (is_subtotal(each, pool, mark) or till.is_before_tax(each.size))


def _suggested(till: Till, *, terse: bool) -> Iterator[Candidate]:
    """Amounts with no known label that the payment or the rounding gives, or whose label is like a total's."""
    for each in till.amounts:
        if each is till.cash or each.role == "change":
            continue
        rounded = each.size in till.rounded.values()
        settles = each.size == till.settled and each.role != "tendered"
        paid = settles or (terse and not each.tenders and each.size in till.payments)
        if (like := terse and _is_like_a_total(each)) or rounded or paid:
            weight = (0.6 if each.role == "net" else 1.0) if like else -0.5 if each.tenders else 0.0
            value = -each.size if each.negative and not each.tenders else each.size
            yield Candidate(value, each.cell, Label(each.label, 0, len(each.label.text)), weight, due=False)


def _is_like_a_total(each: Priced) -> bool:
    fits = each.role in ("total", "net", None) or (each.role == "rounding" and each.size >= 1)
    return fits and not each.tenders and bool(TOTAL_LIKE.search(each.wording)) and not COUNTED.search(each.wording)


def _is_tax_share(each: Candidate, pool: Sequence[Candidate]) -> bool:
    """As in "Total includes 6% tax: 0.42"."""
    wording = each.label.cell.folded
    larger = [other.size for other in pool if other.size > 4 * each.size]
    if larger and HOLDS_TAX.search(wording):
        return True
    rate = rate_in(wording)
    return rate is not None and any(abs(size * rate / (1 + rate) - each.size) <= 2 * CENT for size in larger)


def _lost_its_point(each: Candidate, till: Till) -> bool:
    """Whether OCR gave "2700" for an amount that is printed elsewhere as 27.00."""
    if not each.cell.page.scanned or each.value is None or each.value.as_tuple().exponent != 0:
        return False
    sizes = {other.size for other in till.amounts if other.cell is not each.cell}
    return each.size / 100 in sizes and each.size not in sizes


def _unlabelled(cells: Sequence[Cell], till: Till, mark: Mark | None) -> list[Candidate]:
    """With no known label: the largest amount, if it is the only one, a total of some sort or the sum of the rest."""
    amounts = [
        Candidate(value, cell, Label(cell, 0, 0), 1.0, due=False)
        for cell in cells
        if amount_at(Place(cell)) and (figure := next(figures(without_dates(cell.folded)))).priced
        if (value := figure.value(mark)) and not TENDERED.search(_wording(cell))
        if till.cash is None or cell is not till.cash.cell
    ]
    if not amounts:
        return []
    largest = max(amounts, key=lambda each: (each.size, "total" in _wording(each.cell), each.cell.row))
    wording, heading = _wording(largest.cell), largest.cell.above()
    if "sub" in wording or SUM_OF_PART.search(wording) or BEFORE_TAX.search(wording):
        return []
    prices = {figure.value(mark) for cell in cells for figure in figures(without_dates(cell.folded)) if figure.priced}
    partial = heading and SUM_OF_PART.search(heading.folded)
    alone = len(prices) == 1 and re.search(currency_words(), largest.cell.folded) and not partial
    named = "total" in wording and not COUNTED.search(wording)
    return [largest] if alone or named or (largest is amounts[-1] and adds_up(largest, mark)) else []


def _wording(cell: Cell) -> str:
    return " ".join(each.folded for each in cell.before())
