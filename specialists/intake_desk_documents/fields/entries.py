"""The amounts around a total, each with what its label says that it is: a subtotal, a tax, a discount, cash."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from intake_desk_documents.fields.amounts import Figure, Mark, currency_words, figures
from intake_desk_documents.fields.dates import without_dates
from intake_desk_documents.fields.labels import Label
from intake_desk_documents.layout import Cell, rows_of, words

Role = Literal[
    "withheld", "net", "subtotal", "total", "tax", "discount", "charge", "rounding", "paid", "tendered", "change"
]

TAX = (
    r"(?:v\.?a\.?t|[csi]?gst|[hpq]st|sst|tax(?:es|e)?|i\.?v\.?a|i\.?g\.?v|igic|ipsi|itbis|itbms|ieps|impuestos?"
    r"|t\.?v\.?a"
    r"|tps|tvq|mwst|ust|umsatzsteuer|mehrwertsteuer|btw|impost[oae]s?)\.?"
)
INCLUDING = r"(?:inc(?:l[a-z]*)?|inkl[a-z]*|with|after|con|c/|com|mit|met)\.?"
EXCLUDING = r"(?:exc?(?:l[a-z]*)?|exkl[a-z]*|before|without|w/o|pre-?|sin|s/|antes de|hors|ohne|zzgl|sem|senza)\.?"
SUM = r"(?:total[ei]?|totaal|amount|amt|importe|monto|valor|montant|summe|gesamt|betrag|bedrag|importo)"

# The first that fits a wording gives its role, so "total before tax" is neither a total nor a tax.
ROLES: Mapping[Role, re.Pattern[str]] = {
    "withheld": words(
        rf"(?:{TAX} )?(?:withh[eo]ld(?:ing)?|retenid[oa]s?)(?: {TAX})?|wht|tds|cis(?: deduction)?|i\.?r\.?p\.?f|isr|irs"
        rf"|irrf",
        rf"(?:retencion(?:es)?|ret|retenc)\.?(?: de)?(?: (?:{TAX}|i\.?r\.?p\.?f\.?|isr|renta))?|rete (?:fuente|iva"
        rf"|ica)",
        "retencion en la fuente|retenue(?: a la source)?|ritenuta(?: d'acconto| di acconto)?|retencao(?: na fonte)?",
        "quellensteuer|(?:bau|steuer)abzug(?:steuer)?|bronbelasting",
    ),
    "net": words(
        rf"(?:{SUM}|sub-? tota+l[e]?)(?: [a-z]+)? \(?{EXCLUDING} (?:of )?{TAX}|{EXCLUDING} (?:\d\d?% )?{TAX}"
        rf"|{TAX} excl[a-z]*",
        r"net|net[t]?o|(?:taxable|untaxed|vatable)(?: value| sales)?|tax base|bases?(?: imponibles?| imp\.?"
        r"| gravable)?",
        r"(?:op(?:eracion(?:es)?)?\.? |neto )?(?:gravad|exent|exonerad|inafect)[ao]s?|afecto|valor (?:de )?venta",
        r"h\.?t\.?|netto-?(?:betrag|summe|wert|bedrag)|gesamtnetto|imponibile|incidencia|base tributavel|grondslag",
    ),
    "subtotal": words(
        rf"sub-? (?:tota+l[e]?|ttl)(?! \(?{INCLUDING} {TAX})",
        "sous-? total|zwischensumme|suma|(?:importe|total) bruto|warenwert|merchandise|total iliquido",
        "(?:items?|goods|lines?) total|total (?:goods|lineas|conceptos|merce)|positionssumme|gross amount",
    ),
    "rounding": words(
        r"round(?:ing|ed)?(?: off| adj[a-z]*)?|rnd|r/adj|adj(?:ustment)?|redondeo|arrondi|rundung|afronding",
        "arrotondamento|arredondamento",
    ),
    "total": words(
        rf"(?:sub-? )?{SUM}(?: \d\d?%)?(?: [a-z]+){{0,2}} \(?{INCLUDING} (?:of )?(?:\d\d?% )?{TAX}",
        rf"{SUM} {TAX} inc[a-z]*|t\.?t\.?c|brutto",
    ),
    "tax": words(
        rf"(?:sales |state |local |county |city |service |output )?{TAX}|cuota|steuer(?:betrag)?|otros tributos",
        r"rec(?:argo|\.)? (?:de )?equiv[a-z]*|r\.e\.|percepcion(?:es)?",
    ),
    "discount": words(
        "discounts?|disc|rebate|coupon|descuentos?|dto|dcto|bonificacion|pronto pago|remise|escompte|rabatt|nachlass",
        "korting|sconto|desconto",
    ),
    "charge": words(
        "shipping|handling|freight|delivery|postage|carriage|packing|surcharge|(?:service|svc|serv)\\.?(?: ch[a-z]*)?",
        "frt(?:/[a-z]+)?|s ?& ?h",
        "tip|gratuity|(?:gastos de )?(?:envio|transporte)|portes|flete|suplidos?|propina|recargo|(?:frais de )?port",
        "versand(?:kosten)?|fracht|verzendkosten|spese(?: di)?(?: spedizione| trasporto)?|(?:marca da "
        "|imposta di )?bollo",
        "cassa(?: previdenza[a-z]*)?|frete",
    ),
    "change": words("change(?: due)?|cambio|vuelto|a devolver|rendu|ruckgeld|zuruck|wisselgeld|resto|troco"),
    "tendered": words(
        "cash|tender(?:ed)?|efectivo|entrega(?:do)?|especes|bar|gegeben|contant[ie]?|dinheiro|numerario",
        "visa|master(?: card)?|amex|maestro|eftpos|debit|(?:credit |debit )?card|tarjeta|carte|karte",
    ),
    "paid": words(
        "paid|prepaid|payments?|received|deposit|advance|prepayment|down payment|anticipos?|pagado|cobrado|a cuenta",
        "provision de fondos|acomptes?|(?:deja )?(?:regle|paye|verse)|anzahlung|bezahlt|aanbetaling|betaald|acconto",
        "pagato|adiantamento",
    ),
}
TOTAL = words(r"total(?:[eis]|es)?|totaal|summe|gesamt[a-z]*")
# What a label may hold besides the words of its role.
FILLER = words(
    SUM,
    "less|plus|add|of|on|at|to date|and|already|included|includes|incl|inkl|rate|standard|reduced|zero|charges?|fees?",
    "reverse|charged|exempt|verlegd|exento|order|pedido",
    "menos|mas|de|del|la|al|el|y|en|sobre|incluido|general|reducido|superreducido|tipo|repercutido|trasladados?",
    "sur|dont|zzgl|abzgl|auf|aus|davon|enthaltene?|gesetzl|bereits|over|hoog|laag|di|su|[a-z]",
)
NOT_AN_AMOUNT = words(r"no|nr|n°|number|numero|id|reg[a-z]*|code|terms|days|dias")
RATE = re.compile(r"(\d{1,2}(?:[.,]\d{1,3})?) ?%")
RATE_HEADING = re.compile(r"^\W*%\D*$|^\D*%\W*$|\b(?:tipo|rate|taux|satz|aliquota|tasa|taxa|tarief)\b")
MAX_WORDING = 70
MAX_RATES = 6


@dataclass(frozen=True)
class Entry:
    role: Role
    value: Decimal
    cell: Cell
    wording: str
    plain: bool
    """Its label says nothing else: "VAT 21%", not "VAT return for March"."""
    base: Decimal | None = None
    """What a tax is levied on, where its row says."""

    @property
    def size(self) -> Decimal:
        return abs(self.value)

    @property
    def rate(self) -> Decimal | None:
        return rate_in(self.wording)


@dataclass
class Phrase:
    """Some words of a row, and the amounts that follow them."""

    wording: str
    cell: Cell
    amounts: list[tuple[Figure, Cell]] = field(default_factory=list)


def entries(cells: Sequence[Cell], mark: Mark | None) -> list[Entry]:
    return [entry for row in rows_of(cells) for phrase in phrases(row) for entry in _entries(phrase, mark)]


def rate_in(wording: str) -> Decimal | None:
    match = RATE.search(wording)
    return Decimal(match[1].replace(",", ".")) / 100 if match else None


@lru_cache(maxsize=4096)
def role_of(wording: str) -> tuple[Role, bool] | None:
    """A label's role, and whether the label says nothing else."""
    if len(wording) > MAX_WORDING:
        return None
    for role, pattern in (*ROLES.items(), ("total", TOTAL)):
        if pattern.search(wording):
            rest = re.sub(r"\([^)]*\)", " ", pattern.sub(" ", wording))
            return role, not _has_words(FILLER.sub(" ", re.sub(rf"(?<![a-z]){TAX}(?![a-z])", " ", rest)))
    return None


def phrases(row: Sequence[Cell]) -> list[Phrase]:
    found: list[Phrase] = []
    for cell in row:
        text, start = without_dates(cell.folded), 0
        for figure in figures(text):
            before, after = text[start : figure.start], text[figure.end :]
            aside = before.count("(") > before.count(")") and _has_words(before.rpartition("(")[2])
            alone = not _has_words(after) and (not _has_words(before) or before.rstrip().endswith(":"))
            if not aside and (figure.priced or alone):
                _add_words(found, before, cell)
                found = found or [Phrase("", cell)]
                found[-1].amounts.append((figure, cell))
                start = figure.end
        _add_words(found, text[start:], cell)
    return found


def _add_words(found: list[Phrase], text: str, cell: Cell) -> None:
    if _has_words(text):
        found.append(Phrase(text.strip(), cell))
    elif found and "%" in text:
        found[-1].wording += f" {text.strip()}"


def _has_words(folded: str) -> bool:
    return bool(re.search(r"[a-z]", folded) and re.search(r"[a-z][a-z.]", re.sub(currency_words(), "", folded)))


def _entries(phrase: Phrase, mark: Mark | None) -> Iterator[Entry]:
    if (named := role_of(phrase.wording)) is None:
        return
    role, plain = named
    if not phrase.amounts and plain:
        for figure, cell in _column(phrase):
            if (value := figure.value(mark)) is not None:
                yield Entry(role, value, cell, phrase.wording, plain)
        return
    amounts = [each for each in phrase.amounts if each[0].priced]
    if not amounts and not NOT_AN_AMOUNT.search(phrase.wording):
        amounts = [each for each in phrase.amounts if not re.fullmatch(r"\d{8,}", each[0].written)]
    values = [(value, cell) for figure, cell in amounts if (value := figure.value(mark)) is not None]
    if role == "tax" and len(values) > 2 and values[-3][0] + values[-2][0] == values[-1][0]:
        values.pop()  # Base, tax and their sum.
    if role == "total" and len(values) == 3 and _is_under_tax(values[1][1]):
        (net, net_cell), (tax, tax_cell), (gross, _) = values
        if net + tax == gross:
            yield Entry("net", net, net_cell, phrase.wording, plain)
            yield Entry("tax", tax, tax_cell, phrase.wording, plain)
    if role == "rounding" and TOTAL.search(phrase.wording):
        role = "total"  # "Total rounded"
    if values:
        base = abs(values[-2][0]) if role == "tax" and len(values) > 1 else None
        yield Entry(role, *values[-1], phrase.wording, plain, base)


def _is_under_tax(cell: Cell) -> bool:
    above = (each for row in cell.page.rows[: cell.row] for each in row)
    return any(re.fullmatch(TAX, each.folded) and each.left < cell.right and cell.left < each.right for each in above)


def _column(phrase: Phrase) -> Iterator[tuple[Figure, Cell]]:
    """The amounts under a heading, one for each rate of tax."""
    heading = Label(phrase.cell, 0, len(phrase.cell.text))
    if heading.heads_items or RATE_HEADING.search(phrase.wording) or len(phrase.cell.page.rows[phrase.cell.row]) < 2:
        return
    if any(figures(phrase.cell.folded)):
        return  # "Gst 2" counts guests.
    for cell in phrase.cell.column(most=MAX_RATES):
        found = list(figures(cell.folded))
        labelled = any(each.text.endswith(":") for each in cell.before()[:1])
        if len(found) != 1 or _has_words(cell.folded) or labelled:
            return
        yield found[0], cell
