"""The four MCP tools. None of them decides an approval."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing, suppress
from copy import deepcopy
from functools import cache
from typing import Any

from mcp import MCPError, types
from mcp.server import ServerRequestContext
from pydantic import BaseModel

from intake_desk import Risk
from intake_desk_service.api.protocols.mcp.shapes import Ask, Cancel, Get, ListedSpecialist, NoArguments, Specialists
from intake_desk_service.api.protocols.report import Report, narrated, pending, waiting_for
from intake_desk_service.api.protocols.session import SentFile, Session, checked
from intake_desk_service.domain.event import ApprovalRequested
from intake_desk_service.domain.refusal import Refusal
from intake_desk_service.domain.request import ENDED, Request, Submission
from intake_desk_service.engine.following import SIBLINGS_SECONDS

KEY_IN_META = "intake-desk/idempotency-key"
"""Where another desk sends the key of its tool call, which no model has to remember."""

ASK = """\
Ask the desk for something in plain Spanish or English. Returns the answer and its cost. A risky action, such as a \
payment, waits for a person's approval: do not ask again, call get_request. If the outcome is needs_input, reply \
with the same thread_id. The specialists:"""
GET = "The status, answer, pending approvals and cost of a request. With wait_seconds, waits for it to end."
CANCEL = "Stop a request and withdraw its pending approvals. What it has already done is not undone."
LIST = "The specialists that you may use, with their risk, tools and example requests."

READS = types.ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)
STOPS = types.ToolAnnotations(read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=True)

Context = ServerRequestContext[Any]


class Tools:
    def __init__(self, session: Session) -> None:
        self._visit = session
        self._offered = session.desk.specialists(session.caller)
        self.roster = "\n".join(f"- {each.name}: {each.description}" for each in self._offered)

    async def listing(self, _: Context, __: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        ask = _tool("ask", "Ask the desk", f"{ASK}\n{self.roster}", Ask, Report, self._reach())
        ask.input_schema = deepcopy(ask.input_schema)
        ask.input_schema["properties"]["specialist"]["enum"] = [*(each.name for each in self._offered), None]
        return types.ListToolsResult(
            tools=[
                ask,
                _tool("get_request", "Get or wait for a request", GET, Get, Report, READS),
                _tool("cancel_request", "Cancel a request", CANCEL, Cancel, Report, STOPS),
                _tool("list_specialists", "List the specialists", LIST, NoArguments, Specialists, READS),
            ]
        )

    async def call(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        arguments = params.arguments or {}
        try:
            match params.name:
                case "ask":
                    request = await self._ask(context, arguments)
                    return _reported(request, is_error=request.status == "failed")
                case "get_request":
                    return _reported(await self._get(context, checked(Get, arguments)))
                case "cancel_request":
                    request = await self._visit.request(checked(Cancel, arguments).request_id)
                    return _reported(await self._visit.cancel(request))
                case "list_specialists":
                    checked(NoArguments, arguments)
                    return _result(Specialists(specialists=list(map(ListedSpecialist.of, self._offered))))
        except Refusal as refusal:
            said = types.TextContent(text=refusal.detail.encode(errors="replace").decode())
            meta = {"intake-desk/refusal": {"status": refusal.status, "retry_after": refusal.retry_after}}
            return types.CallToolResult(content=[said], is_error=True, _meta=meta)
        names = "ask, get_request, cancel_request and list_specialists"
        raise MCPError(types.INVALID_PARAMS, f"There is no such tool. The tools are {names}.")

    def _reach(self) -> types.ToolAnnotations:
        """A payment adds an entry and destroys nothing, but it cannot be taken back, so it is marked destructive."""
        highest = max((each.risk for each in self._offered), default=Risk.READ)
        risk = min(highest, self._visit.caller.scope.max_risk)
        return types.ToolAnnotations(
            read_only_hint=risk is Risk.READ,
            destructive_hint=risk >= Risk.HARD_WRITE,
            idempotent_hint=risk is Risk.READ,
            open_world_hint=True,
        )

    async def _ask(self, context: Context, arguments: Mapping[str, object]) -> Request:
        meta = {name: value for name, value in (context.meta or {}).items() if isinstance(value, str)}
        asked = checked(
            Ask, {**arguments, "idempotency_key": arguments.get("idempotency_key") or meta.get(KEY_IN_META)}
        )
        submission = checked(Submission, {name: value for name, value in asked if name in Submission.model_fields})
        files = [SentFile(file.name, file.content_base64) for file in asked.files]
        request_id = await self._visit.submit(submission, files, asked.idempotency_key, meta.get("traceparent"))
        return await self._wait(context, request_id, 0, asked.wait_seconds)

    async def _get(self, context: Context, asked: Get) -> Request:
        request = await self._visit.request(asked.request_id)
        if request.status in ENDED or not asked.wait_seconds:
            return request
        after = await self._visit.desk.last_seq(request)
        latest = await self._visit.request(request.id)
        if any(approval not in request.approvals for approval in pending(latest)):
            return latest
        return await self._wait(context, request.id, after, asked.wait_seconds)

    async def _wait(self, context: Context, request_id: str, after: int, seconds: float) -> Request:
        """Reports each step, until the request ends, a new approval is pending, time is up or the process stops."""
        desk, caller = self._visit.desk, self._visit.caller
        with suppress(TimeoutError):
            async with (
                asyncio.timeout(min(seconds, desk.settings.server.wait_seconds)),
                aclosing(self._visit.steps(request_id, after)) as steps,
            ):
                async for step in steps:
                    await context.session.report_progress(step.seq, message=narrated(step))
                    if isinstance(step, ApprovalRequested):
                        request = await desk.settled(request_id, caller, SIBLINGS_SECONDS)
                        if request.status == "awaiting_approval":
                            return request
        return await desk.request(request_id, caller)


def _tool(
    name: str,
    title: str,
    description: str,
    takes: type[BaseModel],
    returns: type[BaseModel],
    annotations: types.ToolAnnotations,
) -> types.Tool:
    given, returned = _schemas(takes, returns)
    return types.Tool(
        name=name,
        title=title,
        description=description,
        input_schema=given,
        output_schema=returned,
        annotations=annotations,
    )


@cache
def _schemas(takes: type[BaseModel], returns: type[BaseModel]) -> tuple[dict[str, Any], dict[str, Any]]:
    return takes.model_json_schema(), returns.model_json_schema(mode="serialization")


def _reported(request: Request, *, is_error: bool = False) -> types.CallToolResult:
    if waiting := pending(request):
        state = waiting_for(waiting)
    elif request.status not in ENDED:
        state = f"It is still {request.status}. Call get_request with wait_seconds; do not send the request again."
    elif request.error:
        state = request.error.message
    else:
        state = "It was cancelled." if request.status == "cancelled" else ""
    return _result(Report.of(request), "\n\n".join(filter(None, [request.answer, state])), is_error=is_error)


def _result(value: BaseModel, words: str = "", *, is_error: bool = False) -> types.CallToolResult:
    """The JSON is repeated as text, for the clients that show their model nothing else."""
    content: list[types.ContentBlock] = [
        types.TextContent(text=text) for text in (words, value.model_dump_json()) if text
    ]
    return types.CallToolResult(content=content, structured_content=value.model_dump(mode="json"), is_error=is_error)
