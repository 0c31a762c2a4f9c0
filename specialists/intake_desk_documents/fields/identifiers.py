"""The parties' tax ids, and the IBAN that a document gives."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from intake_desk_documents.document import Found
from intake_desk_documents.fields.checksums import IBAN_LENGTHS, is_iban, tax_id_holds
from intake_desk_documents.fields.labels import Label, labels
from intake_desk_documents.fields.parties import Parties
from intake_desk_documents.layout import Cell, words
from intake_desk_documents.results import Kind

NUMBER = (
    r"(?:[ .-]?(?:reg(?:istration|\.)?|identification|id|number|nummer|no|nr|n°|#"
    r"|intra[a-z.]*|communautaire)(?![a-z])\.?)*"
)
TAX_LABEL = words(
    r"ust-?idnr\.?|umsatzsteuer-?id[a-z]*",
    rf"(?:[cn]\.?i\.?f|r\.?u\.?[ct]|r\.?f\.?c|c\.?u\.?i\.?t|n\.?i\.?t|rnc|rif|cnpj|nipc|vat|tva|btw|ust|uid|abn|gstin"
    rf"|gst|f?ein|tin|uen|"
    rf"tax(?= (?:id|no|number|reg))|p\.? iva|partita iva|contribuinte"
    rf"|identificacion fiscal)\.?(?:/[cn]if)?{NUMBER}(?:nr\.?)?(?: (?:del )?emisor)?",
)
REGISTER_LABEL = words(r"siret|siren|steuer-?(?:nummer|nr\.?)|st\.-?nr\.?|codice fiscale")
TAX_ID = re.compile(
    r"[\s:#.-]*(?P<id>[A-ZÑ&]{3,4}[ -]?\d{6}[ -]?[A-Z0-9]{3}|\d\d[A-Z]{5}\d{4}[A-Z][A-Z0-9]{3}"
    r"|(?:[A-Z]{1,3}[ -]?)?\d(?:[./-]?\d| (?=\d{2,5}(?![\d.,]))\d){5,16}(?:[.-]?B[.]?\d\d|-?[A-Z]{1,2})?)(?![\w,%])"
)
THEIRS = words(
    "customer|client[e]?|buyer|your|votre|ihre|uw|kunden?|receptor|comprador|adquiriente|emplead[oa]|trabajador"
)
DEBITED = words("debit(?:ed)?|domicili[a-z]*|cargo|adeudo|prelev[a-z]*|lastschrift|abgebucht|incasso|addebito")
# On these, the account that matters is the addressee's.
HOLDERS_ACCOUNT = ("bank_statement", "payslip")
BILLS = ("invoice", "receipt")
MAX_OTHER_IBANS = 10
IBAN_START = re.compile(r"(?:(?<![A-Z0-9])|(?<=IBAN))(?P<country>[A-Z]{2}) ?\d\d(?=[ .-]?[A-Z0-9])")


def tax_id(cells: Sequence[Cell], sides: Parties, issuer: Cell | None, country: str | None) -> Found | None:
    for pattern in (TAX_LABEL, REGISTER_LABEL):
        every = list(_tax_ids(cells, pattern))
        theirs = {value for value, label, cell in every if _is_theirs(label, cell, sides, issuer)}
        ours = [(value, cell) for value, _, cell in every if value not in theirs]
        if not ours:
            continue
        if len({value for value, _ in ours}) > 1:
            ours = [each for each in ours if sides.is_own(each[1])] or _nearest(ours, issuer)
        if ours:
            return _checked(*ours[0], country)
    return None


def customer_tax_id(
    cells: Sequence[Cell], sides: Parties, issuer: Cell | None, customer: Cell | None, own: Found | None
) -> Found | None:
    block = [customer, *customer.column(most=6)] if customer else []
    theirs = [
        (value, cell)
        for value, label, cell in _tax_ids(cells, TAX_LABEL)
        if (own is None or value != own.value) and (label.cell in block or _is_theirs(label, cell, sides, issuer))
    ]
    if len({value for value, _ in theirs}) > 1:
        theirs = _nearest(theirs, customer)
    return _checked(*theirs[0], None) if theirs else None


def _checked(value: str, cell: Cell, country: str | None) -> Found | None:
    # In native text a wrong check digit is the author's; in a scan it is more likely a misreading.
    misread = cell.page.scanned and tax_id_holds(re.sub(r"\W", "", value), country) is False
    return None if misread else Found(value, cell.source)


def ibans(cells: Sequence[Cell], kind: Kind, sides: Parties) -> tuple[Found | None, list[str], bool]:
    """The first valid IBAN that is not the customer's own, the others, and whether only a mistyped one was found."""
    own, every, invalid = None, [], False
    for cell in cells:
        for match in IBAN_START.finditer(cell.text):
            if (length := IBAN_LENGTHS.get(match["country"])) is None:
                continue
            # Its groups may be spread over a table's cells, or wrap.
            following = cell.after() or list(cell.column(most=1))
            text = " ".join([cell.text[match.start() :], *(each.text for each in following)])
            compact = re.sub(r"[ .-]", "", text)[:length]
            row = " ".join(each.folded for each in (*cell.before()[:1], cell))
            if not is_iban(compact):
                invalid |= "iban" in row and len(compact) == length and compact.isalnum()
            elif kind in HOLDERS_ACCOUNT or not DEBITED.search(row):
                every.append(compact)
                if own is None and (kind in HOLDERS_ACCOUNT or not (THEIRS.search(row) or _in_address(cell, sides))):
                    own = Found(compact, cell.source)
    others = [each for each in dict.fromkeys(every) if own is None or each != own.value]
    return own, others[:MAX_OTHER_IBANS] if kind in BILLS else [], invalid and own is None


def _in_address(cell: Cell, sides: Parties) -> bool:
    """Among the customer's details, which end where amounts begin."""
    blocks = ((place.cell for place in block.places) for block in sides.other)
    return any(each is cell for block in blocks for each in takewhile(_has_no_amount, block))


def _has_no_amount(cell: Cell) -> bool:
    return not any(re.search(r"\d[.,]\d\d(?![\d.,/-])", each.text) for each in (cell, *cell.after()))


def _tax_ids(cells: Sequence[Cell], pattern: re.Pattern[str]) -> Iterator[tuple[str, Label, Cell]]:
    for label in labels(cells, pattern):
        for place in label.places():
            match = TAX_ID.match(place.text)
            # "VAT 1.234.567.00" is an amount of tax.
            if match is None or re.fullmatch(r"[\d. ]+\.\d\d", match["id"]):
                continue
            if len(value := re.sub(r"[ .]", "", match["id"])) >= 8:
                yield value, label, place.cell
                break


def _is_theirs(label: Label, cell: Cell, sides: Parties, issuer: Cell | None) -> bool:
    if sides.is_other(cell) or sides.is_other(label.cell) or THEIRS.search(label.lead):
        return True
    # The customer's details often lie in a box across the page, with the issuer's above it.
    headings = (block.heading.cell for block in sides.other if block.heading.cell.page is cell.page)
    return not sides.is_own(cell) and any(
        issuer and issuer.row < heading.row <= cell.row and cell.middle - heading.middle < 8 * cell.size
        for heading in headings
    )


def _nearest(found: Sequence[tuple[str, Cell]], name: Cell | None) -> list[tuple[str, Cell]]:
    if name is None:
        return []

    def distance(cell: Cell) -> float:
        return abs(cell.middle - name.middle) + 0.2 * abs(cell.left - name.left)

    return sorted((each for each in found if each[1].page is name.page), key=lambda each: distance(each[1]))
