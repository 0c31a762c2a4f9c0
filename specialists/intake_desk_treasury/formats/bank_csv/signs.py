"""Which way the money went, in a table with one column of amounts."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from intake_desk import Text, ToolError
from intake_desk_treasury.formats.bank_csv import amounts, dates, running
from intake_desk_treasury.formats.bank_csv.running import Line, steps
from intake_desk_treasury.formats.bank_csv.table import Table
from intake_desk_treasury.formats.bank_csv.vocabulary import (
    CREDIT_MARKS,
    CREDIT_WORDS,
    DEBIT_MARKS,
    DEBIT_WORDS,
    REVERSING_WORDS,
    Role,
)
from intake_desk_treasury.formats.statement import ZERO
from intake_desk_treasury.spelling import fold, one_line

MAX_MARKS = 40
"""A column with more different values than this does not mark directions."""
_CARD = re.compile(r"card ?(?:member|holder|n[ou])|credit card|tarjeta|kreditkarte", re.IGNORECASE)
_CARD_KIND = re.compile(r"(?:credit|debit) card|tarjeta (?:de )?(?:cr[eé]dito|d[eé]bito)", re.IGNORECASE)

_Marks = dict[int, list[str]]
"""The cells of each column that has few different values."""


def settle(
    table: Table, lines: Sequence[Line], column: int | None, opening: Decimal | None, money_out: str | None
) -> list[Text]:
    """Gives the lines their signs, and returns what the reader should know of how. Refuses where it cannot tell."""
    marks = dict(_mark_columns(table, lines, column))
    if money_out:
        _as_told(lines, marks, money_out)
        return []
    signed = any(each.amount < 0 for each in lines)
    if signed and running.is_unbroken(steps(lines)):
        return []
    for at, cells in marks.items():
        named = at in table.all(Role.DIRECTION)
        outgoing = _outgoing(set(cells), table.header[at] if at < len(table.header) else "", named)
        # Beside signed amounts, a column is only believed if it plainly is one of directions.
        if outgoing and (not signed or named or len(set(cells) - {""}) > 1):
            _apply(lines, [cell in outgoing for cell in cells])
            return []
    if signed:
        return _card_note(table, lines)
    if _by_balance(lines, marks, opening) or _by_credit_marks(lines, column):
        return []
    _refuse_unknown_marks(table, lines, marks)
    return [
        Text(
            "No amount has a sign and nothing marks debits, so all were counted as credits. If they are charges, "
            'give money_out as "positive".',
            "Ningún importe tiene signo y nada marca los cargos, así que todos se contaron como abonos. Si son cargos, "
            'indica money_out: "positive".',
        )
    ]


def usually_positive(column: list[Decimal]) -> list[Decimal]:
    """Banks write debits, and credits, with either sign. The odd one out is a reversal."""
    lead = sum(each > 0 for each in column) - sum(each < 0 for each in column)
    return [-each for each in column] if (lead or sum(column, ZERO)) < 0 else column


def direction_in(text: str) -> int:
    """-1 or 1 if its words tell one direction, as "Direct debit" does, and otherwise 0."""
    words = {fold(word) for word in re.findall(r"[^\W\d_]{3,}", _CARD_KIND.sub(" ", text))}
    words |= {word.removesuffix("s") for word in words}
    if words & REVERSING_WORDS:
        return 0
    return bool(words & (CREDIT_MARKS | CREDIT_WORDS)) - bool(words & (DEBIT_MARKS | DEBIT_WORDS))


def _mark_columns(table: Table, lines: Sequence[Line], amount: int | None) -> Iterator[tuple[int, list[str]]]:
    figures = {amount, *table.all(Role.DATE, Role.BALANCE)}
    for at in dict.fromkeys((*table.all(Role.DIRECTION), *range(max(len(each.row.cells) for each in lines)))):
        cells = [each.row.at(at) for each in lines]
        if at not in figures and len(set(cells)) <= MAX_MARKS:
            yield at, cells


def _mark(cell: str) -> str:
    return fold(cell) or re.sub("[−–]", "-", cell)


def _outgoing(cells: set[str], header: str, named: bool) -> set[str] | None:
    """The cells that mark debits. None unless every one of the column's cells is understood."""
    seen = set(map(_mark, cells))
    ways = {cell: (_mark(cell) in CREDIT_MARKS) - (_mark(cell) in DEBIT_MARKS) for cell in cells}
    if seen == {"c", "a"}:  # Cargo and abono.
        return {cell for cell in cells if _mark(cell) == "c"}
    if seen == {"", "cr"}:
        return {""}
    if named:
        ways = {cell: way or direction_in(cell) for cell, way in ways.items()}
    unknown = [cell for cell, way in ways.items() if not way]
    # Of two marks, one that is blank or that the header pairs with the other ("B/A") means the opposite.
    paired = seen == set(map(_mark, header.split("/")))
    if len(cells) == 2 and len(unknown) == 1 and (paired or (named and unknown == [""])):
        ways[unknown.pop()] = -sum(ways.values())
    if unknown or (seen == {"-"} and not named):
        return None
    return {cell for cell, way in ways.items() if way < 0}


def _apply(lines: Sequence[Line], outgoing: Sequence[bool]) -> None:
    for side in (True, False):
        group = [line for line, out in zip(lines, outgoing, strict=True) if out is side]
        for line, size in zip(group, usually_positive([each.amount for each in group]), strict=True):
            line.amount = -size if side else size


def _as_told(lines: Sequence[Line], marks: _Marks, money_out: str) -> None:
    if money_out == "negative":
        return
    if money_out == "positive":
        # A balance that grows with the charges is what is owed.
        owed = running.is_unbroken(steps(lines))
        for each in lines:
            each.amount = -each.amount
            each.balance = -each.balance if owed and each.balance else each.balance
        return
    wanted = {_mark(each.strip()) for each in money_out.split(",")}
    cells = next((each for each in marks.values() if wanted <= set(map(_mark, set(each)))), None)
    if cells is None:
        shown = one_line(money_out[:60])
        raise ToolError(f'No column has the marks "{shown}".', es=f'Ninguna columna tiene las marcas "{shown}".')
    _apply(lines, [_mark(cell) in wanted for cell in cells])


def _by_balance(lines: Sequence[Line], marks: _Marks, opening: Decimal | None) -> bool:
    ordered = max(lines, lines[::-1], key=lambda each: running.sized_links(steps(each)))
    first, last_balance = ordered[0], ordered[-1].balance
    if first.balance is None or last_balance is None or running.sized_links(steps(ordered)) < len(lines) - 1:
        return running.is_unbroken(steps(lines))
    changes = [(after.balance or ZERO) - (before.balance or ZERO) for before, after in pairwise(ordered)]
    if opening is not None and abs(first.balance - opening) == first.amount:
        first.amount = first.balance - opening
    elif not changes:
        return False
    elif way := _way_of_first(ordered, changes, marks):
        first.amount *= way
    elif min(changes) < 0:
        raise ToolError(
            f"The amounts have no sign, and nothing shows whether line {first.row.line} is a debit or a credit. "
            "Export the file with signs, or with its opening balance.",
            es=f"Los importes no tienen signo, y nada indica si la línea {first.row.line} es un cargo o un abono. "
            "Exporta el archivo con signos o con su saldo inicial.",
        )
    elif any(len(set(cells)) == 2 and max(map(len, cells)) <= 3 for cells in marks.values()):
        return False
    for line, change in zip(ordered[1:], changes, strict=True):
        line.amount = change
    return True


def _way_of_first(ordered: Sequence[Line], changes: Sequence[Decimal], marks: _Marks) -> int:
    """No balance comes before the first row, but the later ones show what its mark means."""
    for at, cells in marks.items():
        meanings = {(line.row.at(at), change > 0) for line, change in zip(ordered[1:], changes, strict=True) if change}
        ways, own = dict(meanings), ordered[0].row.at(at)
        if len(set(cells)) != 2 or len(ways) != len(meanings):
            continue
        if len(set(ways.values())) == 2:
            return 1 if ways[own] else -1
    return 0


def _by_credit_marks(lines: Sequence[Line], column: int | None) -> bool:
    """Where some amounts say "CR" or "+" and the rest nothing, the rest are debits."""
    credited = [amounts.is_marked_as_credit(each.row.at(column)) for each in lines]
    if any(credited):
        _apply(lines, [not each for each in credited])
    return any(credited)


def _refuse_unknown_marks(table: Table, lines: Sequence[Line], marks: _Marks) -> None:
    for at, cells in marks.items():
        seen = set(cells)
        named = at in table.all(Role.DIRECTION)
        if not any(seen) or not (named or (at not in table.all(*Role) and _look_like_marks(cells))):
            continue
        if _outgoing(seen, "", named) is not None:
            return
        line = next((each for each in lines if _outgoing({each.row.at(at)}, "", named) is None), lines[0])
        mark = one_line(line.row.at(at)[:40])
        raise ToolError(
            f'The amounts have no sign, and on line {line.row.line} "{mark}" is not a valid debit or credit mark. '
            'Give money_out as the marks of the debits, as "positive" if all are debits, or as "negative" if none is.',
            es=f'Los importes no tienen signo, y en la línea {line.row.line} "{mark}" no es una marca de debe o haber. '
            'Indica money_out: las marcas de los cargos, "positive" si todo son cargos o "negative" si no hay ninguno.',
        )


def _look_like_marks(cells: Sequence[str]) -> bool:
    seen = set(cells)
    if len(seen) < 2 or any(len(cell) > 2 and (amounts.written(cell) or dates.readings(cell)) for cell in seen):
        return False
    return len(seen) < len(cells) or len(seen) == 2


def _card_note(table: Table, lines: Sequence[Line]) -> list[Text]:
    """Card issuers write charges as positive amounts, and so do not always mean a credit by one."""
    around = " ".join([*table.header, *(cell for row in table.titles for cell in row.cells)])
    if not _CARD.search(around) or sum(each.amount > 0 for each in lines) <= len(lines) / 2:
        return []
    return [
        Text(
            'Positive amounts were counted as credits. If this card writes charges so, give money_out as "positive".',
            'Los importes positivos se contaron como abonos. Si son cargos de tarjeta, indica money_out: "positive".',
        )
    ]
