"""Approvals."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from intake_desk_service.api import spreadsheet
from intake_desk_service.api.bodies import read_json, validated
from intake_desk_service.api.openapi import json_content
from intake_desk_service.api.parameters import Caller, Cursor, Desk, Id, Limit, Period, Words
from intake_desk_service.api.problems import language_wanted
from intake_desk_service.domain.approval import Approval, ApprovalStatus, Decision
from intake_desk_service.domain.page import Page
from intake_desk_service.engine.desk import ApprovalFilter, DocumentPage

router = APIRouter(tags=["approvals"])

EXPORT_PAGE = 500
FIRST_COLUMNS = """
    id kind request_id delegation_id specialist tool arguments risk summary amount_micros currency attachments
    requested_by requested_via status created_at expires_at decision decided_by decided_via decided_at reason
"""
COLUMNS = tuple(dict.fromkeys([*FIRST_COLUMNS.split(), *Approval.model_fields]))
"""A new field goes last, because a sheet may read its columns by position."""
DECISIONS = {
    "Approve": {"decision": "approve"},
    "Reject": {"decision": "reject", "reason": "Not our invoice."},
    "Edit": {"decision": "edit", "arguments": {"from_account": "agt-7741", "to": "prov-0042", "amount_micros": 40000}},
}


@router.get("/approvals", response_model=Page[Approval], responses=spreadsheet.RESPONSES)
async def list_approvals(
    desk: Desk,
    caller: Caller,
    period: Period,
    csv: spreadsheet.WantsCsv,
    excel: spreadsheet.ForExcel = False,
    status: ApprovalStatus | None = None,
    requested_by: Words = None,
    decided_by: Words = None,
    tool: Annotated[Words, Query(description="As `pay` or `treasury.pay`.")] = None,
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[Approval] | Response:
    """The caller's own and those that they may decide, newest first. The CSV holds every match, not one page."""
    wanted = ApprovalFilter(status, *period, requested_by, decided_by, tool)
    first = await desk.approvals(caller, wanted, EXPORT_PAGE if csv else limit, cursor)

    async def pages() -> AsyncIterator[list[Approval]]:
        page = first
        yield page.items
        while page.next_cursor:
            page = await desk.approvals(caller, wanted, EXPORT_PAGE, page.next_cursor)
            yield page.items

    return spreadsheet.as_csv("approvals", COLUMNS, pages(), excel=excel) if csv else first


@router.get("/approvals/{approval_id}")
async def get_approval(approval_id: Id, desk: Desk, caller: Caller) -> Approval:
    """The exact action that waits, or how it was decided."""
    return await desk.approval(approval_id, caller)


@router.get("/approvals/{approval_id}/page", responses={404: {"description": "It is about no document."}})
async def get_page(
    approval_id: Id, http: Request, desk: Desk, caller: Caller, page: Annotated[int | None, Query(ge=1)] = None
) -> DocumentPage:
    """A page of the document that it is about, by default the total's, with where each value was read."""
    return await desk.approval_page(approval_id, page, caller, language_wanted(http.scope))


@router.post(
    "/approvals/{approval_id}",
    responses={409: {"description": "It was decided otherwise, or has expired or been cancelled."}},
    openapi_extra={"requestBody": {"required": True, "content": json_content(Decision, DECISIONS)}},
)
async def decide(approval_id: Id, http: Request, desk: Desk, caller: Caller) -> Approval:
    """For an approver, and never on their own request where identity is configured. The same decision again is 200."""
    return await desk.decide(approval_id, validated(Decision, await read_json(http)), by=caller)
