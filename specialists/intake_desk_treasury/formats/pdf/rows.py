"""Sorting a printed statement's lines into rows of movements, stated balances and the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from intake_desk_treasury.formats.bank_csv import amounts, dates, signs, vocabulary
from intake_desk_treasury.formats.bank_csv.vocabulary import PENDING_SECTIONS, Label, Role
from intake_desk_treasury.formats.pdf.text import Cell, TextLine
from intake_desk_treasury.spelling import fold

LEAP_YEAR = 2000
MAX_WRAPPED = 20
"""The lines of one description that can stand above its date."""
_CENTS = re.compile(r"[0-9][.,][0-9]{2}(?![0-9.,])")
_THOUSANDS = re.compile(r"[0-9][.,][0-9]{3}(?![0-9])")
_DAILY = re.compile(r"daily.*balance|saldos? diarios?", re.IGNORECASE)
_OVERDRAWN = re.compile(r"(?<=[0-9]) ?OD$")


@dataclass
class PrintedRow:
    page: int
    day: str
    """As printed, so perhaps with no year."""
    has_own_day: bool
    description: list[str]
    figures: list[Cell]
    section: int
    """-1 under a heading such as "Withdrawals", 1 under "Deposits", and otherwise 0."""


@dataclass
class Printed:
    rows: list[PrintedRow] = field(default_factory=list)
    balances: dict[Label, list[str]] = field(default_factory=dict)
    balance_lines: list[str] = field(default_factory=list)
    headers: list[tuple[Role, Cell]] = field(default_factory=list)
    titles: list[TextLine] = field(default_factory=list)
    """The lines before the first row."""
    pending: int = 0


class _Loose(NamedTuple):
    """A line of text alone, between two rows."""

    line: TextLine
    text: str
    taken: bool
    """Whether it was added to the row above."""


def sort_lines(lines: Sequence[TextLine], *, cents: bool) -> Printed:
    """With `cents`, only a number with two decimals is an amount."""
    printed, section, heading, continues = Printed(), 0, "", False
    loose: list[_Loose] = []
    for index, line in enumerate(lines):
        day, words = _day_of(line)
        words, figures = _trailing_figures(words, line.cells, cents)
        text = " ".join(each.text for each in words)
        last = printed.rows[-1] if printed.rows else None
        continues = continues and line.close
        above, loose = loose[-MAX_WRAPPED:], []
        if _state_balances(printed, line, lines[index + 1 : index + 2], text, figures, bool(day), cents):
            printed.balance_lines.append(" ".join(line.texts))
            continues = False
        elif not figures and (headers := _headers(line)):
            printed.headers += headers
            continues = False
        elif figures and (_DAILY.search(heading) or (not day and _is_total(text))):
            continues = False
        elif day and figures and fold(heading) in PENDING_SECTIONS:
            printed.pending += 1
        elif figures and last and continues and not last.figures:
            last.description.append(text)
            last.figures = figures
        elif (day and not (continues and last and not last.figures)) or (figures and last):
            description = [*_begun_above(line, above, last), text]
            own_or_last = day or (last.day if last else "")
            printed.rows.append(PrintedRow(line.page, own_or_last, bool(day), description, figures, section))
            continues = True
        elif last and continues and not _is_heading(line, lines[index - 1], text):
            last.description.append(text)
            loose = [*above, _Loose(line, text, taken=True)]
        elif not figures:
            way = signs.direction_in(text)
            names_section = way or _DAILY.search(text) or fold(text) in PENDING_SECTIONS | vocabulary.BOOKED_SECTIONS
            if names_section and len(text.split()) <= 6:
                section, heading = way, text
            loose, continues = [*above, _Loose(line, text, taken=False)], False
        if not any(each.figures for each in printed.rows[:20]) and len(printed.rows) < 20:
            printed.titles.append(line)
    printed.rows = [each for each in printed.rows if each.figures]
    return printed


def _begun_above(line: TextLine, above: Sequence[_Loose], last: PrintedRow | None) -> list[str]:
    """Where a row's date stands at the middle or foot of its description, that starts after the widest gap."""
    start = max(range(len(above)), key=lambda at: above[at].line.gap, default=None)
    if start is None or above[start].line.gap < 1.15 * line.gap:
        return []
    own = above[start:]
    if any(each.line.cells[0].left <= line.words[0].right for each in own):
        return []
    if last and (taken := sum(each.taken for each in own)):
        del last.description[-taken:]
    return [each.text for each in own]


def with_year(day: str, year: int) -> str:
    """A date that was printed without its year, with one."""
    if numeric := re.fullmatch(r"([0-9]{1,2})([-/.])([0-9]{1,2})\.?", day):
        return f"{numeric[1]}{numeric[2]}{numeric[3]}{numeric[2]}{year}"
    return f"{day} {year}"


def _day_of(line: TextLine) -> tuple[str, list[Cell]]:
    """A column of operation numbers may come before the dates."""
    day, words = _leading_day(line.words)
    if not day and len(line.cells) > 3 and re.fullmatch(r"[A-Z]{0,4}-?[0-9]{1,20}", line.cells[0].text):
        day, rest = _leading_day(line.words[1:])
        words = rest if day else words
    return day, words


def _leading_day(words: list[Cell]) -> tuple[str, list[Cell]]:
    """The first of the dates that open the line, and the words after them."""
    first = ""
    while taken := next((count for count in (5, 3, 2, 1) if _is_day(words[:count], count)), 0):
        first = first or " ".join(each.text for each in words[:taken])
        words = words[taken:]
    return first, words


def _is_day(words: list[Cell], count: int) -> bool:
    text = " ".join(each.text for each in words)
    if len(words) < count or text.replace(" ", "").isdigit() or not re.search("[0-9]", words[0].text + text[:12]):
        return False
    # In "3 Mar 12 Corner Shop" the 12 is no year if a column's gap comes before it.
    if count > 1 and words[-1].left - words[-2].right > 1.5 * (words[-1].right - words[-1].left) / len(words[-1].text):
        return False
    whole = (
        dates.readings(text)
        and len(re.findall("[0-9]+", text)) <= 3
        and not _CENTS.search(words[-1].text[-4:] * (count > 1))
    )
    return bool(whole or (count <= 2 and dates.readings(with_year(text, LEAP_YEAR))))


def _trailing_figures(words: list[Cell], cells: list[Cell], cents: bool) -> tuple[list[Cell], list[Cell]]:
    """The amounts that end the line, each with its sign and currency, and the words before them."""
    figures: list[Cell] = []
    starts = {each.left for each in cells}
    while words:
        runs = (words[-count:] for count in range(min(len(words), 5), 0, -1))
        run = next((each for each in runs if _is_figure(each, starts, cents)), None)
        if run:
            figures.insert(0, Cell(run[0].left, run[-1].right, _figure(" ".join(each.text for each in run))))
        # A value date, or a dash in the idle column, may stand among the amounts.
        elif not (
            amounts.is_blank(words[-1].text)
            or (figures and not words[-1].text.isdigit() and dates.readings(words[-1].text))
        ):
            break
        words = words[: -len(run or [0])]
    return words, figures


def _is_figure(run: list[Cell], starts: set[float], cents: bool) -> bool:
    text = _figure(" ".join(each.text for each in run))
    if not amounts.written(text) or not (
        _CENTS.search(text) if cents else run[0].left in starts or _THOUSANDS.search(text)
    ):
        return False
    # Only a mark after the number may stand apart from it; a number in groups must be a cell of its own.
    if any(each.left in starts and re.search("[0-9]", each.text) for each in run[1:] if run[0].text not in "$€£"):
        return False
    return len(run) == 1 or run[0].left in starts or bool(_CENTS.search(run[0].text))


def _figure(text: str) -> str:
    return _OVERDRAWN.sub(" DR", text)


def _state_balances(
    printed: Printed,
    line: TextLine,
    below: Sequence[TextLine],
    text: str,
    figures: list[Cell],
    dated: bool,
    cents: bool,
) -> bool:
    """A label's amount ends its line, is in the next cell, or is right under it."""
    wanted = (Label.OPENING, Label.CLOSING, Label.BALANCE)
    if (
        figures
        and (label := vocabulary.label(text)) in wanted
        and label
        and not (dated and len(figures) > 1 and label is Label.BALANCE)
    ):
        overdrawn = _is_under_debits(figures[-1], printed.headers)
        printed.balances.setdefault(label, []).append(figures[-1].text + " DR" * overdrawn)
        return True
    if dated or _headers(line):
        return False
    found = False
    cells = [Cell(each.left, each.right, part.strip()) for each in line.cells for part in each.text.split(": ")]
    for index, cell in enumerate(cells):
        name, own = _trailing_figures([Cell(at, at, word) for at, word in enumerate(cell.text.split())], [], True)
        if (label := vocabulary.label(" ".join(each.text for each in name))) not in wanted or not label:
            continue
        under = [each for one in below for each in one.cells if each.left < cell.right and cell.left < each.right]
        for candidate in (*own[-1:], *cells[index + 1 : index + 2], *under[:1]):
            value = _figure(candidate.text)
            if amounts.written(value) and (not cents or _CENTS.search(value)):
                printed.balances.setdefault(label, []).append(value)
                found = True
                break
    return found


def _is_under_debits(figure: Cell, headers: Sequence[tuple[Role, Cell]]) -> bool:
    """A table with no column of balances prints one that is overdrawn among the debits."""
    if (
        any(role is Role.BALANCE for role, _ in headers)
        or not figure.text[0].isdigit()
        or not figure.text[-1].isdigit()
    ):
        return False
    return any(role is Role.DEBIT and cell.left < figure.right and figure.left < cell.right for role, cell in headers)


def _headers(line: TextLine) -> list[tuple[Role, Cell]]:
    named = [(found[0], cell) for cell in line.cells if (found := vocabulary.column(cell.text))]
    roles = {role for role, _ in named}
    return named if Role.DATE in roles and roles & {Role.AMOUNT, Role.DEBIT, Role.CREDIT} else []


def _is_total(text: str) -> bool:
    return Label.IGNORED in (vocabulary.label(text), vocabulary.label(text.partition(" ")[0]))


def _is_heading(line: TextLine, above: TextLine, text: str) -> bool:
    """A description goes on under itself. A heading starts at the margin, where the dates are."""
    return bool(text) and line.cells[0].left <= above.cells[0].left + 2 and bool(_leading_day(above.words)[0])
