"""How a remote desk's request ended, as a delegation's finding."""

from intake_desk_service.domain.answer import Finding, FindingStatus
from intake_desk_service.domain.request import Failure
from intake_desk_service.engine.adapter import Subtask
from intake_desk_service.engine.tools.messages import say
from intake_desk_service.remote.desk.api import RemoteRequest
from intake_desk_service.remote.desk.progress import Order, Progress
from intake_desk_service.remote.evidence import vouched_for

BY_OUTCOME: dict[str | None, FindingStatus] = {
    "answered": "completed",
    "needs_input": "needs_input",
    "declined": "declined",
}


def finding_of(subtask: Subtask, order: Order, progress: Progress, ended: RemoteRequest) -> Finding:
    intake, error = subtask.run.intake, None
    status = BY_OUTCOME.get(ended.outcome, "failed")
    # One specialist's own words lack what a desk puts around them, which this desk is about to do itself.
    own = ended.delegations[0].answer if order.specialist and ended.delegations else None
    said = [own or ended.answer]
    if ended.status != "completed":
        error = ended.error or Failure(code="unavailable", message="It was cancelled at the remote desk.")
        said = [own or ended.answer, error.message]
    if status == "failed" and (writes := writes_of(subtask, progress, ended)):
        status, said = "uncertain", [*said, *writes]
    answer = ""
    for part in filter(None, [*said, *progress.remarks]):
        answer = answer if part in answer else f"{answer} {part}".lstrip()
    return Finding(
        specialist=subtask.place.specialist or "",
        status=status,
        answer=answer or say("no_answer", intake.language),
        evidence=(vouched_for(answer, ended.unverified_figures),),
        error=error,
        continuation=ended.thread_id if intake.specialist else None,
    )


def writes_of(subtask: Subtask, progress: Progress, request: RemoteRequest | None) -> list[str]:
    """A sentence for each write that it did, or doubts."""
    delegations = request.delegations if request else ()
    doubts = [each.answer or each.status for each in delegations if each.status == "uncertain"]
    done = (say("carried_out", subtask.run.intake.language, tool=tool) for tool in dict.fromkeys(progress.written))
    told = [f"{sentence.removesuffix(':')}." for sentence in done if not any(sentence in doubt for doubt in doubts)]
    return [*doubts, *told]
