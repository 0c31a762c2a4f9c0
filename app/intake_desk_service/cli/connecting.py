"""The commands' way to a desk: one that is running, or one opened for the moment."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Literal

from intake_desk import AsyncClient
from intake_desk_service.cli import address
from intake_desk_service.logs import configure_logs
from intake_desk_service.settings import load_settings

RETRIES = 2
"""Someone is waiting to be told that the URL is wrong."""


@asynccontextmanager
async def connect(
    url: str | None, config: Path | None, part: Literal["guest", "reader"] = "guest"
) -> AsyncIterator[AsyncClient]:
    key = os.environ.get("DESK_API_KEY", "").strip()
    async with AsyncExitStack() as stack:
        if not url:
            local = await _local(config, part, stack)
            url, key = local.url, key or local.token
        yield await stack.enter_async_context(AsyncClient(url, key, retries=RETRIES))


async def _local(config: Path | None, part: Literal["guest", "reader"], stack: AsyncExitStack) -> address.Address:
    settings = load_settings(config)
    if running := await address.find(settings, patiently=part != "reader"):
        return running
    from intake_desk_service.api.server import bind, serving
    from intake_desk_service.wiring import open_desk

    configure_logs(settings.logs.model_copy(update={"level": "debug" if settings.logs.level == "debug" else "error"}))
    desk = await stack.enter_async_context(open_desk(settings, part))
    listener = stack.enter_context(bind("127.0.0.1", 0))
    token = address.new_token()
    return address.Address(url=await stack.enter_async_context(serving(desk, listener, token, "command")), token=token)
