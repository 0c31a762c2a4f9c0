"""One pool of worker processes for many tests.

AnyIO keeps a pool for each event loop and every test has a loop of its own, so each would start workers and import
their libraries again. These are the same real processes, kept on a loop that lasts, as in a running desk.
"""

import asyncio
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from anyio.to_process import run_sync


@contextmanager
def lasting_pool():
    """Yields a stand-in for `anyio.to_process.run_sync`. Cancelling a call still kills its process."""
    with start_blocking_portal() as portal:

        async def run(*arguments, **options):
            return await asyncio.wrap_future(portal.start_task_soon(partial(run_sync, *arguments, **options)))

        yield run
