"""When an invoice is to be paid: the date that it states, or its issue date plus its payment term."""

import calendar
import datetime
import re
from collections.abc import Iterator, Sequence

from intake_desk_documents.document import Found
from intake_desk_documents.fields.dates import Order, dates
from intake_desk_documents.fields.issue_date import opening_date
from intake_desk_documents.fields.labels import Label, labels
from intake_desk_documents.layout import Cell, rows_of, words

DUE = words(
    "(?:payment )?due(?: date)?(?: (?:on or before|on|by|before))?|date due|payment deadline",
    "(?:pay|payable|paid|payment|settle[d]?|remit) (?:by|before|until|no later than)",
    "(?:fecha |f\\. ?)(?:de |del )?(?:vencimiento|vcto|vto|venc)\\.?(?: (?:de |del |para el )?(?:pago|factura))?",
    "vencimientos?|vence|vto\\.?|vcto\\.?|fecha (?:limite|maxima)(?: (?:de|para el) pago)?|limite de pago",
    "fecha (?:prevista )?de (?:cargo|cobro|adeudo)|(?:collection|direct debit) date",
    "(?:pagar|pagadero|pagadera|pague|abonar|pago) (?:antes del?|hasta)",
    "(?:date (?:d'|de l'))?echeance|date limite(?: de (?:paiement|reglement))?|(?:payer|regler|payable) (?:avant|au)",
    "falligkeit(?:sdatum)?|fallig(?: bis| zum)?|zahlungsziel|zahlungstermin|zahlbar(?: [a-z]+){0,3}? bis(?: zum)?",
    "verval(?:datum|dag)|uiterste betaaldatum|(?:betalen|voldoen) (?:voor|uiterlijk)",
    "(?:data (?:di )?)?scadenz[ae](?: (?:del )?pagamento)?|(?:pagare|pagamento) entro(?: il)?",
    "(?:data (?:de |do )?)?vencimento|data limite(?: de pagamento)?|pagar ate",
)
# A sentence that asks for the money, up to the date that it sets.
ASKED = re.compile(
    r"(?:\bpay|remit|transfer|\bdue\b|pag[aou]|abon|ingres|regle|uberweis|zahl|betal|betaal).{0,70}?"
    r"\b(?:by|before|later than|antes del?|hasta el|avant le|bis(?: zum| spatestens)?|voor|entro il|ate) $"
)
# What else expires, or is due early for a discount.
SOMETHING_ELSE = words(
    "cae|cai|caea|timbrado|card|tarjeta|lote|batch|contract|contrato|offer|oferta|resolucion|certificado"
    "|licen[cs][a-z]*",
    "delivery|entrega|previous|anterior|past|next|proximo",
)
EARLY = words("skonto|discount|descuento|pronto pago|escompte|korting|sconto|desconto")
NO_DISCOUNT = words(
    "(?:ohne|no|sin|sans|pas d'|zonder|senza|sem) (?:skonto|discount|descuento|escompte|korting|sconto)"
)
TERMS = words(
    "terms?|(?:condicion(?:es)?|cond\\.|forma|plazo|terminos?|metodo) (?:de )?(?:pago|venta|credito)|plazo|credito",
    "payment|payable|pay|due|pago|pagader[oa]|pagar|vencimiento|vence|transferencia|giro|pagare|recibo|confirming",
    "paiement|reglement|echeance|zahlungs(?:ziel|bedingung(?:en)?|frist)|zahlbar|zahlung|uberweisen|fallig",
    "betalings?(?:termijn|condities?|voorwaarden)?|betalen|voldoen|pagamento|bonifico|scadenza|prazo|vencimento",
)
NOT_A_TERM = words(
    "late|overdue|interest|penalt[a-z]*|returns?|refunds?|warranty|valid[a-z]*|claims?|disputes?|deliver[a-z]*|notice",
    "demora|mora|interes(?:es)?|devolucion(?:es)?|garantia|reclam[a-z]*|entrega|retard|livraison|liefer[a-z]*|verzug",
    "business|working|habiles|laborables|ouvres|ouvrables|werktagen?|werkdagen|lavorativi|uteis",
)
DAYS = re.compile(
    r"(?<![\d.,/])(?P<days>\d{1,3})(?: ?[/,y-] ?\d{2,3})*\)? ?(?:calendar )?"
    r"(?:days?|dias?|jours?|tagen?|dagen|giorni|gg|d\.?f\.?f?|d/f)(?![a-z])"
)
NET = re.compile(r"(?<![a-z])(?:net[ -]?|n/)(?P<days>\d{1,3})(?![\d%]|[.,' ]\d)(?! ?[€$£])")
MONTH_END = words(
    "eom|end of (?:the )?month|fin del? mes|fin de mois|fdm|monatsende|einde maand|fine mese|f\\.?m|fim do mes"
)
AT_ONCE = words(
    "(?:up)?on receipt|immediate(?:ly)?|a la (?:vista|recepcion)|inmediato|(?:al )?contado|a reception|immediat",
    "comptant|sofort|per direct|(?:a )?vista fattura|rimessa diretta|pronto pagamento",
)
# Not "we accept direct debit", which only offers it.
COLLECTED = words(
    "(?:will be|is being) (?:automatically )?(?:collected|taken|debited|charged) "
    "(?:automatically|by direct debit|from|to your)",
    r"(?:payment method|method of payment|paid by|payment by)\W+direct debit|direct debit date",
    r"(?:forma|metodo|medio) de pago\W+(?:recibo )?(?:domicilia(?:cion|do)|adeudo)|recibo domiciliado|fecha de cargo",
    r"se (?:cargara|adeudara) en|(?:reglement|paiement)\W+(?:par )?prelevement|sera prelevee?",
    r"zahlungsart\W+(?:sepa-?)?lastschrift|wird [^\n]{0,60}(?:abgebucht|eingezogen)",
    "automatisch (?:geincasseerd|afgeschreven)",
)
MAX_DAYS = 365


def due_date(cells: Sequence[Cell], issued: datetime.date | None, order: Order | None) -> Found | None:
    for cell, written in _stated(cells, order):
        if written is None:
            return None  # It is there but can be read in two ways, and a term might contradict it.
        if issued is None or written >= issued:
            return Found(written.isoformat(), cell.source)
    if issued is None:
        return None
    terms = list(_terms(cells, issued))
    # "Payable on receipt" is often boilerplate beside the term that was agreed.
    days = [each for each in terms if each[1] != issued] or terms
    return Found(days[0][1].isoformat(), days[0][0].source) if days else None


def is_collected(cells: Sequence[Cell]) -> bool:
    """Whether the issuer takes the money itself, by direct debit or card."""
    return any(COLLECTED.search(" ".join(cell.folded for cell in row)) for row in rows_of(cells))


def _stated(cells: Sequence[Cell], order: Order | None) -> Iterator[tuple[Cell, datetime.date | None]]:
    for label in labels(cells, DUE):
        if SOMETHING_ELSE.search(" ".join(label.lead.split()[-2:])) or _is_early(label.cell.folded):
            continue
        for place in label.places():
            if found := opening_date(place):
                yield found.cell, found.written.date(order)
                break
    for cell in cells:
        for written in dates(cell.folded):
            sentence = _sentence(cell.folded, written.start)
            if ASKED.search(cell.folded[: written.start]) and not (
                _is_early(sentence) or SOMETHING_ELSE.search(sentence)
            ):
                yield cell, written.date(order)


def _is_early(folded: str) -> bool:
    return bool(EARLY.search(folded) and not NO_DISCOUNT.search(folded))


def _sentence(folded: str, index: int) -> str:
    """The clause that holds this character."""
    breaks = [0, *(match.end() for match in re.finditer(r"[.;,] | oder | or ", folded)), len(folded) + 1]
    return folded[max(at for at in breaks if at <= index) : min(at for at in breaks if at > index)]


def _terms(cells: Sequence[Cell], issued: datetime.date) -> Iterator[tuple[Cell, datetime.date]]:
    for cell in cells:
        text = cell.folded
        net = NET.search(text)
        counted = [match for match in DAYS.finditer(text) if not _is_early(_sentence(text, match.start()))]
        match = net or next(iter(counted), None) or AT_ONCE.search(text)
        if match is None or NOT_A_TERM.search(_sentence(text, match.start())):
            continue
        if not (net or TERMS.search(text) or _is_labelled(cell) or re.search(r"\bnet(?:to|os)?\b|^a \d+ dias", text)):
            continue
        if (days := int(match.groupdict().get("days", 0))) <= MAX_DAYS:
            yield cell, _after(issued, days, text, match.start())


def _is_labelled(cell: Cell) -> bool:
    neighbours = (each for each in (*cell.before()[:1], cell.above()) if each)
    return any(
        place.cell is cell and not NOT_A_TERM.search(each.folded)
        for each in neighbours
        if TERMS.search(each.folded)
        for place in Label(each, 0, len(each.text)).places()
    )


def _after(issued: datetime.date, days: int, text: str, start: int) -> datetime.date:
    term = datetime.timedelta(days)
    if (month_end := MONTH_END.search(text)) is None:
        return issued + term
    # English terms count from the end of the month; "30 jours fin de mois" and its kin run on to the end of one.
    counts_from = month_end.start() < start or month_end[0].startswith(("eom", "end"))
    return _month_end(issued) + term if counts_from else _month_end(issued + term)


def _month_end(day: datetime.date) -> datetime.date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])
