"""A statement printed to PDF. Its layout can only be guessed at, so it is accepted only when its balances add up."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from intake_desk import Text, ToolError
from intake_desk_treasury.formats.bank_csv import amounts, dates, vocabulary
from intake_desk_treasury.formats.bank_csv.facts import Facts, account_number
from intake_desk_treasury.formats.bank_csv.table import Row
from intake_desk_treasury.formats.bank_csv.vocabulary import Label
from intake_desk_treasury.formats.faults import invalid, unsupported
from intake_desk_treasury.formats.pdf import proof, rows, text
from intake_desk_treasury.formats.pdf.rows import Printed, PrintedRow
from intake_desk_treasury.formats.pdf.text import TextLine
from intake_desk_treasury.formats.statement import Conventions, DateOrder, Entry, Statement

_FULL_DATE = re.compile(
    r"\b(?:\d{1,4}[-./]\d{1,2}[-./]\d{2,4}|\d{1,2}\.?[ -](?:de )?[^\W\d]{3,10}\.?[ -](?:de )?\d{4}"
    r"|[^\W\d]{3,10}\.? \d{1,2}, \d{4})\b"
)
_MONTH = re.compile(r"\b[^\W\d]{3,10} (?:de )?\d{4}\b")
_PAGE_OF = re.compile(r"\b(?:page|p[aá]g(?:ina|\.)|hoja|seite) [0-9]{1,3} ?(?:of|de|von|sur|/) ?([0-9]{1,3})\b", re.I)
_CARD = re.compile(r"minimum payment|credit limit|pago m[ií]nimo|l[ií]mite de cr[eé]dito", re.IGNORECASE)
_SAYS_STATEMENT = re.compile(rb"statement|extracto|estado ?de ?cuenta|saldo|auszug|relev|(opening|closing) ?bal", re.I)
_SAYS_OTHERWISE = re.compile(rb"invoice|factur|rechnung|receipt|purchase ?order|pedido|credit ?note", re.I)


def is_pdf(content: bytes) -> bool:
    return content[:1_024].lstrip(b"\xef\xbb\xbf\0 \r\n\t").startswith(b"%PDF")


def is_plainly_something_else(head: bytes) -> bool:
    shown = text.glimpse(head)
    return bool(_SAYS_OTHERWISE.search(shown)) and not _SAYS_STATEMENT.search(shown)


def read(content: bytes, conventions: Conventions) -> list[Statement]:
    lines = text.lines_of(content)
    if not lines:
        raise unsupported("a PDF with no text, such as a scan", "un PDF sin texto, como un escaneo")
    statements = _statements(lines, conventions)
    numbered = [int(total) for line in lines for total in _PAGE_OF.findall(" ".join(line.texts))]
    if (promised := max(numbered, default=0)) > (present := len({line.page for line in lines})):
        statements[0].notes.append(
            Text(
                f"The PDF has {present} of its {promised} pages, so movements may be missing from either end.",
                f"El PDF tiene {present} de sus {promised} páginas, así que pueden faltar movimientos en un extremo.",
            )
        )
    return statements


def _statements(lines: Sequence[TextLine], conventions: Conventions) -> list[Statement]:
    if len(parts := _by_account(lines)) > 1:
        found = [_statement(each, conventions) for each in parts]
        if all(found):
            return [each for each in found if each]
    if statement := _statement(lines, conventions):
        return [statement]
    count = len(rows.sort_lines(lines, cents=True).rows)
    if not count:
        raise unsupported("a PDF with no table of dated movements", "un PDF sin una tabla de movimientos con fecha")
    raise ToolError(
        f"The PDF's balances do not confirm the {count} rows found in it, so no figure is given: a page may be missing "
        "or a row misread. Download the statement as CSV, Excel, camt.053, MT940, OFX or Norma 43.",
        es=f"Los saldos del PDF no confirman sus {count} filas, así que no se da ninguna cifra: puede faltar una "
        "página o haberse leído mal una fila. Descarga el extracto en CSV, Excel, camt.053, MT940, OFX o Norma 43.",
    )


def _by_account(lines: Sequence[TextLine]) -> list[list[TextLine]]:
    """Cut wherever a heading names another account."""
    parts: list[list[TextLine]] = [[]]
    current, margin = None, min(each.cells[0].left for each in lines)
    for line in lines:
        label, *rest = re.split(r":|(?=\b[A-Z]{0,2}[0-9]{2})", " ".join(line.texts), maxsplit=1)
        is_heading = line.cells[0].left < margin + 15 and vocabulary.label(label.strip()) is Label.ACCOUNT
        if is_heading and rest and (number := account_number(rest[0])):
            if current not in (None, number) and rows.sort_lines(parts[-1], cents=True).rows:
                parts.append([])
            current = number
        parts[-1].append(line)
    return parts


def _statement(lines: Sequence[TextLine], conventions: Conventions) -> Statement | None:
    printed = rows.sort_lines(lines, cents=True)
    if not printed.rows:
        printed = rows.sort_lines(lines, cents=False)
    figures = [cell.text for row in printed.rows for cell in row.figures]
    mark = conventions.decimal_mark or amounts.shown_mark(figures)
    if mark is None and not any(re.search(r"[.,][0-9]{1,2}\b", each) for each in figures):
        mark = "comma" if any("." in each for each in figures) else "point"  # Whole units, in thousands.
    reading = proof.confirmed(printed, mark) if any(row.has_own_day for row in printed.rows) else None
    if reading is None:
        return None
    facts, titles = _facts(printed), " ".join(cell for line in printed.titles for cell in line.texts)
    currency = facts.currency or _currency([*figures, *(cell.text for _, cell in printed.headers)], printed)
    mostly_positive = sum(amount > 0 for amount, _ in reading.steps) > len(reading.steps) / 2
    owed = reading.against_headers or (mostly_positive and bool(_CARD.search(titles)))
    way = -1 if conventions.money_out == "positive" or (owed and conventions.money_out != "negative") else 1
    opening = None if reading.opening is None else way * reading.opening
    statement = Statement(
        facts.account, currency, facts.holder, opening, way * reading.closing, pending=printed.pending
    )
    day_first = mark == "comma" or currency in ("EUR", "GBP") or bool(re.search("(?i)saldo|fecha|solde", titles))
    days = _days(reading.rows, printed, conventions.date_order, day_first)
    if None in days:
        unclear = reading.rows[days.index(None)]
        days = [None] * len(days)
        statement.undated = dates.ambiguous(unclear.day, reading.rows.index(unclear) + 1)
    for row, day, (amount, balance) in zip(reading.rows, days, reading.steps, strict=True):
        if amount:
            after = None if balance is None else way * balance
            statement.entries.append(Entry(day, way * amount, " ".join(row.description).strip(), balance=after))
    if way < 0:
        statement.notes.append(
            Text(
                "The printed balances are what is owed, so they are given as negative.",
                "Los saldos impresos son deuda, así que se dan en negativo.",
            )
        )
    return statement


def _facts(printed: Printed) -> Facts:
    facts = Facts("point")
    for line in printed.titles:
        cells = [part for cell in line.texts for part in re.split(r"(?<=[a-zº.]) (?=[0-9]{4})", cell, maxsplit=1)]
        facts.read(Row(line.page, cells))
    return facts


def _currency(cells: Sequence[str], printed: Printed) -> str | None:
    stated = [each for values in printed.balances.values() for each in values]
    named = Counter(filter(None, map(amounts.currency_in, [*cells, *stated])))
    return named.most_common(1)[0][0] if named else None


def _days(found: Sequence[PrintedRow], printed: Printed, order: DateOrder | None, day_first: bool) -> list[date | None]:
    """A date with no year falls in the twelve months up to the latest date that the statement gives in full."""
    titles = " ".join([*(cell for line in printed.titles for cell in line.texts), *printed.balance_lines])
    opening_line = printed.balance_lines[0] if next(iter(printed.balances), None) is Label.OPENING else ""
    stated = _FULL_DATE.findall(titles)
    whole = [row.day if dates.readings(row.day) else rows.with_year(row.day, rows.LEAP_YEAR) for row in found]
    order = order or dates.order_of(list(enumerate(whole, 1)), stated, day_first_locale=day_first, decimal_commas=False)
    stated += [f"30 {each}" for each in _MONTH.findall(titles)] if not stated else []
    ends = [day for each in stated if (both := dates.readings(each)) and (day := both.by(order or "day_first"))]
    end = max(ends, default=None)
    if end and set(stated) == set(_FULL_DATE.findall(opening_line)):
        end = end.replace(day=15) + timedelta(days=11 * 30)  # The only date is the one that it starts from.
    days = []
    for row in found:
        if both := dates.readings(row.day):
            days.append(both.by(order))
        elif end:
            years = (dates.readings(rows.with_year(row.day, year)) for year in (end.year, end.year - 1))
            candidates = [day for each in years if each and (day := each.by(order))]
            days.append(next((day for day in candidates if (day.year, day.month) <= (end.year, end.month)), None))
        else:
            raise invalid(None, row.day, "date")
    return days
