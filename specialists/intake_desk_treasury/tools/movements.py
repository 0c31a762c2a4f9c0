"""The tools for movements."""

from typing import Annotated

from pydantic import Field

from intake_desk import Risk, ToolContext, tool
from intake_desk_treasury import directory
from intake_desk_treasury.period import Period
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.movements import Movements
from intake_desk_treasury.slots import EXAMPLES
from intake_desk_treasury.slots import movements as slots
from intake_desk_treasury.tools.accounts import AccountName
from intake_desk_treasury.wording import movements as wording


@tool(risk=Risk.READ, examples=EXAMPLES / "list_movements.txt", render=wording.movements)
async def list_movements(
    context: ToolContext,
    account: AccountName,
    since: Annotated[str | None, "First day (2026-01-31), or an RFC 3339 time", slots.SINCE] = None,
    until: Annotated[str | None, "Last day, included, or an RFC 3339 time", slots.UNTIL] = None,
    limit: Annotated[int, "How many of the newest to list", Field(ge=1, le=1_000)] = 50,
) -> Movements:
    """An account's movements, newest first, with the count and the totals of the whole period."""
    period = Period.between(since, until)
    found = await directory.any_account(context, account)
    treasury = treasury_of(context)
    activity = await (treasury.bank if found.imported else treasury.ledger).movements(found.account, period, limit)
    return Movements(
        account=found.account,
        currency=found.currency,
        imported=found.imported,
        since=since,
        until=until,
        **dict(activity),
    )


TOOLS = [list_movements]
