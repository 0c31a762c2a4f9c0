"""Tables and series, on a terminal."""

from zoneinfo import ZoneInfo

from rich import box
from rich.console import Console
from rich.table import Table as Grid

from intake_desk import Series, Table
from intake_desk_service.cli.running import printable

BARS = "▁▂▃▄▅▆▇█"
SPARK_WIDTH = 60
PIPED_WIDTH = 1000
"""A file or a pipe has no edge to fold at."""


def draw_table(console: Console, table: Table) -> None:
    if not table.rows:
        return
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in table.columns:
        heading = f"{column.title} ({column.unit})" if column.unit else column.title
        is_figure = column.kind in ("number", "money")
        grid.add_column(printable(heading), justify="right" if is_figure else "left", overflow="fold")
    for row in table.rows:
        grid.add_row(*("" if cell is None else printable(str(cell)) for cell in row))
    console.print(printable(f"\n{table.title}") if table.title else "", style="bold")
    sized = Console(markup=False, emoji=False, highlight=False, width=None if console.is_terminal else PIPED_WIDTH)
    sized.print(grid)
    if table.omitted:
        console.print(f"… and {table.omitted} more not listed.", style="dim")


def draw_series(console: Console, series: Series, timezone: str) -> None:
    """Each bar is the highest of its points, so that a spike is never lost."""
    values = [value for _, value in series.points if value is not None]
    if not values:
        return
    low, high = min(values), max(values)
    step = -(-len(series.points) // SPARK_WIDTH)
    bars = ""
    for start in range(0, len(series.points), step):
        known = [value for _, value in series.points[start : start + step] if value is not None]
        bars += BARS[round((max(known) - low) / (high - low or 1) * (len(BARS) - 1))] if known else " "
    first, last = (series.points[end][0].astimezone(ZoneInfo(timezone)) for end in (0, -1))
    omitted = f"; {series.omitted} more points not listed" if series.omitted else ""
    console.print(printable(f"\n{series.title}"), style="bold")
    console.print(printable(f"{bars}  {low:g} to {high:g} {series.unit or ''}".rstrip()))
    console.print(printable(f"{first:%Y-%m-%d %H:%M} to {last:%Y-%m-%d %H:%M} {timezone}{omitted}"), style="dim")
