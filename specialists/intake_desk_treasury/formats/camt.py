"""ISO 20022 camt.053, in every version, and its siblings camt.052 and camt.054."""

import re
from datetime import date
from decimal import Decimal

from lxml import etree

from intake_desk import ToolError
from intake_desk_treasury.formats.faults import invalid, truncated, unsupported
from intake_desk_treasury.formats.fields import compact_day, number
from intake_desk_treasury.formats.statement import Entry, Statement

_MESSAGE = re.compile(r"<(?:[\w.-]{1,40}:)?BkToCstmr(Stmt|AcctRpt|DbtCdtNtfctn)")
_NAMES = {"Stmt": "camt.053", "AcctRpt": "camt.052", "DbtCdtNtfctn": "camt.054"}
_NOT_BOOKED = ("PDNG", "INFO", "FUTR")
_Element = etree._Element


def recognise(head: str) -> str | None:
    found = _MESSAGE.search(head) if head.lstrip().startswith("<") else None
    return _NAMES[found[1]] if found else None


def read(text: str) -> list[Statement]:
    return [_statement(each) for each in _parse(text).iter("{*}Stmt", "{*}Rpt", "{*}Ntfctn")]


def _parse(text: str) -> _Element:
    entities = unsupported("XML that uses entities, which are never resolved", "XML con entidades, que no se resuelven")
    if "<!ENTITY" in text:
        raise entities
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_blank_text=True
    )
    try:
        root = etree.fromstring(re.sub(r"^<\?xml[^>]*>", "", text.strip()).encode(), parser)
    except etree.XMLSyntaxError as error:
        if not re.search(r"Document\s*>", text[-2_000:]):
            raise truncated("its XML ends before the document does", "su XML termina antes que el documento") from None
        raise ToolError(
            f"The XML is not well formed: {error.msg}.", es=f"El XML está mal formado: {error.msg}."
        ) from None
    if next(root.iter(etree.Entity), None) is not None:
        raise entities
    return root


def _statement(element: _Element) -> Statement:
    opening, closing = _balances(element)
    any_amount = _find(element, "Bal/Amt", "Ntry/Amt")
    statement = Statement(
        account=_text(element, "Acct/Id/IBAN", "Acct/Id/Othr/Id", "Acct/Id/BBAN", "Acct/Id/PrtryAcct/Id") or None,
        currency=_text(element, "Acct/Ccy") or (None if any_amount is None else any_amount.get("Ccy")),
        holder=_text(element, "Acct/Ownr/Nm") or None,
        opening=None if opening is None else _signed(opening),
        closing=None if closing is None else _signed(closing),
        closing_day=None if closing is None else _day(closing, "Dt/*"),
    )
    period_end = statement.closing_day or _day(element, "FrToDt/ToDtTm", "CreDtTm")
    for entry in element.iterchildren("{*}Ntry"):
        if _text(entry, "Sts/*", "Sts").upper() in _NOT_BOOKED:
            statement.pending += 1
        else:
            statement.entries.append(_entry(entry, period_end))
    return statement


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


def _entry(entry: _Element, period_end: date | None) -> Entry:
    """A batch is one movement. A reversal's indicator is already the way that the money went."""
    amount = _signed(entry)
    day = _day(entry, "BookgDt/*", "ValDt/*") or period_end
    if day is None:
        raise invalid(_line(entry), "", "date")
    details, party = _find(entry, "NtryDtls/TxDtls", "TxDtls"), "Dbtr" if amount > 0 else "Cdtr"
    words = [_text(entry, "AddtlNtryInf")]
    if details is not None:
        words.append(_text(details, f"RltdPties/{party}/Nm", f"RltdPties/{party}/Pty/Nm"))
        words.append(_text(details, "RmtInf/Ustrd", "RmtInf/Strd/CdtrRefInf/Ref", "AddtlTxInf"))
    return Entry(day, amount, " ".join(dict.fromkeys(words)), _text(entry, "AcctSvcrRef", "NtryRef"))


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
