"""How a total is made up: the net amount, the tax and the withholding that explain it best."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, product

from intake_desk_documents.fields.arithmetic import CENT
from intake_desk_documents.fields.entries import TOTAL, Entry, Role
from intake_desk_documents.layout import Cell

# More entries of one role than this are not tried in every combination.
MAX_TAXES = 6
MAX_OTHERS = 4
MAX_BASES = 8
INCLUDED = re.compile(r"in[ck]l|enthalt|davon|dont|di cui|waarvan|of which")


@dataclass(frozen=True)
class Amount:
    value: Decimal
    cell: Cell


@dataclass(frozen=True)
class Breakdown:
    net: Amount | None = None
    tax: Amount | None = None
    withheld: Amount | None = None
    adjustments: Decimal = Decimal(0)
    """Discounts and charges between the lines and the net amount."""
    extras: Decimal = Decimal(0)
    """Rounding, tips, advances and untaxed charges between net plus tax and the total."""
    confirmed: bool = False
    before_withholding: bool = False
    """The total is net plus tax, so what is withheld has yet to come off it."""


@dataclass(frozen=True)
class Reading:
    """One way to take the entries as the terms of a sum."""

    bases: Sequence[Entry]
    taxes: Sequence[Entry]
    others: Sequence[Entry]

    @property
    def merit(self) -> tuple[bool, bool, int, int]:
        terms = (*self.taxes, *self.others)
        named = sum(each.plain for each in terms) - len(self.others)
        return bool(self.taxes), self.bases[0].role == "net", named, -len(self.bases)


def breakdown(entries: Sequence[Entry], total: Amount | None, lines: Amount | None) -> Breakdown:
    """`lines` is the sum of the line items, which stands in for a subtotal that is not printed."""
    entries = [each for each in entries if total is None or each.cell is not total.cell]
    terms = [each for each in entries if total and _can_be_a_term(each, total.cell)]
    readings = list(_readings(terms, abs(total.value), lines)) if total else []
    best = max(readings, key=lambda each: each.merit, default=None)
    stated = _stated(entries)
    if total is None:
        return stated
    if best and (best.taxes or not (stated.tax and stated.tax.value)):
        return _explained(best, stated, entries, abs(total.value))
    if best and _includes_tax(entries, abs(total.value)):
        return replace(stated, net=None)
    return stated


def _can_be_a_term(entry: Entry, total: Cell) -> bool:
    """What is paid under a total is no part of it."""
    return entry.role != "paid" or (entry.cell.page.number, entry.cell.row) <= (total.page.number, total.row)


def _of(entries: Sequence[Entry], *roles: Role) -> list[Entry]:
    """Without the repeats of a summary that is printed twice."""
    seen: dict[tuple[Role, Decimal, str], Entry] = {}
    for each in entries:
        if each.role in roles:
            seen.setdefault((each.role, each.size, each.wording), each)
    return list(seen.values())


def _subsets(entries: Sequence[Entry], most: int) -> list[tuple[Entry, ...]]:
    likeliest = sorted((each for each in entries if each.value), key=lambda each: not each.plain)[:most]
    return [subset for size in range(len(likeliest) + 1) for subset in combinations(likeliest, size)]


def _sum(entries: Sequence[Entry]) -> Decimal:
    return sum((each.size for each in entries), Decimal(0))


def _signed(entry: Entry) -> Decimal:
    if entry.role == "rounding":
        return entry.value
    return entry.size if entry.role == "charge" else -entry.size


def _readings(entries: Sequence[Entry], total: Decimal, lines: Amount | None) -> Iterator[Reading]:
    """Those that come to the total."""
    bases: list[Sequence[Entry]] = [[each] for each in _of(entries, "net", "subtotal", "total")[-MAX_BASES:]]
    by_rate = [replace(each, role="net", value=each.base) for each in _of(entries, "tax") if each.base]
    bases += [subset for nets in (_of(entries, "net"), by_rate) for subset in _subsets(nets, MAX_OTHERS) if subset]
    if lines:
        bases.append([Entry("subtotal", lines.value, lines.cell, "", plain=False)])
    taxes: dict[Decimal, Sequence[Entry]] = {}
    for subset in _subsets(_of(entries, "tax"), MAX_TAXES):
        taxes.setdefault(_sum(subset), subset)
    others = _subsets(_of(entries, "withheld", "discount", "charge", "rounding", "paid"), MAX_OTHERS + 1)
    for base, other in product(bases, others):
        missing = total - _sum(base) - sum(map(_signed, other))
        for amount, tax in taxes.items():
            if abs(missing - amount) <= CENT and amount < _sum(base) and (tax or base[0].role != "total"):
                yield Reading(base, tax, other)


def _explained(reading: Reading, stated: Breakdown, entries: Sequence[Entry], total: Decimal) -> Breakdown:
    base, first_tax = reading.bases[0], next(iter(reading.taxes), None)
    before_tax = [
        each
        for each in reading.others
        if each.role in ("discount", "charge") and (first_tax is None or each.cell.row < first_tax.cell.row)
    ]
    net = _sum(reading.bases) + sum(map(_signed, before_tax))
    withheld = [each for each in reading.others if each.role == "withheld"]
    extras = [each for each in reading.others if each not in before_tax and each not in withheld]
    untaxed = not reading.taxes and not reading.others and net == total
    return Breakdown(
        net=None if not (reading.taxes or withheld or base.wording) else Amount(net, base.cell),
        tax=Amount(_sum(reading.taxes), first_tax.cell) if first_tax else stated.tax,
        withheld=Amount(_sum(withheld), withheld[0].cell) if withheld else stated.withheld,
        adjustments=sum(map(_signed, before_tax), Decimal(0)) or _above(entries, base),
        extras=sum(map(_signed, extras), Decimal(0)),
        confirmed=not untaxed,
        before_withholding=not withheld,
    )


def _above(entries: Sequence[Entry], base: Entry) -> Decimal:
    """The discounts and charges that a printed net amount already holds."""
    page, row = base.cell.page, base.cell.row
    held = [each for each in _of(entries, "discount", "charge") if each.cell.page is page and each.cell.row <= row]
    return sum((_signed(each) for each in held if each.plain), Decimal(0))


def _stated(entries: Sequence[Entry]) -> Breakdown:
    """By the labels alone, for a document whose figures do not add up or that prints only some of them."""
    plain = [each for each in entries if each.plain]
    nets, changes = _of(plain, "net"), _of(plain, "discount", "charge")
    adjustments = sum(map(_signed, changes), Decimal(0))
    net = _whole(nets) if nets else None
    if net is None and (subtotals := _of(plain, "subtotal")):
        net = Amount(subtotals[-1].size + adjustments, subtotals[-1].cell)
    rounding = sum(map(_signed, _of(plain, "rounding")), Decimal(0))
    return Breakdown(net, _whole(_of(plain, "tax")), _whole(_of(plain, "withheld")), adjustments, rounding)


def _whole(parts: Sequence[Entry]) -> Amount | None:
    """The sum of the amounts for each rate, unless one of them is that sum."""
    distinct = list({each.size: each for each in parts}.values())
    if not distinct:
        return None
    largest = max(distinct, key=lambda each: each.size)
    summed = 2 * largest.size == _sum(distinct) or TOTAL.search(largest.wording)
    return Amount(largest.size if summed else _sum(distinct), largest.cell)


def _includes_tax(entries: Sequence[Entry], total: Decimal) -> bool:
    """Whether the tax is part of a subtotal that equals the total, and was not left out of the total by mistake."""
    taxes = [each for each in _of(entries, "tax") if each.value]
    on_top = any(each.rate and abs(total * each.rate - each.size) <= CENT for each in taxes)
    return not on_top or any(INCLUDED.search(each.wording) for each in taxes)
