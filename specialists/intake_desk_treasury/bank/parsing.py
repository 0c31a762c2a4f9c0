"""Running what parses a statement, away from the desk's own work."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from intake_desk import File, ToolContext, ToolError, WorkerError
from intake_desk_treasury.formats.statement import Conventions, Statement, by_account

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

SECONDS = 120
SMALL_BYTES = 16_000
"""Plain text of up to this size is parsed in a thread, so that it need not wait for a worker."""


async def on_file(
    context: ToolContext, function: Callable[[File, *Arguments], Result], file: File, *arguments: *Arguments
) -> Result:
    """`function` should boil the statement down, since its result is unpickled on the event loop."""
    from intake_desk_treasury.formats.reader import is_compressed

    if len(file.content) <= SMALL_BYTES and not is_compressed(file.content):
        return await context.workers.in_thread(function, file, *arguments)
    try:
        return await context.workers.run(function, file, *arguments, seconds=SECONDS)
    except WorkerError as error:
        raise ToolError(
            f"Cannot read {file.name}: {error.message}", es=f"No se puede leer {file.name}: {error.es}"
        ) from None


def parse(file: File, conventions: Conventions, *, drop_repeats: bool = True) -> tuple[str, list[Statement]]:
    """The format's name, and one statement for each account and currency."""
    from intake_desk_treasury.formats import reader

    format_name, parts = reader.read(file.name, file.content, conventions)
    if drop_repeats and len(parts) > 1:
        # The same statement twice in a file, as when downloads are joined.
        parts = list({repr(each): each for each in parts}.values())
    return format_name, by_account(parts)


def require_dates(file: File, statement: Statement) -> None:
    if statement.undated:
        raise ToolError(f"{file.name}: {statement.undated.en}", es=f"{file.name}: {statement.undated.es}")
