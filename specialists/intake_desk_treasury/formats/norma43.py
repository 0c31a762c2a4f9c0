"""Norma 43 (Cuaderno 43), the fixed-width statement of Spanish banks."""

import re
from decimal import Decimal

from intake_desk_treasury.formats.faults import invalid, truncated
from intake_desk_treasury.formats.fields import compact_day
from intake_desk_treasury.formats.statement import Entry, Statement

WIDTH = 80
_HEADER = re.compile(r"(?:^\s{0,80}|\A00.{78})11[0-9A-Za-z* ]{18}[0-9]{12}[012][0-9]{14}", re.MULTILINE)
_CURRENCIES = {
    **{"978": "EUR", "840": "USD", "826": "GBP", "756": "CHF", "392": "JPY", "124": "CAD", "036": "AUD", "554": "NZD"},
    **{"208": "DKK", "578": "NOK", "752": "SEK", "985": "PLN", "203": "CZK", "348": "HUF", "946": "RON", "949": "TRY"},
    **{"484": "MXN", "986": "BRL", "032": "ARS", "152": "CLP", "170": "COP", "604": "PEN", "504": "MAD", "156": "CNY"},
    **{"344": "HKD", "702": "SGD", "710": "ZAR", "724": "ESP"},
}


def recognise(head: str) -> str | None:
    return "Norma 43" if _HEADER.search(head[:2_000]) else None


def read(text: str) -> list[Statement]:
    statements: list[Statement] = []
    records = _records(text)
    current = None
    for line, record in records:
        kind = record[:2]
        if kind == "11" and current is None:
            current = _opened(line, record)
            statements.append(current)
        elif kind == "33" and current and len(record) >= 73:
            current.closing = _signed(line, record[58:73], "balance")
            current = None
        elif current and line == records[-1][0]:
            break
        elif kind == "22" and current:
            current.entries.append(_entry(line, record))
        elif kind == "23" and current and current.entries:
            current.entries[-1].describe(record[4:WIDTH])
        elif kind not in ("00", "24", "88") and not (record.startswith("8") and current is None):
            raise invalid(line, record, "record")
    if current:
        raise truncated(
            f"account {current.account} has no closing record (33)",
            f"a la cuenta {current.account} le falta el registro final (33)",
        )
    return statements


def _records(text: str) -> list[tuple[int, str]]:
    text = text.strip()
    lines = text.split("\n") if "\n" in text else [text[at : at + WIDTH] for at in range(0, len(text), WIDTH)]
    return [(index, line.strip()) for index, line in enumerate(lines, 1) if line.strip()]


def _opened(line: int, record: str) -> Statement:
    return Statement(
        account=record[2:20],
        currency=_CURRENCIES.get(record[47:50], record[47:50].strip() or None),
        holder=record[51:77].strip() or None,
        opening=_signed(line, record[32:47], "balance"),
        closing_day=compact_day(record[26:32]),
    )


def _entry(line: int, record: str) -> Entry:
    if (day := compact_day(record[10:16])) is None:
        raise invalid(line, record[10:16], "date")
    references = (record[42:52], record[52:64], record[64:WIDTH])
    reference = " ".join(each.strip() for each in references if each.strip("0 "))
    return Entry(day, _signed(line, record[27:42], "amount"), reference=reference)


def _signed(line: int, text: str, field: str) -> Decimal:
    """The key, 1 for debit or 2 for credit, then 14 digits of which two are decimals. Zero needs no key."""
    if not re.fullmatch(r"[12][0-9]{14}|[0 ]0{14}", text):
        raise invalid(line, text, field)
    amount = Decimal(text[1:]).scaleb(-2)
    return -amount if text[0] == "1" else amount
