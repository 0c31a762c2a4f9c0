"""A specialist that returns a table, a series and a file, and warns its approver."""

from datetime import UTC, datetime
from decimal import Decimal

from pydantic import BaseModel

from intake_desk import Column, File, Prepared, Remark, Risk, Series, Specialist, Table, tool

CONTENT = b"\x00\xffsales"
CONFIG = f'[specialists.reports]\ntarget = "{__name__}:specialist"\n'


class Sales(BaseModel):
    shops: Table
    hourly: Series
    export: File


@tool(risk=Risk.READ)
def sales(name: str = "sales.bin") -> Sales:
    """Sales by shop and by hour."""
    columns = [Column(title="Shop"), Column(title="Sold", kind="money", unit="EUR")]
    rows = [("Cádiz | [red]\x1b[2J", Decimal("1210.50")), ("Lugo", None)]
    points = [(datetime(2027, 1, 4, hour, tzinfo=UTC), sold) for hour, sold in enumerate([1, 8, None, 1], 12)]
    return Sales(
        shops=Table(title="By shop", columns=columns, rows=rows, omitted=3),
        hourly=Series(title="By hour", unit="EUR", points=points),
        export=File.of(name, CONTENT),
    )


def count_readers(readers: int) -> Prepared:
    warning, check = Remark("draft", "It is still a draft."), Remark("totals", "Its totals add up.")
    return Prepared(f"Send it to {readers} readers", warnings=[warning], checks=[check])


@tool(risk=Risk.HARD_WRITE, prepare=count_readers)
def send(readers: int) -> str:
    """Sends the report."""
    return "Sent."


specialist = Specialist("reports", "Sales reports.", [sales, send])
