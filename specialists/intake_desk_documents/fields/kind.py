"""Which type of document some pages are."""

import math
import re
from collections.abc import Mapping, Sequence
from statistics import median

from intake_desk_documents.fields.amounts import has_price
from intake_desk_documents.layout import Cell, Page, words
from intake_desk_documents.results import Kind

TRADE: Sequence[Kind] = ("invoice", "credit_note", "receipt", "purchase_order")
PRO_FORMA = words(r"(?:(?:invoice|factur[ae]|fatt?ura)[\s(-]*)?pro[ -]?forma(?:[\s-]*(?:invoice|rechnung|factuur))?\)?")
TITLES: Mapping[Kind, re.Pattern[str]] = {
    "credit_note": words(
        "credit (?:note|memo(?:randum)?|invoice)|adjustment note|refund (?:receipt|note)|nota (?:de |di )?credito",
        "factura (?:rectificativa|de abono)|nota de abono|(?:facture d')?avoir|note de credit|gutschrift",
        "rechnungskorrektur|korrekturrechnung|stornorechnung|credit (?:nota|factuur)",
    ),
    "payslip": words(
        "pay (?:slip|stub|statement|advice|check)|(?:salary|wage) (?:slip|statement)|earnings? statement",
        "statement of earnings|payroll (?:statement|advice|slip|check)|(?:recibo (?:de )?)?nomina",
        "boleta de (?:pago|remuneraciones)|recibo (?:individual )?(?:justificativo )?del? (?:pago de )?(?:sueldos?"
        "|salarios?|haberes)",
        "liquidacion de (?:sueldos?|remuneraciones|haberes)|(?:comprobante|desprendible) de (?:pago de )?nomina"
        "|rol de pagos",
        "(?:bulletin|fiche) de (?:paie|paye|salaire)|(?:lohn|gehalts|entgelt|verdienst)abrechnung|loonstrook",
        "salarisspecificatie|busta paga|cedolino|recibo de vencimentos?|holerite|contracheque",
    ),
    "bank_statement": words(
        "(?:bank|account|checking|savings|card|e-?) statement|statement of accounts?|estado de cuenta|cartola",
        "extracto(?: bancario| de (?:cuenta|movimientos))?|resumen de cuenta|releve (?:de compte|bancaire)|kontoauszug",
        "rekening (?:afschrift|overzicht)|(?:bank)?afschrift|estratto conto|extrato(?: bancario| de conta)?",
    ),
    "purchase_order": words(
        "purchase order|order form|orden de (?:compra|pedido|servicio)|(?:nota|hoja) de pedido|pedido(?: de compra)?",
        "bon de commande|bestellung|inkooporder|bestelbon|ordine (?:d'|di )acquisto|ordem de compra|nota de encomenda",
    ),
    "receipt": words(
        "(?:sales |payment |cash |official |e-?)?receipt|recibo(?: de (?:pago|caja|compra))?"
        "|ticket(?: de (?:compra|venta|caisse))?",
        "factura simplificada|boleta(?: de venta)?(?: electronica)?|comprobante de (?:pago|compra|venta)|tique|recu",
        "quittung|kassen(?:bon|beleg|zettel)|kassabon|kwitantie|scontrino|ricevuta|cupom fiscal|guest check"
        "|payment confirmation",
    ),
    "invoice": words(
        "(?:tax |commercial |sales |vat |service )?invoice|(?:utility|electricity|energy|water|gas|phone) bill"
        "|debit note",
        "factura(?: electronica| de venta| comercial)?|nota de debito|cuenta de cobro|recibo por honorarios|facture",
        "(?:handels|teil|schluss|abschlags)?rechnung|factuur|fattura|fatura|faktura|nota fiscal",
    ),
    "contract": words(
        "agreement|contract|lease|addendum|memorandum of understanding|contrato|convenio|acuerdo|contrat|convention",
        "[a-z]*vertrag|[a-z]*vereinbarung|[a-z]*overeenkomst|contratto",
    ),
    "other": words(
        "quot(?:e|ation)|estimate|packing (?:slip|list)|delivery note|bill of lading",
        PRO_FORMA.pattern,
        "presupuesto|cotizacion|albaran|guia de remision|remito"
        "|(?:comprobante|constancia|certificado) de (?:retencion|percepcion)(?:es)?",
        "retenciones e informacion de pagos|devis|bon de livraison|angebot|lieferschein|offerte|pakbon|preventivo"
        "|orcamento",
        "curriculum vitae|certificate|certificado|wage and tax statement|tax return|form (?:w-?[249]|10[49][0-9])"
        "|passport|pasaporte",
        "driver'?s? licen[sc]e|application|solicitud|report|informe|boarding pass|explanation of benefits",
    ),
}


def _signs(*groups: str) -> Sequence[re.Pattern[str]]:
    return [words(group) for group in groups]


# Each line is one piece of evidence in several languages, and counts once however often it appears.
SIGNS: Mapping[Kind, Sequence[re.Pattern[str]]] = {
    "invoice": _signs(
        "invoice (?:no|num(?:ber)?|#|id)|(?:n°|no|num(?:ero)?)\\.? (?:de )?factur[ae]|factur[ae] (?:n°|no|#)"
        "|rechnungs-?(?:nummer|nr)|factuurnummer",
        "invoice date|fecha (?:de )?(?:la )?factura|date de (?:la )?factur(?:e|ation)|rechnungsdatum|factuurdatum"
        "|data fattura",
        "due date|payment due|vencimiento|echeance|fallig[a-z]*|zahlbar|vervaldatum|scadenza|vencimento",
        "bill(?:ed)? to|invoice to|facturar a|facturado a|billing address|adresse de facturation|rechnungsadresse",
        "amount due|balance due|total due|total a pagar|importe total|total ttc|rechnungsbetrag|te betalen"
        "|total factura",
        "payment terms|remit(?:tance)?|(?:condicion(?:es)?|forma|metodo) de (?:pago|venta)"
        "|conditions de (?:paiement|reglement)|zahlungs(?:bedingungen|ziel)",
        "sub-? total|base imponible|total ht|netto(?:betrag)?|imponibile|subtotaal|gravad[ao]s?",
    ),
    "credit_note": _signs(
        "original invoice|factura (?:rectificada|original)|documento (?:que modifica|afectado)"
        "|motivo de (?:la )?(?:rectificacion|emision)",
        "total credit|credit (?:total|amount)|amount credited|total (?:abono|a devolver)|gutschriftsbetrag",
    ),
    "receipt": _signs(
        "cash|efectivo|especes|bargeld|bar(?= eur)|gegeben|contant[ie]?|dinheiro|tender(?:ed)?",
        "change(?: due)?(?=[^a-z\\n]*\\d)|(?:cambio|vuelto|rendu|ruckgeld|wisselgeld|resto|troco)(?=[^a-z\\n]*\\d)",
        "cashier|server|clerk|sales associate|cajer[oa]|camarer[oa]|meser[oa]|atendi(?:o|do)|caissier|kassierer"
        "|bediener",
        "(?:table|mesa|tisch|guests?|comensales|register|terminal|till|caja|kasse|store|trans(?:action)?) (?:no|id"
        "|#)?:? #? \\d+",
        "tip|gratuity|propina|pourboire|trinkgeld",
        "visa|master card|amex|debit card|tarjeta|auth(?:orization)? (?:code|#)|approval|contactless|ending in \\d{4}",
        "come again|welcome to|you for your (?:order|purchase)|for (?:shopping|visiting|dining)"
        "|por su (?:visita|compra)|votre visite|ihren (?:einkauf|besuch)"
        "|customer copy",
        "room (?:charge|rate|no|number)|check[ -]out|departure|depart|(?:your|for) stay(?:ing)?|habitacion|estancia",
        "amount paid|date paid|paid on|payment received|received from|recibi(?:mos)? de|total paid|total pagado",
        "\\d\\d?:\\d\\d(?::\\d\\d)?(?: [ap]m)?",
    ),
    "payslip": _signs(
        "net (?:pay|salary|wages)|take home|liquido (?:total )?a (?:percibir|pagar|receber)"
        "|neto a (?:pagar|cobrar|recibir|percibir)|auszahlungsbetrag|netto(?:loon|verdienst| in busta)",
        "gross (?:pay|earnings|salary|wages)|total (?:devengado|devengos|percepciones|haberes|ingresos)|salaire brut"
        "|brutto(?:lohn|gehalt)|brutoloon",
        "deductions|deducciones|descuentos de ley|total descuentos|cotisations|abzuge|inhoudingen|trattenute",
        "pay (?:period|date)|period (?:ending|beginning)|periodo de (?:liquidacion|pago)"
        "|dias (?:trabajados|laborados|pagados)",
        "employee|emplead[oa]|trabajador(?:a)?|salarie|arbeitnehmer|personalnummer|werknemer|dipendente",
        "social security|medicare|fica|national insurance|seguridad social|contingencias comunes|essalud|afp|imss"
        "|lohnsteuer|urssaf|inps",
        "ytd|year to date|overtime|horas extras?|sueldo(?: basico| base)?|salario base|basic (?:pay|salary)"
        "|remuneracion basica",
    ),
    "bank_statement": _signs(
        "(?:opening|beginning|starting) balance|balance (?:brought forward|b/f)|saldo (?:inicial|anterior|iniziale)"
        "|(?:ancien solde|solde (?:initial|precedent|d'ouverture))|alter (?:kontostand|saldo)|anfangssaldo"
        "|(?:begin|vorig) saldo",
        "(?:closing|ending|new) balance|balance (?:carried forward|c/f)|saldo (?:final|actual|al corte|finale)"
        "|nouveau solde|solde (?:final|de (?:cloture|fermeture))|neuer (?:kontostand|saldo)|endsaldo"
        "|(?:eind|nieuw) saldo",
        "withdrawals?|retiros?|cargos|retraits?|paid out|money out|debits|afschrijvingen",
        "deposits|depositos|abonos|depots|paid in|money in|credits|bijschrijvingen",
        "statement (?:period|date)|fecha de corte|periodo del|account summary|resumen de (?:movimientos|saldos)",
        "transaction (?:details|history|date)|value date|fecha valor|movimientos|date de valeur|buchungstag"
        "|wertstellung",
    ),
    "purchase_order": _signs(
        "vendor(?: name)?|supplier|proveedor|fournisseur|lieferant",
        "(?:authori[sz]ed|approved|ordered|requested) by|requisitioner|(?:autorizado|aprobado|solicitado) por",
        "delivery date|deliver (?:to|by)|(?:fecha|lugar|plazo) de entrega|date de livraison|liefertermin",
    ),
    "contract": _signs(
        "this (?:[a-z-]+ ){0,3}(?:agreement|contract|lease)|(?:el presente|este) (?:contrato|convenio|acuerdo)"
        "|le present contrat|diese[sr] vertrag(?:es|s)?|deze overeenkomst|presente contratto",
        "the parties|(?:each|either|other) party|(?:las|ambas) partes|les parties|(?:vertrags)?parteien|partijen"
        "|le parti|as partes",
        "by and between|entered into|reunidos|de una parte|por una parte|entre les soussignes|celebran",
        "whereas|hereby|hereinafter|exponen|en adelante|ci-apres|nachfolgend|hierna",
        "governing law|governed by|jurisdiction|jurisdiccion|juzgados|droit applicable|gerichtsstand",
        "in witness|en prueba de conformidad|firman|fait en deux",
        "clausulas?|estipulaciones|termination|effective date|resiliation|kundigung",
    ),
    "other": _signs(
        "valid (?:until|for)|validez|valido hasta",
        "date of birth|fecha de nacimiento|nationality|nacionalidad",
        "omb no|internal revenue service",
        "total retenido|monto retenido|impuestos retenidos|clave de (?:la )?retencion",
    ),
}
# A printed CFDI often has no title, and states its type as a field.
STATED = re.compile(r"comprobante\W+(?:[inetp]\W+)?\(?(ingreso|egreso|nomina|pago|traslado|retencion)")
STATED_KINDS: Mapping[str, Kind] = {
    "ingreso": "invoice",
    "egreso": "credit_note",
    "nomina": "payslip",
    "pago": "receipt",
}
SIGN_WEIGHTS: Mapping[Kind, float] = {"invoice": 0.8, "receipt": 0.9, "purchase_order": 0.7}
PRICED = words("(?:sub-? )?total[a-z]*|summe|gesamt[a-z]*|totaal")
PAID_AT_TILL = words(r"(?:cash|change|tender(?:ed)?|visa|master(?: card)?|efectivo|cambio)(?=[^\n\d]{0,14}\d+[.,]\d\d)")
NUMBER_WORD = re.compile(r"\W*(?:n°|no|nr|nro|num|number|numero|nummer|#|id)?\W*")
NOTHING_KNOWN = 1.9
CLEAR_TITLE = 3.5
MAX_TITLE = 90
PAGES_WEIGHED = 3
MOST_SURE = 0.99


def classify(pages: Sequence[Page]) -> tuple[Kind, float]:
    """The type with the most evidence, and its share of the evidence for all types (a softmax)."""
    pages = [page for page in pages if page.cells][:PAGES_WEIGHED]
    if not pages:
        return "other", 0.0
    text = "\n".join(cell.folded for page in pages for cell in page.cells)
    rows = "\n".join(" ".join(cell.folded for cell in row) for page in pages for row in page.rows)
    titles = _titles(pages[0])
    if is_pro_forma(pages[0]):
        titles["other"] = max(titles.values()) + 3
    if stated := STATED.search(rows):
        titles[STATED_KINDS.get(stated[1], "other")] += 6
    signs = {
        kind: SIGN_WEIGHTS.get(kind, 1.2) * sum(bool(sign.search(rows)) for sign in group)
        for kind, group in SIGNS.items()
    }
    # These are laid out as invoices are, so under their own title an invoice's signs speak for them too.
    for kind in ("credit_note", "purchase_order", "receipt", "other"):
        if titles[kind] > titles["invoice"] or (kind == "credit_note" and titles[kind] >= 5):
            signs[kind] = max(signs[kind], signs["invoice"] + (titles["invoice"] if kind == "credit_note" else 0) / 2)
    scores = {kind: titles[kind] + signs[kind] for kind in TITLES}
    paid_at_till = is_till_roll(pages[0]) and PAID_AT_TILL.search(rows)
    if paid_at_till or (PRICED.search(text) and re.search(r"\d[.,]\d\d\b", text)):
        scores["receipt"] += 1.5 if is_till_roll(pages[0]) else 0.5
        scores["invoice"] += 0.5
        # Many tills print "Tax invoice" on what has been paid.
        if paid_at_till:
            scores["receipt"] = max(scores["receipt"], scores["invoice"] + 1.5)
    else:
        scores["receipt"] -= 1
    scores["other"] = max(scores["other"], NOTHING_KNOWN)
    best = max(scores, key=lambda kind: scores[kind])
    share = 1 / sum(math.exp(score - scores[best]) for score in scores.values())
    return best, round(min(share, MOST_SURE), 2)


def has_cover(pages: Sequence[Page]) -> bool:
    """A first page with no title and no price, before a priced page that has a title, is a covering letter."""
    if len(pages) < 2 or has_price(pages[0].cells) or not has_price(pages[1].cells):
        return False
    first, second = _titles(pages[0]), _titles(pages[1])
    return max(first.values()) < CLEAR_TITLE <= max(second[kind] for kind in TRADE)


def is_pro_forma(page: Page) -> bool:
    """Whether its title says so. "Pro forma no. 7" on an invoice that has a title of its own is a reference."""
    found = [
        (cell, match) for cell in page.cells if len(cell.text) <= MAX_TITLE and (match := PRO_FORMA.search(cell.folded))
    ]
    if not found:
        return False
    usual = median(cell.size for cell in page.cells)
    weight = max(_title_weight(cell, match, "other", usual) for cell, match in found)
    alone = any(PRO_FORMA.fullmatch(cell.folded.strip("*- ")) and not cell.after() for cell, _ in found)
    return alone or weight >= max(2.5, _titles(page)["invoice"])


def _titles(page: Page) -> dict[Kind, float]:
    usual = median(cell.size for cell in page.cells)
    weights = dict.fromkeys(TITLES, 0.0)
    for cell in page.cells:
        if len(cell.text) > MAX_TITLE:
            continue
        # The longest wording wins: "factura rectificativa" is no invoice, nor "recibo de nómina" a receipt.
        matches = [(match, kind) for kind, title in TITLES.items() if (match := title.search(cell.folded))]
        if matches:
            match, kind = max(matches, key=lambda pair: len(pair[0][0]))
            weights[kind] = max(weights[kind], _title_weight(cell, match, kind, usual))
    return weights


def _title_weight(cell: Cell, match: re.Match[str], kind: Kind, usual_size: float) -> float:
    before, after = cell.folded[: match.start()], cell.folded[match.end() :]
    others = re.findall(r"(?<!\S)[a-z]{3,}(?!\S)", f"{before} {NUMBER_WORD.sub(' ', after, count=1)}")
    large = cell.size >= 1.25 * usual_size
    heading = large or cell.row < 3 or (cell.text.isupper() and kind == "contract")
    if len(others) > (6 if heading else 1):
        return 0.5
    # "Purchase order: 4411" on an invoice points to another document.
    label = bool(re.search(r"[:#°]|\d|\b(?:no|nr|num[a-z]*|date|fecha|ref[a-z]*)\b", before + after))
    plain = not label and not others and len(cell.page.rows[cell.row]) < 4
    return 1.5 + 1.5 * plain + 2.5 * large + 1.0 * (cell.depth < 0.3) + 1.5 * (cell.row < 3) - 0.5 * bool(others)


def is_till_roll(page: Page) -> bool:
    width = max(cell.right for cell in page.cells) - min(cell.left for cell in page.cells)
    return width < 32 * median(cell.size for cell in page.cells)
