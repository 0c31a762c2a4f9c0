"""The slice of the budget that travels with a delegation, and the rows that count what became of it."""

from decimal import ROUND_DOWN, Decimal
from functools import partial

from intake_desk_service.domain.budget import Budget, Charge
from intake_desk_service.domain.usage import NOTHING, Usage
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.remote import metering
from intake_desk_service.remote.desk.progress import Progress
from intake_desk_service.store import spend
from intake_desk_service.store.store import patiently

SPECIALISTS_SHARE = Decimal("0.8")
"""Of what a request has left. The rest is for the supervisor's answer."""
DAILY_SHARE = Decimal("0.5")
"""Of what a daily budget has left. The rest is for the caller's other requests, while this one may wait for hours."""
HELD = "held"
KIND = "desk"


async def reserve(subtask: Subtask) -> Budget:
    """Holds the slice in a row that is not open, so that it neither makes other calls wait nor ends with a crash."""
    run = subtask.run
    release(subtask)
    share = Decimal(1) if run.intake.specialist else SPECIALISTS_SHARE / subtask.siblings
    while True:
        settled = Charge.sum(row.charge for row in run.spent.values() if not row.open)
        wanted = _part(run.intake.budget.less(settled), share)
        in_flight = Charge.sum(row.charge for row in run.spent.values() if row.open)
        if run.intake.budget.less(Charge.sum([settled, in_flight])).covers(_whole(wanted)):
            break
        run.settled.clear()
        await run.settled.wait()
    daily = subtask.components.settings.budgets.daily(run.intake.principal)
    for allowance in daily:
        wanted = _least(wanted, _part(allowance.budget, DAILY_SHARE))
    while True:
        row = metering.row(subtask, HELD, KIND, NOTHING, _whole(wanted))
        run.spent[row.id] = row
        short = await patiently(partial(run.store.write, spend.write_within, row, daily)) if daily else None
        if short is None:
            run.spend(row)
            return wanted
        wanted = _least(wanted, _part(short.left, DAILY_SHARE))


def release(subtask: Subtask) -> None:
    if f"{subtask.place.key}/{HELD}" in subtask.run.spent:
        subtask.run.spend(metering.row(subtask, HELD, KIND, NOTHING, Charge()))


def count(subtask: Subtask, progress: Progress, held: Budget | None, *, lost: bool = False) -> None:
    """Stages a row for each of the remote's models, and one for the rest of its cost and of the slice.

    `held` is None once the slice is given back. A remote that was `lost` may have spent all of it.
    """
    rows = [
        metering.row(subtask, f"model.{index}", model, usage, metering.charge_of(usage))
        for index, (model, usage) in enumerate(progress.by_model.items())
    ]
    told = Usage.sum(progress.by_model.values())
    rest = Usage.sum([_beyond(progress.reported, told), metering.UNMETERED if lost else NOTHING])
    unspent = _whole(held.less(metering.charge_of(Usage.sum([told, rest])))) if held else Charge()
    rows.append(metering.row(subtask, HELD, KIND, rest, Charge.sum([metering.charge_of(rest), unspent])))
    for row in rows:
        if subtask.run.spent.get(row.id) != row:
            subtask.run.spend(row)


def _beyond(total: Usage, part: Usage) -> Usage:
    counts = {name: max(figure - getattr(part, name), 0) for name, figure in total if name != "usd"}
    usd = None if total.usd is None else max(total.usd - (part.usd or 0), Decimal(0))
    return Usage(usd=usd, **counts) if usd or any(counts.values()) else NOTHING


def _part(budget: Budget, share: Decimal) -> Budget:
    return Budget(
        usd=None if budget.usd is None else (budget.usd * share).quantize(Decimal("1e-12"), ROUND_DOWN),
        tokens=None if budget.tokens is None else int(budget.tokens * share),
    )


def _least(first: Budget, second: Budget) -> Budget:
    first, second = first.or_else(second), second.or_else(first)
    return Budget(
        usd=None if first.usd is None or second.usd is None else min(first.usd, second.usd),
        tokens=None if first.tokens is None or second.tokens is None else min(first.tokens, second.tokens),
    )


def _whole(budget: Budget) -> Charge:
    return Charge(budget.tokens or 0, budget.usd or Decimal(0))
