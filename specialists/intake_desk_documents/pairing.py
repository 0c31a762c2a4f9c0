"""Which line of an order each line of an invoice bills."""

import re
from collections.abc import Sequence
from decimal import Decimal

from rapidfuzz import fuzz

from intake_desk import ToolError
from intake_desk_documents.identity import compact
from intake_desk_documents.layout import fold
from intake_desk_documents.results import Line

ALIKE = 80
MAX_UNLIKE_LINES = 200


def paired(billed: Sequence[Line], ordered: Sequence[Line]) -> list[tuple[Line | None, Line | None]]:
    """Every line once. The likeliest pairs are made first."""
    partners = _identical(billed, ordered)
    left = [index for index in range(len(billed)) if index not in partners]
    free = set(range(len(ordered))).difference(partners.values())
    if len(left) * len(free) > MAX_UNLIKE_LINES**2:
        raise ToolError(
            f"The invoice and the order differ in more lines than the limit of {MAX_UNLIKE_LINES}.",
            es=f"La factura y el pedido difieren en más líneas que el límite de {MAX_UNLIKE_LINES}.",
        )
    scores = [(_likeness(billed[one], ordered[other]), one, other) for one in left for other in sorted(free)]
    for score, one, other in sorted(scores, key=lambda each: -each[0]):
        if score and one not in partners and other in free:
            partners[one] = other
            free.remove(other)
    pairs = [(line, ordered[partners[index]] if index in partners else None) for index, line in enumerate(billed)]
    return [*pairs, *((None, ordered[index]) for index in sorted(free))]


def _identical(billed: Sequence[Line], ordered: Sequence[Line]) -> dict[int, int]:
    def key(line: Line) -> tuple[str, str | None, str | None]:
        return compact(line.description or ""), line.quantity, line.unit_price

    places: dict[tuple[str, str | None, str | None], list[int]] = {}
    for index, line in enumerate(ordered):
        places.setdefault(key(line), []).append(index)
    return {index: places[key(line)].pop(0) for index, line in enumerate(billed) if places.get(key(line))}


def _likeness(billed: Line, ordered: Line) -> float:
    """Zero for different items."""
    figures = sum(
        _equal(getattr(billed, name), getattr(ordered, name)) for name in ("quantity", "unit_price", "amount")
    )
    if billed.code and ordered.code and compact(billed.code) == compact(ordered.code):
        return 300 + figures
    one, other = (" ".join(re.findall(r"\w+", fold(each.description or ""))) for each in (billed, ordered))
    sizes = [set(re.findall(r"\d+", each)) for each in (one, other)]
    # "A3 paper" is not "A4 paper", however alike they are spelled.
    if not (sizes[0] <= sizes[1] or sizes[1] <= sizes[0]):
        return 0
    shared = fuzz.token_set_ratio(one, other)
    if figures > 1:
        # An invoice often says more than its order did: "Oak doors, fitted on site" for "Oak door".
        shared = max(shared, fuzz.partial_ratio(one, other))
    return shared + fuzz.ratio(one, other) + figures if shared >= (ALIKE if figures < 3 else ALIKE * 0.6) else 0


def _equal(one: str | None, other: str | None) -> bool:
    return bool(one and other and Decimal(one) == Decimal(other))
