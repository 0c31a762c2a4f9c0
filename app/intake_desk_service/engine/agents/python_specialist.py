"""Opening a specialist that is written in Python: its settings, tables, resources and demo data."""

import asyncio
import pkgutil
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from intake_desk import Specialist, Startup, Workers
from intake_desk_service.domain.access import OPERATOR
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.tools.host import Call, DeskHost
from intake_desk_service.engine.tools.toolbox import Toolbox
from intake_desk_service.settings import Settings, SettingsError
from intake_desk_service.settings.load import explain
from intake_desk_service.settings.specialists import CommonSettings, PythonSettings
from intake_desk_service.store import facts
from intake_desk_service.store.migrate import migrate
from intake_desk_service.store.store import Store


@dataclass(frozen=True)
class PythonSpecialist:
    settings: CommonSettings
    profile: Profile
    toolbox: Toolbox

    async def answer(self, subtask: Subtask) -> Finding:
        return await subtask.work_with(self.profile, self.toolbox)

    async def abandon(self, subtask: Subtask) -> Sequence[str]:
        return await subtask.abandon_calls(self.toolbox)


def find_specialists(settings: Settings) -> dict[str, Specialist]:
    return {
        name: _imported(name, entry)
        for name, entry in settings.specialists.items()
        if entry.enabled and isinstance(entry, PythonSettings)
    }


async def open_specialist(
    name: str,
    specialist: Specialist,
    entry: PythonSettings,
    settings: Settings,
    store: Store,
    workers: Workers,
    stack: AsyncExitStack,
) -> PythonSpecialist:
    demo = specialist.demo if settings.demo else None
    own = _own_settings(name, specialist, {**(demo.settings if demo else {}), **entry.settings})
    if specialist.migrations:
        await asyncio.to_thread(migrate, store.database, specialist.name, specialist.migrations)
    resources = None
    if specialist.lifespan:
        resources = await stack.enter_async_context(specialist.lifespan(Startup(own, store.for_specialists, workers)))
    box = Toolbox(
        tools={tool.name: tool for tool in specialist.tools},
        threshold=entry.approval or settings.approvals.threshold,
        seconds=settings.limits.tool_seconds,
        tool_thresholds={tool: each.approval for tool, each in entry.tools.items() if each.approval},
        instructions=specialist.instructions,
        settings=own,
        resources=resources,
        names=specialist.names,
    )
    return PythonSpecialist(entry, _profile(name, specialist, entry), box)


async def load_demo(name: str, specialist: Specialist, components: Components) -> None:
    """Once for each database."""
    demo, store, box = specialist.demo, components.file_store.store, components.adapters[name].toolbox
    if demo and demo.load and box and not await store.read(facts.get, f"demo:{specialist.name}"):
        await demo.load(DeskHost(components, Call(OPERATOR, "en", components.settings.timezone, "demo")).context(box))
        await store.write(facts.settle, f"demo:{specialist.name}", "loaded")


def _profile(name: str, specialist: Specialist, entry: PythonSettings) -> Profile:
    """With the operator's examples."""
    own, added = Profile.of(specialist), {tool: each.examples for tool, each in entry.tools.items()}
    tools = tuple(
        each.model_copy(update={"examples": (*each.examples, *added.get(each.name, ()))}) for each in own.tools
    )
    return own.model_copy(update={"name": name, "tools": tools, "examples": (*own.examples, *entry.examples)})


def _imported(name: str, entry: PythonSettings) -> Specialist:
    try:
        specialist = pkgutil.resolve_name(entry.target)
    except (ImportError, AttributeError) as error:
        raise SettingsError(
            f'specialists.{name}.target: cannot import "{entry.target}" ({error}). '
            "Install its package beside the desk, or put it on PYTHONPATH."
        ) from error
    if not isinstance(specialist, Specialist):
        raise SettingsError(f'specialists.{name}.target: "{entry.target}" is not an intake_desk.Specialist.')
    tools = [tool.name for tool in specialist.tools]
    if unknown := sorted(entry.tools.keys() - tools):
        raise SettingsError(f"specialists.{name}.tools.{unknown[0]} is not one of its tools: {', '.join(tools)}.")
    return specialist


def _own_settings(name: str, specialist: Specialist, values: dict[str, Any]) -> Any:
    under = f"specialists.{name}.settings."
    if specialist.settings is None:
        if values:
            raise SettingsError(f"{under}{next(iter(values))} is not a setting: {name} has none.")
        return None
    try:
        open_ended = specialist.settings.model_config.get("extra") == "allow"
        return specialist.settings.model_validate(values, extra=None if open_ended else "forbid")
    except ValidationError as error:
        raise SettingsError("\n".join(f"{explain(fault, under)}." for fault in error.errors())) from None
