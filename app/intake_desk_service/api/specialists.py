"""The specialists, and their read tools with no model in between."""

from typing import Annotated

from fastapi import APIRouter, Header, Request
from pydantic import BaseModel, JsonValue

from intake_desk_service.api.bodies import read_json
from intake_desk_service.api.parameters import Caller, Desk, Id
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.refusal import Invalid

router = APIRouter(tags=["specialists"])

ARGUMENTS = {
    "description": "As in the tool's `parameters`, from `GET /specialists`.",
    "content": {"application/json": {"schema": {"type": "object"}, "example": {"account": "ops-main"}}},
}


class ToolResult(BaseModel):
    result: JsonValue


@router.get("/specialists")
async def list_specialists(desk: Desk, caller: Caller) -> Page[Profile]:
    """Those that the caller may use."""
    return Page[Profile](items=desk.specialists(caller))


@router.post("/specialists/{name}/tools/{tool}", openapi_extra={"requestBody": ARGUMENTS})
async def call_tool(
    name: Id,
    tool: Id,
    http: Request,
    desk: Desk,
    caller: Caller,
    accept_language: Annotated[str, Header(description="`es` words errors in Spanish.")] = "",
) -> ToolResult:
    """Runs one `read` tool with the body as its arguments. A riskier tool is 403."""
    arguments = await read_json(http)
    if arguments is not None and not isinstance(arguments, dict):
        raise Invalid("The body must be a JSON object of the tool's arguments. GET /specialists describes them.")
    spanish = accept_language.lower().startswith("es")
    return ToolResult(result=await desk.call_tool(name, tool, arguments or {}, caller, "es" if spanish else "en"))
