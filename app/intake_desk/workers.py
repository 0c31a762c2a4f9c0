"""Heavy work, off the event loop: in a process that is bounded and can be killed, or in a thread of the tools' own."""

import asyncio
import contextvars
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from intake_desk.allocator import release_large_blocks
from intake_desk.errors import ToolError

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class WorkerError(ToolError):
    """The work passed a limit or killed its process. The message is a clause, to follow "Cannot read x.pdf: "."""


class Workers:
    """One pool for all of a desk's specialists."""

    def __init__(self, processes: int = 2, megabytes: int = 1024, waiting: int = 1000, threads: int = 64) -> None:
        self._free = asyncio.Semaphore(processes)
        self._megabytes = megabytes
        self._most_waiting = waiting
        self._waiting = 0
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="tool")

    async def run(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments, seconds: float = 60
    ) -> Result:
        """Calls a module's function in a worker process, which is killed if the call is cancelled or takes too long.

        The arguments, the result and any exception travel by pickle.
        """
        if self._waiting >= self._most_waiting:
            raise WorkerError(
                f"{self._waiting} other jobs are waiting for a worker. Try again shortly.",
                es=f"hay otros {self._waiting} trabajos en espera. Inténtalo de nuevo en un momento.",
            )
        self._waiting += 1
        try:
            # The clock starts once a worker is free, so that a queue does not make good work time out.
            async with self._free:
                with anyio.move_on_after(seconds):
                    return await anyio.to_process.run_sync(
                        _capped,
                        self._megabytes,
                        function,
                        arguments,
                        cancellable=True,
                        limiter=anyio.CapacityLimiter(1),
                    )
        except MemoryError:
            raise WorkerError(
                f"it needs more than the limit of {self._megabytes} MB of memory. Send a smaller part of it.",
                es=f"necesita más que el límite de {self._megabytes} MB de memoria. Envía una parte más pequeña.",
            ) from None
        except anyio.BrokenWorkerProcess:
            raise WorkerError(
                "the process that was reading it died. The file may be damaged, or need too much memory.",
                es="el proceso que lo leía se cayó. Puede que el archivo esté dañado o necesite demasiada memoria.",
            ) from None
        finally:
            self._waiting -= 1
        raise WorkerError(
            f"it took longer than the limit of {seconds:g} s. Send only the part that matters.",
            es=f"tardó más que el límite de {seconds:g} s. Envía solo la parte que importa.",
        )

    async def in_thread(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """For blocking calls. However many block, the desk's own work goes on."""
        context = contextvars.copy_context()
        return await asyncio.wrap_future(self._threads.submit(context.run, lambda: function(*arguments)))


def _capped(megabytes: int, function: Callable[[*Arguments], Result], arguments: tuple[*Arguments]) -> Result:
    release_large_blocks()
    if sys.platform == "linux":
        import resource

        # NumPy and OpenCV reserve buffers for every core when imported, which on a large machine would pass the cap.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        wanted = megabytes * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (wanted if hard < 0 else min(wanted, hard), hard))
    return function(*arguments)
