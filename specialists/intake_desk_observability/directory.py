"""A directory of trace files, parsed once and again only where it changes."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import anyio
from anyio import to_thread

from intake_desk import ToolError
from intake_desk_observability.formats.refusals import MAX_BYTES, MAX_SPANS, NotTraces, too_large
from intake_desk_observability.reading import load
from intake_desk_observability.scope import Gap, services_of
from intake_desk_observability.span import Span
from intake_desk_observability.trace import Trace, assemble

_MAX_FILES = 5000
_GAPS_SHOWN = 5


class Stamp(NamedTuple):
    modified: int
    size: int
    path: str


@dataclass(frozen=True)
class Contents:
    stamps: Sequence[Stamp] = ()
    spans: Sequence[Span] = ()
    traces: Sequence[Trace] = ()
    services: frozenset[str] = frozenset()
    gaps: Sequence[Gap] = field(default_factory=list)


class Directory:
    def __init__(self, path: Path, timeout: float) -> None:
        self._path = path
        self._timeout = timeout
        self._files: dict[Stamp, list[Span] | Gap] = {}
        self._lock = anyio.Lock()
        self.latest = Contents()
        """As it was when last read."""

    async def contents(self) -> Contents:
        stamps = await to_thread.run_sync(self._scan)
        if stamps != self.latest.stamps:
            async with self._lock:
                if stamps != self.latest.stamps:
                    self.latest = await self._read(stamps)
        return self.latest

    def _scan(self) -> list[Stamp]:
        """Newest first, so that the limits drop the oldest."""
        try:
            return sorted(islice(_walk(str(self._path)), 20 * _MAX_FILES), reverse=True)
        except OSError as error:
            raise ToolError(
                f"The trace directory cannot be read: {error.strerror}.",
                es=f"No se puede leer el directorio de trazas: {error.strerror}.",
            ) from None

    async def _read(self, stamps: list[Stamp]) -> Contents:
        spans: list[Span] = []
        gaps: list[Gap] = []
        self._files = {stamp: self._files[stamp] for stamp in stamps if stamp in self._files}
        for read, stamp in enumerate(stamps):
            if read == _MAX_FILES or len(spans) >= MAX_SPANS:
                en = f"Only the newest {read} of the directory's {len(stamps)} files were read."
                gaps.insert(0, Gap(en=en, es=f"Solo se leyeron los {read} archivos más recientes de {len(stamps)}."))
                self._files = {stamp: self._files[stamp] for stamp in stamps[:read]}
                break
            if stamp not in self._files:
                self._files[stamp] = await self._parse(stamp)
            if isinstance(parsed := self._files[stamp], Gap):
                gaps.append(parsed)
            else:
                spans += parsed
        traces = await to_thread.run_sync(assemble, spans)
        services = await to_thread.run_sync(services_of, traces)
        return Contents(stamps, spans, traces, frozenset(services), gaps[:_GAPS_SHOWN])

    async def _parse(self, stamp: Stamp) -> list[Span] | Gap:
        path = anyio.Path(stamp.path)
        if stamp.size > MAX_BYTES:
            return Gap.of(too_large(path.name))
        try:
            return await load(await path.read_bytes(), path.name, self._timeout)
        except NotTraces:
            return []
        except ToolError as error:
            return Gap.of(error)
        except OSError as error:
            return Gap(
                en=f'"{path.name}" cannot be read: {error.strerror}.',
                es=f'No se puede leer "{path.name}": {error.strerror}.',
            )


def _walk(directory: str) -> Iterator[Stamp]:
    """Symbolic links are not followed, so nothing outside the directory is read."""
    with os.scandir(directory) as entries:
        for entry in entries:
            try:
                if entry.name.startswith("."):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield from _walk(entry.path)
                elif entry.is_file(follow_symlinks=False):
                    status = entry.stat()
                    yield Stamp(status.st_mtime_ns, status.st_size, entry.path)
            except (FileNotFoundError, PermissionError):
                continue  # Rotated away since it was listed, or a volume's lost+found.
