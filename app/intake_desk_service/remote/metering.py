"""A remote's own account of what it spent."""

from dataclasses import replace
from decimal import Decimal

from intake_desk_service.domain.budget import Charge, Spend
from intake_desk_service.domain.usage import Usage
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.runs import spending

UNMETERED = Usage(unmetered_calls=1, usd=None)
MOST_COUNTED = 10**10
MOST_USD = 100_000


def believed(usage: Usage) -> Usage:
    """Figures that no delegation could reach would overflow the reports' sums, and count as not reported."""
    counts = usage.model_dump(exclude={"usd"}).values()
    return usage if max(counts) <= MOST_COUNTED and (usage.usd or 0) <= MOST_USD else UNMETERED


def charge_of(usage: Usage) -> Charge:
    return Charge(usage.tokens, usage.usd or Decimal(0))


def row(subtask: Subtask, name: str, model: str, usage: Usage, charge: Charge) -> Spend:
    """The delegation's row of this name. It replaces the earlier one, on the day of that one."""
    run, row_id = subtask.run, f"{subtask.place.key}/{name}"
    earlier = run.spent.get(row_id) or spending.new_row(run, subtask.place, row_id, model, usage, charge)
    return replace(earlier, usage=usage, charge=charge, open=False)
