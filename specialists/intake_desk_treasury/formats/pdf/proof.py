"""Finding the one reading of a printed table's columns that its balances confirm."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, product
from typing import NamedTuple

from intake_desk_treasury.formats.bank_csv import amounts, running
from intake_desk_treasury.formats.bank_csv.vocabulary import Label, Role
from intake_desk_treasury.formats.pdf.rows import Printed, PrintedRow
from intake_desk_treasury.formats.pdf.text import Cell
from intake_desk_treasury.formats.statement import ZERO, DecimalMark

MAX_COLUMNS = 4

_Span = tuple[float, float]


class Reading(NamedTuple):
    """Oldest first."""

    rows: list[PrintedRow]
    steps: list[running.Step]
    opening: Decimal | None
    closing: Decimal
    against_headers: bool
    """What the headers call a debit makes the balance grow, so that balance is a debt."""


class _Row(NamedTuple):
    printed: PrintedRow
    cells: dict[int, str]
    values: dict[int, Decimal]


def confirmed(printed: Printed, mark: DecimalMark | None) -> Reading | None:
    return _in_columns(printed, mark) or _in_columns(_lined_up(printed), mark)


def _lined_up(printed: Printed) -> Printed:
    """For lines that are printed with no columns: an amount's place among the line's last two is its column."""
    rows = [
        replace(row, figures=[Cell(-at - 0.5, -at, cell.text) for at, cell in enumerate(row.figures[:-3:-1])][::-1])
        for row in printed.rows
    ]
    return replace(printed, rows=rows, headers=[])


def _in_columns(printed: Printed, mark: DecimalMark | None) -> Reading | None:
    stated = {
        label: [amounts.value(each, 0, mark) or ZERO for each in cells] for label, cells in printed.balances.items()
    }
    spans = _columns([each for each in printed.rows if each.has_own_day])
    roles = [_role(span, printed.headers) for span in spans]
    every = [row for each in printed.rows if (row := _placed(each, spans, mark)).values]
    dated = [each for each in every if each.printed.has_own_day]
    # A line with an amount and no date is a movement where the date is printed once a day, and elsewhere a remark.
    for rows in (every, dated) if len(dated) < len(every) else (every,):
        for balance in (len(spans) - 1, None) if len(spans) > 1 else (None,):
            for changes, against_headers in _ways_to_read(rows, roles, balance):
                steps = [
                    (change, row.values.get(-1 if balance is None else balance))
                    for change, row in zip(changes, rows, strict=True)
                ]
                for order in (slice(None), slice(None, None, -1)):
                    if found := _proven(steps[order], stated):
                        return Reading([each.printed for each in rows][order], *found, against_headers)
    return None


def _columns(rows: Sequence[PrintedRow]) -> list[_Span]:
    """The stretches of the page's width that amounts cover, however they are aligned in them."""
    spans: list[_Span] = []
    for left, right, _ in sorted(cell for row in rows for cell in row.figures[-MAX_COLUMNS:]):
        if spans and left < spans[-1][1]:
            spans[-1] = spans[-1][0], max(spans[-1][1], right)
        else:
            spans.append((left, right))
    return spans[-MAX_COLUMNS:]


def _overlap(span: _Span, cell: Cell) -> float:
    return min(span[1], cell.right) - max(span[0], cell.left)


def _role(span: _Span, headers: Sequence[tuple[Role, Cell]]) -> Role | None:
    nearest = max(headers, key=lambda each: _overlap(span, each[1]), default=None)
    return nearest[0] if nearest and _overlap(span, nearest[1]) > -20 else None


def _placed(row: PrintedRow, spans: Sequence[_Span], mark: DecimalMark | None) -> _Row:
    cells = {at: cell.text for cell in row.figures for at, span in enumerate(spans) if _overlap(span, cell) > 0}
    return _Row(row, cells, {at: amounts.value(text, 0, mark) or ZERO for at, text in cells.items()})


def _ways_to_read(
    rows: Sequence[_Row], roles: Sequence[Role | None], balance: int | None
) -> Iterator[tuple[list[Decimal], bool]]:
    """The rows' signed amounts, likeliest first, each with whether it goes against the headers."""
    money = [at for at in range(len(roles)) if at != balance and roles[at] is not Role.BALANCE]
    expected = {at: -1 if roles[at] is Role.DEBIT else 1 for at in money if roles[at] in (Role.DEBIT, Role.CREDIT)}
    negative = {at for at in expected if all(row.values.get(at, ZERO) <= 0 for row in rows)}
    expected = {at: -way if at in negative else way for at, way in expected.items()}
    for weights in product((1, -1, 0), repeat=len(money)):
        used = {at: weight for at, weight in zip(money, weights, strict=True) if weight}
        # A column may be left out, as one of foreign amounts is, but never a row.
        if not all(used.keys() & row.values.keys() or row.values.keys() == {balance} for row in rows):
            continue
        sums = [sum((row.values.get(at, ZERO) * weight for at, weight in used.items()), ZERO) for row in rows]
        against = bool(expected) and all(used.get(at) == -way for at, way in expected.items())
        yield sums, against
        if list(used.values()) == [1] and min(sums) >= 0:
            [at] = used
            credited = [amounts.is_marked_as_credit(row.cells.get(at, "")) for row in rows]
            if any(credited):
                yield [size if each else -size for size, each in zip(sums, credited, strict=True)], False
                yield [-size if each else size for size, each in zip(sums, credited, strict=True)], True
            if all(row.printed.section for row in rows):
                yield [size * row.printed.section for size, row in zip(sums, rows, strict=True)], False
                yield [-size * row.printed.section for size, row in zip(sums, rows, strict=True)], True


def _proven(
    steps: list[running.Step], stated: dict[Label, list[Decimal]]
) -> tuple[list[running.Step], Decimal | None, Decimal] | None:
    """The steps, the opening and the closing, if every balance that is printed agrees with them."""
    plain = stated.get(Label.BALANCE, [])
    openings, closings = stated.get(Label.OPENING, []), stated.get(Label.CLOSING, [])
    candidates: list[Decimal | None] = [*openings[:1], *openings[-1:]]
    for opening in dict.fromkeys(candidates or [*plain[:1], *plain[-1:], None]):
        signed = _signed_by_balance(steps, opening)
        start = opening if opening is not None else _start_of(signed)
        if start is None:
            continue
        path = list(accumulate((amount for amount, _ in signed), initial=start))
        if any(balance not in (None, reached) for (_, balance), reached in zip(signed, path[1:], strict=True)):
            continue
        # Balances that are carried from page to page lie on the way. A closing that does not is of a missing page.
        if not set(closings) <= set(path):
            continue
        if signed[-1][1] is not None or path[-1] in (closings or plain):
            return signed, opening, path[-1]
    return None


def _start_of(steps: Sequence[running.Step]) -> Decimal | None:
    """With no opening balance, the running balance must begin on the first row and confirm the rest."""
    amount, balance = steps[0]
    return balance - amount if balance is not None and running.links(steps) else None


def _signed_by_balance(steps: list[running.Step], opening: Decimal | None) -> list[running.Step]:
    """Amounts that have no sign take it from the balance beside each."""
    if opening is None or any(amount < 0 or balance is None for amount, balance in steps):
        return steps
    before = [opening, *(balance or ZERO for _, balance in steps)]
    return [
        (-amount if earlier - amount == balance else amount, balance)
        for (amount, balance), earlier in zip(steps, before, strict=False)
    ]
