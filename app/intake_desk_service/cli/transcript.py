"""A request's steps, answer and cost, on a terminal."""

from pydantic_core import to_json
from rich.console import Console
from rich.table import Table

from intake_desk_service.cli.running import printable
from intake_desk_service.domain.event import (
    ApprovalDecided,
    ApprovalRequested,
    Delegated,
    DelegationEnded,
    Event,
    ToolCalled,
    ToolReturned,
)
from intake_desk_service.domain.request import Request
from intake_desk_service.domain.usage import Usage

STEP_CHARS = 200


def terminal() -> Console:
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def show_step(console: Console, event: Event) -> None:
    inside = "/".join(event.path)
    match event:
        case Delegated():
            line, style = f"→ {'/'.join([*event.path, event.specialist])}: {event.question}", "cyan"
        case ToolCalled():
            line, style = f"  {inside}.{event.tool} {to_json(event.arguments).decode()}", "dim"
        case ToolReturned(error=str(error)):
            line, style = f"  {inside}.{event.tool}: {error}", "yellow"
        case ApprovalRequested():
            line, style = f"  {inside} needs approval: {event.approval.summary}", "bold yellow"
        case ApprovalDecided():
            line, style = f"  {inside} approval: {event.approval.decision or event.approval.status}", "yellow"
        case DelegationEnded():
            line, style = f"← {'/'.join([*event.path, event.specialist])}: {event.status}", "cyan"
        case _:
            return
    line = printable(line.replace("\n", " "))
    console.print(line if len(line) <= STEP_CHARS else f"{line[: STEP_CHARS - 1]}…", style=style)


def show_ending(console: Console, request: Request) -> None:
    if request.answer:
        console.print(f"\n{printable(request.answer)}")
    if request.unverified_figures:
        console.print(
            printable(f"\nNot found in any tool result: {', '.join(request.unverified_figures)}"), style="yellow"
        )
    if request.error:
        console.print(printable(f"\nFailed ({request.error.code}): {request.error.message}"), style="red")
    if request.status == "cancelled":
        console.print("\nCancelled.", style="yellow")
    if request.outcome == "needs_input":
        console.print(f'\nTo reply: desk ask --thread {request.thread_id} "…"', style="dim")
    for approval in request.approvals:
        if approval.status == "pending":
            console.print(printable(f"\nWaiting for approval: {approval.summary}"))
            console.print(f"  desk approve {approval.id}\n  desk reject {approval.id}")
    table = Table("cost", box=None, pad_edge=False)
    for heading in ("calls", "tokens in", "tokens out", "USD"):
        table.add_column(heading, justify="right")
    for name in ("supervisor", "specialists", "total"):
        usage: Usage = getattr(request.cost, name)
        table.add_row(name, str(usage.model_calls), str(usage.input_tokens), str(usage.output_tokens), dollars(usage))
    console.print()
    console.print(table)


def dollars(usage: Usage) -> str:
    known = "unknown" if usage.usd is None else format(usage.usd.normalize(), "f")
    gaps = {"unmetered": usage.unmetered_calls, "unpriced": usage.unpriced_calls}
    notes = ", ".join(f"{count} {kind}" for kind, count in gaps.items() if count)
    return f"{known} ({notes})" if notes else known
