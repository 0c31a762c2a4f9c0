"""SWIFT MT940, and the interim report MT942."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from intake_desk_treasury.formats.faults import invalid, truncated
from intake_desk_treasury.formats.fields import bank_day, compact_day, number
from intake_desk_treasury.formats.statement import Entry, Statement

# Only the known tags: a wrapped description can start a line with something like ":12:".
_TAG = re.compile(r"(?:^|\{4:)[ \t\x00-\x04\ufeff]{0,20}:(13D?|2[0158][CP]?|34F|6[0-5][FM]?|86|90[CD]|NS):")
_WRAPPED_TIME = re.compile(r":[12][0-9]:[0-5][0-9](?![0-9/])")
_END = re.compile(r"\s*-(?:\}.*|XXX)?[\s\x03]*")
_BALANCE = re.compile(r"([CD]) ?([0-9]{6}) ?([A-Z]{3})? ?(-?[0-9][0-9,.]*|,[0-9]+)")
_MOVEMENT = re.compile(
    r"(?P<value>[0-9]{6})(?P<entry>[0-9]{4}|[0-9]{6})? {0,4}(?P<mark>[RE]?[CD])[A-Z]?\s?"
    r"(?P<amount>[+-]?[0-9,.]+)(?P<rest>(?:[A-Z\s].*)?)",
    re.DOTALL,
)


class _Field(NamedTuple):
    line: int
    tag: str
    lines: list[str]


def recognise(head: str) -> str | None:
    tags = {each.tag[:2] for each in _fields(head)}
    if len(tags & {"20", "25", "28", "60", "61", "62"}) < 2:
        return None
    return "MT942" if "34" in tags and "60" not in tags else "MT940"


def read(text: str) -> list[Statement]:
    statements: list[Statement] = []
    account, opened, unfinished = None, False, False
    for field in _fields(text):
        tag, content = field.tag[:2], "\n".join(field.lines).strip()
        if tag == "25":
            account = content.partition("\n")[0].strip()
        elif tag == "60" or (tag in ("34", "61", "62") and not opened):
            statements.append(Statement(account, statements[-1].currency if statements else None))
            opened = True
        if tag == "34":
            statements[-1].currency = content[:3]
        elif tag == "60":
            statements[-1].opening, _ = _balance(field.line, content, statements[-1])
        elif tag == "61":
            _add_movement(field.line, content, statements[-1])
        elif tag == "86" and opened and statements[-1].entries:
            statements[-1].entries[-1].describe(_description(field.lines))
        elif tag == "62":
            _check_whole(content, text)
            statements[-1].closing, statements[-1].closing_day = _balance(field.line, content, statements[-1])
        opened = opened and tag not in ("20", "25", "62")
        # A description can hold a line that is only "-", so the statement stays open to more movements after one.
        unfinished = tag in ("20", "25", "34", "60", "61") or (unfinished and tag not in ("62", "90", "-"))
    if unfinished:
        raise truncated(
            "its last statement has no closing balance (:62F:)", "al último extracto le falta el saldo final"
        )
    for each in statements:
        if each.account and each.currency:
            each.account = each.account.removesuffix(each.currency).rstrip(" /")
    return statements


def _fields(text: str) -> Iterator[_Field]:
    if "\n" not in text.strip():
        text = text.replace("@@", "\n")  # What German home banking writes for a line break.
    field, among_movements = None, False
    for index, line in enumerate(text.split("\n"), 1):
        tag = None if among_movements and _WRAPPED_TIME.match(line) else _TAG.search(line)
        if tag and tag[1] not in ("86", "NS"):
            among_movements = tag[1] == "61"
        if tag or _END.fullmatch(line):
            if field:
                yield field
            field = _Field(index, tag[1], [line[tag.end() :]]) if tag else _Field(index, "-", [])
        elif field:
            field.lines.append(line)
    if field:
        yield field


def _check_whole(balance: str, text: str) -> None:
    """An amount always has its decimal comma, so a file that stops in one without it was cut."""
    if text.endswith(f":{balance}") and not re.search("[,.]", balance):
        raise truncated("it ends inside the closing balance", "termina en medio del saldo final")


def _balance(line: int, content: str, statement: Statement) -> tuple[Decimal, date | None]:
    found = _BALANCE.match(content)
    if not found:
        raise invalid(line, content, "balance")
    mark, day, currency, digits = found.groups()
    statement.currency = currency or statement.currency
    amount = number(digits, line, "balance")
    return -abs(amount) if mark == "D" else amount, compact_day(day)


def _add_movement(line: int, content: str, statement: Statement) -> None:
    found = _MOVEMENT.fullmatch(content)
    if not found:
        raise invalid(line, content, "movement")
    if found["mark"].startswith("E"):
        statement.pending += 1
        return
    day = _booking_day(found["value"], found["entry"] or "")
    if day is None:
        raise invalid(line, content[:10], "date")
    amount = number(found["amount"], line)
    references, _, details = found["rest"][4:].partition("\n")
    customers, _, banks = (each.replace("NONREF", "").strip() for each in references.partition("//"))
    # RC takes back a credit, and RD a debit. So does a negative amount, which some banks write instead.
    signed = -amount if found["mark"] in ("D", "RC") else amount
    statement.entries.append(Entry(day, signed, details, customers or banks))


def _booking_day(value: str, entry: str) -> date | None:
    """The entry date has no year: it is the one nearest to the value date, which may be across New Year."""
    value_day = compact_day(value)
    if value_day is None or len(entry) != 4:
        return compact_day(entry) or value_day
    near = (bank_day(value_day.year + shift, int(entry[:2]), int(entry[2:])) for shift in (0, -1, 1))
    return min(filter(None, near), key=lambda day: abs(day - value_day), default=value_day)


def _description(lines: list[str]) -> str:
    text = "".join(lines)
    if not re.match(r"[0-9]{3}\?[0-9]{2}", text):
        return " ".join(lines)
    parts = re.findall(r"\?([0-9]{2})([^?]*)", text)
    # The German layout: the kind of posting, the other party and the purpose, each in numbered pieces.
    groups = (("00",), ("32", "33"), ("2", "6"))
    return " ".join("".join(piece for code, piece in parts if code.startswith(codes)) for codes in groups)
