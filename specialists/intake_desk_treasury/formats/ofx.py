"""OFX 1 (SGML) and OFX 2 (XML), also sold as QFX and QBO.

Banks mix the two syntaxes and break both, so the file is read as a run of tags. No entity is declared or fetched.
"""

import html
import re
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal

from intake_desk import ToolError
from intake_desk_treasury.formats.faults import invalid, truncated, unsupported
from intake_desk_treasury.formats.fields import compact_day, number
from intake_desk_treasury.formats.statement import Entry, Statement
from intake_desk_treasury.spelling import one_line

_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(?P<verbatim>.*?)(?:\]\]>|\Z)|<(?P<tag>/?[\w.:-]+)(?:[\s/][^<>]*)?>|(?P<text><?[^<]*)",
    re.DOTALL,
)
_STATEMENTS = ("STMTRS", "CCSTMTRS", "INVSTMTRS")
_PARTS = ("STMTTRN", "STMTTRNP", "LEDGERBAL", "BANKACCTFROM", "CCACCTFROM", "INVACCTFROM")
# These also end a part whose closing tag was left out.
_BOUNDS = {*_STATEMENTS, *_PARTS, "BANKTRANLIST", "AVAILBAL", "BALLIST", "OFX"}


def recognise(head: str) -> str | None:
    if not re.match(r"\s*(?:OFXHEADER|<)", head, re.IGNORECASE) and not re.search(r"^<OFX>", head, re.MULTILINE):
        return None
    return "OFX" if re.search(r"OFXHEADER|<(?:\w{1,20}:)?OFX[\s>]", head, re.IGNORECASE) else None


def read(text: str) -> list[Statement]:
    if not re.search(r"</(?:\w{1,20}:)?OFX\s*>", text[-4_000:], re.IGNORECASE):
        raise truncated("it ends before </OFX>", "termina antes de </OFX>")
    sections: list[list[tuple[str, dict[str, str]]]] = []
    values: dict[str, str] = {}
    message = ""
    for tag, value in _tags(text):
        if tag == "INVTRAN":
            raise unsupported("a statement of securities trades", "un extracto de operaciones con valores")
        if tag in _STATEMENTS:
            sections.append([])
        if tag.removeprefix("/") in _BOUNDS:
            values = {}
            if sections:
                sections[-1].append((tag, values))
        elif tag == "MESSAGE":
            message = one_line(value[:200])
        elif value:
            values.setdefault(tag, value)
    if not sections and message:
        raise ToolError(
            f'The file holds no statement. The bank says: "{message}".',
            es=f'El archivo no contiene ningún extracto. El banco dice: "{message}".',
        )
    return [_statement(each) for each in sections]


def _tags(text: str) -> Iterator[tuple[str, str]]:
    """Each tag with the text that follows it."""
    tag, pieces = "", list[str]()
    for token in _TOKEN.finditer(text):
        if token["tag"]:
            yield tag, "".join(pieces).strip()
            tag, pieces = re.sub(r"[\w.-]*:", "", token["tag"][:80]).upper(), []
        else:
            pieces.append(token["verbatim"] or token["text"] or "")
    yield tag, ""


def _statement(parts: list[tuple[str, dict[str, str]]]) -> Statement:
    statement = Statement(currency=parts[0][1].get("CURDEF", "").upper() or None)
    kinds = []
    for tag, values in parts:
        if tag in _PARTS and tag.endswith("ACCTFROM"):
            statement.account = statement.account or values.get("ACCTID")
        elif tag == "LEDGERBAL" and "BALAMT" in values:
            statement.closing, statement.closing_day = _amount(values["BALAMT"]), _day(values.get("DTASOF", ""))
        elif tag == "STMTTRNP":
            statement.pending += 1
        elif tag == "STMTTRN":
            statement.entries.append(_entry(values))
            kinds.append(values.get("TRNTYPE", "").upper())
    # The sign belongs on the amount, but a few banks leave every amount unsigned and give only its type.
    if {"DEBIT", "CREDIT"} <= set(kinds) and not statement.debits:
        for entry, kind in zip(statement.entries, kinds, strict=True):
            if kind in ("DEBIT", "CHECK", "FEE", "SRVCHG", "PAYMENT", "CASH", "DIRECTDEBIT", "REPEATPMT", "POS", "ATM"):
                entry.amount = -entry.amount
    return statement


def _entry(values: Mapping[str, str]) -> Entry:
    posted = values.get("DTPOSTED") or values.get("DTUSER", "")
    if (day := _day(posted)) is None:
        raise invalid(None, posted, "date")
    name, memo = (html.unescape(values.get(tag, "")[:1_000]) for tag in ("NAME", "MEMO"))
    description = memo if memo.startswith(name) else f"{name} {memo}"
    return Entry(day, _amount(values.get("TRNAMT", "")), description, values.get("FITID", ""))


def _amount(text: str) -> Decimal:
    digits = "".join(text.split())
    if "," in digits and "." in digits:
        digits = digits.replace(min(",", ".", key=digits.index), "")
    return number(digits, None)


def _day(text: str) -> date | None:
    """The date in the bank's own time zone, as its statement prints it."""
    return compact_day(text.replace("-", "")[:8])
