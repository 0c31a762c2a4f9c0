"""Using the desk's database from async code."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from sqlalchemy import ColumnElement, Connection, Engine, case, func, select

P = ParamSpec("P")
T = TypeVar("T")


def threaded(function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    @wraps(function)
    async def run(*args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(function, *args, **kwargs)

    return run


def reading(database: Engine) -> Connection:
    """A connection that opens no transaction, and so does not queue for SQLite's write lock."""
    return database.connect().execution_options(isolation_level="AUTOCOMMIT")


def chunks(values: Iterable[T], size: int = 5_000) -> list[list[T]]:
    """Each small enough to be one statement's parameters."""
    listed = list(values)
    return [listed[start : start + size] for start in range(0, len(listed), size)]


def totals(connection: Connection, amount: ColumnElement[int], *where: ColumnElement[bool]) -> tuple[int, int, int]:
    """The count, credits and debits of the rows."""
    credits, debits = func.sum(case((amount > 0, amount))), func.sum(case((amount < 0, -amount)))
    count, came_in, went_out = connection.execute(select(func.count(), credits, debits).where(*where)).one()
    return count, int(came_in or 0), int(went_out or 0)
