"""`desk approvals`, `desk approve`, `desk reject` and `desk edit`."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated

import typer

from intake_desk import AsyncClient
from intake_desk.client import Approval
from intake_desk_service.cli.connecting import connect
from intake_desk_service.cli.deciding import edited
from intake_desk_service.cli.following import Output, Save, conclude, paused, watch
from intake_desk_service.cli.running import AsJson, CommandError, Config, Url, print_json, printable, run_async
from intake_desk_service.cli.transcript import show_approval, terminal
from intake_desk_service.domain.approval import Choice
from intake_desk_service.domain.ids import now

ApprovalId = Annotated[str, typer.Argument(metavar="ID", help="From `desk approvals`.")]
Reason = Annotated[str | None, typer.Option(help="Stored with the decision.")]
Decide = Callable[[AsyncClient, Approval], Awaitable[object]]


def approvals(
    everything: Annotated[bool, typer.Option("--all", help="Closed ones too.")] = False,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """List the approvals that are waiting."""

    async def work() -> list[Approval]:
        async with connect(url, config, "reader") as client:
            return await client.approvals(None if everything else "pending")

    found, console = run_async(work()), terminal()
    if as_json:
        print_json(found)
        return
    for each in found:
        console.print(printable(f"{each.id}  {each.kind}, {each.risk}, asked by {each.requested_by}, {_state(each)}"))
        show_approval(console, each)
    if not found:
        console.print("No approvals." if everything else "Nothing is waiting for approval.")


def approve(
    approval_id: ApprovalId,
    reason: Reason = None,
    retry: Annotated[bool, typer.Option("--retry", help="An uncertain write did not happen: run it again.")] = False,
    mark_done: Annotated[bool, typer.Option("--mark-done", help="An uncertain write did happen.")] = False,
    save: Save = None,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Approve an action, and show how its request ends."""
    if retry and mark_done:
        raise CommandError("Choose --retry or --mark-done, not both.")
    choice: Choice = "retry" if retry else "mark_done" if mark_done else "approve"

    async def decide(client: AsyncClient, approval: Approval) -> None:
        if approval.kind == "uncertain" and choice == "approve":
            raise CommandError("This write may already have happened. Check, then add --retry or --mark-done.")
        await client.decide(approval, choice, reason and reason[:2000])

    raise typer.Exit(run_async(_settle(approval_id, decide, url, config, Output(as_json, save))))


def reject(
    approval_id: ApprovalId, reason: Reason = None, url: Url = None, as_json: AsJson = False, config: Config = None
) -> None:
    """Reject an action, or abandon an uncertain write, and show how its request ends."""

    async def decide(client: AsyncClient, approval: Approval) -> None:
        await client.decide(approval, "abandon" if approval.kind == "uncertain" else "reject", reason and reason[:2000])

    raise typer.Exit(run_async(_settle(approval_id, decide, url, config, Output(as_json, None))))


def edit(
    approval_id: ApprovalId,
    changes: Annotated[list[str], typer.Argument(metavar="NAME=VALUE...", help="Or NAME:=JSON.")],
    reason: Reason = None,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Change an action's arguments. It is checked again, and waits for a new approval."""

    async def decide(client: AsyncClient, approval: Approval) -> None:
        await client.edit(approval, edited(approval, changes), reason)

    raise typer.Exit(run_async(_settle(approval_id, decide, url, config, Output(as_json, None))))


async def _settle(approval_id: str, decide: Decide, url: str | None, config: Path | None, output: Output) -> int:
    async with connect(url, config) as client:
        approval = await client.approval(approval_id)
        seen = len(await client.events(approval.request_id))
        await decide(client, approval)
        request = await client.request(approval.request_id)
        if request.status == "awaiting_approval":
            request = await paused(client, request.id)
        else:
            request = await watch(client, request.id, output, after=seen)
        return await conclude(client, request, output)


def _state(approval: Approval) -> str:
    if approval.replaced_by:
        return f"edited into {approval.replaced_by}"
    if approval.status != "pending":
        return approval.decision or approval.status
    return f"{'expires' if approval.expires_at > now() else 'expired'} {approval.expires_at:%Y-%m-%d %H:%M} UTC"
