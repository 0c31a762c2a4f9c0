"""A document's total: the best labelled amount, checked against the sums above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from intake_desk_documents.fields.amounts import Mark, currency_words, figures
from intake_desk_documents.fields.arithmetic import adds_up, follows_carry_over, is_after_deductions, is_subtotal
from intake_desk_documents.fields.candidates import (
    BEFORE_TAX,
    CARRIED,
    SUM_OF_PART,
    Candidate,
    amount_at,
    labelled_amounts,
)
from intake_desk_documents.fields.dates import dates, without_dates
from intake_desk_documents.fields.labels import Label, Place, labels
from intake_desk_documents.layout import Cell
from intake_desk_documents.results import Kind

LEGIBLE = 0.8
MAX_CANDIDATES = 60
TENDERED = re.compile(r"cash|efectivo|entrega|tender|especes|\bbar\b")


@dataclass(frozen=True)
class Totals:
    total: Candidate | None = None
    due: Candidate | None = None
    ambiguous: bool = False


def totals(cells: Sequence[Cell], kind: Kind, mark: Mark | None) -> Totals:
    candidates = list(labelled_amounts(cells, kind, mark))
    if kind == "bank_statement" and all(each.weight <= 1 for each in candidates):
        candidates = _running_balance(cells, mark) or [each for each in candidates if _closes(each)][-1:]
    elif kind == "payslip":
        candidates = [each for each in candidates if each.weight > 1 or is_after_deductions(each, mark)]
    elif not candidates and kind in ("invoice", "receipt", "credit_note", "purchase_order"):
        candidates = _unlabelled(cells, mark)
    if not candidates:
        return Totals()
    # Net pay and closing balances have labels of their own, so there is nothing to work out.
    stated = kind in ("payslip", "bank_statement")
    best = max(candidates, key=lambda each: each.weight) if stated else _billed(candidates, mark)
    if best is None or best.value is None:
        return Totals(ambiguous=True)
    confirmed = sum(each.value == best.value for each in candidates) > 1 or adds_up(best, mark)
    if best.cell.legibility < LEGIBLE and not confirmed:
        return Totals(ambiguous=True)
    dues = [each for each in candidates if each.due and each.value is not None]
    differs = dues and all(each.size != abs(best.value) for each in dues)
    return Totals(best, dues[-1] if differs else None)


def _closes(candidate: Candidate) -> bool:
    """Each page of a statement may carry its balance forward, or date it; the last to do so closes it."""
    label = candidate.label
    return bool(re.search(r"carried|c/f|current|total", label.wording) or dates(label.rest.folded))


def _running_balance(cells: Sequence[Cell], mark: Mark | None) -> list[Candidate]:
    """The balance after the latest movement, where the last step is borne out by that movement's amount."""
    headings = [label for label in labels(cells, CARRIED) if label.ends_cell and label.heads_items]
    if not headings:
        return []
    column, rows = headings[-1].cell, []
    for cell in cells[cells.index(headings[0].cell) :]:
        row = cell.page.rows[cell.row]
        if cell is row[-1] and cell.right > column.left and cell.left < column.right and len(row) > 1:
            amounts = [
                figure.value(mark) for each in row for figure in figures(without_dates(each.folded)) if figure.priced
            ]
            if known := [amount for amount in amounts if amount is not None]:
                rows.append((known, cell))
    if len(rows) < 2:
        return []
    # Newest last, then newest first.
    for (latest, cell), (previous, _) in ((rows[-1], rows[-2]), (rows[0], rows[1])):
        if abs(latest[-1] - previous[-1]) in map(abs, latest[:-1]):
            return [Candidate(latest[-1], cell, headings[-1], 1.0, due=False)]
    return []


def _unlabelled(cells: Sequence[Cell], mark: Mark | None) -> list[Candidate]:
    """With no known label: the largest amount, if it is the only one, a total of some sort or the sum of the rest."""
    amounts = [
        Candidate(value, cell, Label(cell, 0, 0), 1.0, due=False)
        for cell in cells
        if amount_at(Place(cell)) and (figure := next(figures(without_dates(cell.folded)))).priced
        if (value := figure.value(mark)) and not TENDERED.search(_wording(cell))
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
    named = "total" in wording and not re.search(r"saving|ahorro|point|punto|weight|peso", wording)
    return [largest] if alone or named or (largest is amounts[-1] and adds_up(largest, mark)) else []


def _wording(cell: Cell) -> str:
    return " ".join(each.folded for each in cell.before())


def _billed(candidates: Sequence[Candidate], mark: Mark | None) -> Candidate | None:
    largest = max(each.size for each in candidates)
    scores: dict[Decimal | None, tuple[float, Candidate]] = {}
    for each in sorted(candidates, key=lambda each: (-each.weight, -each.size))[:MAX_CANDIDATES]:
        size = None if each.value is None else abs(each.value)
        wordings = {other.label.wording for other in candidates if other.value == each.value}
        score = each.weight + 0.4 * (len(wordings) > 1) + 0.6 * (size == largest) - 1.5 * (size == 0)
        if adds_up(each, mark) and not (each.due and follows_carry_over(each)):
            score += 1.2
        if is_subtotal(each, candidates, mark):
            score -= 3.5
        if size not in scores or score > scores[size][0]:
            scores[size] = (score, each)
    ranked = sorted(scores.values(), key=lambda pair: -pair[0])
    return ranked[0][1] if len(ranked) == 1 or ranked[0][0] - ranked[1][0] >= 0.3 else None
