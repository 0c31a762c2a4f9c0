"""`desk serve`."""

import asyncio
import gc
import os
import signal
import socket
import sys
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import structlog
import typer

from intake_desk.allocator import release_large_blocks
from intake_desk_service.cli.address import Address, new_token, published
from intake_desk_service.cli.running import Config, reporting, run_async
from intake_desk_service.logs import configure_logs
from intake_desk_service.settings import Settings, SettingsError, load_settings

if TYPE_CHECKING:
    from intake_desk_service.engine.desk import Desk

OTHER_FILES = 4096
"""Descriptors besides streams: plain calls, model calls and the database."""
YOUNG_OBJECTS = 50_000
"""At Python's default of 700, the collector goes over every request's objects several times while it runs."""

log = structlog.get_logger()


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Server processes. More than one needs Postgres.")] = 1,
    config: Config = None,
) -> None:
    """Run the service."""
    from intake_desk_service.api.server import bind

    settings = load_settings(config)
    configure_logs(settings.logs)
    if workers > 1 and settings.embedded:
        raise SettingsError("Workers share their work through Postgres. Set DESK_DATABASE_URL, or leave out --workers.")
    _allow_open_files(settings.limits.open_streams + OTHER_FILES)
    with bind(host, port) as listener:
        if workers == 1:
            run_async(_serve(settings, listener, new_token()))
        else:
            from intake_desk_service.cli.workers import run_workers

            run_workers(workers, partial(_serve_as_worker, config, listener, new_token()))


def _serve_as_worker(config: Path | None, listener: socket.socket, token: str, shared: Path) -> None:
    with reporting():
        settings = load_settings(config)
        configure_logs(settings.logs)
        run_async(_serve(settings, listener, token, shared))


async def _serve(settings: Settings, listener: socket.socket, token: str, shared: Path | None = None) -> None:
    from intake_desk_service.api.server import reach_of, serving
    from intake_desk_service.wiring import open_desk

    release_large_blocks()
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    async with open_desk(settings) as desk, AsyncExitStack() as stack:
        if settings.auth.mode == "none":
            log.warning("no_authentication", detail="Whoever reaches this port can read and approve everything.")
        elif reach_of(listener) == "network" and not settings.auth.signs_on:
            await _make_operator_key(desk)
        url = await stack.enter_async_context(serving(desk, listener, token, shared=shared))
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stopped.set)
        # What was loaded so far lives as long as the process, so no collection need look at it again.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        with published(settings, Address(url=url, token=token)):
            model = settings.model.name if settings.model else "builtin"
            log.info("serving", url=url, model=model, demo=settings.demo, pid=os.getpid())
            await stopped.wait()


async def _make_operator_key(desk: "Desk") -> None:
    from intake_desk_service.store import keys

    secret = keys.new_secret()
    if await desk.store.write(keys.add_operator, secret):
        # On standard output, because the log, on standard error, holds no secrets.
        typer.echo(
            "Other machines can reach this desk, so it asks for a key. The operator's is shown only this once:\n\n"
            f"  DESK_API_KEY={secret}\n\n"
            "Send it as `Authorization: Bearer`. To replace it, run `desk keys revoke operator` and restart."
        )


def _allow_open_files(wanted: int) -> None:
    """Many systems start a process with 1,024, and each stream takes one."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (ValueError, OSError):  # macOS has a ceiling below its hard limit.
            allowed = soft
    if allowed < wanted:
        log.warning(
            "few_open_files", allowed=allowed, wanted=wanted, detail="Raise `ulimit -n`, or lower open_streams."
        )
