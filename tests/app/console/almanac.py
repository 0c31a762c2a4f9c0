"""A third party's specialist, whose results the console has never heard of."""

import asyncio
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from pydantic import BaseModel

from intake_desk import Column, File, Marker, Risk, Series, Specialist, Table, ToolContext, tool
from tests.support.workshop import Settings, held

DAWN = datetime(2026, 3, 2, 6, tzinfo=UTC)


class Harvest(BaseModel):
    plots: Table
    weather: list[Series]
    notes: File


@tool(risk=Risk.READ)
def harvest() -> Harvest:
    """What each plot gave."""
    rows = [[f"Viña {n}", Decimal(n * 37 % 20) * 100 + Decimal("0.50"), DAWN.date()] for n in range(1, 20)]
    columns = [Column(title="Plot"), Column(title="Sold", kind="money", unit="EUR"), Column(title="Day", kind="date")]
    rain = Series(
        title="Rain",
        unit="mm",
        points=[(DAWN + timedelta(hours=n), value) for n, value in enumerate([1, 2, None, 40, 3])],
        markers=[
            Marker(label="Storm", at=DAWN + timedelta(hours=2), until=DAWN + timedelta(hours=3)),
            Marker(label="Pump on", at=DAWN + timedelta(hours=1)),
        ],
    )
    plots = Table(title="Plots", columns=columns, rows=[["=1+1", None, None], *rows], omitted=7)
    return Harvest(plots=plots, weather=[rain], notes=File.of("notes.txt", b"A wet year."))


@tool(risk=Risk.READ)
def season() -> Table:
    """The year's work, and what it is made of."""
    columns = [
        Column(title="Task"),
        Column(title="Depth", kind="number", role="depth"),
        Column(title="Start", kind="number", unit="d", role="start"),
        Column(title="Length", kind="number", unit="d", role="length"),
    ]
    return Table(title="Season", columns=columns, rows=[["Year", 0, 0, 100], ["Prune", 1, 0, 25], ["Pick", 1, 50, 50]])


@tool(risk=Risk.READ)
async def press(context: ToolContext) -> str:
    """Presses twelve barrels, but for one."""
    await asyncio.sleep(0.5)  # Quicker work shows no progress.
    context.report_progress(3, 12)
    await held(context, "press")
    context.report_unhandled("barrel 7", "It leaks.")
    return "Eleven were pressed."


specialist = Specialist("almanac", "A vineyard's records.", [harvest, season, press], settings=Settings)
