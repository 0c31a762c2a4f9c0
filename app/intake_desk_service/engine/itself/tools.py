"""The desk's tools on itself. Each asks the desk as the request's own caller, and so sees what the API would show."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, NoReturn
from zoneinfo import ZoneInfo

from intake_desk import Column, Risk, Slot, Table, Text, ToolContext, ToolError, tool
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.answer import quoted
from intake_desk_service.domain.language import language_of
from intake_desk_service.domain.refusal import Refusal
from intake_desk_service.domain.request import ENDED, Request
from intake_desk_service.domain.usage import Usage
from intake_desk_service.engine.desk import ApprovalFilter, Desk, RequestFilter
from intake_desk_service.engine.itself import wording
from intake_desk_service.engine.itself.results import Abilities, Ability, Cancelled, Spending, Waiting
from intake_desk_service.engine.tools.host import Call, DeskHost

EXAMPLES = Path(__file__).parent / "examples"
MOST_APPROVALS = 200
EARLIER_TURNS = 20
EXAMPLES_SHOWN = 3
WHOSE = {
    "me": ["I", "me", "my", "mine", "yo", "he", "mi", "mis", "llevo"],
    "team": ["team", "my team", "our team", "we", "our", "equipo", "mi equipo", "nuestro equipo", "hemos", "llevamos"],
    "everyone": ["everyone", "all callers", "all teams", "todos", "todos los equipos"],
}
ONLY_OWN = Text(
    "Only an auditor may see what others have spent, so this is your own share.",
    es="Solo un auditor puede ver lo que gastan los demás, así que esto es solo tu parte.",
)
NO_TEAM = Text("You are in no team, so this is your own.", es="No estás en ningún equipo, así que esto es lo tuyo.")


@tool(risk=Risk.READ, render=wording.abilities, examples=EXAMPLES / "list_abilities.txt")
async def list_abilities(context: ToolContext) -> Abilities:
    """What this desk can do for the caller."""
    desk, caller = _desk(context)
    listed = []
    for profile in desk.specialists(caller):
        box = desk.components.adapters[profile.name].toolbox
        gated = [name for name, each in box.tools.items() if box.gates(each)] if box else []
        phrases = [*profile.examples, *(phrase for each in profile.tools for phrase in each.examples[:2])]
        listed.append(
            Ability(
                specialist=profile.name,
                about=profile.about[context.language] if profile.about else profile.description,
                examples=[each for each in phrases[:20] if language_of(each) == context.language][:EXAMPLES_SHOWN],
                waits_for_approval=[each.name for each in profile.tools if each.name in gated],
            )
        )
    return Abilities(specialists=listed)


@tool(risk=Risk.READ, render=wording.waiting, examples=EXAMPLES / "list_approvals.txt")
async def list_approvals(context: ToolContext) -> Waiting:
    """The approvals that are pending: the caller's own, and those that they may decide."""
    desk, caller = _desk(context)
    page = await desk.approvals(caller, ApprovalFilter("pending"), MOST_APPROVALS, None)
    titles = Text("Approval|What|Asked by|Expires", es="Aprobación|Qué|La pidió|Caduca")[context.language].split("|")
    columns = [*(Column(title=title) for title in titles[:-1]), Column(title=titles[-1], kind="time")]
    rows = [(each.id, each.summary, each.requested_by, each.expires_at) for each in page.items]
    return Waiting(approvals=Table(columns=columns, rows=rows), there_are_more=page.next_cursor is not None)


@tool(risk=Risk.READ, render=wording.spending, examples=EXAMPLES / "get_spending.txt")
async def get_spending(
    context: ToolContext,
    whose: Annotated[Literal["me", "team", "everyone"], Slot("choice", choices={**WHOSE})] = "me",
    since: Annotated[datetime | None, Slot("since")] = None,
    until: Annotated[datetime | None, Slot("until")] = None,
) -> Spending:
    """What the model calls of this desk's requests have cost, in USD and tokens."""
    desk, caller = _desk(context)
    language, zone = context.language, ZoneInfo(context.timezone)
    since, until = (time and (time if time.tzinfo else time.replace(tzinfo=zone)) for time in (since, until))
    if whose == "team" and caller.team is None:
        context.report_unhandled(quoted(context.text), NO_TEAM[language])
        whose = "me"
    elif whose != "me" and not caller.has("auditor"):
        context.report_unhandled(quoted(context.text), ONLY_OWN[language])
        whose = "me"
    wanted = {"me": caller.id, "team": caller.team}.get(whose)
    rows = await desk.costs(caller, "team" if whose == "team" else "caller", since, until)
    rows = [(name, usage) for name, usage in rows if wanted in (None, name)]
    columns = [
        Column(title=Text("Who", es="Quién")[language]),
        Column(title=Text("Cost", es="Coste")[language], kind="money", unit="USD"),
        Column(title="Tokens", kind="number"),
    ]
    return Spending(
        of=wanted or Text("Everyone together", es="El conjunto de usuarios")[language],
        since=since,
        until=until,
        timezone=context.timezone,
        total=Usage.sum(usage for _, usage in rows),
        parts=Table(columns=columns, rows=[(name, usage.usd, usage.tokens) for name, usage in rows]),
    )


@tool(risk=Risk.READ, examples=EXAMPLES / "explain_approving.txt")
async def explain_approving() -> NoReturn:
    """Call it when asked to approve or reject something, which no request can do."""
    raise ToolError(
        "Nobody approves or rejects by chat, so nothing was decided. An approver does it in the console, or with "
        "`desk approve` or `desk reject`.",
        es="Nadie aprueba ni rechaza por chat, así que no se ha decidido nada. Un aprobador lo hace en la consola, o "
        "con `desk approve` o `desk reject`.",
    )


@tool(risk=Risk.SOFT_WRITE, idempotent=True, render=wording.cancelled, examples=EXAMPLES / "cancel_request.txt")
async def cancel_request(
    context: ToolContext,
    request_id: Annotated[
        str | None, "By default, the latest of this conversation", Slot("identifier", pattern=r"req_\w{10,40}")
    ] = None,
) -> Cancelled:
    """Stops a request of the caller's that has not ended, with any payment that it has waiting. It undoes nothing."""
    desk, caller = _desk(context)
    try:
        target = await desk.request(request_id, caller) if request_id else await _meant(context)
        if target.id == _call(context).request_id:
            raise ToolError("A request cannot cancel itself.", es="Una solicitud no puede cancelarse a sí misma.")
        after = await desk.cancel(target.id, caller)
    except Refusal as refusal:
        raise ToolError(refusal.detail) from None
    text = quoted(after.text)
    if after.status not in ENDED:
        raise ToolError(
            f'"{text}" was told to stop, and is still winding up. Look at {after.id} before you ask for it again.',
            es=f"Se ordenó parar «{text}», y aún está terminando. Mira {after.id} antes de volver a pedirlo.",
        )
    if after.status != "cancelled" and after.outcome != "needs_input":
        raise ToolError(
            f'"{text}" has already ended, so it cannot be cancelled. {wording.writes(after.effects, "en")}',
            es=f"«{text}» ya terminó, así que no se puede cancelar. {wording.writes(after.effects, 'es')}",
        )
    return Cancelled(request_id=after.id, text=text, effects=after.effects)


async def _meant(context: ToolContext) -> Request:
    """The conversation's latest request that was open when this one came, so that a repeat finds the same."""
    desk, caller = _desk(context)
    this = await desk.request(_call(context).request_id or "", caller)
    thread = await desk.requests(caller, RequestFilter(caller.id, thread_id=this.thread_id), EARLIER_TURNS, this.id)
    if not thread.items:
        raise ToolError(
            "This conversation has no earlier request. Name the one to cancel by its id, which starts with req_.",
            es="Esta conversación no tiene solicitudes anteriores. Indica cuál cancelar por su id (req_…).",
        )
    were_open = [each for each in thread.items if each.finished_at is None or each.finished_at > this.created_at]
    return (were_open or thread.items)[0]


def _desk(context: ToolContext) -> tuple[Desk, Principal]:
    return context.resources(), _call(context).principal


def _call(context: ToolContext) -> Call:
    assert isinstance(context.host, DeskHost)
    return context.host.call


TOOLS = (list_abilities, list_approvals, get_spending, explain_approving, cancel_request)
