"""Parsing off the event loop: in a thread when that is quick, else in a process that can be stopped."""

import gc
import pickle
from collections.abc import Callable, Sequence
from typing import TypeVar

import anyio
from anyio import to_process, to_thread

from intake_desk import File
from intake_desk_observability.formats import GZIP, read_spans, refusals
from intake_desk_observability.formats.refusals import NotTraces
from intake_desk_observability.span import Span
from intake_desk_observability.trace import Trace, assemble

T = TypeVar("T")
Question = Callable[[Sequence[Trace]], T]
"""An analysis with its arguments bound. It must be picklable."""

_QUICK_BYTES = 512 * 1024
_SPANS_A_BATCH = 2000


async def ask_files(files: Sequence[File], question: Question[T], timeout: float) -> T:
    """Answers from all the files that hold traces, together. Raises `NotTraces` if none does.

    A large file's spans stay in the worker, and only the answer comes back.
    """
    contents = [(file.content, file.name) for file in files]
    if all(_is_quick(file.content) for file in files):
        return await to_thread.run_sync(_answer, contents, question)
    return await _in_process(", ".join(file.name for file in files), timeout, _answer, contents, question)


async def load(content: bytes, name: str, timeout: float) -> list[Span]:
    if _is_quick(content):
        return await to_thread.run_sync(lambda: read_spans(content, name, ongoing=True))
    batches = await _in_process(name, timeout, _batches, content, name)
    return await to_thread.run_sync(lambda: [span for batch in batches for span in pickle.loads(batch)])


def _is_quick(content: bytes) -> bool:
    return len(content) <= _QUICK_BYTES and not content.startswith(GZIP)


def _answer(contents: Sequence[tuple[bytes, str]], question: Question[T]) -> T:
    spans: list[Span] = []
    others: list[NotTraces] = []
    for content, name in contents:
        try:
            spans += read_spans(content, name)
        except NotTraces as error:
            others.append(error)
        if len(spans) > refusals.MAX_SPANS:
            raise refusals.too_many_spans(", ".join(name for _, name in contents))
    if not spans:
        raise others[0]
    return question(assemble(spans))


def _batches(content: bytes, name: str) -> list[bytes]:
    """One large pickle would hold the interpreter's lock, and with it the event loop, until all of it was read."""
    spans = read_spans(content, name, ongoing=True)
    return [pickle.dumps(spans[first : first + _SPANS_A_BATCH]) for first in range(0, len(spans), _SPANS_A_BATCH)]


async def _in_process(name: str, timeout: float, function: Callable[..., T], *arguments: object) -> T:
    try:
        with anyio.fail_after(timeout):
            return await to_process.run_sync(_uncollected, function, *arguments, cancellable=True)
    except TimeoutError:
        raise refusals.too_slow(name, timeout) from None
    except (anyio.BrokenWorkerProcess, MemoryError):
        raise refusals.reader_died(name) from None


def _uncollected(function: Callable[..., T], *arguments: object) -> T:
    """Spans form no cycles, and the collector would go through all of them again and again as they pile up."""
    gc.disable()
    try:
        return function(*arguments)
    finally:
        gc.enable()
