"""Amounts whose label says that they may be the total."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from intake_desk_documents.fields.amounts import Mark, currency_words, figures
from intake_desk_documents.fields.dates import without_dates
from intake_desk_documents.fields.entries import INCLUDING, MAX_RATES, TAX
from intake_desk_documents.fields.labels import Label, Place, labels
from intake_desk_documents.layout import Cell, words
from intake_desk_documents.results import Kind

WITH_TAX = rf"\(?(?:{INCLUDING} (?:of )?{TAX}|{TAX} inc(?:l[a-z]*)?\.?|t\.?t\.?c\.?|brutto|gross)\)?"
GRAND = words(
    rf"(?:total[ei]?|totaal|amount|importe|montant|summe|gesamt|betrag|bedrag)(?: amount| amt| sales?| general|betrag"
    rf"|bedrag)? {WITH_TAX}",
    "grand total|(?:invoice|order|p\\.?o\\.?|receipt|bill|credit(?: note)?|gross) total"
    "|total (?:invoice|order|credit)(?: amount| value)?",
    "invoice (?:amount|value)|total (?:amount )?(?:for|of) this (?:invoice|order|bill)"
    "|(?:total )?(?:current|new) charges",
    "(?:importe|monto|valor|precio) total(?: (?:de )?(?:la )?(?:venta|factura|da nota))?|total general|gran total"
    "|precio (?:de )?venta(?= ?:)",
    "total (?:de |del )?(?:la )?(?:factur[ae]|fatura|pedido|orden|compra|venta|abono|comprobante|documento|geral"
    "|avoir)",
    "montant total|(?:gesamt|rechnungs|brutto|end|gutschrifts|rechnungsend)(?:betrag|summe)|gesamtbrutto"
    "|gesamtbetrag brutto",
    "factuur (?:bedrag|totaal)|totaal bedrag|totale (?:documento|fattura|complessivo|ordine)|importo totale",
)
PLAIN = words(
    "totals|totales|total(?: amount| price| cost| charges?| sale| value| purchase)?|totale|totaal|summe|gesamt"
)
DUE = words(
    "(?:total )?(?:amount|balance|payment) (?:due|payable|to pay)|total (?:due|payable|to pay|owed)|please pay|to pay",
    "amount (?:outstanding|remaining)|left to pay|residual(?: amount)?|restbetrag|offener betrag",
    "(?:total |importe |neto |liquido |valor |monto )?(?:neto )?a (?:pagar|cobrar|devolver)"
    "|(?:saldo|importe|total) (?:pendiente|adeudado|debido)",
    "(?:total |net |reste |montant |somme |solde )?a (?:payer|regler)(?: ttc)?|montant du|zahl(?:ungs)?betrag"
    "|zu zahlen(?:der betrag)?",
    "(?:totaal )?te (?:betalen|voldoen)|(?:totale |netto )?d?a pagare",
)
PAID = words(
    "(?:total |amount )+(?:paid|charged|received|refunded)|payment amount|amount|balance|the sum of",
    "(?:total|importe|monto) (?:pagado|recibido|cobrado)|importe|monto|la (?:suma|cantidad) de|montant(?: paye)?"
    "|betrag",
)
NET_PAY = words(
    "(?:total )?net (?:pay(?:ment|able)?|salary|wages?|amount|earnings|check|income)(?: payable| amount)?"
    "|take[ -]?home(?: pay)?",
    "(?:total )?(?:liquido|neto) (?:total )?(?:a (?:percibir|pagar|cobrar|recibir|receber)|pagado|del recibo)"
    "|(?:total|sueldo|salario|valor|alcance|importe|pago) (?:neto|liquido)",
    "net (?:a payer|paye)|auszahlung(?:sbetrag)?|uit te betalen|netto (?:loon|in busta|a pagare|del mese)",
)
NET = words(
    "net|neto|liquido|netto(?:verdienst)?|total a (?:pagar|percibir|cobrar)|amount paid|(?:check|deposit) amount"
)
CLOSING = words(
    "(?:closing|ending|new|final|statement|end) (?:ledger |book |account )?balance"
    "|balance at (?:the )?(?:end|close)(?: of (?:the )?period)?",
    "saldo (?:final[e]?|actual|atual|al corte|al cierre)(?: del periodo)?|nuevo saldo|nouveau solde"
    "|solde (?:final|de (?:cloture|fermeture))",
    "neuer (?:kontostand|saldo)|(?:end|schluss)saldo|(?:eind|nieuw) saldo",
)
CARRIED = words("(?:balance )?(?:carried forward|c/f)|(?:current|total) balance|balance|saldo|solde|kontostand")
SUM_OF_PART = words(
    rf"sub|{TAX}|net|neto|netto|line|item|items|page|previous|prior|last|past|minimum|min|discount|shipping|freight"
    rf"|ytd|opening",
    "beginning|average|avant|anterior|minimo|base|cuota|descuento|sous|zwischen|average|taxable|late|labou?r|parts|tip"
    "|unit",
)
CONNECTING = re.compile(
    r"\b(?:on|as|of|at|by|in|is|this|period|now|al|el|en|es|de|au|le|du|am|per|op|vom|today|amount|for|the|month|m\.n"
    r"|importe|factura|du mois|ttc)\b"
    r"|\([^)]*\)|/ ?[a-z][a-z ]+"
)
BEFORE_TAX = words(r"excl?[a-z]*|exkl[a-z]*|before|without|sin|hors|ht|net|netto|ohne|zzgl")

# Labels from the surest to the least, each with its weight.
BILLED = ((GRAND, 3.0), (PLAIN, 2.0), (DUE, 1.5))
TIERS: Mapping[Kind, Sequence[tuple[re.Pattern[str], float]]] = {
    "payslip": ((NET_PAY, 4.0), (NET, 2.0), (PLAIN, 1.0)),
    "bank_statement": ((CLOSING, 4.0), (CARRIED, 1.0)),
    "receipt": (*BILLED, (PAID, 0.5)),
    "contract": ((GRAND, 3.0),),
}


@dataclass(frozen=True)
class Candidate:
    value: Decimal | None
    """None when its separators can be read in two ways."""
    cell: Cell
    label: Label
    weight: float
    due: bool

    @property
    def size(self) -> Decimal:
        return abs(self.value or Decimal(0))


def labelled_amounts(cells: Sequence[Cell], kind: Kind, mark: Mark | None) -> Iterator[Candidate]:
    for cell in cells:
        for pattern, weight in TIERS.get(kind, BILLED):
            found = [each for label in labels([cell], pattern) if (each := _candidate(label, weight, kind, mark))]
            if found:
                yield from found
                break


def _candidate(label: Label, weight: float, kind: Kind, mark: Mark | None) -> Candidate | None:
    if SUM_OF_PART.search(" ".join(label.lead.split()[-2:])) or (label.lead and weight <= 1):
        return None
    rest = without_dates(label.rest.folded)
    aside = re.match(r"\s*\(([^)]*)\)", rest)
    if aside and BEFORE_TAX.search(aside[1]):
        return None
    if _only_connects(rest):
        whole = Label(label.cell, label.start, len(label.cell.text))
        found = _beside(whole, kind) or _under(whole, weight)
    else:
        found = amount_at(label.rest)
    if found is None:
        return None
    figure = next(figures(without_dates(found.folded)))
    weight -= 0.8 * (bool(label.lead) and weight < 3) + 0.7 * (not figure.priced)
    if not figure.priced and (label.lead or (len(figure.written) > 9 and figure.written.isdigit())):
        return None
    return Candidate(figure.value(mark), found.cell, label, weight, bool(DUE.fullmatch(label.wording)))


def _only_connects(folded: str) -> bool:
    """Whether this can stand between a label and its amount without changing what the label means."""
    return not re.search(r"[a-z0-9]", re.sub(currency_words(), "", CONNECTING.sub("", folded)))


def amount_at(place: Place) -> Place | None:
    """The place, if it begins with an amount."""
    text = without_dates(place.folded)
    # A figure in brackets, as in "Total (3 items) 9.00", is not the amount.
    if aside := re.match(r"\s*\([^)]*[a-z]{4}[^)]*\)", text):
        return amount_at(Place(place.cell, place.start + aside.end()))
    figure = next(figures(text), None)
    if figure is None or not _only_connects(text[: figure.start]):
        return None
    return place if figure.priced or _only_connects(text[figure.end :]) else None


def _beside(label: Label, kind: Kind) -> Place | None:
    amounts = []
    for cell in label.beside():
        if place := amount_at(Place(cell)):
            amounts.append(place)
        elif not _only_connects(without_dates(cell.folded)):
            break
    priced = [place for place in amounts if next(figures(without_dates(place.folded))).priced] or amounts
    # A payslip's second column is the year to date; any other row of sums ends in its total.
    return priced[0 if kind == "payslip" else -1] if priced else None


def _under(label: Label, weight: float) -> Place | None:
    # Beside a tax summary, the total stands level with the last rate.
    beside_tax = any(words(TAX).search(cell.folded) for cell in label.cell.before())
    under = label.under(reach=1.8 * MAX_RATES) if beside_tax else label.under()
    if under is None or (label.heads_items and weight < 4):
        return None
    if _only_connects(without_dates(under.folded)) and (further := under.cell.below()):
        under = Place(further)
    # With another label on its left, the amount below belongs to that label.
    neighbour = next(iter(under.cell.before()), None)
    if neighbour and neighbour.text.endswith(":"):
        return None
    return amount_at(under)
