"""What a person in a chat channel is told of an event."""

from dataclasses import dataclass

from intake_desk import Language, Text
from intake_desk_service.domain.event import ApprovalDecided, ApprovalRequested, Final
from intake_desk_service.domain.request import Intake

Noticed = ApprovalRequested | ApprovalDecided | Final

TITLES = {
    "permission": Text("Approval needed", es="Se necesita una aprobación"),
    "uncertain": Text("A write may or may not have happened", es="No se sabe si una operación se hizo"),
    "approve": Text("Approved", es="Aprobada"),
    "reject": Text("Rejected", es="Rechazada"),
    "retry": Text("To be tried again", es="Se intentará de nuevo"),
    "mark_done": Text("Marked as done", es="Marcada como hecha"),
    "abandon": Text("Abandoned", es="Abandonada"),
    "expired": Text("Expired with no decision", es="Caducada sin decisión"),
    "answered": Text("Answered", es="Respondida"),
    "partial": Text("Done only in part", es="Hecha solo en parte"),
    "needs_input": Text("The desk has a question", es="La mesa tiene una pregunta"),
    "declined": Text("Not done", es="No se hizo"),
    "failed": Text("Failed", es="Fallida"),
    "cancelled": Text("Cancelled", es="Cancelada"),
}
ASKED_BY = Text("Asked by", es="Pedido por")
DECIDED_BY = Text("Decided by", es="Decidido por")
UNVERIFIED = Text("Figures that no tool gave", es="Cifras que ninguna herramienta dio")
OPEN = Text("Open in the console", es="Abrir en la consola")
SHORTENED = Text("… (the rest is in the console)", es="… (el resto está en la consola)")


@dataclass(frozen=True)
class Notice:
    title: str
    """The desk's own words."""
    paragraphs: list[str]
    """These hold what people, files and models wrote."""
    url: str
    language: Language


def path_of(event: Noticed) -> str:
    """The same in the API and, after its `#`, in the console."""
    return f"requests/{event.request.id}" if isinstance(event, Final) else f"approvals/{event.approval.id}"


def notice_of(intake: Intake, event: Noticed, language: Language, url: str) -> Notice:
    state: str
    if isinstance(event, Final):
        request = event.request
        state = request.outcome or request.status
        texts = [request.answer, request.error.message if request.error else None]
        facts = {UNVERIFIED: ", ".join(request.unverified_figures)}
    else:
        approval = event.approval
        state = approval.kind if approval.status == "pending" else approval.decision or approval.status
        texts = [approval.summary]
        facts = {DECIDED_BY: ": ".join(filter(None, [approval.decided_by, approval.reason]))}
    paragraphs = [
        f"{ASKED_BY[language]} {intake.principal.id}: {intake.text}",
        *dict.fromkeys(filter(None, texts)),
        *(f"{label[language]}: {value}" for label, value in facts.items() if value),
    ]
    return Notice(TITLES[state][language], paragraphs, url, language)
