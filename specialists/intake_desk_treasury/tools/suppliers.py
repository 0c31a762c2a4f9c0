"""The tools for suppliers."""

from typing import Annotated

from intake_desk import Risk, Slot, ToolContext, tool
from intake_desk_treasury import directory
from intake_desk_treasury.results.suppliers import Supplier
from intake_desk_treasury.slots import EXAMPLES, register
from intake_desk_treasury.slots import suppliers as slots
from intake_desk_treasury.suppliers import changes
from intake_desk_treasury.wording import suppliers as wording

Name = Annotated[str, "The supplier's name, account id or tax id", slots.SUPPLIER]
Source = Annotated[str | None, "An invoice to read what is not given from", register.DOCUMENT]


@tool(risk=Risk.READ, examples=EXAMPLES / "get_supplier.txt", render=wording.supplier)
async def get_supplier(context: ToolContext, supplier: Name) -> Supplier:
    """A supplier's IBAN and tax id, and who added it or changed its IBAN."""
    return await changes.described(context, await directory.ledger_account(context, supplier))


@tool(
    risk=Risk.HARD_WRITE,
    idempotent=True,
    examples=EXAMPLES / "add_supplier.txt",
    prepare=changes.prepare_addition,
    release=changes.release,
    render=wording.added,
)
async def add_supplier(
    context: ToolContext,
    name: Annotated[str | None, "Its legal name", slots.NAME] = None,
    iban: Annotated[str | None, slots.IBAN] = None,
    tax_id: Annotated[str | None, slots.TAX_ID] = None,
    currency: Annotated[str | None, "ISO 4217 code; by default, the likeliest", Slot("currency")] = None,
    document: Source = None,
) -> Supplier:
    """Adds a supplier that can then be paid, once a person approves."""
    return await changes.make(context)


@tool(
    risk=Risk.HARD_WRITE,
    idempotent=True,
    examples=EXAMPLES / "change_iban.txt",
    authorize=changes.authorize_change,
    prepare=changes.prepare_change,
    release=changes.release,
    render=wording.changed,
)
async def change_iban(
    context: ToolContext,
    supplier: Name,
    iban: Annotated[str | None, "The new one", slots.NEW_IBAN] = None,
    document: Source = None,
) -> Supplier:
    """Changes the IBAN of a supplier or another account, once a person approves."""
    return await changes.make(context)


TOOLS = [get_supplier, add_supplier, change_iban]
