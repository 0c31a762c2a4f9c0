"""Whether a document's figures give one another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations

from intake_desk_documents.document import Document
from intake_desk_documents.results import Equation, FieldName, Figures, Line

CENT = Decimal("0.01")
# Tax may be rounded line by line, which EN 16931 allows for with a whole unit.
TAX_TOLERANCE = Decimal(1)
MAX_OPTIONAL = 8
MAX_LINES_SHOWN = 10


@dataclass(frozen=True)
class Terms:
    """The signed amounts that lead from one figure to the next."""

    required: Sequence[Decimal | None] = ()
    optional: Sequence[Decimal | None] = ()
    """Those that some issuers or countries count at this step, and others at another or not at all."""


def addition(of: str, start: Sequence[Decimal], terms: Terms, stated: Decimal) -> Equation:
    """With the fewest optional terms that give the stated figure, or with none if no choice does."""
    fixed = [*start, *filter(None, terms.required)]
    optional = list(filter(None, terms.optional))[:MAX_OPTIONAL]
    choices = (chosen for size in range(len(optional) + 1) for chosen in combinations(optional, size))
    # Each term may have been rounded to the cent.
    tolerance = max(CENT, CENT / 2 * len(fixed))
    chosen = next((each for each in choices if abs(sum([*fixed, *each]) - stated) <= tolerance), None)
    used = [*fixed, *(chosen or ())]
    return Equation(of=of, terms=used, computed=sum(used, Decimal(0)), stated=stated, holds=chosen is not None)


def line_product(line: Line) -> Equation | None:
    if not (line.quantity and line.unit_price and line.amount):
        return None
    quantity, price, stated = Decimal(line.quantity), Decimal(line.unit_price), Decimal(line.amount)
    computed = _cents(quantity * price)
    # The unit price may itself have been rounded to the cent.
    holds = abs(abs(computed) - abs(stated)) <= CENT + abs(quantity) * CENT / 2
    terms = [quantity, price]
    return Equation(of="line", terms=terms, computed=computed, stated=stated, holds=holds, line=line.description)


def tax_product(base: Decimal | None, percent: Decimal | None, stated: Decimal | None) -> Equation | None:
    if base is None or percent is None or stated is None:
        return None
    computed = _cents(base * percent / 100)
    holds = abs(computed - stated) <= TAX_TOLERANCE
    return Equation(of="tax", terms=[base, percent], computed=computed, stated=stated, holds=holds)


def line_amounts(lines: Sequence[Line]) -> list[Decimal]:
    return [Decimal(line.amount) for line in lines if line.amount]


def figures(name: str, document: Document) -> Figures:
    equations = list(document.equations or _printed(document))
    total, currency = document.fields.get("total"), document.fields.get("currency")
    adds_up: bool | None = False
    if "does_not_add_up" not in document.notes:
        # A page's reader has weighed the discounts and charges that these plain sums leave out.
        equations = [each for each in equations if each.holds]
        confirmed = bool(total and total.source.confirmed_by) or any(each.of == "total" for each in equations)
        adds_up = True if confirmed else None
    many_lines = sum(each.of == "line" for each in equations) > MAX_LINES_SHOWN
    return Figures(
        document=name,
        number=number.value if (number := document.fields.get("number")) else None,
        adds_up=adds_up,
        currency=currency.value if currency else None,
        needs_ocr=document.needs_ocr,
        equations=[each for each in equations if not (many_lines and each.of == "line" and each.holds)],
    )


def _printed(document: Document) -> Iterator[Equation]:
    def figure(name: FieldName) -> Decimal | None:
        return Decimal(document.fields[name].value) if name in document.fields else None

    net, tax, withheld, total = figure("net"), figure("tax"), figure("withheld"), figure("total")
    yield from filter(None, map(line_product, document.lines))
    amounts = line_amounts(document.lines)
    if amounts and net is not None:
        yield addition("lines", amounts, Terms(optional=[tax and -tax]), net)
    if total is not None and (start := [net] if net is not None else amounts):
        terms = Terms([tax], [withheld and -withheld]) if net is not None else Terms(optional=[tax])
        yield addition("total", start, terms, total)


def _cents(amount: Decimal) -> Decimal:
    return amount.quantize(CENT, ROUND_HALF_UP) if amount.adjusted() < 20 else amount
