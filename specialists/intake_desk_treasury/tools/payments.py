"""The tools for payments."""

from datetime import date
from typing import Annotated, Literal

from intake_desk import Risk, ToolContext, tool
from intake_desk_treasury.payments import filing, steps
from intake_desk_treasury.payments.evidence import Asked
from intake_desk_treasury.references import checked_reference
from intake_desk_treasury.results.payments import InvoiceCheck, Payment, PaymentFile
from intake_desk_treasury.settings import SepaFormat
from intake_desk_treasury.slots import EXAMPLES, register, suppliers
from intake_desk_treasury.slots import payments as slots
from intake_desk_treasury.tools.register import InvoiceFile, SupplierName
from intake_desk_treasury.wording import payments as wording


@tool(
    risk=Risk.HARD_WRITE,
    idempotent=True,
    examples=EXAMPLES / "pay.txt",
    authorize=steps.authorize,
    prepare=steps.prepare,
    release=steps.release,
    render=wording.payment,
)
async def pay(
    context: ToolContext,
    source: Annotated[str, "The account that pays", slots.SOURCE],
    destination: Annotated[str | None, "The payee's account id, holder, tax id or IBAN", slots.DESTINATION] = None,
    amount_micros: Annotated[int | None, "In micro-units: 12.50 is 12500000", slots.AMOUNT] = None,
    currency: Annotated[str | None, "ISO 4217 code, whenever the request has one", slots.CURRENCY] = None,
    reference: Annotated[str | None, "The invoice number or the like; each is paid once", slots.REFERENCE] = None,
    document: InvoiceFile = None,
    iban: Annotated[str | None, "One that the request gives, to compare with the payee's", suppliers.IBAN] = None,
    outstanding: Annotated[bool, "With a payee alone: its one unpaid invoice", slots.OUTSTANDING] = False,
    order: Annotated[str | None, "The file of the purchase order that goes with the invoice", slots.ORDER] = None,
) -> Payment:
    """Makes one payment between two of the ledger's accounts. The funds are held until a person decides.

    For an invoice, its document or its number is enough: the payee and the amount due are read from it.
    """
    return await steps.post(context, source)


@tool(risk=Risk.READ, examples=EXAMPLES / "check_invoice.txt", render=wording.invoice_check)
async def check_invoice(
    context: ToolContext,
    number: Annotated[str | None, "The invoice's number", register.CHECKED_NUMBER] = None,
    document: InvoiceFile = None,
    supplier: SupplierName = None,
) -> InvoiceCheck:
    """Whether an invoice is safe to pay: the checks that `pay` makes on its IBAN, order and so on. It pays nothing."""
    return await steps.dry_run(context, Asked(supplier, reference=checked_reference(number), document=document))


@tool(risk=Risk.SOFT_WRITE, idempotent=True, examples=EXAMPLES / "create_payment_file.txt", render=wording.payment_file)
async def create_payment_file(
    context: ToolContext,
    account: Annotated[str, "The account that pays", slots.PAYER],
    execution_date: Annotated[date | None, "Today by default", slots.EXECUTION_DATE] = None,
    batch: Annotated[str | None, "An earlier file's id, to fetch it again", slots.BATCH] = None,
    format: Annotated[Literal["pain.001", SepaFormat], "Leave it unless a version is asked for"] = "pain.001",
) -> PaymentFile:
    """A SEPA file (pain.001) of an account's approved payments that are in no file yet; with none, the last again."""
    return await filing.create(context, account, execution_date, batch, format)


TOOLS = [pay, check_invoice, create_payment_file]
