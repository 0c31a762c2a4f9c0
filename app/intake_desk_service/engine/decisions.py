"""Approvals, as one caller sees and decides them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from pydantic import JsonValue

from intake_desk import ToolError
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.approval import CHOICES, Approval, Decision
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.domain.refusal import Conflict, Invalid, Unavailable
from intake_desk_service.domain.request import ENDED
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.tools.host import Call, DeskHost
from intake_desk_service.engine.tools.toolbox import Arguments, Broken, Toolbox
from intake_desk_service.store import approvals, requests, runs
from intake_desk_service.store.runs import Ticket
from intake_desk_service.store.store import Store

REPLACEMENT_SECONDS = 5
"""How long an edit waits for its new approval, so that the id which it returns can be opened."""


@dataclass(frozen=True)
class Decisions:
    components: Components
    store: Store
    offer: Callable[[Ticket | None], None]

    def view(self, approval: Approval, viewer: Principal) -> Approval:
        if approval.status != "pending":
            return approval
        return viewer.view_of(approval).model_copy(update={"editable": self._own_tools(approval) is not None})

    async def decide(self, approval: Approval, decision: Decision, by: Principal) -> Approval:
        by.check_may_decide(approval)
        taken: dict[str, object] = {"decision": decision.decision, "reason": decision.reason}
        arguments = None
        if decision.arguments is not None:
            arguments = await self._checked_edit(approval, decision.arguments)
            taken |= {"decision": "reject", "replaced_by": new_id("apr"), "edited_arguments": arguments}
        if approval.status == "pending":
            if taken["decision"] not in (choices := CHOICES[approval.kind]):
                raise Invalid(f'This approval is of kind "{approval.kind}", so decide one of: {", ".join(choices)}.')
            signed = {"status": "decided", "decided_by": by.id, "decided_via": by.via, "decided_at": now()}
            closed = approval.model_copy(
                update={"status": "expired"} if approval.expires_at <= now() else signed | taken
            )
            approval, ticket = await self.store.write(runs.close_approval, closed, wakes=approval.request_id)
            self.offer(ticket)
        if (approval.decision, approval.edited_arguments) != (taken["decision"], arguments):
            raise Conflict(
                f"This approval is closed: {_how_it_closed(approval)}", es="Esta aprobación ya está cerrada."
            )
        if approval.replaced_by:
            await self._await_replacement(approval.request_id, approval.replaced_by)
        return approval

    def _own_tools(self, approval: Approval) -> Toolbox | None:
        """Only a call that this desk prepared, and that has not begun, can be prepared again."""
        adapter = self.components.adapters.get(approval.specialist)
        if adapter is None or adapter.profile.kind != "python" or approval.kind != "permission":
            return None
        return adapter.toolbox if adapter.toolbox and approval.tool in adapter.toolbox.tools else None

    async def _checked_edit(self, approval: Approval, arguments: Arguments) -> dict[str, JsonValue]:
        """Checks them for the requester, and changes nothing."""
        box, intake = self._own_tools(approval), await self.store.read(requests.intake, approval.request_id)
        if box is None or intake is None:
            raise Invalid(
                "A remote or uncertain approval cannot be edited. Reject it, and make a new request.",
                es="Una aprobación remota o dudosa no se puede editar. Recházala y haz otra solicitud.",
            )
        tool, context = box.tools[approval.tool], DeskHost(self.components, Call.of(intake, "edit")).context(box)
        try:
            valid = tool.validate(arguments)
            await box.attempt(tool.name, lambda: tool.authorize(valid, context), repeatable=False)
        except ToolError as error:
            raise Invalid(error.text) from None
        except Broken as error:
            raise Unavailable(str(error), retry_after=5) from None
        return valid

    async def _await_replacement(self, request_id: str, approval_id: str) -> None:
        with self.store.feed.watch(request_id) as watch, suppress(TimeoutError):
            async with asyncio.timeout(REPLACEMENT_SECONDS):
                while True:
                    watch.changed.clear()
                    state = await self.store.read(requests.state, request_id)
                    replacement = await self.store.read(approvals.get, approval_id)
                    if replacement or state is None or state.status in ENDED:
                        return
                    await watch.changed.wait()


def _how_it_closed(approval: Approval) -> str:
    if approval.replaced_by:
        return f"{approval.decided_by} edited it. See {approval.replaced_by}."
    if approval.decision:
        return f"{approval.decided_by} decided {approval.decision}."
    return f"{'it expired' if approval.status == 'expired' else 'its request was stopped'}. Make a new request."
