"""`desk approvals`, `desk approve` and `desk reject`."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic_core import to_json

from intake_desk_service.cli.ask import conclude, paused, watch
from intake_desk_service.cli.client import connect
from intake_desk_service.cli.running import AsJson, CommandError, Config, Url, printable, run_async
from intake_desk_service.cli.transcript import terminal
from intake_desk_service.domain.approval import Approval, Choice, Decision
from intake_desk_service.domain.ids import now
from intake_desk_service.domain.request import Request

ApprovalId = Annotated[str, typer.Argument(metavar="ID", help="From `desk approvals`.")]
Reason = Annotated[str | None, typer.Option(help="Stored with the decision.")]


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

    found = run_async(work())
    if as_json:
        typer.echo(to_json(found, indent=2))
        return
    for each in found:
        state = (
            f"{'expires' if each.expires_at > now() else 'expired'} {each.expires_at:%Y-%m-%d %H:%M} UTC"
            if each.status == "pending"
            else each.decision or each.status
        )
        typer.echo(printable(f"{each.id}  {each.kind}, {each.risk}, asked by {each.requested_by}, {state}"))
        typer.echo(printable(f"  {each.summary}\n  {each.specialist}.{each.tool} {to_json(each.arguments).decode()}"))
    if not found:
        typer.echo("No approvals." if everything else "Nothing is waiting for approval.")


def approve(
    approval_id: ApprovalId,
    reason: Reason = None,
    retry: Annotated[bool, typer.Option("--retry", help="An uncertain write did not happen: run it again.")] = False,
    mark_done: Annotated[bool, typer.Option("--mark-done", help="An uncertain write did happen.")] = False,
    url: Url = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Approve an action, and show how its request ends."""
    if retry and mark_done:
        raise CommandError("Choose --retry or --mark-done, not both.")
    choice: Choice = "retry" if retry else "mark_done" if mark_done else "approve"
    conclude(run_async(_decide(approval_id, choice, reason, url, config, quiet=as_json)), as_json=as_json)


def reject(
    approval_id: ApprovalId, reason: Reason = None, url: Url = None, as_json: AsJson = False, config: Config = None
) -> None:
    """Reject an action, or abandon an uncertain write, and show how its request ends."""
    conclude(run_async(_decide(approval_id, "reject", reason, url, config, quiet=as_json)), as_json=as_json)


async def _decide(
    approval_id: str, choice: Choice, reason: str | None, url: str | None, config: Path | None, *, quiet: bool
) -> Request:
    async with connect(url, config) as client:
        approval = await client.approval(approval_id)
        if approval.kind == "uncertain" and choice == "approve":
            raise CommandError("This write may already have happened. Check, then add --retry or --mark-done.")
        choice = "abandon" if approval.kind == "uncertain" and choice == "reject" else choice
        seen = await client.last_seq(approval.request_id)
        await client.decide(approval.id, Decision(decision=choice, reason=reason and reason[:2000]))
        request = await client.request(approval.request_id)
        if request.status == "awaiting_approval":
            return await paused(client, request.id)
        return await watch(client, request.id, None if quiet else terminal(), after=seen)
