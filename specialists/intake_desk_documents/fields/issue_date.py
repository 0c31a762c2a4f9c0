"""Which of a document's dates is its own."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from intake_desk_documents.fields.dates import Written, dates, without_dates
from intake_desk_documents.fields.kind import is_till_roll
from intake_desk_documents.fields.labels import Label, Place, labels
from intake_desk_documents.layout import Cell, words
from intake_desk_documents.results import Kind

ISSUED = words(
    "(?:invoice|issue|issued|bill|billing|document|receipt|credit(?: note| memo)?|tax|transaction|sale) date"
    "|issued(?: on| at)?",
    "date (?:of )?(?:issued?|invoice)|tax point"
    "|fecha (?:y hora )?(?:de )?(?:la )?(?:emision|expedicion|factura(?:cion)?|documento|comprobante|exp)",
    "f\\. (?:de )?(?:emision|factura)|emitid[ao](?: el)?"
    "|date (?:de (?:la )?|d'|de l')?(?:factur(?:e|ation)|emission|avoir)|emise? le",
    "(?:rechnungs|beleg|ausstellungs|gutschrifts)datum|factuur datum"
    "|data (?:di |de |da |del )?(?:emissione|fattura|documento|emissao|fatura)",
)
ORDERED = words(
    "(?:order|p\\.?o\\.?) date|date of order|date ordered|ordered on"
    "|fecha (?:de |del )?(?:la )?(?:pedido|orden|compra)",
    "date de (?:la )?commande|bestelldatum|(?:order|bestel)datum|data (?:dell')?ordine",
)
PAID = words(
    "(?:pay|payment|check|cheque|advice|deposit) date|pay day|date (?:paid|of payment)|paid(?: on)?",
    "fecha (?:de )?(?:pago|abono|cobro)|date de paiement|paye le|zahltag|betaaldatum|data (?:di |de )?pagamento",
)
STATEMENT = words(
    "statement (?:closing |end(?:ing)? )?date|date of statement|closing date"
    "|fecha (?:de |del )?(?:corte|cierre|extracto)",
    "date (?:du releve|d'arrete)|auszugsdatum|(?:datum afschrift|afschriftdatum)",
)
EFFECTIVE = re.compile(
    r"(?:effective(?: date)?|commenc\w+(?: date)?|start date|en vigor|vigencia|con efectos?|fecha de (?:inicio|efecto)"
    r"|prend effet)"
    r"[\s:\"“”,]*(?:(?:is|shall be|will be|as of|as from|on|from|of|the|this|a partir del?|desde|el|dia|le)\s+)*$"
)
MADE = re.compile(
    r"(?:(?:made|entered into|dated|executed)(?: (?:as of|on|the|this))*|en [a-z ]+,? a|fait a [a-z ]+,? le)\s*$"
)
PERIOD_END = words("period end(?:ing|ed)?(?: date)?|end(?:ing)? date|as (?:of|at)|ending|through|fecha final|hasta")
BARE = words("dated?(?: as| on)?|fecha|datum|data")
AFTER_NUMBER = re.compile(
    r"(?:rechnung|factur|invoice|avoir|gutschrift|fattura|commande|bestellung)(?: \S{1,7}){0,2}? ?\S*\d\S* (?:vom|du"
    r"|del|of|van) $"
)
ANOTHER_DATE = words(
    "invoice|original|due|deliver[a-z]*|ship[a-z]*|dispatch|order|p\\.?o|service|period[eo]?|start|end|from|until"
    "|through|birth|hire|join[a-z]*|expir[a-z]*|valid[a-z]*",
    "print[a-z]*|arriv[a-z]*|depart[a-z]*|check[ -]?(?:in|out)|value|next|last|previous|required|return|before|by"
    "|payment|pay|supply|since",
    "venc[a-z]*|vto|vence|entrega|pedido|inicio|ingreso|alta|antiguedad|nacimiento|desde|hasta|limite|pago"
    "|certificacion|timbrado|impresion",
    "echeance|livraison|commande|limite|[a-z]*fallig[a-z]*|liefer[a-z]*|leistung[a-z]*|bestell[a-z]*|bis|verval[a-z]*"
    "|auftrag[a-z]*|lever[a-z]*|scadenza|consegna",
)
FILLER = re.compile(
    r"(?:\([^)]*\)|/ ?[a-z .']+|[^a-z0-9]|\b(?:time|hora|factura|invoice|documento|de|la|y|and|on|el|le|am|of|the"
    r"|[a-z]+day|mon|tue|wed|thu|fri|sat|sun"
    r"|lunes|martes|miercoles|jueves|viernes|sabado|domingo|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)\b)*+"
)
# "Served by" and "Till 4" go on to name something else.
DEADLINE = words(
    r"due|valid[a-z]*|exp(?:ir[a-z]*)?|until|before|since|venc[a-z]*|hasta|caduc[a-z]*|(?:by|till|from)\W*$"
)
TIME = re.compile(r"\d:[0-5]\d")
RANGE = re.compile(r"(?:\d|[a-z]{3}\.?) ?(?:-|~|to|through|thru|al?|hasta|au|bis|t/m|tot(?: en met)?) ?$")

TIERS: Mapping[Kind, Sequence[re.Pattern[str]]] = {
    "purchase_order": (ORDERED, ISSUED, BARE),
    "credit_note": (words(f"(?!invoice|[a-z ']*factu|rechnung){ISSUED.pattern}"), BARE, ISSUED),
    "payslip": (ISSUED, PAID, BARE),
    "receipt": (ISSUED, BARE, PAID, ORDERED),
}


@dataclass(frozen=True)
class Dated:
    written: Written
    cell: Cell


def issue_date(cells: Sequence[Cell], kind: Kind) -> Dated | None:
    return next(_likeliest_first(cells, kind), None)


def _likeliest_first(cells: Sequence[Cell], kind: Kind) -> Iterator[Dated]:
    every = [Dated(written, cell) for cell in cells for written in dates(cell.folded)]
    if kind == "contract":
        for wording in (EFFECTIVE, MADE):
            yield from (each for each in every if wording.search(_run_up(each)))
        yield from (each for each in every if re.match(r"\W*(?:the )?\W*effective", _run_on(each)))
        yield from _labelled(cells, BARE)
        return
    if kind == "bank_statement":
        yield from _labelled(cells, STATEMENT)
        yield from (each for each in every if RANGE.search(_run_up(each)) and each.cell.page is every[0].cell.page)
        for pattern in (PERIOD_END, ISSUED, BARE):
            yield from _labelled(cells, pattern)
        yield from (each for each in every if _in_letterhead(each, cells) and not _is_spoken_for(each))
        return
    first, *others = TIERS.get(kind, (ISSUED, BARE))
    yield from _labelled(cells, first)
    yield from (each for each in every if _follows_own_number(each, kind))
    for pattern in others:
        yield from _labelled(cells, pattern)
    free = [each for each in every if not _is_spoken_for(each)]
    at_till = kind == "receipt" or (kind == "invoice" and is_till_roll(cells[0].page))
    if at_till:
        timed = [each for each in every if _is_timed(each) and not _is_a_deadline(each)]
        yield from _commonest_first([each for each in timed if each in free] or timed, every)
    if len({each.written.date("day") for each in free}) == 1:
        yield from free
    elif kind != "payslip":
        yield from (each for each in free if _in_letterhead(each, cells))
    if at_till:
        yield from _commonest_first([each for each in every if not _is_a_deadline(each)], every)


def _is_timed(dated: Dated) -> bool:
    return any(TIME.search(cell.text) for cell in dated.cell.page.rows[dated.cell.row])


def _is_a_deadline(dated: Dated) -> bool:
    return bool(DEADLINE.search(_run_up(dated)[-30:]))


def _commonest_first(some: Sequence[Dated], every: Sequence[Dated]) -> list[Dated]:
    """A till often prints its date twice, which tells it from a misreading or a code."""
    counts = Counter(each.written.date("day") for each in every)
    return sorted(some, key=lambda each: -counts[each.written.date("day")])


def _labelled(cells: Sequence[Cell], pattern: re.Pattern[str]) -> Iterator[Dated]:
    for label in labels(cells, pattern):
        if ANOTHER_DATE.search(_qualifier(label)) and pattern in (BARE, ISSUED):
            continue
        for place in label.places():
            below = place.cell.row > label.cell.row
            if (found := opening_date(place)) and not (below and _heads_movements(label, place)):
                yield found
                break


def _qualifier(label: Label) -> str:
    """What says whose date it is: "Delivery date", "Order no./date"."""
    paired = re.fullmatch(r"([a-z .-]+)/ ?", label.cell.folded[: label.start])
    if paired and not re.match(r"invoice|payment", paired[1]):
        return paired[1]
    return " ".join(label.lead.split()[-2:])


def opening_date(place: Place) -> Dated | None:
    """The date that the place begins with. A place name may come first: "Lima, 3 de mayo de 2026"."""
    written = next((each for each in dates(place.cell.folded) if each.end > place.start), None)
    before = place.cell.folded[place.start : written.start] if written else ""
    if place.start == 0:
        before = re.sub(r"^\S*\d{3} ?/", "", before)  # The number, under "Number/date".
    if written and (FILLER.fullmatch(before) or re.fullmatch(r"[: ]+[a-z ]+, (?:a |le |den )?", before)):
        return Dated(written, place.cell)
    return None


def _heads_movements(label: Label, place: Place) -> bool:
    following = place.cell.below()
    return bool(BARE.fullmatch(label.wording)) and (label.heads_items or bool(following and dates(following.folded)))


def _follows_own_number(dated: Dated, kind: Kind) -> bool:
    """As in "Rechnung Nr. 471 vom 05.03.2026", unless that names the order or the invoice that this one refers to."""
    match = AFTER_NUMBER.search(dated.cell.folded[: dated.written.start])
    own = {"credit_note": "avoir|gutschrift|rechnungsk", "purchase_order": "commande|bestellung"}.get(
        kind, "rechnung|fa|inv"
    )
    return bool(match and re.match(own, match[0]) and match.start() < 12)


def _is_spoken_for(dated: Dated) -> bool:
    cell, before = dated.cell, dated.cell.folded[: dated.written.start]
    opens_range = re.match(r" ?(?:-|to|al|au|bis) ", cell.folded[dated.written.end :])
    if len(dates(cell.folded)) > 1 and (opens_range or RANGE.search(before)):
        return True
    if re.search(r"[a-z]{3}", before):
        return bool(ANOTHER_DATE.search(before[-40:]))
    neighbours = [*cell.before()[:1], cell.above(2.2)]
    return any(each and not re.search(r"\d", each.text) and ANOTHER_DATE.search(each.folded) for each in neighbours)


def _in_letterhead(dated: Dated, cells: Sequence[Cell]) -> bool:
    cell = dated.cell
    row = cell.page.rows[cell.row]
    in_table = len(row) > 2 and re.search(r"\d[.,]\d\d\b", without_dates(row[-1].folded))
    return cell.page is cells[0].page and cell.depth < 0.35 and not in_table


def _run_up(dated: Dated) -> str:
    """The words before a date, from the line above too, because prose wraps."""
    cell = dated.cell
    rows = cell.page.rows[max(0, cell.row - 1) : cell.row]
    earlier = [each.folded for each in (*(rows[0] if rows else ()), *reversed(cell.before()))]
    return " ".join([*earlier, cell.folded[: dated.written.start]])[-120:]


def _run_on(dated: Dated) -> str:
    following = dated.cell.below()
    return f"{dated.cell.folded[dated.written.end :]} {following.folded if following else ''}"
