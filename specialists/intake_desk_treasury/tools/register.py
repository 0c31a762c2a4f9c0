"""The tools for the register of invoices."""

from datetime import date
from typing import Annotated

from intake_desk import Risk, Slot, ToolContext, ToolError, tool
from intake_desk_treasury.references import checked_reference
from intake_desk_treasury.register import listing, recording, status
from intake_desk_treasury.results.register import By, Filter, Invoices, Kind, PaymentStatus, Recording, Wanted
from intake_desk_treasury.slots import EXAMPLES, suppliers
from intake_desk_treasury.slots import register as slots
from intake_desk_treasury.wording import invoices
from intake_desk_treasury.wording import register as wording

InvoiceFile = Annotated[str | None, "The invoice: an attachment's id or name, or a path in the inbox", slots.DOCUMENT]
SupplierName = Annotated[str | None, "The supplier's name, account id or tax id", suppliers.SUPPLIER]


@tool(risk=Risk.SOFT_WRITE, idempotent=True, examples=EXAMPLES / "record_invoices.txt", render=wording.recording)
async def record_invoices(
    context: ToolContext,
    files: Annotated[list[str] | None, "By default the attachments or, with none, the inbox", slots.DOCUMENT] = None,
    inbox: Annotated[bool, "The whole inbox, even if files are attached", slots.INBOX] = False,
) -> Recording:
    """Records invoices, credit notes and purchase orders in the register, each once. It pays nothing."""
    return await recording.record(context, files or [], inbox)


@tool(risk=Risk.READ, examples=EXAMPLES / "list_invoices.txt", render=wording.invoices)
async def list_invoices(
    context: ToolContext,
    state: Annotated[Wanted | None, "unpaid is what is owed", slots.STATUS] = None,
    supplier: SupplierName = None,
    number: Annotated[str | None, "One document's number", slots.NUMBER] = None,
    kind: Annotated[Kind | None, "Invoices by default", slots.KIND] = None,
    by: Annotated[By | None, "The date that the period is about; due_date lists only what is unpaid", slots.BY] = None,
    since: Annotated[date | None, "First day", slots.SINCE] = None,
    until: Annotated[date | None, "Last day, included", slots.UNTIL] = None,
    due_since: Annotated[date | None, "First due date", slots.DUE_SINCE] = None,
    due_until: Annotated[date | None, "Last due date, included", slots.DUE_UNTIL] = None,
    above_micros: Annotated[int | None, "Only larger amounts", slots.ABOVE] = None,
    below_micros: Annotated[int | None, "Only smaller amounts", slots.BELOW] = None,
    currency: Annotated[str | None, "ISO 4217 code", Slot("currency")] = None,
    with_files: Annotated[bool, "Also returns the documents themselves", slots.COPY] = False,
) -> Invoices:
    """The register's invoices with totals by currency and supplier: what is owed, due, overdue, paid or duplicated."""
    if due_since or due_until:
        if (since or until) and by != "due_date":
            raise ToolError("Ask about one period at a time.", es="Pregunta por un solo periodo cada vez.")
        by, since, until = "due_date", due_since or since, due_until or until
    asked = Filter(
        status=state,
        supplier=supplier,
        number=checked_reference(number),
        kind=kind,
        by=by,
        since=since,
        until=until,
        above_micros=above_micros,
        below_micros=below_micros,
        currency=currency,
    )
    return await listing.list_invoices(context, asked, with_files)


@tool(risk=Risk.READ, examples=EXAMPLES / "payment_status.txt", render=invoices.payment_status)
async def payment_status(
    context: ToolContext,
    number: Annotated[str | None, "An invoice's number or a payment's reference", slots.PAID_NUMBER] = None,
    supplier: SupplierName = None,
    document: InvoiceFile = None,
) -> PaymentStatus:
    """Whether an invoice was paid, when, and who asked and approved. For a supplier alone, its latest payments."""
    return await status.payment_status(context, checked_reference(number), supplier, document)


TOOLS = [record_invoices, list_invoices, payment_status]
