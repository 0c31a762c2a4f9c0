"""The one loop that the supervisor and every specialist run: ask the model, do what it calls, repeat."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Protocol

from pydantic import JsonValue

from intake_desk import Text
from intake_desk_service.domain.answer import is_one_question, quoted
from intake_desk_service.domain.conversation import (
    ASK_USER,
    DECLINE,
    AssistantMessage,
    Message,
    ToolCall,
    ToolMessage,
    UserMessage,
)
from intake_desk_service.domain.finding import Ending
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.engine import messages
from intake_desk_service.engine.agent import Agent
from intake_desk_service.engine.agents.model_call import ModelCall
from intake_desk_service.engine.runs import keys
from intake_desk_service.engine.runs.errors import Halt
from intake_desk_service.engine.runs.journal import Mark
from intake_desk_service.models.protocol import Prompt

USE_A_TOOL = (
    "You called no tool, so nothing supports your reply. Call the tool that answers it, or ask_user, or decline."
)
REPEATED = "This is the same as another call of this reply, so it was made once."
NOTED = "Noted."


class CallHandler(Protocol):
    """What an agent's calls do: delegate, or run tools."""

    @property
    def previews(self) -> bool:
        """Whether the model's next text may be shown as the answer's preview."""
        ...

    def as_write(self, call: ToolCall) -> dict[str, JsonValue] | None:
        """The arguments as they would run, if the call may write."""

    def announce(self, call: ToolCall) -> None:
        """Stages what is told about a call when the model makes it."""

    async def perform(self, key: str, call: ToolCall, siblings: int) -> ToolMessage: ...

    def turn_ended(self, keys: Sequence[str]) -> None:
        """May raise `Halt`."""


@dataclass
class Conversation:
    agent: Agent
    handler: CallHandler
    unhandled: list[Unhandled] = field(default_factory=list)
    """What the model has said that it leaves undone."""
    last: AssistantMessage | None = None
    _has_called: bool = False
    _was_asked_again: bool = False

    async def hold(self, prompt: Prompt) -> Ending:
        journal = self.agent.run.journal
        for turn in count():
            key = keys.inside(self.agent.place.key, turn)
            self.last = message = journal.recall(key, AssistantMessage) or await self._ask(prompt, key, turn)
            results = await self._perform(key, message)
            if journal.has(key + keys.ASKED_AGAIN):
                self._was_asked_again = True
                results.append(UserMessage(text=f"{prompt.situation.question}\n\n{USE_A_TOOL}"))
            elif ending := self._ending(key, message):
                return replace(ending, unhandled=tuple(self.unhandled), briefing=message.briefing)
            prompt = replace(prompt, messages=[*prompt.messages, message, *results])
        raise AssertionError

    def cut_short(self, question: str) -> Ending:
        """How it ends when a write is done and the next model call cannot be made."""
        if self.last and self.last.last_calls:
            return Ending("completed", unhandled=tuple(self.unhandled))
        rest = Unhandled(text=quoted(question), reason=messages.MAYBE_UNFINISHED[self.agent.language])
        return Ending("completed", unhandled=(*self.unhandled, rest))

    async def _ask(self, prompt: Prompt, key: str, turn: int) -> AssistantMessage:
        agent, journal = self.agent, self.agent.run.journal
        settings, models = agent.components.settings, agent.components.models
        if turn >= (steps := settings.limits.steps):
            who = agent.place.specialist
            en = f"{who or 'The supervisor'} had no answer after {steps} steps. Ask for less at a time."
            es = f"{who or 'El supervisor'} no tenía respuesta tras {steps} pasos. Pide menos cosas a la vez."
            raise Halt("step_limit", Text(en, es))
        call = ModelCall(agent.run, agent.place, key, settings, self.handler.previews)
        message, candidate = await call.make(models.get(agent.place.specialist, models[None]), prompt)
        if sum(map(_is_work, message.calls)) > (most := settings.limits.calls_per_step):
            en = f"The model made more than {most} calls in one step. Ask for less at a time."
            es = f"El modelo hizo más de {most} llamadas en un paso. Pide menos cosas a la vez."
            raise Halt("step_limit", Text(en, es))
        journal.save(key, message)
        if candidate.may_invent and self._is_unfounded(message):
            journal.save(key + (keys.UNFOUNDED if self._was_asked_again else keys.ASKED_AGAIN), Mark())
        for each in self._work(key, message).values():
            self.handler.announce(each)
        return message

    def _is_unfounded(self, message: AssistantMessage) -> bool:
        """A specialist's closing text, with no tool behind it."""
        states_facts = bool(message.text.strip()) and not is_one_question(message.text) and not message.calls
        return self.agent.place.specialist is not None and not self._has_called and not self.unhandled and states_facts

    def _work(self, key: str, message: AssistantMessage) -> dict[str, ToolCall]:
        """The calls to perform, by key. Of identical writes only the first, unless an earlier version began more."""
        journal, work, writes = self.agent.run.journal, {}, set()
        for index, call in enumerate(message.calls):
            if not _is_work(call):
                continue
            call_key, arguments = keys.call(key, index), self.handler.as_write(call)
            write = json.dumps([call.name, arguments], sort_keys=True)
            begun = any(journal.has(call_key + suffix) for suffix in ("", keys.INTENT, keys.ASSIGNED))
            if arguments is None or write not in writes or begun:
                work[call_key] = call
            writes.add(write)
        return work

    async def _perform(self, key: str, message: AssistantMessage) -> list[Message]:
        """A message for each call, as a model's server requires."""
        self.unhandled += [
            Unhandled(text=quoted(part.text), reason=part.reason) for call in message.calls if (part := call.left_out)
        ]
        work = self._work(key, message)
        self._has_called |= bool(work)
        branches = [partial(self.handler.perform, call_key, call, len(work)) for call_key, call in work.items()]
        done = dict(zip(work, await self.agent.run.branches.together(branches), strict=True))
        self.handler.turn_ended(list(work))
        return [done.get(keys.call(key, index)) or _skipped(call) for index, call in enumerate(message.calls)]

    def _ending(self, key: str, message: AssistantMessage) -> Ending | None:
        if self.agent.run.journal.has(key + keys.UNFOUNDED):
            why = messages.NO_TOOL_USED[self.agent.language].format(specialist=self.agent.place.specialist)
            return Ending("declined", why)
        endings = [ending for call in message.calls if (ending := _as_ending(call))]
        if endings:
            return endings[0]
        text = message.text.strip()
        if message.calls and not (text and all(call.left_out for call in message.calls)):
            return None
        return Ending("declined") if self.unhandled and not self._has_called else Ending("completed", text)


def _is_work(call: ToolCall) -> bool:
    return not call.left_out and _as_ending(call) is None


def _as_ending(call: ToolCall) -> Ending | None:
    if call.name == ASK_USER and (question := call.string("question")):
        return Ending("needs_input", question)
    if call.name == DECLINE and not call.left_out:
        return Ending("declined", call.string("reason"))
    return None


def _skipped(call: ToolCall) -> ToolMessage:
    return ToolMessage(call_id=call.id, tool=call.name, text=REPEATED if _is_work(call) else NOTED, wording="")
