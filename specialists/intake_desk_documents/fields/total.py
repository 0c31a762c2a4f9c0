"""A document's total: what is billed, a payslip's net pay or a statement's closing balance."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from intake_desk_documents.fields.amounts import Mark, figures
from intake_desk_documents.fields.arithmetic import adds_up, is_after_deductions
from intake_desk_documents.fields.billed import Choice, billed
from intake_desk_documents.fields.candidates import CARRIED, Candidate, labelled_amounts
from intake_desk_documents.fields.dates import dates, without_dates
from intake_desk_documents.fields.kind import TRADE
from intake_desk_documents.fields.labels import labels
from intake_desk_documents.fields.till import Priced, Till
from intake_desk_documents.layout import Cell
from intake_desk_documents.results import Kind

LEGIBLE = 0.8


@dataclass(frozen=True)
class Totals:
    total: Candidate | None = None
    due: Candidate | None = None
    ambiguous: bool = False


def totals(cells: Sequence[Cell], kind: Kind, till: Till, mark: Mark | None) -> Totals:
    candidates = list(labelled_amounts(cells, kind, mark))
    if kind in ("payslip", "bank_statement"):
        choice = _stated(cells, candidates, kind, mark)
    elif candidates or kind in TRADE:
        terse = kind == "receipt" or (kind in TRADE and cells[0].page.scanned)
        choice = billed(cells, candidates, till, mark, terse=terse)
    else:
        choice = Choice()
    if (best := choice.best) is None:
        return Totals(ambiguous=choice.ambiguous)
    printed: list[Candidate | Priced] = [*candidates, *till.amounts]
    repeated = any(each.size == best.size and each.cell is not best.cell for each in printed)
    if best.cell.legibility < LEGIBLE and not (
        repeated or best.size in (till.settled, till.taxed) or adds_up(best, mark)
    ):
        return Totals(ambiguous=True)
    dues = [each for each in candidates if each.due and each.value is not None and each.size not in till.rounded]
    differs = dues and all(each.size != best.size for each in dues)
    return Totals(best, dues[-1] if differs else None)


def _stated(cells: Sequence[Cell], candidates: Sequence[Candidate], kind: Kind, mark: Mark | None) -> Choice:
    """Net pay and closing balances have labels of their own, so there is little to work out."""
    if kind == "payslip":
        candidates = [each for each in candidates if each.weight > 1 or is_after_deductions(each, mark)]
    elif all(each.weight <= 1 for each in candidates):
        candidates = _running_balance(cells, mark) or [each for each in candidates if _closes(each)][-1:]
    best = max(candidates, key=lambda each: each.weight, default=None)
    return Choice(ambiguous=True) if best and best.value is None else Choice(best)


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
