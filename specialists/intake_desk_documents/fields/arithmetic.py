"""Checking a candidate for the total against the amounts around it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product

from intake_desk_documents.fields.amounts import Mark, figures
from intake_desk_documents.fields.candidates import Candidate
from intake_desk_documents.fields.dates import without_dates
from intake_desk_documents.fields.entries import TAX
from intake_desk_documents.layout import words

ADDED = words(
    TAX, "shipping|freight|delivery|envio|portes|tip|gratuity|propina|umsatzsteuer|mehrwertsteuer|steuerbetrag|service"
)
CARRIED_OVER = words(
    "previous|prior|past due|unpaid|anterior|paid|payments?|deposit|advance|anticipo|acompte|anzahlung|pagado"
)
DEDUCTED = words(
    "discounts?|deductions?|withholding|descuentos?|deducciones|retencion(?:es)?|irpf|remise|rabatt|korting|sconto"
)
CENT = Decimal("0.011")


def _rows_above(candidate: Candidate, mark: Mark | None, most: int) -> Iterator[tuple[str, Decimal]]:
    """The wording and last amount of each row above it, nearest first."""
    cell = candidate.cell
    for row in reversed(cell.page.rows[max(0, cell.row - most) : cell.row]):
        text = without_dates("  ".join(each.folded for each in row if each.left < cell.right + cell.size))
        last = [figure for figure in figures(text) if figure.priced or "." in figure.written][-1:]
        if last and (value := last[0].value(mark)):
            yield text, abs(value)


def adds_up(candidate: Candidate, mark: Mark | None, rows: int = 7) -> bool:
    """Whether it is the sum of the amounts just above it or beside it, some of which may be discounts."""
    if not candidate.value:
        return False
    above = [value for _, value in _rows_above(candidate, mark, rows)][:5]
    beside = [
        abs(value)
        for cell in candidate.cell.before()
        for figure in figures(without_dates(cell.folded))
        if figure.priced and (value := figure.value(mark))
    ][:5]
    for terms in (above, beside):
        for count in range(2, len(terms) + 1):
            # The farthest term is the subtotal. A nearer one may repeat a tax base or sum the taxes, and so not count.
            for signs in product((1, -1, 0), repeat=count - 1):
                total = terms[count - 1] + sum(sign * term for sign, term in zip(signs, terms, strict=False))
                if any(signs) and abs(total - abs(candidate.value)) <= CENT:
                    return True
    return False


def follows_carry_over(candidate: Candidate) -> bool:
    cell = candidate.label.cell
    rows = cell.page.rows[max(0, cell.row - 3) : cell.row]
    return any(CARRIED_OVER.search(each.folded) for row in rows for each in row if each.right > cell.left)


def is_subtotal(candidate: Candidate, candidates: Sequence[Candidate], mark: Mark | None) -> bool:
    """Whether a later total is this one plus tax, shipping or a tip, or less a discount."""
    for later in candidates:
        rows = later.cell.row - candidate.cell.row
        if later.cell.page is not candidate.cell.page or not 1 < rows <= 8 or not later.value or not candidate.value:
            continue
        between = list(_rows_above(later, mark, rows - 1))
        added = [value for text, value in between if ADDED.search(text)]
        less = sum(value for text, value in between if DEDUCTED.search(text))
        gap = abs(later.value) - abs(candidate.value)
        if gap and any(abs(gap + less - extra) <= CENT for extra in (sum(added), *added)):
            return True
    return False


def is_after_deductions(candidate: Candidate, mark: Mark | None) -> bool:
    """Whether it is the amount above it less the deductions between them, as a payslip's bare "Total" may be."""
    taken = Decimal(0)
    for text, value in _rows_above(candidate, mark, 4):
        if not DEDUCTED.search(text):
            return bool(taken) and candidate.value == value - taken
        taken += value
    return False
