"""Sorting a table's rows into movements, balances and the rest."""

import re
from collections.abc import Sequence
from decimal import Decimal

from intake_desk import Text, ToolError
from intake_desk_treasury.formats.bank_csv import amounts, dates, running, signs, vocabulary
from intake_desk_treasury.formats.bank_csv.facts import BALANCES, Facts
from intake_desk_treasury.formats.bank_csv.running import Line, steps
from intake_desk_treasury.formats.bank_csv.table import MONEY, Row, Table
from intake_desk_treasury.formats.bank_csv.vocabulary import BOOKED_SECTIONS, NOT_BOOKED, PENDING_SECTIONS, Label, Role
from intake_desk_treasury.formats.faults import invalid
from intake_desk_treasury.formats.statement import ZERO, Conventions
from intake_desk_treasury.spelling import fold

SAMPLE_ROWS = 2_000


class Movements:
    def __init__(self, table: Table, conventions: Conventions) -> None:
        self.table = table
        dated = [row for row in table.rows if table.is_dated(row)]
        self.date_column = next(
            (at for at in table.all(Role.DATE) if any(dates.readings(row.at(at)) for row in dated)), None
        )
        debit, credit, amount, self._balance, self._fee = (
            next((at for at in table.all(role) if any(amounts.written(row.at(at)) for row in dated)), None)
            for role in (Role.DEBIT, Role.CREDIT, Role.AMOUNT, Role.BALANCE, Role.FEE)
        )
        paired = table.all(Role.DEBIT) and table.all(Role.CREDIT) and (debit, credit) != (None, None)
        if paired or (amount is None and (debit, credit) != (None, None)):
            self.money = [_first(debit, table.all(Role.DEBIT)), _first(credit, table.all(Role.CREDIT))]
        else:
            self.money = [_first(amount, table.all(*MONEY))]
        self._marks = {
            at: amounts.shown_mark(row.at(at) for row in dated[:SAMPLE_ROWS]) for at in (*self.money, self._balance)
        }
        everywhere = (cell for row in (*table.titles, *table.rows) for cell in self._figures(row))
        shown = set(self._marks.values()) - {None}
        mark = conventions.decimal_mark
        self.facts = Facts(mark or (shown.pop() if len(shown) == 1 else amounts.shown_mark(everywhere)))
        self.lines: list[Line] = []
        self.pending = 0
        self.notes: list[Text] = []
        self.without_amount: list[int] = []
        for row in table.titles:
            self.facts.read(row)
        self._sort_rows()
        self._set_amounts(conventions.money_out)

    def _figures(self, row: Row) -> list[str]:
        if self.table.is_dated(row):
            return [row.at(at) for at in (*self.money, self._balance, self._fee)]
        return row.cells if any(vocabulary.label(cell) in BALANCES for cell in row.cells) else []

    def _value(self, row: Row, column: int | None) -> Decimal | None:
        return amounts.value(row.at(column), row.line, self._marks.get(column) or self.facts.mark)

    def _sort_rows(self) -> None:
        under_pending = False
        for row in self.table.rows:
            day = self._day(row)
            if not any(row.cells[1:]) and (heading := fold(row.cells[0])) in PENDING_SECTIONS | BOOKED_SECTIONS:
                under_pending = heading in PENDING_SECTIONS
            dated, has_money = (
                dates.readings(day) is not None,
                any(not amounts.is_blank(row.at(at)) for at in self.money),
            )
            label = self._label(row, only_balances=dated and has_money)
            if label in BALANCES:
                self._state(label, row)
            elif not has_money or (label and not dated):
                if not dated:
                    self.facts.read(row)
                elif not label and not self._is_pending(row, day):
                    self.without_amount.append(row.line)
            elif (under_pending and dated) or self._is_pending(row, day):
                self.pending += 1
            elif dated:
                self._check_cells(row)
                self.lines.append(Line(row, day))
            else:
                self._undated(row, day)

    def _day(self, row: Row) -> str:
        """A row that has moved the balance is booked, so any of its dates will do if the booking date is blank."""
        day = row.at(self.date_column)
        if day or not amounts.written(row.at(self._balance)):
            return day
        return next(filter(dates.readings, map(row.at, self.table.all(Role.DATE))), "")

    def _label(self, row: Row, *, only_balances: bool) -> Label | None:
        """A row with a date and an amount is a movement even when it is paid to "Total" or "Balance"."""
        wanted = (Label.OPENING, Label.CLOSING) if only_balances else (*BALANCES, Label.IGNORED)
        cells = (cell for cell in row.cells if not only_balances or _BALANCE_WORD.search(cell))
        return next((label for cell in cells if (label := vocabulary.label(cell)) in wanted), None)

    def _state(self, label: Label, row: Row) -> None:
        column = next(
            (at for at in (self._balance, *self.money) if at is not None and amounts.written(row.at(at))), None
        )
        if column is None or not self.table.is_dated(row) or vocabulary.label(row.cells[0]):
            self.facts.read(row)
        else:
            self.facts.state(label, row, [row.at(column), self._mark_of_balance(row, column)])

    def _mark_of_balance(self, row: Row, column: int) -> str:
        if len(self.money) == 2 and column == self.money[0]:
            return "-"
        named = [] if column == self._balance else self.table.all(Role.DIRECTION)
        return row.at(named[0] if named else column + 1).strip("-")

    def _is_pending(self, row: Row, day: str) -> bool:
        """A row with a value date but no booking date is not booked yet."""
        if any(fold(row.at(at)) in NOT_BOOKED for at in self.table.all(Role.STATUS)):
            return True
        if dates.readings(day):
            return False
        return fold(day) in NOT_BOOKED or (amounts.is_blank(day) and self.table.is_dated(row))

    def _undated(self, row: Row, day: str) -> None:
        if not any(amounts.written(row.at(at)) for at in self.money) and not re.match("[0-9]", day):
            return  # A remark, or the second line of a header.
        if not day and self.lines and amounts.written(row.at(self._balance)) and not _is_total(row):
            self.lines.append(Line(row, self.lines[-1].day))  # The date is printed once a day.
        elif not _is_total(row) and not self._repeats_the_sums(row):
            raise invalid(row.line, day, "date")

    def _repeats_the_sums(self, row: Row) -> bool:
        return row is self.table.rows[-1] and all(
            (self._value(row, at) or 0) == sum(self._value(each.row, at) or 0 for each in self.lines)
            for at in self.money
        )

    def _check_cells(self, row: Row) -> None:
        spills = any(row.cells[len(self.table.header) :])
        after = (row.at(at + 1) for at in (*self.money, self._balance) if at is not None)
        if spills and any(re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", cell) for cell in after):
            raise ToolError(
                f"Line {row.line} has more cells than the header: a comma in an amount needs quotes around it.",
                es=f"La línea {row.line} tiene más celdas que la cabecera: un importe con coma debe ir entre comillas.",
            )

    def _set_amounts(self, money_out: str | None) -> None:
        columns = [[self._value(each.row, at) or ZERO for each in self.lines] for at in self.money]
        if len(columns) == 2:
            values = [came - went for went, came in zip(*map(signs.usually_positive, columns), strict=True)]
        else:
            values = columns[0]
        for each, amount in zip(self.lines, values, strict=True):
            each.amount = amount
            each.balance = self._value(each.row, self._balance) if amounts.written(each.row.at(self._balance)) else None
        if len(columns) == 1 and self.lines:
            opening = next((value for value, _ in self.facts.balances.get(Label.OPENING, ())), None)
            self.notes += signs.settle(self.table, self.lines, self.money[0], opening, money_out)
        if self._fee is not None:
            self._deduct_fees()

    def _deduct_fees(self) -> None:
        """Only where the running balance shows that they were charged on top of the amount."""
        fees = [
            self._value(each.row, self._fee) if amounts.written(each.row.at(self._fee)) else None for each in self.lines
        ]
        net = [(each.amount - abs(fee or ZERO), each.balance) for each, fee in zip(self.lines, fees, strict=True)]
        if running.agreement(net) > running.agreement(steps(self.lines)):
            for each, (amount, _) in zip(self.lines, net, strict=True):
                each.amount = amount


_BALANCE_WORD = re.compile("balance|forward|saldo|solde|stand", re.IGNORECASE)


def _first(filled: int | None, named: Sequence[int]) -> int | None:
    return filled if filled is not None else next(iter(named), None)


def _is_total(row: Row) -> bool:
    return any(vocabulary.label(cell.partition(" ")[0]) in (Label.IGNORED, Label.BALANCE) for cell in row.cells)
