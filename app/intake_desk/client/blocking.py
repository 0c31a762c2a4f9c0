"""The client for programs with no event loop: `AsyncClient`'s code, on a connection that blocks."""

from collections.abc import Awaitable, Callable, Coroutine, Generator
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, Unpack

from intake_desk.client.asynchronous import AsyncClient
from intake_desk.client.connection import BlockingConnection, ConnectionOptions
from intake_desk.client.replies import Event, Request

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class _NeverSuspends(AsyncClient):
    _connection_type = BlockingConnection


def _finish(work: Awaitable[Result]) -> Result:
    try:
        next(work.__await__())
    except StopIteration as finished:
        result: Result = finished.value
        return result
    raise AssertionError("A blocking connection never suspends.")


def _blocking(
    method: Callable[Concatenate[AsyncClient, Arguments], Coroutine[Any, Any, Result]],
) -> Callable[Concatenate["Client", Arguments], Result]:
    @wraps(method)
    def call(self: "Client", /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        return _finish(method(self._client, *arguments, **options))

    return call


class Client:
    """`url` and `api_key` default to `DESK_URL` and `DESK_API_KEY`. A call that fails raises `DeskError`."""

    def __init__(
        self, url: str | None = None, api_key: str | None = None, **options: Unpack[ConnectionOptions]
    ) -> None:
        self._client = _NeverSuspends(url, api_key, **options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def stream(self, request: Request | str, after: int = 0) -> Generator[Event]:
        """Each event after a `seq`, once, through dropped connections and restarts. It ends with `final`."""
        events = self._client.stream(request, after)
        try:
            while event := _finish(anext(events, None)):
                yield event
        finally:
            _finish(events.aclose())

    close = _blocking(AsyncClient.aclose)
    ask = _blocking(AsyncClient.ask)
    submit = _blocking(AsyncClient.submit)
    events = _blocking(AsyncClient.events)
    wait = _blocking(AsyncClient.wait)
    request = _blocking(AsyncClient.request)
    requests = _blocking(AsyncClient.requests)
    cancel = _blocking(AsyncClient.cancel)
    upload = _blocking(AsyncClient.upload)
    file = _blocking(AsyncClient.file)
    download = _blocking(AsyncClient.download)
    specialists = _blocking(AsyncClient.specialists)
    approvals = _blocking(AsyncClient.approvals)
    approval = _blocking(AsyncClient.approval)
    decide = _blocking(AsyncClient.decide)
    edit = _blocking(AsyncClient.edit)
    give_feedback = _blocking(AsyncClient.give_feedback)
    feedback = _blocking(AsyncClient.feedback)
    schedule = _blocking(AsyncClient.schedule)
    schedules = _blocking(AsyncClient.schedules)
    pause_schedule = _blocking(AsyncClient.pause_schedule)
    resume_schedule = _blocking(AsyncClient.resume_schedule)
    delete_schedule = _blocking(AsyncClient.delete_schedule)
