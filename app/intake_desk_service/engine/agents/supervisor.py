"""The top of a request: the supervisor, the fast lane around it, or the one specialist that was named."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from pydantic import BaseModel, JsonValue

from intake_desk import Risk, Text
from intake_desk_service.domain.answer import conclude
from intake_desk_service.domain.conversation import ToolCall, ToolMessage
from intake_desk_service.domain.excerpts import excerpt
from intake_desk_service.domain.finding import Ending, Finding
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.request import Verdict
from intake_desk_service.engine.agent import Agent
from intake_desk_service.engine.agents import prompts
from intake_desk_service.engine.agents.delegation import delegate
from intake_desk_service.engine.agents.loop import Conversation
from intake_desk_service.engine.agents.subtask import Assignment
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Halt
from intake_desk_service.engine.runs.journal import Place
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.models.protocol import Situation

NAMED = Text("The request named it.", es="La solicitud lo nombró.")
FAST_LANE = Text("The fast lane was sure of it.", es="La vía rápida estaba segura.")
CHOSEN = Text("The model chose it by its description.", es="El modelo lo eligió por su descripción.")


class Lane(BaseModel, frozen=True):
    """The delegations that are made with no supervisor call."""

    assignments: tuple[Assignment, ...]


async def answer(components: Components, run: Run) -> Verdict:
    intake, scope = run.intake, run.intake.principal.scope
    offered = components.offered(scope)
    if name := intake.specialist:
        named = Assignment(specialist=name, question=intake.text, max_risk=scope.max_risk, why=NAMED[intake.language])
        finding = await delegate(components, run, keys.NAMED, named, thread=intake.thread)
        if finding.error and finding.status == "failed":
            raise Halt(finding.error.code, finding.error.message)
        return conclude(intake, Ending("completed"), [[finding]], offered)
    handler = _Delegating(Agent(components, run, Place(), scope.max_risk), [*offered, components.itself.profile])
    return conclude(intake, await _supervise(handler), handler.rounds, offered)


async def _supervise(handler: "_Delegating") -> Ending:
    intake = handler.agent.run.intake
    situation = handler.agent.situation(intake.text, intake.thread)
    early = await _fast_lane(handler, situation)
    if early and all(finding.answered and not finding.unhandled for finding in early):
        return Ending("completed")
    notes = [f"{each.specialist} has already answered its part: {_told(each)}" for each in early if each.answered]
    conversation = Conversation(handler.agent, handler)
    try:
        return await conversation.hold(prompts.for_supervisor(situation, handler.specialists, "\n".join(notes)))
    except Halt as halt:
        # "Failed" would invite the caller to ask again, and so to write twice.
        if halt.lacks_a_model_call and any(finding.wrote for each in handler.rounds for finding in each):
            return conversation.cut_short(intake.text)
        raise


async def _fast_lane(handler: "_Delegating", situation: Situation) -> Sequence[Finding]:
    components, run = handler.agent.components, handler.agent.run
    lane = run.journal.recall(keys.LANE, Lane)
    if lane is None:
        settings = components.settings
        if not settings.fast_lane or settings.model is None or run.journal.marked(keys.TOP, keys.ASSIGNED):
            return ()
        route = await components.builtin.sure_route(situation) or []
        why = FAST_LANE[situation.language]
        sure = [Assignment(specialist=name, question=text, max_risk=Risk.READ, why=why) for name, text in route]
        readers = {profile.name for profile in handler.specialists if profile.lowest_risk is Risk.READ}
        allowed = all(each.specialist in readers for each in sure)
        lane = run.journal.save(keys.LANE, Lane(assignments=tuple(sure) if allowed else ()))
    keyed = {keys.lane(index): each for index, each in enumerate(lane.assignments)}
    branches = [partial(delegate, components, run, key, each, len(keyed)) for key, each in keyed.items()]
    findings = await run.branches.together(branches)
    handler.turn_ended(list(keyed))
    return findings


def _told(finding: Finding) -> str:
    """What a real supervisor reads of a finding."""
    status = "declined" if finding.fruitless else finding.status
    left = [
        f'[Not done: "{each.text}". {each.reason}]' for each in finding.unhandled if each.reason not in finding.answer
    ]
    return " ".join([*([] if status == "completed" else [f"[{status}]"]), finding.answer, *left])


@dataclass
class _Delegating:
    agent: Agent
    specialists: Sequence[Profile]
    rounds: list[list[Finding]] = field(default_factory=list)

    @property
    def previews(self) -> bool:
        # Text with no answer behind it is the model's own knowledge, which the caller never sees.
        return any(finding.answered for each in self.rounds for finding in each)

    def as_write(self, call: ToolCall) -> dict[str, JsonValue] | None:
        writers = {profile.name for profile in self.specialists if profile.risk is not Risk.READ}
        return call.arguments if call.name in writers else None

    def announce(self, call: ToolCall) -> None:
        """A delegation tells of itself when it starts."""

    async def perform(self, key: str, call: ToolCall, siblings: int) -> ToolMessage:
        components, run = self.agent.components, self.agent.run
        assignment = run.journal.recall(key + keys.ASSIGNED, Assignment) or self._checked(call)
        if isinstance(assignment, str):
            return ToolMessage(call_id=call.id, tool=call.name, text=assignment, wording=assignment, status="failed")
        finding = await delegate(components, run, key, assignment, siblings)
        return ToolMessage(
            call_id=call.id,
            tool=call.name,
            text=excerpt(_told(finding), components.settings.limits.tool_result_chars),
            wording=finding.answer,
            status="failed" if finding.status == "cancelled" else "declined" if finding.fruitless else finding.status,
            wrote=finding.wrote,
            values=finding.values,
            briefing=finding.briefing,
            unhandled=finding.unhandled,
            turned_down=finding.turned_down,
        )

    def turn_ended(self, keys: Sequence[str]) -> None:
        findings = [finding for key in keys if (finding := self.agent.run.journal.recall(key, Finding))]
        self.rounds.append(findings)
        for finding in findings:
            if finding.error and finding.error.code == "budget_exceeded":
                raise Halt(finding.error.code, finding.error.message)

    def _checked(self, call: ToolCall) -> Assignment | str:
        """The delegation, or what to tell the model instead."""
        names = [profile.name for profile in self.specialists]
        question = call.arguments.get("question")
        if call.name not in names and call.arguments:
            return f'No specialist "{call.name}". The specialists are: {", ".join(names)}.'
        if call.name not in names or call.problem or not isinstance(question, str) or not question.strip():
            return call.problem or f'Call one of {", ".join(names)} with "question", a string that is not empty.'
        return Assignment(
            specialist=call.name,
            question=question,
            max_risk=self.agent.max_risk,
            why=call.why or CHOSEN[self.agent.language],
            briefing=call.briefing,
        )
