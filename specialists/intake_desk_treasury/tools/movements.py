"""The tools for movements."""

from typing import Annotated

from pydantic import Field

from intake_desk import Risk, Slot, ToolContext, tool
from intake_desk_treasury.formats.statement import Conventions
from intake_desk_treasury.money import mentions_micros
from intake_desk_treasury.movements import search
from intake_desk_treasury.movements.sums import Report
from intake_desk_treasury.period import Period
from intake_desk_treasury.results.movements import Criteria, Direction, GroupBy, Movements, Sort
from intake_desk_treasury.slots import EXAMPLES
from intake_desk_treasury.slots import movements as slots
from intake_desk_treasury.slots.statements import FILE
from intake_desk_treasury.tools.statements import Dates, MoneyOut, Since, Until
from intake_desk_treasury.wording import movements as wording


@tool(risk=Risk.READ, examples=EXAMPLES / "list_movements.txt", render=wording.movements)
async def list_movements(
    context: ToolContext,
    account: Annotated[str | None, "Id, holder, tax id or IBAN. Without it, all are searched", slots.ACCOUNT] = None,
    since: Since = None,
    until: Until = None,
    limit: Annotated[int, "How many to list", Field(ge=1, le=1_000)] = 50,
    file: Annotated[str | None, "A bank statement to search instead", FILE] = None,
    payee: Annotated[str | None, "The other party", Field(max_length=200), slots.PAYEE] = None,
    text: Annotated[str | None, "Words in the description or reference", Field(max_length=200), slots.TEXT] = None,
    direction: Annotated[Direction | None, slots.DIRECTION] = None,
    amount_micros: Annotated[int | None, "Exactly this size", Slot("micros")] = None,
    above_micros: Annotated[int | None, Slot("above", names="micros")] = None,
    below_micros: Annotated[int | None, Slot("below", names="micros")] = None,
    currency: Annotated[str | None, Field(max_length=3), Slot("currency")] = None,
    sort: Annotated[Sort, slots.SORT] = "newest",
    group_by: Annotated[GroupBy | None, slots.GROUP_BY] = None,
    export: Annotated[bool, "Also as a CSV file, for Excel", slots.EXPORT] = False,
    date_order: Dates = None,
    money_out: MoneyOut = None,
) -> Movements:
    """Lists, filters, adds up and exports movements: of the ledger, of imported statements or of an attached one."""
    criteria = Criteria(
        payee=(payee.strip() or None) if payee and payee != account else None,
        text=(text or "").strip() or None,
        direction=direction,
        amount_micros=None if amount_micros is None else abs(amount_micros),
        above_micros=above_micros,
        below_micros=below_micros,
        currency=currency,
    )
    period = Period.between(since, until, context.timezone)
    report = Report(limit, sort, group_by, export, context.language, context.timezone)
    conventions = Conventions(date_order, money_out=money_out)
    found = await search.search(context, account, file, criteria, period, report, conventions)
    asked = {"since": since, "until": until, "sort": sort, "timezone": context.timezone}
    found = found.model_copy(update=asked | {"in_micros": mentions_micros(context.text)})
    return found.model_copy(update={"table": wording.table(found, context.language)})


TOOLS = [list_movements]
