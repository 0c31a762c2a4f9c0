"""A directory of traces, logs and metrics, parsed once and again only where it changes."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import anyio

from intake_desk import ToolError
from intake_desk_observability import limits
from intake_desk_observability.formats.refusals import NotTelemetry, too_large
from intake_desk_observability.reading import Reader
from intake_desk_observability.records import Records
from intake_desk_observability.results.basis import Gap
from intake_desk_observability.telemetry import Telemetry

_GAPS_SHOWN = 5


class Stamp(NamedTuple):
    modified: int
    size: int
    path: str


class Directory:
    def __init__(self, path: Path, reader: Reader) -> None:
        self._path = path
        self._reader = reader
        self._stamps: list[Stamp] = []
        self._files: dict[Stamp, Records] = {}
        self._lock = anyio.Lock()
        self.latest = Telemetry()
        """As it was when last read."""
        self.was_read = False

    async def contents(self) -> Telemetry:
        stamps = await self._reader.workers.in_thread(self._scan)
        if stamps != self._stamps:
            async with self._lock:
                if stamps != self._stamps:
                    self.latest = await self._read(stamps)
                    self._stamps = stamps
        self.was_read = True
        return self.latest

    def _scan(self) -> list[Stamp]:
        """Newest first, so that the limits drop the oldest."""
        try:
            return sorted(islice(_walk(str(self._path)), 20 * limits.DIRECTORY_FILES), reverse=True)
        except OSError as error:
            raise ToolError(
                f"The telemetry directory cannot be read: {error.strerror}.",
                es=f"No se puede leer el directorio de telemetría: {error.strerror}.",
            ) from None

    async def _read(self, stamps: list[Stamp]) -> Telemetry:
        records = Records()
        self._files = {stamp: self._files[stamp] for stamp in stamps if stamp in self._files}
        for read, stamp in enumerate(stamps):
            if read == limits.DIRECTORY_FILES or records.too_many:
                en = f"Only the newest {read} of the directory's {len(stamps)} files were read."
                es = f"Solo se leyeron los {read} archivos más recientes de {len(stamps)}."
                records.gaps.insert(0, Gap(en=en, es=es))
                self._files = {stamp: self._files[stamp] for stamp in stamps[:read]}
                break
            if stamp not in self._files:
                self._files[stamp] = await self._parse(stamp)
            records.extend(self._files[stamp])
        if (more := len(records.gaps) - _GAPS_SHOWN) > 0:
            rest = Gap(en=f"More files have faults: {more}.", es=f"Hay más archivos con defectos: {more}.")
            records.gaps[_GAPS_SHOWN:] = [rest]
        return await self._reader.workers.in_thread(Telemetry.of, records)

    async def _parse(self, stamp: Stamp) -> Records:
        path = anyio.Path(stamp.path)
        if stamp.size > limits.FILE_BYTES:
            return Records(gaps=[Gap.of(too_large(path.name))])
        try:
            return await self._reader.load(await path.read_bytes(), path.name)
        except NotTelemetry:
            return Records()
        except ToolError as error:
            return Records(gaps=[Gap.of(error)])
        except OSError as error:
            en, es = f'"{path.name}" cannot be read', f'No se puede leer "{path.name}"'
            return Records(gaps=[Gap(en=f"{en}: {error.strerror}.", es=f"{es}: {error.strerror}.")])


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
