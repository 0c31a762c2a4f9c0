"""The specialists, and their read tools with no model in between."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Header, Request
from pydantic import BaseModel, Field, JsonValue

from intake_desk_service.api.bodies import parse_json, read_json, validated
from intake_desk_service.api.parameters import Caller, Desk, Id
from intake_desk_service.api.problems import language_wanted
from intake_desk_service.domain.access import Scope
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.domain.report import Unhandled

router = APIRouter(tags=["specialists"])

ARGUMENTS = {
    "description": "As in the tool's `parameters`, from `GET /specialists`.",
    "content": {"application/json": {"schema": {"type": "object"}, "example": {"account": "ops-main"}}},
}


class ToolReply(BaseModel):
    result: JsonValue
    unhandled: Sequence[Unhandled] = Field(
        default=(), exclude_if=lambda parts: not parts, description="What the tool left undone."
    )


class Roster(Page[Profile]):
    features: tuple[str, ...] = Field(
        default=("timezone", "tool_scope", "gated_writes"),
        description="What a front desk may send beyond what version 1.0 takes.",
    )


@router.get("/specialists")
async def list_specialists(desk: Desk, caller: Caller) -> Roster:
    """Those that the caller may use."""
    return Roster(items=desk.specialists(caller))


@router.post("/specialists/{name}/tools/{tool}", openapi_extra={"requestBody": ARGUMENTS})
async def call_tool(
    name: Id,
    tool: Id,
    http: Request,
    desk: Desk,
    caller: Caller,
    desk_scope: Annotated[str, Header(description="A request's `scope`, as JSON. It narrows the caller's.")] = "",
) -> ToolReply:
    """Runs one `read` tool with the body as its arguments. A riskier tool is 403."""
    arguments = await read_json(http)
    if arguments is not None and not isinstance(arguments, dict):
        raise Invalid("The body must be a JSON object of the tool's arguments. GET /specialists describes them.")
    if desk_scope:
        narrower = validated(Scope, parse_json(desk_scope.encode(), "Desk-Scope"))
        caller = caller.model_copy(update={"scope": caller.scope.within(narrower)})
    desks = http.headers.get("desk-path", "").split()
    result, unhandled = await desk.call_tool(name, tool, arguments or {}, caller, language_wanted(http.scope), desks)
    return ToolReply(result=result, unhandled=unhandled)
