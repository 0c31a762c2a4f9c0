"""Who a document is addressed to."""

import re
from collections.abc import Sequence

from intake_desk_documents.fields.issuer import NAMED, has_address, unlabelled
from intake_desk_documents.fields.labels import labels
from intake_desk_documents.fields.names import Name, is_address, name_in, name_key, same_name
from intake_desk_documents.fields.parties import BUYER, DELIVERY, Block, Parties
from intake_desk_documents.layout import Cell, words

BILLED = words(*BUYER)
SHIPPED = words(*DELIVERY)
ATTENTION = words(r"attn|attention|t\.a\.v")
PERSON = words(ATTENTION.pattern, "for")
NOBODY = words("cash|walk[ -]?in|contado|varios|same as|idem")


def customer(cells: Sequence[Cell], sides: Parties, issuer: Name | None, *, unheaded: bool) -> Name | None:
    """The name under a heading such as "Bill to", else, if it may be `unheaded`, the one in the address window."""
    blocks = sorted(sides.other, key=_rank)
    named = [(block, name) for block in blocks if (name := _name(block)) and not _is(name, issuer)]
    for block, name in named:
        if not SHIPPED.search(block.heading.wording):
            return name
    addressee = (_second_party(cells, sides, issuer) or _addressee(cells, sides, issuer)) if unheaded else None
    return addressee or next((name for _, name in named), None)


def _rank(block: Block) -> int:
    wording = block.heading.wording
    return 0 if BILLED.search(wording) else 2 if PERSON.search(wording) else 1


def _is(name: Name, issuer: Name | None) -> bool:
    return issuer is not None and same_name(name.key, issuer.key)


def _name(block: Block) -> Name | None:
    """A company's name before that of its contact person, who often comes first."""
    above = block.heading.cell.above(2.0)
    if above and ATTENTION.search(block.heading.wording) and (company := name_in(above.text)):
        return Name(company, above, 1.0)
    names = [
        Name(name, place.cell, 1.0)
        for place in block.places[:3]
        if (name := name_in(re.sub(r"^\d+ ?[-–] ?", "", unlabelled(place)))) and not NOBODY.search(place.folded)
    ]
    first = [name for name in names if name.cell in [place.cell for place in block.places[:2]]]
    return next((name for name in names if name.legal), next(iter(first), None))


def _second_party(cells: Sequence[Cell], sides: Parties, issuer: Name | None) -> Name | None:
    """A name under the letterhead that is labelled only as a name."""
    if issuer is None:
        return None
    for label in labels(cells, NAMED):
        below = label.cell.page is issuer.cell.page and label.cell.row > issuer.cell.row and label.cell.depth < 0.5
        if label.lead or not below or sides.is_own(label.cell) or re.search("trading|legal", label.wording):
            continue
        place = next(label.places(), label.rest)
        if (name := name_in(place.text)) and name_key(name) != issuer.key:
            return Name(name, place.cell, 1.0)
    return None


def _addressee(cells: Sequence[Cell], sides: Parties, issuer: Name | None) -> Name | None:
    if issuer is None:
        return None
    # Over an address window the sender takes one line, and the addressee follows at once.
    one_line = is_address(issuer.cell.text)
    letterhead = {issuer.cell, *issuer.cell.column(1.7, most=0 if one_line else 2)}
    names = [
        Name(name, cell, 1.0)
        for cell in cells
        if cell.page is cells[0].page and cell.depth < 0.45 and cell not in letterhead
        if not (sides.is_own(cell) or sides.is_other(cell) or NOBODY.match(cell.folded))
        if (name := name_in(cell.text)) and has_address(cell, name) and not same_name(name_key(name), issuer.key)
    ]
    likely = [name for name in names if name.legal] or [name for name in names if name.cell.above(1.7) is None]
    return likely[0] if len({name.key for name in likely}) == 1 else None
