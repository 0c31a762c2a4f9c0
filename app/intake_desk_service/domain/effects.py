"""From a request's tool events and approvals, to its effects, results and files."""

from collections.abc import Iterable, Sequence

from pydantic_core import to_json

from intake_desk import Risk
from intake_desk_service.domain.approval import Approval
from intake_desk_service.domain.event import Event, ToolCalled, ToolReturned
from intake_desk_service.domain.excerpts import RESULT_CHARS, bounded
from intake_desk_service.domain.report import Effect, EffectStatus, Report, ToolResult

ALL_RESULTS_CHARS = 1_000_000
"""Shared between a request's results, so that its `final` event stays under a front desk's limit for one."""

Call = tuple[ToolCalled, ToolReturned | None]


def report_of(events: Iterable[Event], approvals: Sequence[Approval], *, ended: bool) -> Report:
    calls = [(called, returned) for called, returned in _paired(events) if called.checks_for is None]
    returns = [returned for _, returned in calls if returned and returned.error is None]
    return Report(
        effects=tuple(_effects(calls, approvals, ended)),
        results=tuple(_results(returns)),
        files=tuple(file for returned in returns for file in returned.files or ()),
    )


def status_of(approval: Approval) -> EffectStatus | None:
    """What an approval says of its call. None once it has let the call go ahead."""
    if approval.decision in ("approve", "retry", "mark_done"):
        return None
    if approval.kind == "uncertain":
        return "uncertain"
    if approval.status == "pending":
        return "waiting"
    return "rejected" if approval.status == "decided" else approval.status


def _paired(events: Iterable[Event]) -> list[Call]:
    calls: list[Call] = []
    open_calls: dict[tuple[str | None, str], int] = {}
    for event in events:
        if isinstance(event, ToolCalled):
            open_calls[event.delegation_id, event.call_id] = len(calls)
            calls.append((event, None))
        elif (
            isinstance(event, ToolReturned)
            and (index := open_calls.pop((event.delegation_id, event.call_id), None)) is not None
        ):
            calls[index] = (calls[index][0], event)
    return calls


def _results(returns: Sequence[ToolReturned]) -> list[ToolResult]:
    too_large = sum(len(to_json(each.result)) for each in returns) > ALL_RESULTS_CHARS
    limit = ALL_RESULTS_CHARS // len(returns) if too_large else RESULT_CHARS
    return [
        ToolResult(
            specialist=_owner(each), tool=each.tool, result=bounded(each.result, limit) if too_large else each.result
        )
        for each in returns
    ]


def _effects(calls: Sequence[Call], approvals: Sequence[Approval], ended: bool) -> list[Effect]:
    unclaimed = list(approvals)
    effects = []
    # Newest first, because a model may use one call id again in a later turn.
    for called, returned in reversed(calls):
        if called.risk is None or called.risk is Risk.READ:
            continue
        approval = next((each for each in reversed(unclaimed) if _is_about(each, called)), None)
        if approval:
            unclaimed.remove(approval)
        effects.append(returned.effect if returned and returned.effect else _effect(called, returned, approval, ended))
    effects.reverse()
    # A whole delegation to another desk can wait for approval, before any call.
    waiting = [each for each in unclaimed if each.status == "pending" and each.risk is not Risk.READ]
    return effects + [
        Effect(
            specialist=each.specialist, tool=each.tool, summary=each.summary, status="waiting", warnings=each.warnings
        )
        for each in waiting
    ]


def _effect(called: ToolCalled, returned: ToolReturned | None, approval: Approval | None, ended: bool) -> Effect:
    """Of a call that has no result yet, or whose result was stored by a version that told no effects."""
    status = status_of(approval) if approval else None
    if returned:
        status = "done" if returned.error is None else status or "refused"
    elif status is None and ended:
        # This desk's own calls get a result once they have begun. Another desk's may have been lost with it.
        status = "uncertain" if len(called.path) > 1 else "cancelled"
    return Effect(
        specialist=_owner(called),
        tool=called.tool,
        summary=approval.summary if approval else f"{called.tool} {to_json(called.arguments).decode()[:400]}",
        status=status or "waiting",
        reason=returned.error if returned else None,
        warnings=approval.warnings if approval else (),
    )


def _is_about(approval: Approval, called: ToolCalled) -> bool:
    same_place = (
        approval.delegation_id == called.delegation_id
        if len(called.path) == 1
        else approval.specialist == _owner(called)
    )
    return same_place and approval.tool == called.tool and approval.call_id in (None, called.call_id)


def _owner(event: ToolCalled | ToolReturned) -> str:
    return event.path[0] if event.path else ""
