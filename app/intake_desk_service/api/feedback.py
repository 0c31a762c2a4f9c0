"""Feedback on answers."""

from fastapi import APIRouter, Request

from intake_desk_service.api.bodies import read_json, validated
from intake_desk_service.api.openapi import json_content
from intake_desk_service.api.parameters import Caller, Cursor, Desk, Id, Limit
from intake_desk_service.domain.feedback import Feedback, Opinion
from intake_desk_service.domain.page import Page

router = APIRouter(tags=["requests"])

EXAMPLES = {"Right": {"right": True}, "Sent to the wrong specialist": {"right": False, "specialist": "observability"}}


@router.post(
    "/requests/{request_id}/feedback",
    openapi_extra={"requestBody": {"required": True, "content": json_content(Opinion, EXAMPLES)}},
)
async def give_feedback(request_id: Id, http: Request, desk: Desk, caller: Caller) -> Feedback:
    """From anyone who may read the request. It replaces their earlier feedback on it."""
    return await desk.give_feedback(request_id, validated(Opinion, await read_json(http)), caller)


@router.get("/feedback")
async def list_feedback(desk: Desk, caller: Caller, limit: Limit = 50, cursor: Cursor = None) -> Page[Feedback]:
    """The caller's own or, for an auditor, everyone's. Newest request first."""
    return await desk.feedback(caller, limit, cursor)
