"""Metrics, traces, notifications and retention. What is not configured is not even imported."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from datetime import timedelta

from intake_desk_service.engine.components import Components
from intake_desk_service.settings import Settings
from intake_desk_service.store.store import Store


async def start_operations(components: Components, store: Store, stack: AsyncExitStack, *, guest: bool) -> None:
    """Called before any request runs."""
    settings = components.settings
    for name, receiver in settings.receivers.items():
        from intake_desk_service.operations.notifier import Notifier

        await stack.enter_async_context(Notifier(name, receiver, settings.server.public_url, store).running())
    if settings.tracing:
        from intake_desk_service.operations.traces import Exporter

        await stack.enter_async_context(Exporter(settings.tracing, settings, store).running())
    if settings.retention.days and not guest:
        from intake_desk_service.operations.retention import keep_only

        stack.callback(asyncio.create_task(keep_only(timedelta(days=settings.retention.days), store)).cancel)


async def examine_operations(settings: Settings) -> AsyncIterator[tuple[str, str | None]]:
    """Each configured destination, with its problem if it has one. No notice and no span is sent."""
    if settings.tracing:
        from intake_desk_service.operations import traces

        yield "tracing", await traces.probe(settings.tracing)
    for name, receiver in settings.receivers.items():
        from intake_desk_service.operations import notifier

        yield name, await notifier.probe(name, receiver)
