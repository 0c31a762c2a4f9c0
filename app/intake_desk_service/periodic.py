"""Work that one process repeats in the background."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

import structlog

from intake_desk_service.domain.refusal import Unavailable

Duty = Callable[[], Awaitable[object]]

log = structlog.get_logger()


def repeat(stack: AsyncExitStack, seconds: float, duty: Duty) -> None:
    """Until the stack is closed, whatever goes wrong in the duty."""
    stack.callback(asyncio.create_task(every(seconds, duty)).cancel)


async def every(seconds: float, duty: Duty) -> None:
    while True:
        try:
            await duty()
        except Unavailable:
            log.debug("duty_postponed")
        except Exception:
            log.exception("duty_failed")
        await asyncio.sleep(seconds)
