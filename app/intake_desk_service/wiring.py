"""The one place where the parts are joined."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from sqlalchemy.exc import ArgumentError, DatabaseError

from intake_desk import Specialist, Workers
from intake_desk_service.domain.ids import new_id
from intake_desk_service.engine.adapter import SpecialistAdapter
from intake_desk_service.engine.admission.runner import Runner
from intake_desk_service.engine.admission.sweeper import BEAT_SECONDS, Sweeper
from intake_desk_service.engine.agents.model_call import Candidate
from intake_desk_service.engine.agents.python_specialist import find_specialists, load_demo, open_specialist
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.desk import Desk
from intake_desk_service.engine.itself import open_itself
from intake_desk_service.engine.schedules.schedules import CATCH_UP_SECONDS
from intake_desk_service.engine.tools.files import FileStore
from intake_desk_service.engine.tools.inbox import Inbox
from intake_desk_service.models.builtin import BuiltinModel
from intake_desk_service.models.opening import open_model
from intake_desk_service.models.prices import Prices
from intake_desk_service.models.protocol import Model
from intake_desk_service.operations import start_operations
from intake_desk_service.periodic import repeat
from intake_desk_service.remote import open_remote
from intake_desk_service.settings import Settings, SettingsError
from intake_desk_service.settings.schema import BUILTIN, ModelChoice
from intake_desk_service.settings.specialists import PythonSettings
from intake_desk_service.store import facts
from intake_desk_service.store.database import open_database
from intake_desk_service.store.migrate import NewerDatabaseError, migrate
from intake_desk_service.store.store import Store

Part = Literal["replica", "guest", "reader"]
"""A replica runs any request. A guest, on Postgres, runs only those that it is sent. A reader runs none."""

OWNER_WAIT_SECONDS = 30
BUILTIN_OUTPUT_TOKENS = 4096


@asynccontextmanager
async def open_desk(settings: Settings, part: Part = "replica", model: Model | None = None) -> AsyncIterator[Desk]:
    """`model` stands in for every configured one, for a specialist author's tests."""
    async with AsyncExitStack() as stack:
        specialists = find_specialists(settings)
        store = await open_store(settings, stack, owner=part != "reader")
        demos = [each.demo.inbox for each in specialists.values() if settings.demo and each.demo]
        file_store = FileStore(
            store, Inbox([root for root in (settings.inbox, *demos) if root], settings.limits.file_bytes)
        )
        limits = settings.limits
        workers = Workers(limits.workers, limits.worker_megabytes, threads=limits.tool_threads)
        adapters = await _open_adapters(specialists, settings, store, workers, stack)
        builtin = BuiltinModel(settings.data_dir / "cache")
        agents = [
            None,
            *(name for name, entry in settings.specialists.items() if entry.enabled and hasattr(entry, "model")),
        ]
        models = (
            {agent: [Candidate(model, BUILTIN_OUTPUT_TOKENS)] for agent in agents}
            if model
            else _models(settings, agents, builtin, stack)
        )
        desk_id = await store.write(facts.settle, "desk_id", new_id("desk"))
        itself = open_itself(settings, lambda: desk)
        components = Components(desk_id, settings, adapters, itself, models, builtin, file_store, workers)
        for name, specialist in specialists.items() if settings.demo else ():
            await load_demo(name, specialist, components)
        guest = part == "guest" and store.shared
        runner = None if part == "reader" else Runner(components, store, guest=guest)
        desk: Desk = Desk(components, store, runner)
        if runner:
            if settings.fast_lane or any(each.model is builtin for route in models.values() for each in route):
                await builtin.warm(components.roster)
            await start_operations(components, store, stack, guest=guest)
            await _start_runner(runner, settings, store, stack, guest=guest)
            if part == "replica":
                repeat(stack, CATCH_UP_SECONDS, desk.schedules.catch_up)
        yield desk


async def open_store(settings: Settings, stack: AsyncExitStack, *, owner: bool) -> Store:
    try:
        settings.data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
        if owner and settings.embedded:
            await _own(settings.embedded, stack)
    except OSError as error:
        raise SettingsError(f"Cannot write to {error.filename}: {error.strerror}. Set DESK_DATA_DIR.") from None
    try:
        database = open_database(settings.database)
    except (ValueError, ArgumentError):
        raise SettingsError("database_url is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME.") from None
    stack.callback(database.dispose)
    try:
        await asyncio.to_thread(migrate, database)
    except DatabaseError as error:
        cause = str(error.orig).strip().partition("\n")[0]
        raise SettingsError(f"Cannot open the database {database.url}: {cause}") from None
    except NewerDatabaseError as error:
        raise SettingsError(str(error)) from None
    return await stack.enter_async_context(Store(database).running())


async def _open_adapters(
    specialists: Mapping[str, Specialist], settings: Settings, store: Store, workers: Workers, stack: AsyncExitStack
) -> dict[str, SpecialistAdapter]:
    entries = {name: entry for name, entry in settings.specialists.items() if entry.enabled}
    opened: dict[str, SpecialistAdapter] = {
        name: await open_specialist(name, specialists[name], entry, settings, store, workers, stack)
        for name, entry in entries.items()
        if isinstance(entry, PythonSettings)
    }
    # Together, because each waits a moment for a remote that is silent.
    remote = [name for name in entries if name not in opened]
    reached = await asyncio.gather(*(open_remote(name, settings, store, stack) for name in remote))
    opened |= zip(remote, reached, strict=True)
    return {name: opened[name] for name in entries}


async def _own(embedded: Path, stack: AsyncExitStack) -> None:
    """Two owners would each take the other's runs for a dead process's."""
    lock = FileLock(embedded.with_suffix(".lock"), thread_local=False)
    try:
        await asyncio.to_thread(lock.acquire, OWNER_WAIT_SECONDS)
    except Timeout:
        raise SettingsError(
            f"Another desk is running on {embedded}. Stop it, set another DESK_DATA_DIR, or use Postgres for replicas."
        ) from None
    stack.callback(lock.release)


def _models(
    settings: Settings, agents: Sequence[str | None], builtin: BuiltinModel, stack: AsyncExitStack
) -> Mapping[str | None, Sequence[Candidate]]:
    prices = Prices(settings.prices)
    choices: dict[str | None, ModelChoice | None] = {None: settings.model, BUILTIN: None}
    choices.update(settings.models.items())
    candidates: dict[str | None, Candidate] = {}
    for name, choice in choices.items():
        if choice is None:
            candidates[name] = Candidate(builtin, BUILTIN_OUTPUT_TOKENS)
        else:
            model = open_model(choice, prices)
            stack.push_async_callback(model.aclose)
            candidates[name] = Candidate(model, choice.max_output_tokens, choice.attempts, may_invent=True)

    def route(agent: str | None) -> list[Candidate]:
        name = getattr(settings.specialists[agent], "model", None) if agent else None
        choice = choices[name]
        return [candidates[each] for each in (name, *(choice.fallback if choice else ()))]

    return {agent: route(agent) for agent in agents}


async def _start_runner(
    runner: Runner, settings: Settings, store: Store, stack: AsyncExitStack, *, guest: bool
) -> None:
    replica = new_id("replica")
    await stack.enter_async_context(runner.workflows.launched(settings.database, replica))
    sweeper = Sweeper(store, runner, replica, settings.server.adopt_seconds)
    await sweeper.beat()
    # The heartbeat outlives the hand-over, so that nobody adopts a run that is still finishing its call.
    repeat(stack, BEAT_SECONDS, sweeper.beat)
    stack.push_async_callback(runner.hand_over)
    if not guest:
        repeat(stack, BEAT_SECONDS, sweeper.adopt)
        repeat(stack, BEAT_SECONDS, sweeper.wake_the_due)
        repeat(stack, 10, sweeper.find_strays)
        repeat(stack, 600, sweeper.tidy)
        repeat(stack, 3600, sweeper.index_missed)
