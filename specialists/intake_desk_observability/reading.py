"""Parsing off the event loop: in a thread when that is quick, else in a worker process that can be stopped."""

import gc
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeVar

from intake_desk import File, ToolError, WorkerError, Workers
from intake_desk_observability import formats, limits
from intake_desk_observability.formats import refusals
from intake_desk_observability.formats.content import GZIP
from intake_desk_observability.records import Records, Signal
from intake_desk_observability.results.basis import Gap
from intake_desk_observability.telemetry import Telemetry

T = TypeVar("T")
Question = Callable[[Telemetry], T]
"""An analysis with its arguments bound. It must be picklable."""

_RECORDS_A_BATCH = 2000


@dataclass(frozen=True)
class Reader:
    workers: Workers
    seconds: float

    async def ask(self, files: Sequence[File], signals: Sequence[Signal], question: Question[T]) -> T:
        """Answers from all the files together. One that cannot be read is a gap, unless none can.

        A large file's records stay in the worker, and only the answer comes back.
        """
        contents = [(file.content, file.name) for file in files]
        if is_quick([file.content for file in files]):
            return await self.workers.in_thread(_answer, contents, signals, question)
        return await self._in_process(", ".join(file.name for file in files), _answer, contents, signals, question)

    async def load(self, content: bytes, name: str) -> Records:
        """The records of a source that may still be being written."""
        if is_quick([content]):
            return await self.workers.in_thread(lambda: formats.read(content, name, ongoing=True))
        batches, gaps = await self._in_process(name, _batches, content, name)
        return await self.workers.in_thread(_unpickled, batches, gaps)

    async def _in_process(self, name: str, function: Callable[..., T], *arguments: object) -> T:
        try:
            return await self.workers.run(_uncollected, function, arguments, seconds=self.seconds)
        except WorkerError as error:
            raise ToolError(
                f'Cannot read "{name}": {error.text.en}', es=f'No se puede leer "{name}": {error.text.es}'
            ) from None


def is_quick(contents: Sequence[bytes]) -> bool:
    return sum(map(len, contents)) <= limits.QUICK_BYTES and not any(each.startswith(GZIP) for each in contents)


def _answer(contents: Sequence[tuple[bytes, str]], signals: Sequence[Signal], question: Question[T]) -> T:
    records = Records()
    faults: list[tuple[ToolError, str]] = []
    for content, name in contents:
        try:
            records.extend(_read_for(signals, content, name))
        except ToolError as error:
            faults.append((error, name))
        if records.too_many:
            raise refusals.too_many_records(", ".join(name for _, name in contents))
    if records.signals.isdisjoint(signals):
        raise faults[0][0] if faults else refusals.unsupported(contents[0][1], signals)
    records.gaps += (Gap.of(error, name) for error, name in faults)
    return question(Telemetry.of(records))


def _read_for(signals: Sequence[Signal], content: bytes, name: str) -> Records:
    try:
        return formats.read(content, name)
    except refusals.NotTelemetry as error:
        raise refusals.unsupported(name, signals, blank=isinstance(error, refusals.Empty)) from None


def _batches(content: bytes, name: str) -> tuple[list[bytes], list[Gap]]:
    """One large pickle would hold the interpreter's lock, and with it the event loop, until all of it was read."""
    records = formats.read(content, name, ongoing=True)
    pending = chain(records.spans, records.logs, records.metrics)
    batches = []
    while batch := list(islice(pending, _RECORDS_A_BATCH)):
        batches.append(pickle.dumps(batch))
    return batches, records.gaps


def _unpickled(batches: Sequence[bytes], gaps: list[Gap]) -> Records:
    records = Records(gaps=gaps)
    for batch in batches:
        for record in pickle.loads(batch):
            records.add(record)
    return records


def _uncollected(function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    """Records form no cycles, and the collector would go through all of them again and again as they pile up."""
    gc.disable()
    try:
        return function(*arguments)
    finally:
        gc.enable()
