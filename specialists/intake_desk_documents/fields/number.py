"""A document's own number, as written."""

import re
from collections.abc import Iterator, Mapping, Sequence

from intake_desk_documents.document import Found
from intake_desk_documents.fields.dates import dates
from intake_desk_documents.fields.kind import TITLES
from intake_desk_documents.fields.labels import Label, Place, labels
from intake_desk_documents.layout import Cell, words
from intake_desk_documents.results import Kind

SIGN = r"(?:number|numero|nummer|num|nro|nbr|nr|no|n\.?°|n\.|n(?=\s)|#|id)\.?"
NOUNS: Mapping[Kind, str] = {
    "invoice": "invoice|inv|bill|factura|fra|facture|rechnungs?|rech|rg"
    "|factuur|fattura|fatura|nota fiscal|(?:nota de debito|debit note)",
    "credit_note": "credit(?: note| memo)?|nota (?:de |di )?credito|(?:factura )?rectificativa"
    "|abono|avoir|gutschrifts?|credit (?:nota|factuur)",
    "receipt": "receipt|rcpt|recibo|ticket|tique|boleta|(?:factura|fra\\.?)(?: simplificada| simp\\.?)?"
    "|recu|quittungs?|rechnungs?|rech|bon|kassabon|scontrino|ricevuta",
    "purchase_order": r"purchase order|p\.? o\.?|order|orden(?: de compra)?|o\.?c\.?|pedido"
    r"|(?:bon de )?commande|bestell(?:ung)?|(?:inkoop)?order|ordine",
    "payslip": "pay (?:slip|stub)|boleta(?: de pago)?|recibo|nomina|advice|voucher|stub|bulletin",
    "bank_statement": "statement|extracto|releve|(?:konto)?auszugs?|afschrift|estratto",
    "contract": "contract|agreement|contrato|convenio|contrat|vertrags?|contratto",
    "other": "pro-? forma|quot(?:e|ation)|estimate|presupuesto|cotizacion|albaran|devis|angebots?|lieferschein|offerte",
}
ANY_DOCUMENT = words(
    rf"(?:document[o]?|doc|beleg|comprobante|comp)[ .-]{{0,2}}{SIGN}|{SIGN} (?:de |del )?(?:documento|comprobante)",
    "serie (?:y|-|/) (?:folio|numero)|folio(?: interno)?(?! fiscal)",
)
POINT_OF_SALE = words(r"(?:punto|pto\.?) (?:de )?(?:venta|vta)")
SIGN_ALONE = words(SIGN.replace("|id)", ")"))
NUMBER_AND_DATE = words(rf"{SIGN} [/,] (?:date|datum|fecha|data)")
SALE = words(
    rf"(?:invoice|inv|trans(?:action)?|check|chk|bill|order|booking|folio|operacion|transaccion)[ .-]{{0,2}}(?:{SIGN}"
    rf"|(?=:))"
)
REFERRED = words(
    "original|previous|related|ref(?:erence)?|against|for|to|your|customer|client|sales|su|votre|ihre|zur?|sur"
    "|rectifica|modifica|afectad[oa]|tax(?= id)"
)
TOKEN = re.compile(
    r"[\s:#.=-]*(?:\([^)]*\)[\s:#]*)?(?P<number>(?:[A-Z]{1,4} (?=\d{3}))?[A-Za-z0-9][\w/.-]*(?: ?[-/] "
    r"?[A-Z]*\d[\w/-]*)*)"
)
# A series and a correlative, as Peru's documents carry under their title with no label.
SERIAL = re.compile(r"(?:N\S{0,3} ?)?(?P<number>[A-Z][A-Z0-9]{2}\d ?- ?\d{1,8}|\d{3,5}(?:-\d{3})?-\d{6,9})")
MAX_LENGTH = 40
LEGIBLE = 0.8


def number(cells: Sequence[Cell], kind: Kind) -> Found | None:
    for value, cell in _likeliest_first(cells, kind):
        return Found(value, cell.source) if cell.legibility >= LEGIBLE else None
    return None


def _likeliest_first(cells: Sequence[Cell], kind: Kind) -> Iterator[tuple[str, Cell]]:
    if not cells:
        return
    yield from _with_point_of_sale(cells)
    yield from _named(cells, NOUNS[kind])
    for label in labels(cells, words(TITLES[kind].pattern, NOUNS[kind])):
        if len(label.lead.split()) <= 1 and not REFERRED.search(label.lead):
            yield from _after_title(label)
    if kind == "bank_statement":
        return
    for label in labels(cells, ANY_DOCUMENT):
        if not REFERRED.search(label.lead) and kind != "payslip":
            yield from _value(label)
    head = [cell for cell in cells if cell.page is cells[0].page and cell.depth < 0.45]
    yield from ((match["number"], cell) for cell in head if (match := SERIAL.fullmatch(cell.text)))
    for label in labels(head, SIGN_ALONE):
        address = re.search(r"\d\S*,? [a-z]{3,} [a-z]", label.rest.folded)  # "No. 12 Station Road"
        qualified = any(each.right > label.cell.left - 2 * each.size for each in label.cell.before()[:1])
        if not (label.start or label.heads_items or address or qualified):
            yield from _value(label)
    for label in labels(cells, NUMBER_AND_DATE):
        if not label.lead:
            yield from _value(label)
    if kind == "credit_note":
        # Many systems print a credit note on their invoice form.
        yield from _named(head, NOUNS["invoice"])
    if kind == "receipt":
        for label in labels(cells, SALE):
            yield from _value(label)


def _with_point_of_sale(cells: Sequence[Cell]) -> Iterator[tuple[str, Cell]]:
    """Argentina prints the two halves of a number under separate labels, and cites it with a hyphen between them."""
    for label in labels(cells, POINT_OF_SALE):
        row = " ".join([label.rest.folded, *(cell.folded for cell in label.cell.after())])
        if halves := re.match(rf"\W*(\d{{1,5}})\W*comp\w*\W*{SIGN}\W*(\d{{1,8}})\b", row):
            yield f"{halves[1]}-{halves[2]}", label.cell


def _named(cells: Sequence[Cell], noun: str) -> Iterator[tuple[str, Cell]]:
    pattern = words(
        rf"(?:{noun})[ .'-]{{0,2}}(?:{SIGN}|ref(?:erence)?)|{SIGN} (?:del? |d'|da |di |of )?(?:la |l')?(?:{noun})"
    )
    for label in labels(cells, pattern):
        if not REFERRED.search(" ".join(label.lead.split()[-2:])):
            yield from _value(label)


def _after_title(label: Label) -> Iterator[tuple[str, Cell]]:
    for place in label.places():
        sign = re.match(rf"(?:\s*electronica|\s*\([^)]*\))?[\s:]*(?:{SIGN}(?![a-z]))?", place.folded)
        assert sign  # It can match nothing.
        signed = bool(re.search(r"[a-z#]", sign[0]))
        place = Place(place.cell, place.start + sign.end())
        value = token(place)
        if value is None or re.fullmatch(r"(?:19|20)\d\d", value) or _has_own_label(place, label):
            continue
        # With no "No." before it, it needs two signs of three: an address also begins with a number.
        signs = (place.text.strip(" :#") == value, place.cell is label.cell, len(value) > 2)
        if signed or sum(signs) >= 2:
            yield value, place.cell


def _has_own_label(place: Place, title: Label) -> bool:
    """Whether a number near the title stands under a label of its own, such as "Customer no."."""
    above = place.cell.above(1.8)
    if place.cell is title.cell or above is None or above is title.cell:
        return False
    return bool(re.search(rf"[a-z]{{2}}[ .-]{{0,2}}{SIGN}:?$", above.folded))


def _value(label: Label) -> Iterator[tuple[str, Cell]]:
    """A cell that holds only a number comes before one that merely begins with one, as an address does."""
    found = [(value, place) for place in label.places() if (value := token(place))]
    # A date may follow the number.
    alone = [(value, place) for value, place in found if place.text.strip(" :#.") == value or dates(place.folded)]
    for value, place in (alone or found)[:1]:
        yield value, place.cell


def token(place: Place) -> str | None:
    match = TOKEN.match(place.text)
    if match is None:
        return None
    if grouped := re.fullmatch(r"[\s:#.]*(\d{2,4}(?: \d{3,4})+)", place.text):
        return grouped[1]
    value, start = match["number"].rstrip("./-"), place.start + match.start("number")
    for each in dates(place.cell.folded):
        if each.start <= start < each.end and each.end >= start + len(value):
            return None
        if start < each.start < start + len(value) and place.cell.text[each.start - 1] in " /":
            value = value[: each.start - start].rstrip(" /-")  # "4500098 / 15.02.2026"
    after = place.folded[match.end() :]
    if re.fullmatch(r"\d+\.\d\d", value) or re.match(r",\d| ?%|:\d| (?:of|de) \d+$", after):
        return None
    return value if re.search(r"\d", value) and len(value) <= MAX_LENGTH else None
