"""Who issued a document: the name with the most evidence for it, if it has enough."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from intake_desk_documents.fields.amounts import has_price
from intake_desk_documents.fields.kind import is_till_roll
from intake_desk_documents.fields.labels import Place, labels
from intake_desk_documents.fields.names import LEGAL_FORM, Name, is_address, name_in, name_key, same_name
from intake_desk_documents.fields.parties import Parties
from intake_desk_documents.fields.shop import shop_name
from intake_desk_documents.layout import Cell, fold, words
from intake_desk_documents.results import Kind

NAMED = words(
    "(?:company|business|legal|trading) name|company(?= ?:)|(?:nombre o |denominacion o )?razon social|raison sociale"
    "|ragione sociale|razao social",
    "firma(?= ?:)|empresa(?= ?:)|nombre(?= ?:)",
)
PAYEE = words(
    "payable to|a nombre de|a favor de|a l'ordre de|kontoinhaber|account name|beneficiary|beneficiario|t\\.n\\.v\\.?"
    "|for (?:shopping|dining) (?:at|with)|welcome to|bienvenidos? a"
)
BANK = words(
    "[a-z]*bank|banco|banque|banca|caja|caixa|caisse|sparkasse|credit union|building society|savings and loan|financial"
)
REGISTERED = words(
    "au capital|siret|rcs|hrb|amtsgericht|geschaftsfuhrer|registro mercantil|kvk|registered (?:in|office)|reg\\.? no"
    "|member fdic"
)
PIECES = re.compile(r"(?:(?! [|•·●▪–—-] |[|•·●▪]).)+")
DOMAIN = re.compile(
    r"(?:@|www\.|https?://(?:www\.)?)(?:[a-z0-9-]+\.)*?([a-z0-9-]{3,})\.(?:com?\.[a-z]{2}|[a-z]{2,7})(?![a-z.])"
)
MAILBOXES = ("gmail", "hotmail", "outlook", "yahoo", "example", "email", "mail")
ENOUGH = 3.0
MARGIN = 0.5


def issuer(cells: Sequence[Cell], kind: Kind, sides: Parties) -> Name | None:
    if kind == "contract":
        return None  # It has parties, and neither issues it.
    at_till = kind in ("receipt", "invoice") and is_till_roll(cells[0].page) and not sides.own
    if at_till and (shop := shop_name([cell for cell in cells if not sides.is_other(cell)])):
        return shop
    names = [*_labelled(cells, kind, sides), *_printed(cells, kind, sides)]
    if at_till:
        names = [name for name in names if name.legal or not _is_a_place_or_an_item(name.cell)]
    others = [
        name_key(text) for block in sides.other for place in block.places[:2] if (text := name_in(unlabelled(place)))
    ]
    domains = {
        re.sub(r"\W", "", domain)
        for cell in cells
        if not sides.is_other(cell)
        for domain in DOMAIN.findall(cell.folded)
        if domain not in MAILBOXES
    }
    names = sorted((name for name in names if len(name.key) > 1), key=lambda name: -name.score)[:60]
    scored = []
    for name in names:
        kin = [other for other in names if same_name(name.key, other.key)]
        score = name.score + 0.8 * min(2, len({other.cell for other in kin}) - 1)
        score += 2.0 * any(same_name(name.key, domain) for domain in domains) - 4.0 * (name.key in others)
        scored.append((score, name, kin))
    if not scored:
        return None
    score, best, kin = max(scored, key=lambda each: each[0])
    # A letterhead or a till roll may give a trading name, with the company's on the next lines.
    letterhead = [*best.cell.column(most=2), best.cell.above(2.2)]
    kin = [*kin, *(name for name in names if name.cell in letterhead and name.legal != best.legal)]
    rival = max((each[0] for each in scored if each[1] not in kin), default=0.0)
    if score < ENOUGH or score - rival < MARGIN:
        return None
    # A logo gives the trading name; the same name with its legal form is the one to report.
    return next((name for name in (best, *kin) if name.legal and name.key not in others), best)


def _is_a_place_or_an_item(cell: Cell) -> bool:
    above = cell.above()
    return is_address(cell.text) or bool(above and is_address(above.text)) or has_price(cell.after())


def _labelled(cells: Sequence[Cell], kind: Kind, sides: Parties) -> Iterator[Name]:
    for block in sides.own:
        # An order may be billed to another company of the buyer's group, and payments may go to an agent.
        indirect = re.search(r"remit|pay to|bill(?!.*(?:from|by))|factura|invoice to", block.heading.wording)
        lines = [
            Name(name, place.cell, 3.0 if indirect else 6.0)
            for place in block.places[:5]
            if (name := name_in(unlabelled(place)))
        ]
        yield from [replace(name, score=name.score + 1) for name in lines if name.legal][:1] or lines[:1]
    first = True
    for label in labels(cells, NAMED):
        if label.lead or sides.is_other(label.cell):
            continue
        for place in label.places():
            if name := name_in(place.text):
                # With no heading to say whose it is, the first such name is the issuer's only in the letterhead.
                leads = first and label.cell.depth < 0.25 and not _has_company_above(label.cell, name)
                weak = label.wording == "nombre"
                yield Name(name, place.cell, 7.0 if sides.is_own(label.cell) else 5.0 if leads and not weak else 1.0)
                first = False
                break
    if kind != "payslip":
        for label in labels(cells, PAYEE):
            if (kind != "bank_statement" or "welcome" in label.wording) and (
                name := name_in(next(label.places(), label.rest).text)
            ):
                yield Name(name, label.cell, 3.5)


def _has_company_above(cell: Cell, name: str) -> bool:
    above = (each for row in cell.page.rows[: cell.row] for each in row)
    return any(LEGAL_FORM.search(each.folded) and not same_name(name_key(each.text), name_key(name)) for each in above)


def _printed(cells: Sequence[Cell], kind: Kind, sides: Parties) -> Iterator[Name]:
    """Names that stand by themselves, in a letterhead or a footer."""
    usual = median(cell.size for cell in cells)
    headings = {block.heading.cell for block in (*sides.own, *sides.other)}
    rank = 0

    def top(cell: Cell) -> tuple[bool, float]:
        """Large type stands lower than the small type that is level with its top."""
        return cell.page is not cells[0].page, cell.page.rows[cell.row][0].middle - cell.size / 2 * (
            cell.size > 1.4 * usual
        )

    for cell in sorted(cells, key=top):
        if sides.is_other(cell) or cell in headings or _is_a_value(cell):
            continue
        for index, piece in enumerate(PIECES.findall(cell.text)[:3]):
            if not (name := name_in(piece)):
                continue
            folded = fold(name)
            legal, bank = bool(LEGAL_FORM.search(folded)), bool(BANK.search(folded))
            large = cell.size > 1.2 * usual
            on_top = cell.page is cells[0].page and cell.depth < 0.25
            if not (legal or on_top or (bank and kind == "bank_statement") or has_address(cell, name)):
                continue
            score = 2.0 * legal + 1.0 * has_address(cell, name) - 0.5 * bool(index) - 1.0 * (kind == "other")
            score += 1.5 * any(
                REGISTERED.search(each.folded) for each in (*cell.page.rows[cell.row], *cell.column(most=1))
            )
            score += 3.0 * bank if kind == "bank_statement" else -2.0 * (bank and not on_top)
            if on_top:
                score += (2.2, 1.2, 0.7, 0.3)[min(rank, 3)] + 1.0 * large
                # Under a logo that is only a picture, the first name in plain type is often the addressee's.
                score -= 0.8 * (not large and cell.row > 3 and kind != "receipt")
                score += 0.8 * (rank == 0 and kind == "receipt")
                rank += 1
            elif legal and (cell.depth > 0.85 or cell.row >= len(cell.page.rows) - 3):
                score += 1.5
            yield Name(name, cell, score)
            if (whole := _continued(cell, name, large=large)) and on_top:
                yield Name(whole, cell, score + 0.1 + 2.0 * bool(LEGAL_FORM.search(fold(whole))))


def _continued(cell: Cell, name: str, *, large: bool) -> str | None:
    """A name that runs on to a second line."""
    below = cell.below(1.7)
    if below is None or name != cell.text or LEGAL_FORM.search(cell.folded) or abs(below.size / cell.size - 1) > 0.12:
        return None
    whole = name_in(f"{name} {below.text}")
    ending = LEGAL_FORM.search(fold(whole or ""))
    dangling = re.search(r" (?:de|del|y|and|of|&)$", cell.folded)
    return (
        whole
        if whole
        and whole != name
        and (dangling or (large and len(whole.split()) <= 3) or (ending and ending.start() <= len(name) + 1))
        else None
    )


def _is_a_value(cell: Cell) -> bool:
    return any(each.text.endswith(":") and cell.left - each.right < 12 * cell.size for each in cell.before()[:1])


def has_address(cell: Cell, name: str) -> bool:
    lines = [cell.text.partition(name)[2], *(each.text for each in cell.column(most=3))]
    return any(
        is_address(line) or re.search(r"(?i)\b(?:r\.?u\.?c|[nc]\.?i\.?f|rfc|cuit|nit|rut|tel|phone)\b", line)
        for line in lines
    )


def unlabelled(place: Place) -> str:
    """Without a leading "Name:"."""
    return re.sub(r"(?i)^[^:]*(?:name|nombre|social|firma|empresa|company)\s*:", "", place.text)
