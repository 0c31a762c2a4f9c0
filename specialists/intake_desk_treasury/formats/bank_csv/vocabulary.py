"""What banks call their columns, balances and marks.

English, Spanish, German and French in depth; Dutch, Italian, Portuguese, Catalan and the Nordic languages in brief.
"""

import re
import unicodedata
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from types import MappingProxyType
from typing import TypeVar

from babel.numbers import list_currencies

from intake_desk_treasury.spelling import fold

T = TypeVar("T")
CURRENCIES = frozenset(list_currencies())


class Role(Enum):
    DATE = auto()
    AMOUNT = auto()
    DEBIT = auto()
    CREDIT = auto()
    FEE = auto()
    BALANCE = auto()
    DIRECTION = auto()
    CURRENCY = auto()
    OWN_ACCOUNT = auto()
    SOME_ACCOUNT = auto()
    """The statement's account at some banks, and the other party's at others."""
    OTHER_ACCOUNT = auto()
    STATUS = auto()
    DESCRIPTION = auto()
    REFERENCE = auto()


class Label(Enum):
    """What a title or footer row states."""

    OPENING = auto()
    CLOSING = auto()
    BALANCE = auto()
    IGNORED = auto()
    ACCOUNT = auto()
    HOLDER = auto()
    CURRENCY = auto()


# Within a role, the earlier name wins when a file has two. Names after the "|" are not English.
_COLUMNS = {
    Role.DATE: """booking date, booked date, book date, booked at, booked, posting date, post date, posted date,
        date posted, posted, entry date, completed date, date completed, clearing date, processed date, process date,
        date, transaction date, trans date, txn date, tran date, date time, date and time, effective date, run date,
        settlement date, operation date, trade date, started date, created, timestamp, value date, value dt |
        fecha contable, f contable, fecha operación, f operación, f operativa, fecha oper, fecha movimiento, fecha,
        fecha transacción, fecha proceso, fecha y hora, día, buchungstag, buchungsdatum, buchung, gebucht am, datum,
        date comptable, date comptabilisation, date opération, date op, date exécution, boekdatum, boekingsdatum,
        transactiedatum, data contabile, data operazione, data lançamento, data movimento, data mov, data operació,
        data, bokföringsdag, bokföringsdatum, bokført dato, bogført, dato, kirjauspäivä, fecha valor, f valor,
        wertstellung, valutadatum, belegdatum, umsatztag, date valeur, date val, rentedatum, data valuta,
        data valor""",
    Role.AMOUNT: """amount, transaction amount, net amount, net, billing amount, billed amount, amt, gross, value,
        sum | importe, monto, importe neto, neto, cantidad, betrag, umsatz, buchungsbetrag, netto, montant, bedrag,
        transactiebedrag, importo, import, valor, montante, belopp, beløp, beløb, määrä, kwota, částka, brutto,
        bruto""",
    Role.DEBIT: """debit, debits, debit amount, amount debit, withdrawal, withdrawals, withdrawal amount,
        withdrawal amt, paid out, money out, funds out, out, outflow, spent, payments, charges, dr, debit amt | cargo,
        cargos, debe, débito, débitos, retiro, retiros, gasto, gastos, salida, salidas, egreso, egresos,
        cheques y cargos, pagos, importe debe, importe cargo, monto cargo, soll, belastung, lastschrift, ausgang,
        ausgaben, ausgabe, betrag soll, montant débit, retrait, sortie, af, debet, addebiti, addebito, uscite, dare,
        càrrec, saída, ut, uttag""",
    Role.CREDIT: """credit, credits, credit amount, amount credit, deposit, deposits, deposit amount, deposit amt,
        paid in, money in, funds in, in, inflow, received, receipts, cr, credit amt | abono, abonos, haber, crédito,
        créditos, depósito, depósitos, ingreso, ingresos, entrada, entradas, depósitos y abonos, importe haber,
        importe abono, monto abono, haben, gutschrift, eingang, einnahmen, einnahme, betrag haben, montant crédit,
        dépôt, entrée, bij, accrediti, accredito, entrate, avere, abonament, inn, insättning""",
    Role.FEE: "fee, fees | comisión, gebühr, frais",
    Role.BALANCE: """running balance, running bal, balance, ledger balance, book balance, closing balance, bal,
        account balance, available balance | saldo, saldo contable, saldo nach buchung, kontostand, solde,
        disponible""",
    Role.DIRECTION: """debit credit, credit debit, dr cr, cr dr, d c, c d, credit debit indicator, debit or credit,
        debit credit indicator, indicator, in out, direction, sign, transaction type, type | debe haber, d h,
        cargo abono, signo, tipo, tipo movimiento, naturaleza, soll haben, s h, soll haben kennzeichen, umsatztyp, sens,
        af bij, d k, tipo operación, tipo transacción, dare avere, segno""",
    Role.CURRENCY: """currency, ccy, currency code, curr | divisa, moneda, währung, devise, munt, muntsoort, moeda,
        valuta""",
    Role.OWN_ACCOUNT: "own account | cuenta propia, iban auftragskonto, auftragskonto, iban bban",
    Role.SOME_ACCOUNT: """account number, account no, account num, account id, account, iban, account name |
        cuenta, número cuenta, nº cuenta, kontonummer, konto, compte, numéro compte, rekening, rekeningnummer,
        nombre cuenta, kontoname""",
    Role.OTHER_ACCOUNT: "counterparty, counterparty account | cuenta contraparte, gegenkonto, tegenrekening",
    Role.STATUS: "status, state, transaction status, info | estado, situación, statut, état",
    Role.DESCRIPTION: """description, transaction description, payee, beneficiary, name, merchant, partner name,
        counter party, details, transaction details, narrative, narration, particulars, memo, transaction, label, text |
        concepto, descripción, detalle, movimiento, beneficiario, observaciones, más datos, buchungstext,
        verwendungszweck,
        vorgang verwendungszweck, beschreibung, empfänger, auftraggeber empfänger, empfänger zahlungspflichtiger,
        begünstigter zahlungspflichtiger, name zahlungsbeteiligter, libellé, libellé opération, omschrijving,
        naam omschrijving, mededelingen, descrizione, causale, descrição, histórico, concepte, tekst""",
    Role.REFERENCE: """transaction id, reference, reference number, payment reference, ref, check number, id |
        referencia, nº documento, kundenreferenz, referenz""",
}
# For a header that no name fits whole. Each of these is tried on its words, in this order.
_KEYWORDS = {
    Role.DATE: "date, fecha, datum, data, dato, buchungstag, wertstellung",
    Role.BALANCE: "balance, saldo, solde, kontostand",
    Role.DEBIT: "debit, debits, withdrawal, withdrawals, cargo, cargos, débito, retiro, retiros, soll, belastung",
    Role.CREDIT: "credit, credits, deposit, deposits, abono, abonos, crédito, depósito, depósitos, haben, gutschrift",
    Role.AMOUNT: "amount, importe, monto, betrag, montant, bedrag, importo",
    Role.DESCRIPTION: "description, descripción, concepto, libellé, verwendungszweck",
}
_NOT_THE_ACCOUNTS = re.compile(
    r"foreign|original|local|origen|ursp|fremd|extranj|etrang|tax|vat|limit|card|ersatz|oorspr"
)

_LABELS = {
    Label.OPENING: """opening balance, beginning balance, starting balance, start balance, initial balance,
        previous balance, balance brought forward, brought forward, balance forward, balance b f,
        opening ledger balance, saldo inicial, saldo anterior, saldo apertura, anfangssaldo, alter kontostand,
        alter saldo, letzter kontostand, startsaldo, eröffnungssaldo, saldovortrag, anfangsbestand, solde initial,
        solde précédent, ancien solde, solde ouverture, solde début période, beginsaldo, saldo iniziale""",
    Label.CLOSING: """closing balance, ending balance, end balance, final balance, new balance,
        closing ledger balance, balance carried forward, carried forward, balance c f, saldo final, nuevo saldo,
        saldo cierre, saldo corte,
        endsaldo, schlusssaldo, neuer kontostand, neuer saldo, endbestand, solde final, nouveau solde,
        solde clôture, solde fin période, eindsaldo, saldo finale""",
    Label.BALANCE: """balance, account balance, current balance, ledger balance, statement balance, saldo,
        saldo actual, saldo contable, kontostand, aktueller kontostand, aktueller saldo, solde, solde comptable,
        solde actuel""",
    Label.IGNORED: """total, totals, subtotal, grand total, sum, available balance, totales, suma, sumas, summe,
        gesamt, saldo disponible, gesamtbetrag, zwischensumme, totaux, solde disponible, totaal, totale""",
    Label.ACCOUNT: """iban, account, account number, account no, account name, cuenta, número cuenta, nº cuenta,
        konto, kontonummer, konto nr, girokonto, compte, numéro compte, n compte, rekening, rekeningnummer, conto,
        conta""",
    Label.HOLDER: "account holder, holder, titular, kontoinhaber, kunde, titulaire",
    Label.CURRENCY: "currency, divisa, moneda, währung, devise",
}
_FILLERS = re.compile(r"(?<=\w) (?:de|del|la|du|of|as|at|on|al|a|au|en|in|vom|am|per|zum|euros?|eur|usd|gbp|chf)\b")


def _plain(text: str) -> str:
    """The words that carry the meaning: no dates, units, currencies or prepositions."""
    text = re.sub(r"\(.*?\)|\[.*?\]|(?<=\w) d['’]", " ", text)
    text = re.sub(r"\b[A-Z]{3}\s*$", lambda code: "" if code.start() and code[0][:3] in CURRENCIES else code[0], text)
    return _FILLERS.sub("", " ".join(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text).lower())))


def _spellings(text: str) -> tuple[str, ...]:
    """The last drops accented letters altogether, and so survives a file saved in the wrong encoding."""
    german = text.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    return fold(text), fold(german), fold(text.encode("ascii", "ignore").decode())


def _index(table: Mapping[T, str]) -> Mapping[str, tuple[T, int, bool]]:
    index: dict[str, tuple[T, int, bool]] = {}
    for meaning, names in table.items():
        english = names.partition("|")[0].count(",")
        for rank, name in enumerate(re.split("[,|]", names)):
            for spelling in _spellings(name):
                index.setdefault(spelling, (meaning, rank, rank > english))
    return MappingProxyType(index)


_COLUMN_INDEX, _KEYWORD_INDEX, _LABEL_INDEX = _index(_COLUMNS), _index(_KEYWORDS), _index(_LABELS)


def _look_up(index: Mapping[str, T], text: str) -> T | None:
    return next((index[each] for each in _spellings(text) if each in index), None)


def column(header: str) -> tuple[Role, int, bool] | None:
    """The column's role, its rank among rivals (lower is better), and whether its name shows it is not English."""
    if len(header) > 80:
        return None
    name = _plain(header)
    found = _look_up(_COLUMN_INDEX, header.lower()) or _look_up(_COLUMN_INDEX, name)
    found = found or _by_keyword(name)
    if found and found[0] is not Role.DATE and _NOT_THE_ACCOUNTS.search(fold(header)):
        # An amount in another currency serves only where there is no other.
        return (Role.AMOUNT, 2_000, found[2]) if found[0] is Role.AMOUNT else None
    return found


def _by_keyword(name: str) -> tuple[Role, int, bool] | None:
    if len(name.split()) > 5:
        return None
    roles = {each[0] for word in name.split() if (each := _look_up(_KEYWORD_INDEX, word))}
    if {Role.DEBIT, Role.CREDIT} <= roles:
        return (Role.AMOUNT if Role.AMOUNT in roles else Role.DIRECTION), 1_000, False
    return next(((role, 1_000, False) for role in _KEYWORDS if role in roles), None)


@lru_cache(maxsize=4_096)
def label(cell: str) -> Label | None:
    """The whole cell must be the label, but for a date: "Balance transfer" is a movement."""
    if not 3 <= len(cell) <= 80 or not cell[0].isalpha():
        return None
    name = _plain(re.sub(r"\d+\.? ?[^\W\d]{3,10}\.? ?\d{2,4}|[^\W\d]{3,10}\.? \d{1,2}, \d{4}", "", cell))
    found = _look_up(_LABEL_INDEX, name)
    return found[0] if found else None


def names_a_party(header: str) -> bool:
    return re.search("payee|benefici|name|nombre|naam|partner|party|empf|payer|ordenante", fold(header)) is not None


def _words(text: str) -> frozenset[str]:
    return frozenset(fold(word) or word for word in text.split())


DEBIT_MARKS = _words(
    "- d dr db dbt dbit deb debit debits debet debited s soll af debe cargo debito gasto egreso retiro salida "
    "withdrawal out outgoing outflow expense ausgang ausgabe belastung lastschrift dare addebito uscita uscite saida "
    "sortie depense wn winien obciazenie borc terheles uttag odchozi дебет расход"
)
CREDIT_MARKS = _words(
    "+ c cr crd crdt cred credit credits credited k kr kredit kreditas h haben a bij haber abono credito ingreso "
    "deposito entrada deposit in incoming inflow income eingang einnahme gutschrift avere accredito entrata entrate "
    "entree recette ma uznanie alacak jovairas insattning prichozi кредит приход"
)
# In a column of types, the words that tell a direction besides the marks themselves, and those that unsay it.
DEBIT_WORDS = _words("purchase fee charge sent compra comision retirada adeudo emitida enviada prelevement")
CREDIT_WORDS = _words("refund salary received recibida reembolso")
REVERSING_WORDS = _words("reversal reversed return returned cancelled devolucion anulacion retrocesion storno")
NOT_BOOKED = _words(
    "pending processing authorised authorized scheduled reverted declined denied failed cancelled canceled rejected "
    "pendiente retenido rechazado cancelado offen vorgemerkt umsatzvorgemerkt abgelehnt enattente refusé reserverat "
    "reservert"
)
PENDING_SECTIONS = _words("pending pendingtransactions movimientospendientes vorgemerkteumsatze operationsenattente")
BOOKED_SECTIONS = _words("posted postedtransactions movimientos gebuchteumsatze operations")
