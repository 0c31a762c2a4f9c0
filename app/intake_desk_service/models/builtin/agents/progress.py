"""How far an agent has got with its plan, and the message that takes it further or ends it.

The steps that need no other's result go in the first turn and the rest in the second, so none is ever repeated.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from intake_desk import Language
from intake_desk_service.domain.briefing import Briefing, Need, Omission, Step
from intake_desk_service.domain.conversation import ASK_USER, DECLINE, AssistantMessage, ToolCall, ToolMessage
from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.planning import chains
from intake_desk_service.models.protocol import Prompt


@dataclass(frozen=True)
class Progress:
    plan: Briefing | None
    """None before the first turn."""
    turns: int
    results: Sequence[ToolMessage]

    @classmethod
    def of(cls, prompt: Prompt) -> "Progress":
        made = [each for each in prompt.messages if isinstance(each, AssistantMessage) and each.calls]
        results = [each for each in prompt.messages if isinstance(each, ToolMessage) and each.tool != DECLINE]
        if not made and not results:
            return cls(None, 0, ())
        # A turn that another model or an earlier version took left no plan, so there are only its results to word.
        return cls(next((each.briefing for each in made if each.briefing), Briefing()), max(len(made), 1), results)


def chained(
    plan: Briefing, results: Sequence[tuple[str, ToolMessage]], language: Language
) -> tuple[list[Step], list[Omission]]:
    """The steps of the second turn, and those that cannot be taken."""
    steps, omissions = [], []
    for step in (each for each in plan.steps if each.needs):
        outcome = chains.filled(step, results)
        if isinstance(outcome, Need):
            reason = wording.NOT_GIVEN[language].format(outcome.parameter.removesuffix("_micros").replace("_", " "))
            omissions.append(Omission(specialist=None, text=step.words, reason=reason))
        else:
            steps.append(outcome)
    return steps, omissions


def calling(
    calls: Sequence[ToolCall], plan: Briefing, progress: Progress, omissions: Sequence[Omission]
) -> AssistantMessage:
    """The omissions go with the calls, so that they are told even if no later turn can be paid for."""
    last = progress.turns > 0 or not any(each.needs for each in plan.steps)
    numbered = [
        each.model_copy(update={"id": f"call_{at}"}) for at, each in enumerate(calls, len(progress.results) + 1)
    ]
    return AssistantMessage(calls=(*numbered, *_declined(omissions)), briefing=plan, last_calls=last)


def ending(
    said: Sequence[str], question: str | None, omissions: Sequence[Omission], plan: Briefing, language: Language
) -> AssistantMessage:
    """Answers come first and the question last, where the reply will follow it."""
    text = "\n\n".join(dict.fromkeys(filter(None, [*said, question])))
    if question:
        calls = [_call(ASK_USER, question=text), *_declined(omissions)]
        return AssistantMessage(calls=tuple(calls), briefing=plan)
    if text:
        return AssistantMessage(text=text, calls=tuple(_declined(omissions)), briefing=plan)
    reason = " ".join(dict.fromkeys(each.reason for each in omissions)) or wording.NO_REQUEST[language]
    return declining(reason, omissions if len(omissions) > 1 else [], plan)


def declining(reason: str, omissions: Sequence[Omission], plan: Briefing) -> AssistantMessage:
    return AssistantMessage(calls=(_call(DECLINE, reason=reason), *_declined(omissions)), briefing=plan)


def _declined(omissions: Sequence[Omission]) -> list[ToolCall]:
    return [_call(DECLINE, at, reason=each.reason, part=each.text) for at, each in enumerate(omissions, 1)]


def _call(name: str, number: int = 0, **arguments: JsonValue) -> ToolCall:
    return ToolCall(id=f"call_{name}_{number}", name=name, arguments=arguments)
