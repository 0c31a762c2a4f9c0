"""OFX 1 (SGML) and OFX 2 (XML), also sold as QFX and QBO.

Banks mix the two syntaxes and break both, so the file is read as a run of tags. No entity is declared or fetched.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from babel.numbers import get_currency_precision

from intake_desk import Text, ToolError
from intake_desk_treasury.formats.faults import check_counts, invalid, truncated, unsupported
from intake_desk_treasury.formats.fields import compact_day, number
from intake_desk_treasury.formats.statement import Conventions, Entry, Statement
from intake_desk_treasury.spelling import one_line

_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(?P<verbatim>.*?)(?:\]\]>|\Z)|<(?P<tag>/?[\w.:-]+)(?:[\s/][^<>]*)?>|(?P<text><?[^<]*)",
    re.DOTALL,
)
_STATEMENTS = ("STMTRS", "CCSTMTRS", "INVSTMTRS")
_ACCOUNTS = ("BANKACCTFROM", "CCACCTFROM", "INVACCTFROM")
# These also end a part whose closing tag was left out.
_BOUNDS = {*_STATEMENTS, *_ACCOUNTS, "STMTTRN", "STMTTRNP", "LEDGERBAL", "BANKTRANLIST", "AVAILBAL", "BALLIST", "OFX"}
_BOUNDS |= {"STATUS", "STMTENDRS", "CCSTMTENDRS"}
_REFUSED = {
    "INVTRAN": ("a statement of securities trades", "un extracto de operaciones con valores"),
    "LOANSTMTRS": ("a loan's statement", "el extracto de un préstamo"),
}
_OUTGOING = {"DEBIT", "CHECK", "FEE", "SRVCHG", "PAYMENT", "CASH", "DIRECTDEBIT", "REPEATPMT", "POS", "ATM"}
_INCOMING = {"CREDIT", "DEP", "DIRECTDEP", "DIV", "INT"}

_Values = dict[str, str]
_Section = list[tuple[str, _Values]]


def recognise(head: str) -> str | None:
    if not re.match(r"\s*(?:OFXHEADER|<)", head, re.IGNORECASE) and not re.search(r"^<OFX>", head, re.MULTILINE):
        return None
    return "OFX" if re.search(r"OFXHEADER|<(?:\w{1,20}:)?OFX[\s>]", head, re.IGNORECASE) else None


def read(text: str, conventions: Conventions) -> list[Statement]:
    if not re.search(r"</(?:\w{1,20}:)?OFX\s*>", text[-4_000:], re.IGNORECASE):
        raise truncated("it ends before </OFX>", "termina antes de </OFX>")
    sections, statuses = _sections(text)
    if not sections and (said := [each["MESSAGE"] for each in statuses if "MESSAGE" in each]):
        message = one_line(said[-1][:200])
        raise ToolError(
            f'The file holds no statement. The bank says: "{message}".',
            es=f'El archivo no contiene ningún extracto. El banco dice: "{message}".',
        )
    statements = [_statement(each, conventions) for each in sections]
    _tell_apart(statements, sections)
    for status in statuses if statements else ():
        if status.get("SEVERITY", "").upper() in ("ERROR", "WARN"):
            message = one_line((status.get("MESSAGE") or status.get("CODE", ""))[:200])
            statements[0].notes.append(
                Text(
                    f'The bank reports a problem, so an account or a period may be missing: "{message}".',
                    f'El banco avisa de un problema, así que puede faltar una cuenta o un periodo: "{message}".',
                )
            )
    return statements


def _sections(text: str) -> tuple[list[_Section], list[_Values]]:
    """Each statement's parts with their values, and the statuses of the bank's replies."""
    sections: list[_Section] = []
    statuses: list[_Values] = []
    values: _Values = {}
    parts = 0
    for tag, value in _tags(text):
        if tag in _REFUSED:
            raise unsupported(*_REFUSED[tag])
        if tag in _STATEMENTS:
            sections.append([])
        if tag.removeprefix("/") in _BOUNDS:
            values, parts = {}, parts + 1
            # Each part opens and closes, and a statement has about ten besides its movements.
            check_counts(len(sections), parts // 2 - 10 * len(sections))
            if tag == "STATUS":
                statuses.append(values)
            elif sections and not tag.startswith("/"):
                sections[-1].append((tag, values))
        elif value or tag == "CURRENCY":
            values.setdefault(tag, value)
    return sections, statuses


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


def _statement(parts: _Section, conventions: Conventions) -> Statement:
    statement = Statement(_account(parts).get("ACCTID"), parts[0][1].get("CURDEF", "").upper() or None)
    posted = []
    for tag, values in parts:
        if tag == "LEDGERBAL" and "BALAMT" in values:
            statement.closing, statement.closing_day = _amount(values["BALAMT"]), _day(values.get("DTASOF", ""))
        elif tag == "STMTTRNP" or (tag == "STMTTRN" and values.get("TRNTYPE", "").upper() == "HOLD"):
            statement.pending += 1
        elif tag == "STMTTRN":
            posted.append(values)
    standing = _corrected(posted, statement)
    statement.entries = [_entry(each, statement) for each in standing]
    if conventions.money_out == "positive":
        for entry in statement.entries:
            entry.amount = -entry.amount
    elif conventions.money_out != "negative":
        kinds = [each.get("TRNTYPE", "").upper() for each in standing]
        on_card = parts[0][0] == "CCSTMTRS"
        _sign_by_type(statement, ["CREDIT" if on_card and kind == "PAYMENT" else kind for kind in kinds])
    return statement


def _account(parts: _Section) -> _Values:
    return next((values for tag, values in parts if tag in _ACCOUNTS), {})


def _tell_apart(statements: list[Statement], sections: list[_Section]) -> None:
    """An account is its bank, number and type together: a member's checking and savings may share a number."""
    for element in ("BANKID", "ACCTTYPE"):
        values = [_account(each).get(element, "") for each in sections]
        sharing = Counter(number for number, _ in set(zip((each.account for each in statements), values, strict=True)))
        for statement, value in zip(statements, values, strict=True):
            if statement.account and value and sharing[statement.account] > 1:
                statement.account += f"-{value}"


def _corrected(posted: list[_Values], statement: Statement) -> list[_Values]:
    """A transaction with CORRECTFITID replaces or deletes the one of that id, in this file or an earlier one."""
    corrections = [each for each in posted if "CORRECTFITID" in each]
    for each in corrections:
        if each.get("CORRECTACTION", "").upper() not in ("REPLACE", "DELETE"):
            raise invalid(None, f"CORRECTACTION {each.get('CORRECTACTION', '')}", "movement")
    if not corrections:
        return posted
    latest = {each["CORRECTFITID"]: each for each in corrections}
    standing = [
        each
        for each in posted
        if latest.get(each.get("FITID", ""), each) is each
        and latest.get(each.get("CORRECTFITID", ""), each) is each
        and not ("CORRECTFITID" in each and each["CORRECTACTION"].upper() == "DELETE")
    ]
    statement.withdrawn = list(latest)
    statement.notes.append(
        Text(
            f"Movements that the bank deletes or replaces, and that no longer count: {len(latest)}.",
            f"Movimientos que el banco anula o sustituye, y que dejan de contar: {len(latest)}.",
        )
    )
    return standing


def _sign_by_type(statement: Statement, kinds: list[str]) -> None:
    """The sign belongs on the amount, but a few banks leave it to the type, or turn every sign round."""
    typed = list(zip(statement.entries, kinds, strict=True))
    outgoing = [entry.amount for entry, kind in typed if kind in _OUTGOING and entry.amount]
    # A lone positive fee or purchase is a refund.
    if not outgoing or min(outgoing) < 0 or (len(outgoing) == 1 and "DEBIT" not in kinds):
        return
    if any(entry.amount < 0 and kind not in _INCOMING for entry, kind in typed):
        return
    if unclear := [kind for entry, kind in typed if entry.amount and kind not in _OUTGOING | _INCOMING]:
        raise ToolError(
            f'The amounts have no sign, and the type "{unclear[0][:20]}" does not say which way the money went. '
            'Export another format, or give money_out as "negative" if all of it came in.',
            es=f'Los importes no tienen signo, y el tipo "{unclear[0][:20]}" no indica si el dinero entró o salió. '
            'Exporta otro formato, o indica money_out: "negative" si todo son abonos.',
        )
    for entry, kind in typed:
        entry.amount = -abs(entry.amount) if kind in _OUTGOING else abs(entry.amount)
    statement.notes.append(
        Text(
            "Debits are written as positive amounts, so each movement's type gave its direction.",
            "Los cargos figuran en positivo, así que el sentido de cada movimiento se tomó de su tipo.",
        )
    )


def _entry(values: _Values, statement: Statement) -> Entry:
    posted = values.get("DTPOSTED") or values.get("DTUSER", "")
    if (day := _day(posted)) is None:
        raise invalid(None, posted, "date")
    name, memo = (html.unescape(values.get(tag, "")[:1_000]) for tag in ("NAME", "MEMO"))
    description = memo if memo.startswith(name) else f"{name} {memo}"
    identifiers = " ".join(values[tag][:100] for tag in ("EXTDNAME", "REFNUM", "CHECKNUM") if tag in values)
    return Entry(day, _in_own_currency(values, statement), description, values.get("FITID", ""), identifiers)


def _in_own_currency(values: _Values, statement: Statement) -> Decimal:
    """Under CURRENCY the amount has yet to be converted. Under ORIGCURRENCY, which has the same parts, it has been."""
    amount = _amount(values.get("TRNAMT", ""))
    foreign = (values.get("CURSYM") or values.get("CURRENCY", "")).upper()[:3]
    if "CURRENCY" not in values or foreign in ("", statement.currency):
        return amount
    rate = values.get("CURRATE", "").replace(",", ".")
    if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,20}", rate) or not Decimal(rate):
        raise ToolError(
            f"A movement is in {foreign}, with no rate (CURRATE) into the account's currency. Export another format.",
            es=f"Un movimiento está en {foreign}, sin cambio (CURRATE) a la divisa de la cuenta. Exporta otro formato.",
        )
    if Decimal(rate) == 1:
        return amount
    note = Text(
        f"Amounts in {foreign} were converted at the rates in the file.",
        f"Los importes en {foreign} se convirtieron al cambio que indica el archivo.",
    )
    if note not in statement.notes:
        statement.notes.append(note)
    smallest = Decimal(1).scaleb(-get_currency_precision(statement.currency or "USD"))
    return number(f"{amount * Decimal(rate):.12f}", None).quantize(smallest, ROUND_HALF_UP)


def _amount(text: str) -> Decimal:
    digits = "".join(text.split())
    if "," in digits and "." in digits:
        digits = digits.replace(min(",", ".", key=digits.index), "")
    return number(digits, None)


def _day(text: str) -> date | None:
    """The date in the bank's own time zone, as its statement prints it."""
    return compact_day(text.replace("-", "")[:8])
