"""A bank's table, in CSV or a sheet. There is no standard, so every decision rests on evidence in the file."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from intake_desk import Text
from intake_desk_treasury.formats.bank_csv import amounts, dates, headless, running, vocabulary
from intake_desk_treasury.formats.bank_csv.facts import Facts, account_number, dates_in
from intake_desk_treasury.formats.bank_csv.movements import Movements
from intake_desk_treasury.formats.bank_csv.running import Line, steps
from intake_desk_treasury.formats.bank_csv.table import (
    MAX_TITLE_ROWS,
    Row,
    Table,
    all_rows,
    delimiter_of,
    headed,
    tables_in,
)
from intake_desk_treasury.formats.bank_csv.vocabulary import CURRENCIES, Label, Role
from intake_desk_treasury.formats.faults import invalid, no_table, truncated
from intake_desk_treasury.formats.statement import Conventions, DateOrder, Entry, Statement
from intake_desk_treasury.spelling import fold


def read(text: str, conventions: Conventions) -> list[Statement]:
    if delimiter := delimiter_of(text):
        tables = tables_in(all_rows(text, delimiter))
    elif delimiter := headless.delimiter_of(text):
        tables = headless.tables_in(all_rows(text, delimiter))
    else:
        raise no_table()
    if tables and not text.endswith("\n"):
        _check_last_row(tables[-1])
    return [statement for table in tables for statement in _statements(table, conventions)]


def has_table(text: str) -> bool:
    return bool(delimiter_of(text) or headless.delimiter_of(text))


def read_rows(rows: Sequence[Row], conventions: Conventions) -> list[Statement]:
    """From a sheet's cells. Empty if they hold no table of movements."""
    has_header = any(map(headed, rows[:MAX_TITLE_ROWS]))
    tables = tables_in(rows) if has_header else headless.tables_in(rows)
    return [statement for table in tables for statement in _statements(table, conventions)]


def _check_last_row(table: Table) -> None:
    if len(table.rows) < 2:
        return
    *earlier, last = table.rows
    width = min((len(row.cells) for row in earlier if table.is_dated(row)), default=0)
    if len(last.cells) < width and (table.is_dated(last) or (last.cells[0][:1].isdigit() and " " not in last.cells[0])):
        raise truncated(f"line {last.line} stops short", f"la línea {last.line} está cortada")


def _statements(table: Table, conventions: Conventions) -> list[Statement]:
    found = Movements(table, conventions)
    groups: dict[tuple[str | None, str | None], list[Line]] = {}
    for line, account, currency in zip(found.lines, _accounts(found), _currencies(found), strict=True):
        groups.setdefault((account, currency), []).append(line)
    order = conventions.date_order or _date_order(found, {currency for _, currency in groups})
    # A stated balance cannot be shared out among several accounts.
    facts = found.facts if len(groups) < 2 else Facts(None)
    groups = groups or {(facts.account or facts.account_name, facts.currency): []}
    statements = [_statement(*key, lines, table, facts, order) for key, lines in groups.items()]
    statements[0].pending = found.pending
    for statement in statements:
        statement.notes += found.notes
    if skipped := found.without_amount:
        where = ", ".join(map(str, skipped[:5])) + "…" * (len(skipped) > 5)
        statements[0].notes.append(
            Text(
                f"Rows with a date but no amount were left out (line {where}).",
                f"Se omitieron filas con fecha pero sin importe (línea {where}).",
            )
        )
    return statements


def _accounts(found: Movements) -> Sequence[str | None]:
    table, lines = found.table, found.lines
    for at in table.all(Role.OWN_ACCOUNT, Role.SOME_ACCOUNT):
        names = [account_number(each.row.at(at)) or each.row.at(at) for each in lines]
        if not all(map(fold, set(names))):
            continue
        if at in table.all(Role.OWN_ACCOUNT) or (not found.facts.account and _is_own(found, at, names)):
            return names
    return [found.facts.account or found.facts.account_name] * len(lines)


def _is_own(found: Movements, column: int, names: Sequence[str]) -> bool:
    """Whether a column of accounts has the statement's own, and not the other parties'."""
    table, lines, distinct = found.table, found.lines, set(names)
    if len(distinct) == 1 and len(lines) > 1:
        return True
    if running.is_unbroken(steps(lines)):
        return False
    if table.all(Role.OTHER_ACCOUNT) or _separates(lines, names) or column < min(table.all(Role.DATE)):
        return True
    if vocabulary.names_a_party(table.header[column - 1]):
        return False
    return len(distinct) <= (len(lines) + 1) // 2 or not any(map(account_number, distinct))


def _separates(lines: Sequence[Line], keys: Sequence[str | None]) -> bool:
    """Whether the running balance makes more sense for each key by itself."""
    groups: dict[str | None, list[Line]] = {}
    for line, key in zip(lines, keys, strict=True):
        groups.setdefault(key, []).append(line)
    apart = [steps(group) for group in groups.values() if len(group) > 1]
    return bool(apart) and all(map(running.is_unbroken, apart)) and not running.is_unbroken(steps(lines))


def _currencies(found: Movements) -> list[str | None]:
    table, lines, money = found.table, found.lines, [at for at in found.money if at is not None]
    if in_header := next(filter(None, (amounts.currency_in(table.header[at]) for at in money)), None):
        return [in_header] * len(lines)
    nearest = sorted(table.all(Role.CURRENCY), key=lambda at: abs(at - money[-1] - 0.1))
    for columns in (*([at] for at in nearest), money):
        cells = [" ".join(each.row.at(at) for at in columns) for each in lines]
        codes = [cell.upper() if cell.upper() in CURRENCIES else amounts.currency_in(cell) for cell in cells]
        named = set(codes) - {None}
        if len(named) == 1:
            return [named.pop()] * len(lines)
        # One running balance across currencies means that the column gives the currency of the purchase.
        if named and not running.is_unbroken(steps(lines)):
            return codes
    return [found.facts.currency] * len(lines)


def _date_order(found: Movements, currencies: set[str | None]) -> DateOrder | None:
    table = found.table
    others = [cell for row in table.titles for cell in dates_in(row)]
    others += {row.at(at) for at in table.all(Role.DATE) for row in table.rows}
    return dates.order_of(
        [(each.row.line, each.day) for each in found.lines],
        others,
        day_first_locale=not table.english or bool(currencies & {"EUR", "GBP", "CHF", "AUD", "NZD", "INR"}),
        decimal_commas=found.facts.mark == "comma",
    )


def _statement(
    account: str | None, currency: str | None, lines: list[Line], table: Table, facts: Facts, order: DateOrder | None
) -> Statement:
    lines = _oldest_first(lines, order)
    statement = Statement(account, currency, facts.holder, entries=[_entry(each, table, order) for each in lines])
    if unclear := next((line for line, entry in zip(lines, statement.entries, strict=True) if not entry.day), None):
        if order:
            raise invalid(unclear.row.line, unclear.day, "date")
        for entry in statement.entries:
            entry.day = None
        statement.undated = dates.ambiguous(unclear.day, unclear.row.line)
    if running.agreement(steps(lines)) or len(lines) == 1:
        for line, entry in zip(lines, statement.entries, strict=True):
            entry.balance = line.balance
    stated = {
        label: sorted(
            ((value, day.by(order) if day else None) for value, day in values), key=lambda each: each[1] or date.min
        )
        for label, values in facts.balances.items()
    }
    if Label.OPENING in stated:
        statement.opening = stated[Label.OPENING][0][0]
    if Label.CLOSING in stated:
        statement.closing, statement.closing_day = stated[Label.CLOSING][-1]
    elif (last := _last_balance(lines)) is not None:
        statement.closing = last
    elif Label.BALANCE in stated:
        statement.closing, statement.closing_day = max(stated[Label.BALANCE], key=lambda each: each[1] or date.min)
    if Label.OPENING not in stated and len(plain := stated.get(Label.BALANCE, [])) > 1:
        # Of two balances that are only told apart by their dates, the earlier one opens the statement.
        (first, first_day), (_, last_day) = plain[0], plain[-1]
        if first_day and last_day and first_day < last_day and first_day <= min(statement.days, default=first_day):
            statement.opening = first if first + statement.credits - statement.debits == statement.closing else None
    statement.notes += _breaks(lines)
    return statement


def _oldest_first(lines: list[Line], order: DateOrder | None) -> list[Line]:
    """By the running balance where it tells, since dates say nothing about the rows of one day."""
    forward, backward = (sum(running.links(steps(each))) for each in (lines, lines[::-1]))
    if forward != backward:
        return lines if forward > backward else lines[::-1]
    ends = [
        found.by(order or "day_first") or date.min
        for each in lines[:1] + lines[-1:]
        if (found := dates.readings(each.day))
    ]
    return lines[::-1] if ends and ends[0] > ends[-1] else lines


def _last_balance(lines: Sequence[Line]) -> Decimal | None:
    if (end := running.end_of(steps(lines))) is not None:
        return end
    known = [index for index, each in enumerate(lines) if each.balance is not None]
    if not known:
        return None
    return sum((each.amount for each in lines[known[-1] + 1 :]), lines[known[-1]].balance or Decimal())


def _entry(line: Line, table: Table, order: DateOrder | None) -> Entry:
    found = dates.readings(line.day)
    description = " ".join(dict.fromkeys(line.row.at(at) for at in sorted(table.all(Role.DESCRIPTION))))
    reference = next(filter(None, map(line.row.at, table.all(Role.REFERENCE))), "")
    return Entry(found.by(order) if found else None, line.amount, description, reference)


def _breaks(lines: Sequence[Line]) -> list[Text]:
    held = running.links(steps(lines))
    # Where no link holds, the column is something else, such as today's balance repeated on every row.
    if all(held) or not any(held) or running.end_of(steps(lines)) is not None:
        return []
    at = [each for each in lines if each.balance is not None][held.index(False) + 1].row.line
    return [
        Text(
            f"The running balance does not follow from the amounts at line {at}: a movement is missing or wrong.",
            f"El saldo de la línea {at} no cuadra con los importes: falta un movimiento o hay uno erróneo.",
        )
    ]
