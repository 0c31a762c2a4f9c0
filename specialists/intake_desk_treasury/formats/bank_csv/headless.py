"""Tables with no header, or one in an unknown language: the cells themselves must show what each column is."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, permutations

from intake_desk_treasury.formats.bank_csv import amounts, dates, running
from intake_desk_treasury.formats.bank_csv.table import DELIMITERS, MAX_TITLE_ROWS, Row, Table, rows_of
from intake_desk_treasury.formats.bank_csv.vocabulary import Role

SAMPLE_ROWS = 200
MAX_NUMBER_COLUMNS = 6


def delimiter_of(text: str) -> str | None:
    for delimiter in DELIMITERS:
        if tables_in(list(islice(rows_of(text[:100_000], delimiter), MAX_TITLE_ROWS + SAMPLE_ROWS))):
            return delimiter
    return None


def tables_in(rows: Sequence[Row]) -> list[Table]:
    """One at most."""
    sample = rows[: MAX_TITLE_ROWS + SAMPLE_ROWS]
    dated = [row for row in sample if len(row.cells) > 1 and any(map(_is_date, row.cells[:6]))]
    width = max((len(row.cells) for row in dated), default=0)
    dated = [row for row in dated if len(row.cells) == width]
    if not dated or not (columns := _columns(dated, min(width, 40))):
        return []
    start = rows.index(dated[0])
    return [Table([""] * width, columns, titles=list(rows[:start]), rows=list(rows[start:]))]


def _is_date(cell: str) -> bool:
    return len(cell) > 5 and dates.readings(cell) is not None


def _columns(rows: Sequence[Row], width: int) -> dict[Role, list[int]] | None:
    cells = [[row.at(index) for row in rows] for index in range(width)]
    days = [index for index in range(width) if all(map(_is_date, cells[index]))]
    numbers = {
        index: values for index in range(width) if index not in days and (values := _numbers(cells[index])) is not None
    }
    if not days or len(numbers) > MAX_NUMBER_COLUMNS:
        return None
    words = [index for index in range(width) if any(re.search(r"[^\W\d]{3}", cell) for cell in cells[index])]
    common = {Role.DATE: days, Role.DESCRIPTION: [index for index in words if index not in (*days, *numbers)]}
    for money in _proven_by_balance(numbers):
        return common | money
    # With no balance to check against, only a lone column of signed amounts can be trusted.
    signed = [
        index for index, values in numbers.items() if None not in values and any(each and each < 0 for each in values)
    ]
    with_decimals = [index for index in numbers if amounts.shown_mark(cells[index])]
    return common | {Role.AMOUNT: signed} if len(signed) == 1 and with_decimals == signed else None


def _numbers(cells: Sequence[str]) -> list[Decimal | None] | None:
    filled = [amounts.written(cell) for cell in cells if not amounts.is_blank(cell)]
    if not filled or not all(each and len(each.digits) < 16 for each in filled):
        return None
    mark = amounts.shown_mark(cells) or "point"
    return [amounts.value(cell, 0, mark) for cell in cells]


def _proven_by_balance(numbers: dict[int, list[Decimal | None]]) -> Iterator[dict[Role, list[int]]]:
    for amount, balance in permutations(numbers, 2):
        if None not in numbers[amount] and _follows([each or Decimal() for each in numbers[amount]], numbers[balance]):
            yield {Role.AMOUNT: [amount], Role.BALANCE: [balance]}
    for debit, credit, balance in permutations(numbers, 3):
        pairs = zip(numbers[debit], numbers[credit], strict=True)
        if _follows([abs(came or Decimal()) - abs(went or Decimal()) for went, came in pairs], numbers[balance]):
            yield {Role.DEBIT: [debit], Role.CREDIT: [credit], Role.BALANCE: [balance]}


def _follows(changes: Sequence[Decimal], balances: Sequence[Decimal | None]) -> bool:
    return any(changes) and running.is_unbroken(list(zip(changes, balances, strict=True)))
