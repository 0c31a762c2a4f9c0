"""ISO 20022 camt.053, in every version, and its siblings camt.052 and camt.054."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from lxml import etree

from intake_desk import Text
from intake_desk_treasury.formats import xml
from intake_desk_treasury.formats.faults import invalid
from intake_desk_treasury.formats.fields import compact_day, number
from intake_desk_treasury.formats.statement import Entry, Statement

_MESSAGE = re.compile(r"<(?:[\w.-]{1,40}:)?BkToCstmr(Stmt|AcctRpt|DbtCdtNtfctn)")
_NAMES = {"Stmt": "camt.053", "AcctRpt": "camt.052", "DbtCdtNtfctn": "camt.054"}
_NOT_BOOKED = ("PDNG", "INFO", "FUTR")
_IDENTIFIERS = ("{*}EndToEndId", "{*}PmtInfId", "{*}MsgId", "{*}Ustrd", "{*}Ref", "{*}Nb")
_Element = etree._Element


def recognise(head: str) -> str | None:
    found = _MESSAGE.search(head) if head.lstrip().startswith("<") else None
    return _NAMES[found[1]] if found else None


def read(text: str) -> list[Statement]:
    """Each entry is dropped from the tree once it is read, so that memory does not grow with the XML."""
    statements: list[Statement] = []
    booked: list[tuple[Entry, str | None]] = []
    pending = 0
    for element in xml.elements(text, "{*}Ntry", "{*}Stmt", "{*}Rpt", "{*}Ntfctn"):
        if not element.tag.endswith("Ntry"):
            statements.append(_statement(element, booked, pending))
            booked, pending = [], 0
        elif _text(element, "Sts/*", "Sts").upper() in _NOT_BOOKED:
            pending += 1
        else:
            booked.append((_entry(element), _currency(element, "Amt")))
        element.clear()
    return statements


def _statement(element: _Element, booked: Sequence[tuple[Entry, str | None]], pending: int) -> Statement:
    opening, closing = _balances(element)
    currencies = list(dict.fromkeys(currency for _, currency in booked if currency))
    own = _text(element, "Acct/Ccy").upper() or _currency(element, "Bal/Amt") or next(iter(currencies), None)
    statement = Statement(
        account=_text(element, "Acct/Id/IBAN", "Acct/Id/Othr/Id", "Acct/Id/BBAN", "Acct/Id/PrtryAcct/Id") or None,
        currency=own,
        holder=_text(element, "Acct/Ownr/Nm") or None,
        opening=None if opening is None else _signed(opening),
        closing=None if closing is None else _signed(closing),
        closing_day=None if closing is None else _day(closing, "Dt/*"),
        entries=[entry for entry, _ in booked],
        pending=pending,
    )
    period_end = statement.closing_day or _day(element, "FrToDt/ToDtTm", "CreDtTm")
    for entry in statement.entries:
        entry.day = entry.day or period_end
        if entry.day is None:
            raise invalid(_line(element), "", "date")
    if foreign := ", ".join([each for each in currencies if each != own][:5]):
        statement.notes.append(
            Text(
                f"Some movements are marked {foreign}, not {own}. They were added up as written, with no conversion.",
                f"Hay movimientos marcados en {foreign}, no en {own}. Se sumaron tal cual, sin convertirlos.",
            )
        )
    return statement


def _currency(element: _Element, path: str) -> str | None:
    amount = _find(element, path)
    return None if amount is None else amount.get("Ccy", "")[:3].upper() or None


def _balances(element: _Element) -> tuple[_Element | None, _Element | None]:
    """The booked balances. The pages of a long statement open and close on interim ones."""
    by_type: dict[str, list[_Element]] = {}
    for each in element.iterchildren("{*}Bal"):
        by_type.setdefault(_text(each, "Tp/CdOrPrtry/*", "Tp/Cd"), []).append(each)
    opening = next(iter(by_type.get("OPBD") or by_type.get("PRCD") or ()), None)
    closing = next(reversed(by_type.get("CLBD", ())), None)
    interim = by_type.get("ITBD", [])
    if closing is None and interim:
        closing = interim.pop()
    if opening is None and interim:
        opening = interim[0]
    return opening, closing


def _entry(entry: _Element) -> Entry:
    """A batch is one movement. A reversal's indicator is already the way that the money went."""
    amount, day = _signed(entry), _day(entry, "BookgDt/*", "ValDt/*")
    details, party = _find(entry, "NtryDtls/TxDtls", "TxDtls"), "Dbtr" if amount > 0 else "Cdtr"
    words = [_text(entry, "AddtlNtryInf")]
    if details is not None:
        words.append(_text(details, f"RltdPties/{party}/Nm", f"RltdPties/{party}/Pty/Nm"))
        words.append(_text(details, "RmtInf/Ustrd", "RmtInf/Strd/CdtrRefInf/Ref", "AddtlTxInf"))
    description = " ".join(dict.fromkeys(words))
    stated = dict.fromkeys((each.text or "").strip() for each in entry.iter(*_IDENTIFIERS))
    identifiers = " ".join(each for each in stated if each != "NOTPROVIDED" and each not in description)
    return Entry(day, amount, description, _text(entry, "AcctSvcrRef", "NtryRef"), identifiers)


def _signed(element: _Element) -> Decimal:
    amount, mark = abs(number(_text(element, "Amt"), _line(element))), _text(element, "CdtDbtInd")
    if mark.upper() not in ("CRDT", "DBIT"):
        raise invalid(_line(element), mark, "debit or credit mark")
    return -amount if mark.upper() == "DBIT" else amount


def _day(element: _Element, *paths: str) -> date | None:
    text = _text(element, *paths)
    day = compact_day(text[:10].replace("-", ""))
    if text and day is None:
        raise invalid(_line(element), text, "date")
    return day


def _find(element: _Element, *paths: str) -> _Element | None:
    """The first path that is there, in whichever version's namespace."""
    for path in paths:
        if (found := element.find("{*}" + path.replace("/", "/{*}"))) is not None:
            return found
    return None


def _text(element: _Element, *paths: str) -> str:
    found = _find(element, *paths)
    return "" if found is None else (found.text or "").strip()


def _line(element: _Element) -> int | None:
    return element.sourceline if isinstance(element.sourceline, int) else None
