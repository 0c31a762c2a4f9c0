"""Questions about the register as a whole."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from intake_desk import File, ToolContext, ToolError
from intake_desk_treasury.references import refers_to
from intake_desk_treasury.register.entries import Entry, apply_credits, attach_payments, entries_of
from intake_desk_treasury.register.status import invoice_of, payment_of, supplier_named, today
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.register import By, Filter, Invoices, Sum, Wanted
from intake_desk_treasury.wording import register as wording

MAX_LISTED = 100
MAX_COPIES = 10
_DATE_MEANT: dict[Wanted | None, By] = {"paid": "payment_date", "overdue": "due_date"}


@dataclass(frozen=True)
class _Selection:
    chosen: list[Entry]
    credits: list[Entry]
    """The open credit notes of the suppliers that were asked about."""
    undated: int
    """How many would fit, but lack the date that the period is about."""


async def list_invoices(context: ToolContext, asked: Filter, with_files: bool) -> Invoices:
    if await treasury_of(context).register.is_empty_for(context.caller):
        raise ToolError(
            "The register is empty. Ask to record the invoices in the inbox, or attach some.",
            es="El registro está vacío. Pide registrar las facturas de la bandeja, o adjunta alguna.",
        )
    supplier = None
    if asked.supplier:
        name, supplier = await supplier_named(context, asked.supplier)
        asked = asked.model_copy(update={"supplier": name})
    if asked.by is None:
        asked = asked.model_copy(update={"by": _DATE_MEANT.get(asked.status, "date")})
    if asked.by != "date" and not asked.status and not asked.number:
        asked = asked.model_copy(update={"status": "unpaid" if asked.by == "due_date" else "paid"})
    found = await context.workers.in_thread(_select, context, await settled_entries(context, supplier), asked)
    listed = [invoice_of(context, each) for each in found.chosen[:MAX_LISTED]]
    is_whole = len(listed) == len(found.chosen)
    by_supplier = [each for each in _sums(found, by_supplier=True) if each.count]
    return Invoices(
        filter=asked,
        count=len(found.chosen),
        undated=found.undated,
        totals=_sums(found, by_supplier=False),
        supplier_count=len(by_supplier),
        suppliers=by_supplier[:MAX_LISTED],
        invoices=listed,
        unpaid_numbers=[each.number for each in listed if is_whole and each.status == "unpaid"],
        files=await _files(context, found.chosen) if with_files else [],
        table=wording.table(listed, len(found.chosen), context.language),
    )


async def settled_entries(context: ToolContext, supplier: frozenset[str] | None) -> list[Entry]:
    """Those that the caller may see, of one supplier or of all, each with its payments and credit notes applied."""
    treasury = treasury_of(context)
    copies = await treasury.register.visible_to(context.caller, supplier)
    payments = await treasury.payments.referenced(supplier and supplier.union(*(each.parties for each in copies)))

    def settle() -> list[Entry]:
        entries = entries_of(copies)
        attach_payments(entries, payments)
        apply_credits(entries, payments)
        return entries

    return await context.workers.in_thread(settle)


def _select(context: ToolContext, entries: Sequence[Entry], asked: Filter) -> _Selection:
    kind, now = asked.kind or "invoice", today(context)
    of_kind = [each for each in entries if each.first.kind == kind or (asked.number and not asked.kind)]
    alike = _alike(of_kind) if asked.status == "duplicated" else set()
    fitting = [each for each in of_kind if _fits(each, asked) and (_has_status(each, asked, now) or id(each) in alike)]
    has_period = bool(asked.since or asked.until)
    dated = [(_day(context, each, asked.by), each) for each in fitting]
    chosen = [
        each
        for day, each in dated
        if not has_period or (day and (asked.since or date.min) <= day <= (asked.until or date.max))
    ]
    chosen.sort(key=lambda each: (each.first.due_date or each.first.date or date.max, each.first.title))
    is_narrowed = asked.number or asked.currency or (asked.above_micros, asked.below_micros) != (None, None)
    is_about_debt = kind == "invoice" and asked.status == "unpaid" and not (has_period or is_narrowed)
    credits = [each for each in entries if is_about_debt and each.status == "open"]
    return _Selection(chosen, credits, undated=sum(has_period and day is None for day, _ in dated))


def _day(context: ToolContext, entry: Entry, by: By | None) -> date | None:
    if by == "payment_date":
        made = (payment_of(context, each) for each in entry.payments if each.state == "posted")
        return max((each.date for each in made if each.date), default=None)
    return entry.first.due_date if by == "due_date" else entry.first.date


def _fits(entry: Entry, asked: Filter) -> bool:
    first, amount = entry.first, entry.first.amount_micros or 0
    return (
        (not asked.number or refers_to(asked.number, first.number))
        and (not asked.currency or asked.currency.upper() == first.currency)
        and (asked.above_micros is None or amount > asked.above_micros)
        and (asked.below_micros is None or amount < asked.below_micros)
    )


def _has_status(entry: Entry, asked: Filter, now: date) -> bool:
    match asked.status:
        case "unpaid":
            return entry.unpaid_micros > 0
        case "paid":
            return entry.status in ("paid", "used")
        case "overdue":
            return entry.unpaid_micros > 0 and (entry.first.due_date or date.max) < now
        case "duplicated":
            return len(entry.files) > 1
    return True


def _alike(entries: Sequence[Entry]) -> set[int]:
    """Those with one supplier, date and amount under different numbers."""
    groups: dict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.first.date:
            groups[entry.first.party, entry.first.date, entry.first.amount_micros].append(entry)
    return {id(each) for group in groups.values() if len(group) > 1 for each in group}


def _sums(found: _Selection, *, by_supplier: bool) -> list[Sum]:
    groups: dict[tuple[str, str | None], tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
    for side, entries in enumerate((found.chosen, found.credits)):
        for entry in entries:
            groups[entry.first.party if by_supplier else "", entry.first.currency][side].append(entry)
    sums = [
        Sum(
            supplier=[*chosen, *credits][0].first.supplier if by_supplier else None,
            currency=currency,
            count=len(chosen),
            total_micros=sum(each.first.total_micros or 0 for each in chosen),
            unpaid_micros=sum(each.unpaid_micros for each in chosen),
            credit_micros=sum(each.unpaid_micros for each in credits),
        )
        for (_, currency), (chosen, credits) in groups.items()
    ]
    return sorted(sums, key=lambda each: (-each.unpaid_micros, -each.total_micros))


async def _files(context: ToolContext, entries: Sequence[Entry]) -> list[File]:
    if len(entries) > MAX_COPIES:
        raise ToolError(
            f"{len(entries)} documents fit, and up to {MAX_COPIES} can be fetched at once. Give a number or a period.",
            es=f"Hay {len(entries)} documentos, y se pueden traer hasta {MAX_COPIES}. Indica un número o un periodo.",
        )
    register = treasury_of(context).register
    return [File.of(each.first.file, await register.content(each.first.sha256 or "")) for each in entries]
