"""Work whose cost grows with a file, kept away from the desk's own."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from intake_desk import File, ToolContext, ToolError, WorkerError

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

SECONDS = 120
SMALL_BYTES = 16_000
"""Work on up to this much plain data runs in a thread, so that it need not wait for a worker."""


async def run(
    context: ToolContext, name: str, size: int, function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """`function` should return little, or bytes, since its result is unpickled on the event loop."""
    if size <= SMALL_BYTES:
        return await context.workers.in_thread(function, *arguments)
    try:
        return await context.workers.run(function, *arguments, seconds=SECONDS)
    except WorkerError as error:
        raise ToolError(f"Cannot read {name}: {error.message}", es=f"No se puede leer {name}: {error.es}") from None


async def on_file(
    context: ToolContext, function: Callable[[File, *Arguments], Result], file: File, *arguments: *Arguments
) -> Result:
    from intake_desk_treasury.formats.reader import is_compressed

    size = len(file.content) + SMALL_BYTES * is_compressed(file.content)
    return await run(context, file.name, size, function, file, *arguments)
