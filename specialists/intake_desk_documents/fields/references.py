"""The other documents that a document names: the buyer's order, and the invoice that a credit note corrects."""

import re
from collections.abc import Iterator, Sequence

from intake_desk_documents.document import Found
from intake_desk_documents.fields.amounts import has_price
from intake_desk_documents.fields.labels import Place, labels
from intake_desk_documents.fields.number import LEGIBLE, SIGN, token
from intake_desk_documents.layout import WORD_END, Cell, words

PURCHASE_ORDER = words(
    r"purchase order|(?:your|customer|client|buyer'?s?) (?:order|p\.?o\.?)|p\.? ?o\.?(?! box|-?\d)|p/o",
    r"orden de compra|o\.?/?c\.?(?!-?\d)|(?:su|vuestro|s/) (?:pedido|orden)|pedido (?:de |del )?(?:cliente|compra)",
    "bon de commande|(?:votre|v/) commande|ihre (?:bestell(?:ung)?|auftrags?)|ihr auftrag|bestell(?:ung)?",
    r"uw (?:order|bestelling)|inkooporder|bestelbon|(?:vostro|vs\.?) ordine|ordine (?:d'|di )acquisto",
    "ordem de compra|(?:nota de|sua|v/) encomenda",
)
ORDER = words("order|pedido|orden|commande|auftrags?|ordine|encomenda|bestelling")
SELLERS_OWN = words("our|sales|work|delivery|nuestro|n/|notre|unsere?|onze|nostro|ns|date|fecha|money|standing")
REFERENCE = words(
    r"(?:your|customer|client|buyer) ref(?:erence)?|(?:su|s/) ref(?:erencia)?|(?:votre|v/) ref(?:erence)?",
    "ihr zeichen|ihre referenz|uw (?:referentie|kenmerk)|ref(?:erence|erencia)?",
)
ORDER_SHAPED = re.compile(r"(?<![\w-])(?:PO|OC|PED)[-/]?\d[\w/-]*")
INVOICE = r"(?:invoice|inv|factura|fra|facture|rechnungs?|factuur|fattura|fatura|boleta|documento|comprobante|cfdi)\.?"
CORRECTED = words(
    rf"(?:original|related|corrected|credited|reference[d]?|ref\.?|ursprungs|ursprungliche|oorspronkelijke) {INVOICE}",
    rf"{INVOICE} (?:que (?:se )?)?(?:rectifica(?:da)?|original[e]?|(?:de |d')?origi?[en]+|modifica|afectad[oa]|abonada"
    r"|asociad[oa]|relacionad[oa]|de referencia|a rectificar|liee|initiale|di riferimento|credited|corrected)",
    r"(?:rectifica|corrige|anula|abona|corrects|credits|cancels|applie[sd] to|against|bezug)(?: a)?(?: la)?"
    rf"(?: {INVOICE})?",
)
ANY_INVOICE = words(rf"{INVOICE}(?: electronica)?")
# What may stand between such a label and the number.
SIGNS = re.compile(rf"(?:[\s:.'-]*(?:{SIGN}|ref(?:erence|erencia)?|/ ?(?:datum|date|fecha)|de cliente)(?![a-z]))*")


def order_number(cells: Sequence[Cell]) -> Found | None:
    for pattern in (PURCHASE_ORDER, ORDER):
        for found in _numbers(cells, pattern):
            return found
    for label in labels(cells, REFERENCE):
        for place in label.places():
            if match := ORDER_SHAPED.search(place.text):
                return Found(match[0], place.cell.source)
    # In a priced row it may as well be an item's code.
    shaped = {
        match[0]: cell
        for cell in cells
        for match in ORDER_SHAPED.finditer(cell.text)
        if match[0].startswith("PO") and not has_price(cell.page.rows[cell.row])
    }
    return next(Found(value, cell.source) for value, cell in shaped.items()) if len(shaped) == 1 else None


def corrected_invoice(cells: Sequence[Cell], own_number: str | None) -> Found | None:
    """On a credit note, any invoice's number that is not its own."""
    named = (found for pattern in (CORRECTED, ANY_INVOICE) for found in _numbers(cells, pattern))
    return next((found for found in named if found.value != own_number), None)


def _numbers(cells: Sequence[Cell], label_words: re.Pattern[str]) -> Iterator[Found]:
    # German and Dutch run the noun and "number" together.
    pattern = re.compile(rf"{label_words.pattern.removesuffix(WORD_END)}{SIGNS.pattern}{WORD_END}")
    for label in labels(cells, pattern):
        if label_words is ORDER and SELLERS_OWN.search(" ".join(label.lead.split()[-2:])):
            continue
        for place in label.places():
            if (value := _number_at(place, label.cell)) and place.cell.legibility >= LEGIBLE:
                yield Found(value, place.cell.source)
                break


def _number_at(place: Place, label: Cell) -> str | None:
    value = token(place)
    # In another cell, a figure that more words follow is an address or an item.
    alone = place.cell is label or not re.match(r"\d+,? [a-z]{3}", place.folded)
    return value if value and alone and len(value) > 1 else None
