"""Prometheus metrics."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import PlainTextResponse

from intake_desk_service.operations.metrics import Metrics
from intake_desk_service.periodic import every

TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"
BILL_SECONDS = 1
"""How far the other workers' costs can lag in a scrape."""


@asynccontextmanager
async def _counting(app: FastAPI) -> AsyncIterator[None]:
    desk = app.state.desk
    counted = app.state.metrics = Metrics(desk, app.state.shared)
    desk.store.observers.append(counted.observe)
    billing = asyncio.create_task(every(BILL_SECONDS, counted.bill))
    try:
        yield
    finally:
        billing.cancel()
        desk.store.observers.remove(counted.observe)


router = APIRouter(tags=["operations"], lifespan=_counting)


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> PlainTextResponse:
    """This replica's metrics, in Prometheus's text format. It answers while the database is down too."""
    return PlainTextResponse(await request.app.state.metrics.scrape(), media_type=TEXT_FORMAT)
