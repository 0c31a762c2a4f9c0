"""Reserving a model call's worst case before it is made, so that parallel branches cannot overshoot a budget."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial

from intake_desk import Text
from intake_desk_service.domain.budget import Allowance, Budget, Charge, Spend
from intake_desk_service.domain.ids import now
from intake_desk_service.domain.usage import NOTHING, Tokens, Usage
from intake_desk_service.engine.runs.errors import Halt
from intake_desk_service.engine.runs.journal import Place
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.models.protocol import Model, Prompt
from intake_desk_service.store import spend
from intake_desk_service.store.store import patiently

OTHERS_POLL_SECONDS = 0.25
OTHERS_POLLS = 120
"""How long a call waits for the caller's other requests to settle before the daily budget counts as spent."""


def left(run: Run) -> Budget:
    return run.intake.budget.less(Charge.sum(row.charge for row in run.journal.spent.values()))


def usage_under(run: Run, key: str) -> Usage:
    return Usage.sum(row.usage for row in run.journal.spent.values() if row.id.startswith(f"{key}/"))


def new_row(run: Run, place: Place, row_id: str, model: str, usage: Usage, charge: Charge) -> Spend:
    principal = run.intake.principal
    return Spend(
        run.intake.id, row_id, principal.id, principal.team, place.specialist, model, now(), usage, charge, True
    )


async def reserve(
    run: Run, place: Place, key: str, model: Model, prompt: Prompt, daily: Sequence[Allowance]
) -> tuple[Spend, int]:
    """Stages the attempt's row, and returns it with the output cap that it pays for."""
    unmetered = Usage.unmetered(priced=is_priced(model))
    row = new_row(run, place, f"{key}#{secrets.token_hex(6)}", model.name, unmetered, Charge())
    worst_case = cache(partial(_worst_case, model, model.input_bound(prompt)))
    wanted = prompt.max_output_tokens
    polls = 0
    while True:
        cap = await _within_request(run, wanted, worst_case)
        row = replace(row, charge=worst_case(cap))
        if not daily:
            run.journal.spend(row)
            return row, cap
        # Held in memory while the database is asked, and settled as nothing if the branch is stopped meanwhile.
        run.journal.spent[row.id] = row
        try:
            short = await patiently(partial(run.store.write, spend.write_within, row, daily))
        except asyncio.CancelledError:
            settle(run, row, NOTHING)
            raise
        if short is None:
            return row, cap
        del run.journal.spent[row.id]
        run.journal.settled.set()
        if short.unsettled and (polls := polls + 1) <= OTHERS_POLLS:
            await asyncio.sleep(OTHERS_POLL_SECONDS)
        elif smaller := short.left.largest_cap(cap, worst_case):
            wanted = smaller
        else:
            raise exhausted_for_the_day(short.allowance)


def settle(run: Run, row: Spend, usage: Usage) -> None:
    charge = row.charge if usage.unmetered_calls else Charge.of(usage)
    run.journal.spend(replace(row, usage=usage, charge=charge, open=False))


def is_priced(model: Model) -> bool:
    return model.price(Tokens(input=0, output=0)) is not None


def exhausted(run: Run) -> Halt:
    budget = run.intake.budget
    return Halt(
        "budget_exceeded",
        Text(
            f"The {f'budget of {budget}' if budget.limited else 'daily budget'} does not cover another model call. "
            "Ask again with a larger one.",
            es=f"El presupuesto {f'de {budget}' if budget.limited else 'diario'} no cubre otra llamada al modelo. "
            "Vuelve a pedirlo con uno mayor.",
        ),
    )


def exhausted_for_the_day(allowance: Allowance) -> Halt:
    whose, cuyo = ("team", "del equipo") if allowance.per_team else ("caller", "personal")
    return Halt(
        "budget_exceeded",
        Text(
            f"The {whose}'s daily budget of {allowance.budget} does not cover another model call. "
            "It renews at 00:00 UTC.",
            es=f"El presupuesto diario {cuyo} de {allowance.budget} no cubre otra llamada al modelo. "
            "Se renueva a las 00:00 UTC.",
        ),
    )


async def _within_request(run: Run, wanted: int, worst_case: Callable[[int], Charge]) -> int:
    while run.intake.budget.limited:
        cap = left(run).largest_cap(wanted, worst_case)
        if cap != wanted and any(row.open for row in run.journal.spent.values()):
            # A call in flight gives back most of what it reserved.
            run.journal.settled.clear()
            await run.journal.settled.wait()
        elif cap is None:
            raise exhausted(run)
        else:
            return cap
    return wanted


def _worst_case(model: Model, input_tokens: int, cap: int) -> Charge:
    return Charge(input_tokens + cap, model.price(Tokens(input=input_tokens, output=cap)) or Decimal(0))
