"""The spend report."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from pydantic import Field

from intake_desk_service.api import spreadsheet
from intake_desk_service.api.parameters import Caller, Desk, Period, Zone
from intake_desk_service.domain.page import Page
from intake_desk_service.domain.usage import Usage
from intake_desk_service.store.spend import Grouping

router = APIRouter(tags=["costs"])


class CostRow(Usage, frozen=True):
    key: str | None = Field(description='The group: "supervisor" among specialists, and null for no team.')


class CostReport(Page[CostRow]):
    group_by: Grouping
    total: Usage


@router.get("/costs", response_model=CostReport, responses=spreadsheet.RESPONSES)
async def report_costs(
    desk: Desk,
    caller: Caller,
    period: Period,
    zone: Zone,
    csv: spreadsheet.WantsCsv,
    excel: spreadsheet.ForExcel = False,
    group_by: Grouping = "specialist",
) -> CostReport | Response:
    """The caller's own spend or, for an auditor, everyone's."""
    groups = await desk.costs(caller, group_by, *period, zone)
    nobody = "supervisor" if group_by == "specialist" else None
    rows = [CostRow(key=key or nobody, **dict(usage)) for key, usage in groups]

    async def pages() -> AsyncIterator[list[CostRow]]:
        yield rows

    if csv:
        return spreadsheet.as_csv("costs", ["key", *Usage.model_fields], pages(), excel=excel, key=group_by)
    return CostReport(items=rows, group_by=group_by, total=Usage.sum(usage for _, usage in groups))
