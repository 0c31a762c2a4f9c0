"""What stands under a total and bears it out: the payment and its change, the rounding and the tax summary."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from intake_desk_documents.fields.amounts import Mark, figures
from intake_desk_documents.fields.entries import ROLES, TAX, Role, phrases, role_of
from intake_desk_documents.layout import Cell, rows_of, words

TAX_WORD = words(TAX)
SUMMARY_TITLE = re.compile(rf"{TAX} ?(?:sum|analy|break|detail|code)|(?:desglose|resumen) (?:del? )?{TAX}|summary$")
BASE_HEADING = words("amount|amt|net|nett?o|base|taxable|goods|ht|imponibile")
HANDED_OVER = words("pay|paid|payments?|received?|accepted|pag[ao]|pagado|recibido")
CASH_STEP = Decimal("0.05")
MAX_SUMMARY_ROWS = 7
MAX_ROWS = 120


@dataclass(frozen=True)
class Priced:
    """Some words of a row, which may be none, and the size of the amount that ends them."""

    wording: str
    role: Role | None
    size: Decimal
    negative: bool
    cell: Cell
    label: Cell

    @property
    def tenders(self) -> bool:
        return self.role == "tendered" or (
            self.role in ("paid", "total", None) and bool(HANDED_OVER.match(self.wording))
        )


@dataclass(frozen=True)
class Rate:
    """A row of a tax summary."""

    base: Decimal
    tax: Decimal
    cell: Cell


@dataclass(frozen=True)
class Till:
    amounts: Sequence[Priced]
    """Those outside the tax summary, from the top down."""
    summary: frozenset[Cell]
    rates: Sequence[Rate]
    cash: Priced | None
    """What was handed over, where change was given."""
    settled: Decimal | None
    """That less the change."""
    payments: frozenset[Decimal]
    rounded: Mapping[Decimal, Decimal]
    """Amounts before and after cash rounding."""

    @property
    def taxed(self) -> Decimal | None:
        return sum((rate.base + rate.tax for rate in self.rates), Decimal(0)) or None

    def is_before_tax(self, size: Decimal) -> bool:
        """Whether what was paid is this amount and the tax on top."""
        paid = {self.settled, *self.payments}
        taxes = [each.size for each in self.amounts if each.role == "tax"] + [rate.tax for rate in self.rates]
        return size not in paid and any(size + tax in paid for tax in taxes)


def till(cells: Sequence[Cell], mark: Mark | None) -> Till:
    rows = rows_of(cells)[-MAX_ROWS:]
    summary = _summary(rows)
    amounts = [each for row in rows if row not in summary for each in _priced(row, mark)]
    cash, settled = next(_cash_less_change(amounts), (None, None))
    tenders = [each.size for each in amounts if each.tenders and each is not cash and each.size]
    payments = frozenset([*tenders, sum(tenders, Decimal(0))] if tenders else [])
    rounds = any(ROLES["rounding"].search(cell.folded) for row in rows for cell in row)
    rounded = dict(_roundings(amounts, {settled, *payments}, announced=rounds))
    summarised = frozenset(cell for row in summary for cell in row)
    return Till(amounts, summarised, list(_rates(summary, mark)), cash, settled, payments, rounded)


def _priced(row: Sequence[Cell], mark: Mark | None) -> Iterator[Priced]:
    for phrase in phrases(row):
        role, _ = role_of(phrase.wording) or (None, False)
        amounts = [each for each in phrase.amounts if each[0].priced or role in ("tendered", "change")]
        if amounts and (value := amounts[-1][0].value(mark)) is not None:
            yield Priced(phrase.wording, role, abs(value), value < 0, amounts[-1][1], phrase.cell)


def _values(row: Sequence[Cell], mark: Mark | None) -> list[tuple[Decimal, Cell]]:
    priced = ((figure, cell) for cell in row for figure in figures(cell.folded) if figure.priced)
    return [(abs(value), cell) for figure, cell in priced if (value := figure.value(mark)) is not None]


def _summary(rows: Sequence[Sequence[Cell]]) -> list[Sequence[Cell]]:
    """The rows of a table of tax by rate, where one follows a total."""
    summed = False
    for index, row in enumerate(rows):
        text = "  ".join(cell.folded for cell in row)
        heads = SUMMARY_TITLE.search(text) or (len(row) > 1 and TAX_WORD.search(text) and BASE_HEADING.search(text))
        if _values(row, "."):
            summed |= "total" in text or bool(ROLES["tendered"].search(text))
        elif summed and heads and (table := _table(rows[index + 1 : index + 1 + MAX_SUMMARY_ROWS])):
            return [row, *table]
    return []


def _table(rows: Sequence[Sequence[Cell]]) -> list[Sequence[Cell]]:
    table: list[Sequence[Cell]] = []
    for row in rows:
        count, text = len(_values(row, ".")), " ".join(cell.folded for cell in row)
        role, _ = role_of(text) or (None, False)
        if count == 1 and role in ("total", "tendered", "change", "paid", "rounding") and len(row) < 3:
            break
        table.append(row)
    while table and not _values(table[-1], "."):
        table.pop()
    return table


def _rates(summary: Sequence[Sequence[Cell]], mark: Mark | None) -> Iterator[Rate]:
    for row in summary:
        values = _values(row, mark)
        if len(values) > 2 and values[-3][0] + values[-2][0] == values[-1][0]:
            values.pop()  # Base, tax and their sum.
        if len(values) > 1 and not any("total" in cell.folded for cell in row):
            (tax, cell), (base, _) = sorted(values[-2:], key=lambda each: each[0])
            yield Rate(base, tax, cell)


def _cash_less_change(amounts: Sequence[Priced]) -> Iterator[tuple[Priced, Decimal]]:
    """One of the two labels may be illegible, since the difference must also be printed above them."""
    for index, change in enumerate(amounts):
        if not change.size or change.role not in ("change", None) or change.tenders:
            continue
        for at in range(index - 1, max(0, index - 4), -1):
            cash, left = amounts[at], amounts[at].size - change.size
            labelled = change.role == "change" or (cash.tenders and at == index - 1)
            if labelled and left > 0 and any(each.size == left for each in amounts[:index] if each is not change):
                yield cash, left


def _roundings(
    amounts: Sequence[Priced], paid: set[Decimal | None], *, announced: bool
) -> Iterator[tuple[Decimal, Decimal]]:
    steps = {each.size for each in amounts if each.role == "rounding" and each.size < 1}
    for index, before in enumerate(amounts):
        for after in amounts[index + 1 : index + 5]:
            gap = abs(after.size - before.size)
            if not gap or after.size % CASH_STEP or before.size < 2 * CASH_STEP or after.role == "change":
                continue
            stated = gap in steps and (before.size % CASH_STEP or not after.size % (2 * CASH_STEP))
            likely = gap < CASH_STEP and not after.tenders and (announced or after.size in paid)
            if stated or likely:
                yield before.size, after.size
