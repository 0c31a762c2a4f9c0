"""The one loop that the supervisor and every specialist run: ask the model, do what it calls, repeat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Protocol

from intake_desk_service.domain.answer import Ending
from intake_desk_service.domain.conversation import (
    ASK_USER,
    DECLINE,
    AssistantMessage,
    Message,
    ToolCall,
    ToolMessage,
    UserMessage,
)
from intake_desk_service.engine.agents.model_call import Candidate, ModelCall
from intake_desk_service.engine.runs.run import Halt, Place, Run
from intake_desk_service.models.protocol import Prompt, Situation, ToolSpec
from intake_desk_service.settings import Settings

LANGUAGES = {"es": "Spanish", "en": "English"}


class CallHandler(Protocol):
    """What an agent's calls do: delegate, or run tools."""

    @property
    def previews(self) -> bool:
        """Whether the model's next text may be shown as the answer's preview."""
        ...

    def announce(self, call: ToolCall) -> None:
        """Stages what is told about a call when the model makes it."""

    async def perform(self, key: str, call: ToolCall, siblings: int) -> ToolMessage: ...

    def turn_ended(self, keys: Sequence[str]) -> None:
        """May raise `Halt`."""


def string_tool(name: str, description: str, parameter: str, meaning: str) -> ToolSpec:
    properties = {parameter: {"type": "string", "description": meaning}}
    return ToolSpec(name, description, {"type": "object", "properties": properties, "required": [parameter]})  # type: ignore[dict-item]


RESERVED = (
    string_tool(ASK_USER, "Ends your work by asking the person for something missing.", "question", "What to ask"),
    string_tool(DECLINE, "Ends your work when none of your tools covers the request.", "reason", "Why, in a sentence"),
)


def opening(instructions: str, tools: Sequence[ToolSpec], situation: Situation, today: str, notes: str = "") -> Prompt:
    messages: list[Message] = []
    for turn in situation.thread:
        messages += [UserMessage(text=turn.text), AssistantMessage(text=turn.answer)]
    names = [attachment.name for attachment in situation.attachments]
    # A name that two files share would not tell a tool which is meant.
    listed = [
        file.name if names.count(file.name) == 1 else f"{file.id} ({file.name})" for file in situation.attachments
    ]
    parts = [situation.question, f"Attachments: {', '.join(listed)}" if listed else "", notes]
    messages.append(UserMessage(text="\n\n".join(filter(None, parts))))
    instructions = f"{instructions}\n\nWrite in {LANGUAGES[situation.language]}. Today is {today} (UTC)."
    return Prompt(instructions, messages, [*tools, *RESERVED], 0, situation)


async def converse(
    run: Run, place: Place, settings: Settings, models: Sequence[Candidate], prompt: Prompt, handler: CallHandler
) -> Ending:
    limits = settings.limits
    for turn in count():
        key = f"{place.key}/{turn}"
        message = run.recall(key, AssistantMessage)
        if message is None:
            if turn >= limits.steps:
                who = place.specialist or "The supervisor"
                raise Halt("step_limit", f"{who} had no answer after {limits.steps} steps. Ask for less at a time.")
            message = await ModelCall(run, place, key, settings, handler.previews).make(models, prompt)
            if len(message.calls) > limits.calls_per_step:
                raise Halt("step_limit", f"The model made more than {limits.calls_per_step} calls in one step.")
            run.save(key, message)
            for call in message.calls:
                if _as_ending(call) is None:
                    handler.announce(call)
        calls = {f"{key}.{index}": call for index, call in enumerate(message.calls) if _as_ending(call) is None}
        results = await run.together([partial(handler.perform, *each, len(calls)) for each in calls.items()])
        handler.turn_ended(list(calls))
        if not message.calls:
            return Ending("completed", message.text.strip())
        if ending := next(filter(None, map(_as_ending, message.calls)), None):
            return ending
        prompt = replace(prompt, messages=[*prompt.messages, message, *results])
    raise AssertionError


def _as_ending(call: ToolCall) -> Ending | None:
    if call.name == ASK_USER and (question := str(call.arguments.get("question") or "").strip()):
        return Ending("needs_input", question)
    if call.name == DECLINE:
        return Ending("declined", str(call.arguments.get("reason") or "").strip())
    return None
