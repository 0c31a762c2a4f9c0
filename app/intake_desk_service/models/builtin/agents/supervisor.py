"""The built-in model at the front of the desk: it plans, delegates each part with its steps, and joins the answers."""

from collections.abc import Container, Sequence
from dataclasses import replace

from intake_desk import Language
from intake_desk_service.domain.briefing import Briefing, Omission, Step
from intake_desk_service.domain.conversation import AssistantMessage, ToolCall, ToolMessage
from intake_desk_service.domain.excerpts import as_text
from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.agents.progress import Progress, calling, chained, declining, ending
from intake_desk_service.models.builtin.planning import plan_for, unblocking
from intake_desk_service.models.builtin.planning.lines import Lines
from intake_desk_service.models.builtin.planning.threads import MOST_TURNS, is_reply, leans_on_earlier
from intake_desk_service.models.builtin.routing.router import Router
from intake_desk_service.models.builtin.text.tokens import tokenize
from intake_desk_service.models.protocol import Prompt, Situation

KEEP_THEIR_THREAD = ("desk", "a2a")
"""The kinds of specialist that remember their own question, and so get a reply as it was written."""


async def supervise(prompt: Prompt, router: Router) -> AssistantMessage:
    situation, progress = prompt.situation, Progress.of(prompt)
    plan, language = progress.plan, situation.language
    offered = {tool.name for tool in prompt.tools}
    if plan is None:
        if calls := await unblocking(len(situation.question), lambda: _passed_on(situation, router, offered)):
            steps = tuple(Step(specialist=each.name, words=situation.question) for each in calls)
            return calling(calls, Briefing(steps=steps), progress, [])
        plan = _within(await plan_for(situation, router), offered, language)
        waiting = {each.specialist for each in plan.steps if each.needs}
        first = [each for each in plan.steps if not each.needs]
        names = [name for name in plan.parts if name not in waiting or any(each.specialist == name for each in first)]
        calls = [call for name in names if (call := _delegation(name, first, plan, situation, first_turn=True))]
        omissions = [each for each in plan.omissions if each.specialist is None]
        return calling(calls, plan, progress, omissions) if calls else ending([], None, omissions, plan, language)
    steps_left, omissions = chained(plan, [(each.tool, each) for each in progress.results], language)
    if progress.turns == 1 and steps_left:
        names = list(dict.fromkeys(each.specialist for each in steps_left))
        calls = [call for name in names if (call := _delegation(name, steps_left, plan, situation, first_turn=False))]
        return calling(calls, plan, progress, omissions)
    return _joined(progress, plan, omissions if progress.turns == 1 else [], language)


def _passed_on(situation: Situation, router: Router, offered: Container[str]) -> list[ToolCall]:
    """A reply, for each specialist whose question was not in a plan: a remote one, or one with a real model."""
    turn = situation.thread[-1] if situation.thread else None
    if turn is None or turn.outcome != "needs_input" or turn.briefing is None:
        return []
    waiting = [each for each in turn.delegations if each.status == "needs_input" and each.briefing is None]
    attaches = any(not each.carried for each in situation.attachments)
    if not waiting or not is_reply(situation.question, router.scorer, attaches=attaches):
        return []
    kinds, language = {each.name: each.kind for each in situation.roster}, situation.language
    calls = []
    for each in (each for each in waiting if each.specialist in offered):
        lines = Lines.parse(each.question)
        answered = replace(lines, replies=(*lines.replies, situation.question)).write(language)
        question = situation.question if kinds.get(each.specialist) in KEEP_THEIR_THREAD else answered
        why = wording.IS_A_REPLY[language]
        calls.append(ToolCall(id="", name=each.specialist, arguments={"question": question}, why=why))
    return calls


def _within(plan: Briefing, offered: Container[str], language: Language) -> Briefing:
    """Without what is for a specialist that the caller may not use."""
    absent = [name for name in plan.parts if name not in offered]
    omissions = [
        *(each for each in plan.omissions if each.specialist not in absent),
        *(
            Omission(specialist=None, text=plan.parts[name], reason=wording.UNAVAILABLE[language].format(name))
            for name in absent
        ),
    ]
    return plan.model_copy(
        update={
            "steps": tuple(each for each in plan.steps if each.specialist in offered),
            "omissions": tuple(omissions),
            "parts": {name: part for name, part in plan.parts.items() if name in offered},
        }
    )


def _delegation(
    name: str, steps: Sequence[Step], plan: Briefing, situation: Situation, first_turn: bool
) -> ToolCall | None:
    """None if the specialist has nothing to do or to say."""
    own = tuple(each.model_copy(update={"quiet": False}) for each in steps if each.specialist == name)
    told_before = not first_turn and any(each.specialist == name and not each.needs for each in plan.steps)
    briefing = Briefing(
        request=plan.parts[name],
        steps=own,
        omissions=() if told_before else tuple(each for each in plan.omissions if each.specialist == name),
        question=plan.question if plan.question and plan.question.specialist == name else None,
        remarks={name: plan.remarks[name]} if name in plan.remarks else {},
    )
    if not (own or briefing.omissions or briefing.question or briefing.remarks):
        return None
    lines = Lines(plan.parts[name], tuple(each.text for each in plan.replies), _earlier(name, plan, situation))
    found = [] if first_turn else [f"{key}: {as_text(value)}" for each in own for key, value in each.arguments.items()]
    question = "\n".join([lines.write(situation.language), *found])
    why = plan.reasons.get(name)
    referred = any(each.tool is None for each in own)
    return ToolCall(
        id="", name=name, arguments={"question": question}, why=why, briefing=None if referred else briefing
    )


def _earlier(name: str, plan: Briefing, situation: Situation) -> tuple[str, ...]:
    """What its part may point back at: the rest of the message, or the last thing that it was asked."""
    part = plan.parts[name]
    if part != plan.request and leans_on_earlier(tokens := tokenize(part)):
        named = [each.written for each in tokenize(plan.request) if each.kind in ("id", "file", "hex")]
        if named and all(each.kind not in ("id", "file", "hex") for each in tokens):
            return (" ".join(named),)
    turns = situation.thread[-MOST_TURNS : -1 if plan.replies else None]
    asked = [each.question for turn in turns for each in turn.delegations if each.specialist == name]
    return Lines.parse(asked[-1]).as_earlier if asked else ()


def _joined(progress: Progress, plan: Briefing, omissions: Sequence[Omission], language: Language) -> AssistantMessage:
    """The engine tells of a specialist that failed, and of what each one left undone."""
    results: Sequence[ToolMessage] = progress.results
    if all(each.status == "declined" for each in results):
        return declining(" ".join(dict.fromkeys(each.wording or each.text for each in results)), omissions, plan)
    asked_for = {each.specialist for each in plan.steps if not each.quiet}
    quiet = {each.specialist for each in plan.steps} - asked_for if progress.turns > 1 else set()
    told = [
        each for each in results if each.status not in ("failed", "uncertain") and each.tool not in quiet
    ] or results
    said = [each.wording or each.text for each in sorted(told, key=lambda each: each.status == "needs_input")]
    return ending(said, None, omissions, plan, language)
