"""Keeping a long text from holding up other requests."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

SHORT_TEXT = 1000
"""In characters. Reading this much takes a few milliseconds."""


async def unblocking(size: int, read: Callable[[], T]) -> T:
    """A short text is read in place, where it costs less than the hand-over to a thread would."""
    return read() if size <= SHORT_TEXT else await asyncio.to_thread(read)
