"""The tools for payments."""

from typing import Annotated

from intake_desk import Risk, ToolContext, tool
from intake_desk_treasury import payments
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.slots import EXAMPLES
from intake_desk_treasury.slots import payments as slots
from intake_desk_treasury.wording import payments as wording


@tool(
    risk=Risk.HARD_WRITE,
    idempotent=True,
    examples=EXAMPLES / "pay.txt",
    prepare=payments.prepare,
    release=payments.release,
    render=wording.payment,
)
async def pay(
    context: ToolContext,
    source: Annotated[str, "The account that pays", slots.SOURCE],
    destination: Annotated[str, "The payee's account id, holder, tax id or IBAN", slots.DESTINATION],
    amount_micros: Annotated[int, "In micro-units: 12.50 is 12500000", slots.AMOUNT],
    currency: Annotated[str | None, "ISO 4217 code, whenever the request or invoice has one", slots.CURRENCY] = None,
    reference: Annotated[str | None, "The invoice number or the like; each is paid once", slots.REFERENCE] = None,
) -> Transfer:
    """Transfers money between two of the ledger's accounts. The funds are held until a person decides."""
    return await payments.post(context, source)


TOOLS = [pay]
