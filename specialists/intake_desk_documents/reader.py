"""Reads documents in worker processes, within the limits, and remembers the latest."""

import hashlib
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
import anyio.to_process
import anyio.to_thread

from intake_desk import File, Startup, ToolError
from intake_desk_documents.document import Document
from intake_desk_documents.limits import Limits

CACHED_DOCUMENTS = 128
CACHED_CHARACTERS = 16_000_000


class Reader:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._workers = anyio.Semaphore(limits.workers)
        self._waiting = 0
        self._cache: OrderedDict[bytes, Document] = OrderedDict()
        self._turns: dict[bytes, anyio.Event] = {}

    async def read(self, file: File) -> Document:
        try:
            return await self._once(file.content)
        except ToolError as error:
            raise ToolError(
                f"Cannot read {file.name}: {error.message}", es=f"No puedo leer {file.name}: {error.es}"
            ) from None

    async def _once(self, content: bytes) -> Document:
        if len(content) > (most := self._limits.max_megabytes) * 2**20:
            raise ToolError(f"it is over the limit of {most} MB.", es=f"supera el límite de {most} MB.")
        key = (await anyio.to_thread.run_sync(hashlib.sha256, content)).digest()
        # A model often classifies and extracts in one turn; the second call waits for the first one's OCR.
        while key in self._turns:
            await self._turns[key].wait()
        if key not in self._cache:
            self._turns[key] = anyio.Event()
            try:
                self._cache[key] = await self._in_worker(content)
            finally:
                self._turns.pop(key).set()
        self._cache.move_to_end(key)
        document = self._cache[key]
        while len(self._cache) > CACHED_DOCUMENTS or self._cached_characters() > CACHED_CHARACTERS:
            self._cache.popitem(last=False)
        return document

    def _cached_characters(self) -> int:
        return sum(len(text) for document in self._cache.values() for text in document.texts)

    async def _in_worker(self, content: bytes) -> Document:
        limits = self._limits
        if self._waiting >= limits.max_waiting:
            raise ToolError(
                f"{self._waiting} other documents are waiting to be read. Try again shortly.",
                es=f"hay otros {self._waiting} documentos en espera. Inténtalo de nuevo en un momento.",
            )
        self._waiting += 1
        try:
            # The clock starts once a worker is free, so that a queue does not make a good document time out.
            async with self._workers:
                with anyio.fail_after(limits.timeout_seconds):
                    return await anyio.to_process.run_sync(
                        _examine, content, limits, cancellable=True, limiter=anyio.CapacityLimiter(1)
                    )
        except TimeoutError:
            raise ToolError(
                f"it took longer than the limit of {limits.timeout_seconds:g} s. Send only the pages that matter.",
                es=f"tardó más que el límite de {limits.timeout_seconds:g} s. Envía solo las páginas que importan.",
            ) from None
        except anyio.BrokenWorkerProcess:
            raise ToolError(
                "the process that was reading it died. The file may be damaged, or need too much memory.",
                es="el proceso que lo leía se cayó. Puede que el archivo esté dañado o necesite demasiada memoria.",
            ) from None
        finally:
            self._waiting -= 1


def _examine(content: bytes, limits: Limits) -> Document:
    # Imported here so that only workers ever load the parsers.
    from intake_desk_documents.formats import examine

    return examine(content, limits)


@asynccontextmanager
async def open_reader(startup: Startup) -> AsyncIterator[Reader]:
    yield Reader(startup.settings)
