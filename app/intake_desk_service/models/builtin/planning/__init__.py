"""Stage 5: the calls, questions and omissions for a whole message."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TypeVar
from zoneinfo import ZoneInfo

from intake_desk_service.domain.briefing import Briefing, Step
from intake_desk_service.models.builtin.planning.planner import Planner
from intake_desk_service.models.builtin.planning.requests import Division, divide
from intake_desk_service.models.builtin.planning.threads import Message, message_in
from intake_desk_service.models.builtin.reading.passage import Surroundings
from intake_desk_service.models.builtin.routing.router import Router
from intake_desk_service.models.builtin.text.tokens import tokenize
from intake_desk_service.models.builtin.values.names import KnownNames
from intake_desk_service.models.builtin.values.times import Calendar
from intake_desk_service.models.protocol import Situation

T = TypeVar("T")

SHORT_TEXT = 1000
"""In characters. Reading this much takes a few milliseconds."""
MOST_NAMED_FILES = 50
POSSIBLE = 0.01
"""The probability from which a specialist is asked for its names, which costs a look-up."""


async def plan_for(situation: Situation, router: Router) -> Briefing:
    message = await unblocking(len(situation.question), lambda: message_in(situation, router.scorer))
    earlier: list[Sequence[Step]] = []
    for turn in reversed(message.earlier):
        if isinstance(turn, str):
            carried = [each for each in message.attachments if each.carried]
            turn = (await _plan(Message(turn, carried), earlier, situation, router)).steps
        earlier = [turn, *earlier] if turn else earlier
    return await _plan(message, earlier, situation, router)


async def unblocking(size: int, read: Callable[[], T]) -> T:
    """A short text is read in place, where it costs less than the hand-over to a thread would."""
    return read() if size <= SHORT_TEXT else await asyncio.to_thread(read)


async def _plan(message: Message, earlier: Sequence[Sequence[Step]], situation: Situation, router: Router) -> Briefing:
    scorer, text = router.scorer, "\n".join([message.text, *(each.text for each in message.replies)])
    division = await unblocking(len(text), lambda: divide(message.text, router))
    candidates = [situation.specialist] if situation.specialist else _candidates(message, division, earlier, router)
    names = {name: await situation.names(name, text) for name in candidates}
    named = await unblocking(len(text), lambda: [each.written for each in tokenize(text) if each.kind == "file"])
    before = [file for steps in earlier for step in steps for file in _files_in(step, router)]
    references = [*(each.id for each in message.attachments), *[*named, *before][:MOST_NAMED_FILES]]
    heads = {each: await situation.head(each) for each in dict.fromkeys(references)}
    calendar = Calendar(situation.now.astimezone(ZoneInfo(situation.timezone)), situation.language)

    def plan() -> Briefing:
        known = {name: KnownNames(each) for name, each in names.items()}
        around = Surroundings(calendar, scorer.classifier, known, message.attachments, heads, scorer.is_order_verb)
        return Planner(message, division, earlier, around, scorer, situation.specialist).plan()

    return await unblocking(len(text) + sum(map(len, names.values())), plan)


def _candidates(message: Message, division: Division, earlier: Sequence[Sequence[Step]], router: Router) -> list[str]:
    local = dict.fromkeys(tool.specialist for tool in router.scorer.local_tools)
    recent = {step.specialist for steps in earlier[:1] for step in steps}
    return [
        name
        for name in local
        if message.attachments or name in recent or any(each.odds_of(name) >= POSSIBLE for each in division.clauses)
    ]


def _files_in(step: Step, router: Router) -> list[str]:
    tool = router.scorer.tool(step.specialist, step.tool)
    values = [step.arguments.get(each.name) or [] for each in tool.of_kind("file")] if tool else []
    return [str(each) for value in values for each in (value if isinstance(value, list) else [value])]
