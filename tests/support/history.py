"""Requests made straight in the database, with no desk."""

from intake_desk import Attachment, Risk
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.budget import Budget
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.domain.report import Effect, Report
from intake_desk_service.domain.request import Delegation, Intake, Origin, Request, Verdict
from intake_desk_service.domain.usage import Cost


def intake_of(text, caller="ana", files=(), at=None):
    made = new_id("req")
    return Intake(
        id=f"req_{round(at.timestamp() * 1e6):014x}{made[-16:]}" if at else made,
        thread_id=new_id("thr"),
        text=text,
        language="en",
        attachments=tuple(Attachment(new_id("file"), name, 1) for name in files),
        specialist=None,
        budget=Budget(),
        metadata={},
        principal=Principal(id=caller, roles=frozenset({"requester"})),
        origin=Origin(),
        thread=(),
        continuations={},
        created_at=at or now(),
    )


def ended_row(intake, answer="", outcome="answered", specialist="treasury", effect=None):
    """Of an ended request, as a version with no index stored it."""
    effects = (Effect(specialist=specialist, tool="pay", summary=answer, status=effect),) if effect else ()
    delegation = Delegation(id="dlg_1", specialist=specialist, question=intake.text, risk=Risk.READ)
    verdict = Verdict(status="completed", outcome=outcome, answer=answer)
    request = Request.of(intake, verdict, Report(effects=effects), (delegation,), (), Cost.of([]), intake.created_at)
    return {
        "id": intake.id,
        "thread_id": intake.thread_id,
        "caller": intake.principal.id,
        "fingerprint": "",
        "status": "completed",
        "phase": "done",
        "run": 1,
        "wakes": 0,
        "created_at": intake.created_at,
        "finished_at": intake.created_at,
        "intake": intake.model_dump_json(),
        "result": request.model_dump_json(),
    }
