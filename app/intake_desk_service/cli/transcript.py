"""A request's steps, answer and cost, on a terminal."""

from pydantic_core import to_json
from rich.console import Console
from rich.table import Table

from intake_desk.client import Approval, Event, Request, Usage
from intake_desk_service.cli.drawing import draw_series, draw_table
from intake_desk_service.cli.running import printable

STEP_CHARS = 200
SHORTFALLS = {"partial": "Only part of this was done.", "declined": "None of this was done."}


def terminal() -> Console:
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def show_step(console: Console, event: Event) -> None:
    inside, specialist = "/".join(event.path), "/".join([*event.path, event.specialist or ""])
    match event:
        case Event(type="delegation"):
            line, style = f"→ {specialist}: {event.question}", "cyan"
        case Event(type="tool_call"):
            line, style = f"  {inside}.{event.tool} {to_json(event.arguments).decode()}", "dim"
        case Event(type="progress"):
            line, style = f"  {inside}.{event.tool}: {event.done} of {event.total}", "dim"
        case Event(type="tool_result", error=str(error)):
            line, style = f"  {inside}.{event.tool}: {error}", "yellow"
        case Event(type="approval_requested", approval=Approval() as approval):
            line, style = f"  {inside} needs approval: {approval.summary}", "bold yellow"
        case Event(type="approval_decided", approval=Approval() as approval):
            how = "edited" if approval.replaced_by else approval.decision or approval.status
            line, style = f"  {inside} approval: {how}", "yellow"
        case Event(type="delegation_result"):
            line, style = f"← {specialist}: {event.status}", "cyan"
        case _:
            return
    line = printable(line.replace("\n", " "))
    console.print(line if len(line) <= STEP_CHARS else f"{line[: STEP_CHARS - 1]}…", style=style)


def show_approval(console: Console, approval: Approval) -> None:
    console.print(printable(f"  {approval.summary}"), style="bold yellow" if approval.warnings else "bold")
    for warning in approval.warnings:
        if warning.message not in approval.summary:
            console.print(printable(f"  Warning: {warning.message}"), style="bold yellow")
    for check in approval.checks:
        console.print(printable(f"  Checked: {check.message}"), style="green")
    arguments = to_json(approval.arguments).decode()
    console.print(printable(f"  {approval.specialist}.{approval.tool} {arguments} ({approval.risk})"))


def show_ending(console: Console, request: Request) -> None:
    if request.answer:
        console.print(f"\n{printable(request.answer)}")
    for table in request.tables:
        draw_table(console, table)
    for series in request.series:
        draw_series(console, series, request.timezone)
    _show_what_was_done(console, request)
    if request.unverified_figures:
        figures = ", ".join(request.unverified_figures)
        console.print(printable(f"\nNot found in any tool result: {figures}"), style="yellow")
    if request.error:
        console.print(printable(f"\nFailed ({request.error.code}): {request.error.message}"), style="red")
    if request.status == "cancelled":
        console.print("\nCancelled.", style="yellow")
    if request.outcome == "needs_input":
        console.print(printable(f'\nTo reply: desk ask --thread {request.thread_id} "…"'), style="dim")
    for approval in request.pending:
        console.print("\nWaiting for approval:")
        show_approval(console, approval)
        console.print(printable(f"  desk approve {approval.id}\n  desk reject {approval.id}"))
        if approval.editable:
            console.print(printable(f"  desk edit {approval.id} NAME=VALUE"))


def _show_what_was_done(console: Console, request: Request) -> None:
    if shortfall := SHORTFALLS.get(request.outcome or ""):
        console.print(f"\n{shortfall}", style="bold yellow")
    for part in request.unhandled:
        console.print(printable(f'  Not done: "{part.text}". {part.reason}'), style="yellow")
    if effects := [effect for effect in request.effects if effect.status != "waiting"]:
        console.print("\nChanges:")
    for effect in effects:
        line = f"  {effect.status}: {effect.summary}"
        console.print(printable(line), style="green" if effect.status == "done" else "yellow")


def show_cost(console: Console, request: Request) -> None:
    table = Table("cost", box=None, pad_edge=False)
    for heading in ("calls", "tokens in", "tokens out", "USD"):
        table.add_column(heading, justify="right")
    for name in ("supervisor", "specialists", "total"):
        usage: Usage = getattr(request.cost, name)
        table.add_row(name, str(usage.model_calls), str(usage.input_tokens), str(usage.output_tokens), dollars(usage))
    console.print()
    console.print(table)
    console.print(printable(f"\n{request.id} in {request.thread_id}"), style="dim")


def dollars(usage: Usage) -> str:
    known = "unknown" if usage.usd is None else format(usage.usd.normalize(), "f")
    gaps = {"unmetered": usage.unmetered_calls, "unpriced": usage.unpriced_calls}
    notes = ", ".join(f"{count} {kind}" for kind, count in gaps.items() if count)
    return f"{known} ({notes})" if notes else known
