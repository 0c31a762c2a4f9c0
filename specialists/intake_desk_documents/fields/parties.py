"""Which lines describe the party that issued a document, and which the party that receives it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from intake_desk_documents.fields.labels import Label, Place, labels
from intake_desk_documents.layout import Cell, words
from intake_desk_documents.results import Kind

SELLER = (
    "(?:bill |invoice )?from|seller|vendor|supplier|merchant|sold by|issued by|billed by|issuer|(?:service )?provider"
    "|remit(?: payment)? to|remittance address|pay to",
    "emisor|proveedor|vendedor(?= ?$)|de(?= ?:)|vendeur|fournisseur|emetteur|verkaufer|lieferant|rechnungssteller"
    "|leverancier",
    "fornitore|cedente|fornecedor|emitente",
)
BUYER = (
    "(?:bill(?:ed)?|invoiced?|sold|charged?|issued|credit(?:ed)?) to|(?:billing|invoice) (?:address|details)"
    "|customer|client[e]?|buyer|purchaser|ordered by",
    "factura(?:r|do)? (?:a|para)|direccion de facturacion|comprador|adquir(?:i)?ente|receptor|facturee? a"
    "|adresse de facturation|acheteur",
    "titular del (?:contrato|suministro)",
    "kunde|kaufer|rechnungs(?:adresse|anschrift|empfanger)|klant|factuuradres|cessionario|tomador",
)
ADDRESSEE = (
    r"to|(?:prepared |invoice )?for|attn|attention|recipient|guest|received from|paid by|senor(?: \(es\)|es)?"
    r"|sr\.? ?\(?e?s\)?|para|destinatario|recibi(?:mos)? de",
    r"destinataire|empfanger|an(?= ?:)|aan|t\.a\.v|spett(?:\.le|abile)|apellido y nombre(?: / razon social)?",
)
DELIVERY = (
    "(?:ship(?:ped)?|deliver(?:ed)?) to|(?:shipping|delivery|service) address|consignee|enviar a|entregar en",
    "direccion de (?:envio|entrega|servicio)|adresse de livraison|liefer(?:adresse|anschrift)|warenempfanger"
    "|afleveradres",
)
EMPLOYER = ("employer|empresa|empleador|patron|emisor|employeur|arbeitgeber|werkgever|datore di lavoro|empregador",)
EMPLOYEE = (
    "employee|emplead[oa]|trabajador(?:/?a)?|receptor|salarie|arbeitnehmer|werknemer|dipendente"
    "|(?:pay )?to the order of",
)
HOLDER = ("account (?:holder|name)|customer|titular(?:es)?|client[e]?|titulaire|kontoinhaber|rekeninghouder",)
ROLES: Mapping[Kind, tuple[Sequence[str], Sequence[str]]] = {
    "purchase_order": ((*BUYER, "from|issued by"), (*SELLER, *ADDRESSEE, "(?:shipped|ship) from")),
    "payslip": (EMPLOYER, EMPLOYEE),
    "bank_statement": (("bank name|entidad",), HOLDER),
}
INTRODUCTION = re.compile(r"(?:|(?:datos|nombre|razon social|informacion)(?: del?(?: la)?)?|name of|the)")
ENDING = re.compile(
    r"(?:'s)?(?: ?(?:name|details|information|info|address|company)\b)?(?: ?[(/][a-z /]+\)?)?\s*(?::\s*|$)"
)


@dataclass(frozen=True)
class Block:
    """A heading such as "Bill to" with the lines that it introduces."""

    heading: Label
    places: Sequence[Place]


@dataclass(frozen=True)
class Parties:
    own: Sequence[Block]
    other: Sequence[Block]

    def is_own(self, cell: Cell) -> bool:
        return any(place.cell is cell for block in self.own for place in block.places)

    def is_other(self, cell: Cell) -> bool:
        return any(place.cell is cell for block in self.other for place in block.places)


def parties(cells: Sequence[Cell], kind: Kind) -> Parties:
    own_words, other_words = ROLES.get(kind, (SELLER, (*BUYER, *ADDRESSEE, *DELIVERY)))
    own = list(_headings(cells, words(*own_words)))
    other = [each for each in _headings(cells, words(*other_words)) if all(each.cell is not one.cell for one in own)]
    stops = {label.cell for label in (*own, *other)}
    return Parties([_block(label, stops) for label in own], [_block(label, stops) for label in other])


def _headings(cells: Sequence[Cell], pattern: re.Pattern[str]) -> Iterator[Label]:
    for label in labels(cells, pattern):
        if INTRODUCTION.fullmatch(label.cell.folded[: label.start].strip()) and (
            end := ENDING.match(label.rest.folded)
        ):
            yield Label(label.cell, label.start, label.end + end.end())


def _block(heading: Label, stops: set[Cell]) -> Block:
    cell = heading.cell
    places = [] if heading.ends_cell else [heading.rest]
    columns = [cell]
    beside = next(iter(heading.beside()), None)
    if heading.ends_cell and beside and _is_its_value(cell, beside, stops):
        places.append(Place(beside))
        columns.append(beside)
    for top in columns:
        for line in top.column(2.4, most=7):
            if line in stops:
                break
            places.append(Place(line))
            if line.text.endswith(":"):
                places += map(Place, line.after()[:1])
    return Block(heading, places)


def _is_its_value(heading: Cell, beside: Cell, stops: set[Cell]) -> bool:
    """What stands to a heading's right belongs to it, unless the heading has a block of its own below."""
    gap = (beside.left - heading.right) / heading.size
    if beside in stops or ":" in beside.text or gap >= 14:
        return False
    below = heading.below(2.6)
    if below is None or below in stops:
        return True
    in_form = ":" in below.text or (bool(below.after()) and gap < 6)
    return ":" in heading.text and in_form
