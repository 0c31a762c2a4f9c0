"""Requests and their events."""

from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, Header, Query, Response

from intake_desk_service.api import streams, submissions
from intake_desk_service.api.openapi import header
from intake_desk_service.api.parameters import Caller, Cursor, Desk, Id, Limit, Period, Words, accepts
from intake_desk_service.api.problems import language_wanted
from intake_desk_service.domain.event import Event
from intake_desk_service.domain.ids import ID_PATTERN
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.report import EffectStatus
from intake_desk_service.domain.request import Origin, Outcome, Request, Status
from intake_desk_service.engine.desk import RequestFilter

router = APIRouter(tags=["requests"])

Seq = Annotated[int | None, Query(ge=0, lt=2**31, description="Only the events after this `seq`.")]
LOCATION: dict[str, Any] = {"headers": {"Location": header("The request's path, under the desk's prefix.")}}
MESSAGE = 'id: 1\nevent: accepted\ndata: {"seq": 1, "type": "accepted", "request_id": "req_…", "text": "…"}\n\n'
STREAM: dict[str, Any] = {"content": {streams.MEDIA_TYPE: {"schema": {"type": "string"}, "example": MESSAGE}}}
EVENTS_PAGE = 1000


class EventPage(Page[Event]):
    pass


@router.post(
    "/requests",
    response_model=Request,
    responses={
        200: {"description": "It has ended or awaits approval; or its stream.", **STREAM, **LOCATION},
        202: {"description": "Still running. `Location` says where to look.", "model": Request, **LOCATION},
    },
    openapi_extra={"requestBody": submissions.BODY},
)
async def submit(
    http: fastapi.Request,
    desk: Desk,
    caller: Caller,
    idempotency_key: Annotated[str | None, Header(pattern=r"^[ -~]{1,255}$", description="Makes a retry safe.")] = None,
    prefer: Annotated[str, Header(description="`respond-async` returns at once.")] = "",
) -> Response:
    """Makes a request. Returns it once it has ended or awaits approval, or streams to `Accept: text/event-stream`."""
    submission = await submissions.read_submission(http, desk, caller)
    origin = Origin(
        idempotency_key=idempotency_key,
        traceparent=http.headers.get("traceparent"),
        desks=tuple(http.headers.get("desk-path", "").split()),
        carried=http.headers.get("desk-carried") == "true",
        gates_writes=http.headers.get("desk-gates-writes") == "true",
        language=language_wanted(http.scope),
    )
    request_id = await desk.submit(submission, caller, origin)
    location = {"Location": f"{http.scope.get('root_path', '')}/requests/{request_id}"}
    if accepts(http, streams.MEDIA_TYPE):
        resumed = http.headers.get("last-event-id", "")[:9]
        events = await desk.follow(request_id, caller, int(resumed) if resumed.isdecimal() else 0)
        return streams.stream(events, desk.settings.server.heartbeat_seconds, location)
    if "respond-async" in prefer.lower():
        return _json(await desk.request(request_id, caller), 202, location | {"Preference-Applied": "respond-async"})
    request = await desk.settled(request_id, caller, desk.settings.server.wait_seconds)
    return _json(request, 202 if request.status in ("queued", "running") else 200, location)


@router.get("/requests")
async def list_requests(
    desk: Desk,
    caller: Caller,
    period: Period,
    q: Annotated[
        Words, Query(description="Words and amounts, all in what was asked, attached, answered or paid.")
    ] = None,
    status: Status | None = None,
    outcome: Outcome | None = None,
    effect: Annotated[EffectStatus | None, Query(description="The status of one of its writes.")] = None,
    specialist: Annotated[Words, Query(description="One that it was delegated to.")] = None,
    made_by: Annotated[Words, Query(alias="caller")] = None,
    thread_id: Annotated[str | None, Query(pattern=ID_PATTERN)] = None,
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[Request]:
    """The caller's own or, for an auditor, everyone's. Newest first."""
    wanted = RequestFilter(made_by or None, status, thread_id, *period, outcome, specialist, q, effect)
    return await desk.requests(caller, wanted, limit, cursor)


@router.get("/requests/{request_id}")
async def get_request(request_id: Id, desk: Desk, caller: Caller) -> Request:
    """Its status, answer, delegations, approvals and cost so far."""
    return await desk.request(request_id, caller)


@router.get(
    "/requests/{request_id}/events",
    response_model=EventPage,
    responses={200: STREAM, 204: {"description": "The stream was resumed after `final`."}},
)
async def get_events(
    request_id: Id,
    http: fastapi.Request,
    desk: Desk,
    caller: Caller,
    last_event_id: Annotated[int | None, Header(ge=0, lt=2**31, description="Resumes a stream.")] = None,
    after: Seq = None,
    cursor: Seq = None,
    limit: Limit = EVENTS_PAGE,
) -> Response:
    """A stream with `Accept: text/event-stream`, else a list. Closing the stream never stops the request."""
    seq = cursor or last_event_id or after or 0
    if accepts(http, streams.MEDIA_TYPE):
        return streams.stream(await desk.follow(request_id, caller, seq), desk.settings.server.heartbeat_seconds)
    events = await desk.events(request_id, caller, seq, limit + 1)
    following = f'"{events[limit - 1].seq}"' if len(events) > limit else "null"
    items = ",".join(event.data for event in events[:limit])
    return Response(f'{{"items":[{items}],"next_cursor":{following}}}', media_type="application/json")


@router.post("/requests/{request_id}/cancel")
async def cancel(request_id: Id, desk: Desk, caller: Caller) -> Request:
    """Stops the request and its specialists. What was spent stays counted. One that has ended is returned as it is."""
    return await desk.cancel(request_id, caller)


def _json(request: Request, status: int, headers: dict[str, str]) -> Response:
    return Response(request.model_dump_json(), status, headers, "application/json")
