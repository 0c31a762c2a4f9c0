"""A specialist's turn in this desk's own loop: its calls run tools."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import JsonValue

from intake_desk import Risk, ToolError
from intake_desk_service.domain.conversation import ToolCall, ToolMessage
from intake_desk_service.domain.event import ToolCalled
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile
from intake_desk_service.engine.agent import Agent
from intake_desk_service.engine.agents import prompts
from intake_desk_service.engine.agents.findings import Attempt, finding_of
from intake_desk_service.engine.agents.loop import Conversation
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Halt
from intake_desk_service.engine.runs.journal import Mark
from intake_desk_service.engine.tools.tool_call import ToolStep
from intake_desk_service.engine.tools.toolbox import Toolbox
from intake_desk_service.models.protocol import Situation


async def work(agent: Agent, situation: Situation, profile: Profile, box: Toolbox) -> Finding:
    calls = _ToolCalls(agent, box)
    conversation = Conversation(agent, calls)
    try:
        said = await conversation.hold(
            prompts.for_specialist(situation, profile.up_to(agent.max_risk), box.instructions)
        )
    except Halt as halt:
        # "Failed" would invite the caller to ask again, and so to write twice.
        if not halt.lacks_a_model_call or not any(each.result.wrote for each in calls.attempts):
            raise
        said = conversation.cut_short(situation.question)
    return finding_of(profile.name, situation.question, agent.language, said, calls.attempts)


@dataclass
class _ToolCalls:
    agent: Agent
    box: Toolbox
    attempts: list[Attempt] = field(default_factory=list)
    _turn: int = 0
    _done: dict[str, Attempt] = field(default_factory=dict)

    @property
    def previews(self) -> bool:
        return self.agent.run.intake.specialist is not None and bool(self.attempts)

    def as_write(self, call: ToolCall) -> dict[str, JsonValue] | None:
        tool = self.box.tools.get(call.name)
        if tool is None or tool.risk is Risk.READ or call.problem:
            return None
        try:
            return {name: value for name, value in tool.validate(call.arguments).items() if value is not None}
        except ToolError:
            return None

    def announce(self, call: ToolCall) -> None:
        risk = tool.risk if (tool := self.box.tools.get(call.name)) else None
        event = ToolCalled(call_id=call.id, tool=call.name, arguments=call.arguments, risk=risk)
        self.agent.run.journal.emit(event, self.agent.place)

    async def perform(self, key: str, call: ToolCall, siblings: int) -> ToolMessage:
        result = await self._through_edits(ToolStep(self.agent, self.box, key, call))
        # Format 1 did not say so in the result.
        approval = self.agent.gate.closed(key)
        if approval and approval.decision != "approve" and not approval.replaced_by:
            result = result.model_copy(update={"turned_down": True})
        self._done[key] = Attempt(self._turn, call, result)
        return result

    def turn_ended(self, keys: Sequence[str]) -> None:
        self.attempts += [self._done[key] for key in keys]
        self._turn += 1

    async def _through_edits(self, step: ToolStep) -> ToolMessage:
        """The result of the call, or of the one that approvers put in its place."""
        result = await step.perform()
        if (edit := result.replacement) is None:
            return result
        journal, key = self.agent.run.journal, step.key + keys.EDITED
        call = ToolCall(id=step.call.id + keys.EDITED, name=step.call.name, arguments=edit.arguments)
        if not journal.has(key + keys.ANNOUNCED):
            journal.save(key + keys.ANNOUNCED, Mark())
            self.announce(call)
        edited = await self._through_edits(ToolStep(self.agent, self.box, key, call, edit))
        told = {"text": f"{result.text} {edited.text}", "notices": (result.text, *edited.notices)}
        return edited.model_copy(update={"call_id": step.call.id, **told})
