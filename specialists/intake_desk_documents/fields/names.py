"""What the name of a business looks like."""

import re
from dataclasses import dataclass

from intake_desk_documents.fields.conventions import POSTCODES
from intake_desk_documents.fields.dates import dates
from intake_desk_documents.fields.kind import TITLES
from intake_desk_documents.fields.labels import ITEM_COLUMNS
from intake_desk_documents.layout import Cell, fold, words

LEGAL_FORM = re.compile(
    r"(?<=[a-z0-9).&])(?:,? |,|(?=sdn\W*bhd))(?:"
    r"s\.? ?a\.?(?:b\.?|p\.?i\.?)? de c\.? ?v|s\.? de r\.? ?l\.?(?: de c\.? ?v)?|gmbh(?: & co\.? kg)?"
    r"|(?:pty|pte|pvt|co)\.?,? ?ltd|private limited"
    r"|(?:co\.? ?)?(?:\(\w{1,12}\) ?)?(?:s[do0]n[.,]* ?[b8]h?[do0]?|bhd|berhad|s/b)|plt"
    r"|s\.? ?a\.? ?[csua]|s\.? ?r\.? ?l|s\.? ?l\.?(?:u|l|p)?|s\.? ?a|s\.?p\.?a|e\.?i\.?r\.?l|s\.?a\.?r\.?l|sasu|eurl"
    r"|s\.c|c\.[ab]|s\. ?coop|ltda|limitada|lda"
    r"|inc(?:orporated)?|l\.?l\.?[cp]|ltd|limited|corp(?:oration)?|company|co(?=\.|$)|plc|n\.a|l\.p|ag|kg|ohg|ug|e\.k"
    r"|e\.v|b\.?v|n\.?v|v\.?o\.?f|bvba|a/s|ab|oy"
    r")(?![a-z0-9'-]|\.[a-z])\.?"
)
STREET = words(
    r"street|st|road|rd|avenue|ave|av|avda|avenida|blvd|boulevard|lane|ln|drive|dr|way|suite|floor|box|highway|hwy"
    r"|parkway|pkwy|court|plaza|square|place|lot|block|level|jalan|jln|lorong",
    r"calle|c/|jr|jiron|carrera|paseo|carretera|col|colonia|piso|rue|(?:auto)?route|chemin|via|viale|piazza|rua"
    r"|[a-z]*(?:strasse|straße|str|weg|platz|allee|straat|laan|plein)",
)
NOT_A_NAME = words(
    "page|pagina|seite|date|fecha|datum|total|subtotal|original|duplicad[oa]|duplicate|copy|copia|paid|draft|sample"
    "|logo|thank|thanks|gracias|merci|welcome|dear",
    "tel|phone|telefono|fax|e-?mail|website|address|direccion|domicilio|number|numero|no|nro|nr|amount|importe|due"
    "|terms|account|cuenta|balance|saldo|summary|resumen",
    "iban|bic|swift|vat|nif|cif|ruc|rfc|cuit|siret|cod|payment|pago|period|periodo|details|notes?|your|name|nombre"
    "|customer|cliente|earnings|deductions|statement|powered|generated|zip(?: code)?"
    "|confidential|to|on|is|are|this|with|us|our|you"
    "|we|nummer|anschrift|adresse|telefon|kunde|bitte|please|bienvenidos?",
)
SMALL_WORDS = words("total|balance|to|on|with|us|our|your|we|no")
# Marks of a value or an address, the tail of a name that wrapped, and a template's placeholder.
NEVER_IN_A_NAME = re.compile(
    r"[:@$€%]|www\.|https?|\d{4}|\d[.,]\d\d|^(?:de c\.?v|and|y|of)\b|^(?:your|the|our) company$"
)


@dataclass(frozen=True)
class Name:
    text: str
    cell: Cell
    score: float

    @property
    def key(self) -> str:
        return name_key(self.text)

    @property
    def legal(self) -> bool:
        return bool(LEGAL_FORM.search(fold(self.text)))


def name_in(text: str, *, over_address: bool = False) -> str | None:
    """The name that the text begins with, if any. One `over_address` may begin with a number or hold a small word."""
    if any(written.start == 0 for written in dates(fold(text))):
        return None
    text = re.sub(r"(?i)^[\W_]*(?:(?:copyright|\(c\))\W*)?(?:(?:19|20)\d\d\b\W*(?=[a-z]))?", "", text).strip()
    end = _end_of_legal_form(text)
    text = text[:end] if end else re.split(r" [|•·–—-] |, (?=.*\d)|\s*[#(]", text)[0].strip(" ,.!*=-")
    folded, parts = fold(text), text.split()
    letters = sum(map(str.isalpha, text))
    if letters < 3 or len(text) > 80 or NEVER_IN_A_NAME.search(folded) or dates(folded):
        return None
    # "Acme Contract Services Ltd" is a name; "Contract services" is not.
    if any((title.match if end else title.search)(folded) for title in TITLES.values()):
        return None
    if sum(part.islower() and len(part) > 3 for part in (parts[:-1] if end else parts)) > 1:
        return None  # Prose.
    if end:
        return text
    if len(parts) > 6 or letters < 0.6 * len(text) or (re.match(r"\d+ \w+ \w", text) and not over_address):
        return None
    if over_address and len(parts) > 2:
        folded = SMALL_WORDS.sub("", folded, count=1)
    return None if NOT_A_NAME.search(folded) or ITEM_COLUMNS.search(folded) or is_address(text) else text


def _end_of_legal_form(text: str) -> int | None:
    folded = fold(text)
    forms = [each for each in LEGAL_FORM.finditer(folded) if len(folded[: each.start()].split()) <= 8]
    # "Acme Company Ltd" ends at its second form, but "Acme Ltd. Co. Reg. No. 7" at its first.
    chained = {each.start() for each in forms if not folded[each.end() :].startswith(" reg")}
    if (form := next((each for each in forms if each.end() not in chained), None)) is None:
        return None
    written, after = text[form.start() : form.end()].strip(", "), text[form.end() :]
    word = written.islower() and after
    state = re.fullmatch(r"[A-Z]{2}", written) and re.match(r" ?\d{4}", after)
    return None if word or state else form.end()


def is_address(text: str) -> bool:
    if not re.search(r"\d", text):
        return False
    return bool(
        STREET.search(fold(text))
        or re.search(r"\b\d{4,5} [A-Z]", text)
        or any(each.search(text) for each in POSTCODES.values())
    )


def name_key(name: str) -> str:
    return re.sub(r"[\W_]", "", LEGAL_FORM.sub("", fold(name)))


def same_name(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) >= 4 and long.startswith(short))
