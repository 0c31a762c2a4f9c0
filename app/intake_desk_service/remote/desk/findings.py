"""How a remote desk's request ended, as a delegation's finding."""

from intake_desk_service.domain.answer import quoted
from intake_desk_service.domain.finding import Finding, FindingStatus
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.domain.request import Failure
from intake_desk_service.engine.adapter import Subtask, messages
from intake_desk_service.remote.desk.api import RemoteRequest
from intake_desk_service.remote.desk.progress import Order, Progress
from intake_desk_service.remote.evidence import vouched_for


def finding_of(subtask: Subtask, order: Order, progress: Progress, ended: RemoteRequest) -> Finding:
    intake, error = subtask.intake, None
    status = _status(progress, ended)
    # One specialist's own words lack what a desk puts around them, which this desk is about to do itself.
    own = ended.delegations[0].answer if order.specialist and ended.delegations else None
    said = [own if own is not None and status == "declined" else own or ended.answer]
    if ended.status != "completed":
        error = ended.error or Failure(code="unavailable", message="It was cancelled at the remote desk.")
        said = [own or ended.answer, error.message]
    if status == "failed" and (writes := writes_of(subtask, progress, ended)):
        status, said = "uncertain", [*said, *writes]
    answer = ""
    for part in filter(None, [*said, *progress.remarks]):
        answer = answer if part in answer else f"{answer} {part}".lstrip()
    fruitless = status == "completed" and bool(progress.errors) and not progress.succeeded
    return Finding(
        specialist=subtask.specialist,
        status=status,
        answer=answer or ("" if status == "declined" else messages.NO_ANSWER[intake.language]),
        evidence=(vouched_for(answer, ended.unverified_figures), *progress.notices) if answer else (),
        notices=tuple(progress.notices),
        unhandled=(*_unhandled(subtask, progress, ended, fruitless), *progress.lost_files),
        fruitless=fruitless,
        turned_down=progress.turned_down,
        wrote=bool(progress.written),
        error=error,
        # A supervisor's questions stand by themselves, unless they reply to the remote's.
        continuation=ended.thread_id if intake.specialist or status == "needs_input" else None,
    )


def writes_of(subtask: Subtask, progress: Progress, request: RemoteRequest | None) -> list[str]:
    """A sentence for each write that it did, or doubts."""
    delegations = request.delegations if request else ()
    doubts = [each.answer or each.status for each in delegations if each.status == "uncertain"]
    done = (messages.CARRIED_OUT[subtask.intake.language].format(tool=tool) for tool in dict.fromkeys(progress.written))
    told = [f"{sentence.removesuffix(':')}." for sentence in done if not any(sentence in doubt for doubt in doubts)]
    return [*doubts, *told]


def _status(progress: Progress, ended: RemoteRequest) -> FindingStatus:
    troubled = any(each.status in ("failed", "cancelled", "uncertain") for each in ended.delegations)
    if ended.outcome == "needs_input":
        return "needs_input"
    if ended.outcome is None or (troubled and ended.outcome != "answered"):
        return "failed"
    return "declined" if ended.outcome == "declined" and not progress.errors else "completed"


def _unhandled(subtask: Subtask, progress: Progress, ended: RemoteRequest, fruitless: bool) -> tuple[Unhandled, ...]:
    """Version 1.0 lists none, and calls a request answered whatever became of its calls."""
    if ended.unhandled is not None:
        return ended.unhandled
    reasons = progress.errors if fruitless else progress.notices
    return tuple(Unhandled(text=quoted(subtask.question), reason=reason) for reason in reasons)
