"""Reads documents in the desk's workers, within the limits, and remembers the latest."""

import asyncio
import hashlib
import logging
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

from intake_desk import File, ToolError, Workers
from intake_desk_documents.document import Document, Picture
from intake_desk_documents.limits import Limits
from intake_desk_documents.settings import Settings

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

CACHED_BYTES = 64 * 2**20
# Roughly what each takes in memory.
FIELD_BYTES = 1_000
LINE_BYTES = 1_500

log = logging.getLogger(__name__)


class Reader:
    def __init__(self, settings: Settings, workers: Workers) -> None:
        self._settings = settings
        self._workers = workers
        self._free = asyncio.Semaphore(settings.workers)
        self._waiting = 0
        self._cache: OrderedDict[bytes, Document] = OrderedDict()
        self._cached_bytes = 0
        self._turns: dict[bytes, asyncio.Event] = {}

    async def read(self, file: File) -> Document:
        with _naming(file):
            key = (await self._workers.in_thread(hashlib.sha256, self._content(file))).digest()
            # A model often classifies and extracts in one turn; the second call waits for the first one's OCR.
            while key in self._turns:
                await self._turns[key].wait()
            if key in self._cache:
                self._cache.move_to_end(key)
                return self._cache[key]
            self._turns[key] = asyncio.Event()
            try:
                return self._kept(key, await self._in_worker(_examine, file.content, self._settings))
            finally:
                self._turns.pop(key).set()

    async def picture(self, file: File, page: int, attachment: str | None) -> Picture:
        with _naming(file):
            return await self._in_worker(_draw, self._content(file), page, attachment, self._settings)

    def _content(self, file: File) -> bytes:
        if len(file.content) > (most := self._settings.max_megabytes) * 2**20:
            raise ToolError(f"it is over the limit of {most} MB.", es=f"supera el límite de {most} MB.")
        return file.content

    def _kept(self, key: bytes, document: Document) -> Document:
        self._cache[key] = document
        self._cached_bytes += _weight(document)
        while self._cached_bytes > CACHED_BYTES:
            self._cached_bytes -= _weight(self._cache.popitem(last=False)[1])
        return document

    async def _in_worker(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        if self._waiting >= self._settings.max_waiting:
            raise ToolError(
                f"{self._waiting} other documents are waiting to be read. Try again shortly.",
                es=f"hay otros {self._waiting} documentos en espera. Inténtalo de nuevo en un momento.",
            )
        self._waiting += 1
        try:
            async with self._free:
                return await self._workers.run(function, *arguments, seconds=self._settings.timeout_seconds)
        finally:
            self._waiting -= 1


@contextmanager
def _naming(file: File) -> Iterator[None]:
    """Any failure becomes a refusal that names the file, so that it does not stop the others of a stack."""
    try:
        yield
    except ToolError as error:
        raise ToolError(f"Cannot read {file.name}: {error}", es=f"No puedo leer {file.name}: {error.es}") from None
    except Exception as error:
        log.exception("A document's parser failed")
        cause = type(error).__name__
        raise ToolError(
            f"Cannot read {file.name}: its parser failed ({cause}). Export it again, or in another format.",
            es=f"No puedo leer {file.name}: falló su analizador ({cause}). Expórtalo de nuevo o en otro formato.",
        ) from error


def _weight(document: Document) -> int:
    own = FIELD_BYTES * (1 + len(document.fields)) + LINE_BYTES * len(document.lines) + sum(map(len, document.texts))
    return own + sum(map(_weight, document.others))


def _examine(content: bytes, limits: Limits) -> Document:
    # Imported here so that only workers ever load the parsers.
    from intake_desk_documents.formats import examine

    return examine(content, limits)


def _draw(content: bytes, page: int, attachment: str | None, limits: Limits) -> Picture:
    from intake_desk_documents.formats.drawing import draw

    return draw(content, page, attachment, limits)
