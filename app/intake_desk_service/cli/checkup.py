"""Reaching everything that a desk is configured with, to say what is wrong."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import aclosing

from intake_desk import Risk
from intake_desk_service.api.guard.tokens import fetch_keys
from intake_desk_service.domain.access import OPERATOR
from intake_desk_service.domain.refusal import Refusal
from intake_desk_service.engine.adapter import SpecialistAdapter
from intake_desk_service.engine.desk import Desk
from intake_desk_service.engine.runs.spending import is_priced
from intake_desk_service.models.opening import open_model
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import ModelError
from intake_desk_service.operations import examine_operations


async def examine(desk: Desk) -> AsyncIterator[tuple[str, str | None]]:
    """Each subject, with its problem if it has one."""
    settings, budgets = desk.settings, desk.settings.budgets
    limits = [
        budgets.request,
        budgets.caller_daily,
        budgets.team_daily,
        *budgets.callers.values(),
        *budgets.teams.values(),
    ]
    for choice in filter(None, (settings.model, *settings.models.values())):
        async with aclosing(open_model(choice, Prices(settings.prices))) as model:
            yield f"model {model.name}", await _problem(model.check(choice.max_output_tokens))
            if any(budget.usd is not None for budget in limits):
                unpriced = f"a USD budget is configured, so set [prices.{model.name}]"
                yield f"price of {model.name}", None if is_priced(model) else unpriced
    for name, adapter in desk.components.adapters.items():
        yield f"specialist {name}", adapter.profile.problem or await _problem(_exercise(desk, name, adapter))
    if settings.auth.jwt:
        yield "single sign-on", await _problem(fetch_keys(settings.auth.jwt))
    async for finding in examine_operations(settings):
        yield finding


async def _exercise(desk: Desk, name: str, adapter: SpecialistAdapter) -> None:
    """A Python specialist reaches its own services when a read tool that needs no argument is called."""
    box = adapter.toolbox
    for tool in adapter.profile.tools if box and adapter.profile.kind == "python" else ():
        if (
            box
            and tool.risk is Risk.READ
            and not tool.parameters.get("properties")
            and not box.gates(box.tools[tool.name])
        ):
            await desk.call_tool(name, tool.name, {}, OPERATOR)


async def _problem(attempt: Awaitable[object]) -> str | None:
    try:
        await attempt
    except (ModelError, Refusal) as error:
        return str(error)
    return None
