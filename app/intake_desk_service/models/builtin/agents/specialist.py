"""The built-in model as a specialist: it makes its plan's calls, and words their results."""

from collections.abc import Container

from intake_desk import Language
from intake_desk_service.domain.briefing import Briefing, Omission
from intake_desk_service.domain.conversation import AssistantMessage, ToolCall
from intake_desk_service.models.builtin import wording
from intake_desk_service.models.builtin.agents.progress import Progress, calling, chained, ending
from intake_desk_service.models.builtin.planning import plan_for
from intake_desk_service.models.builtin.routing.router import Router
from intake_desk_service.models.protocol import Prompt


async def work(prompt: Prompt, router: Router) -> AssistantMessage:
    """Its plan comes from the built-in supervisor. Under any other, or none, it makes its own."""
    situation, progress = prompt.situation, Progress.of(prompt)
    name, language = situation.specialist or "", situation.language
    plan = progress.plan
    if plan is None:
        plan = situation.briefing or await plan_for(situation, router)
        plan = _within(plan, {tool.name for tool in prompt.tools}, language)
        steps, omissions = [each for each in plan.steps if not each.needs], list(plan.omissions)
    elif progress.turns == 1:
        steps, omissions = chained(plan, [(name, each) for each in progress.results], language)
    else:
        steps, omissions = [], []
    if steps:
        calls = [ToolCall(id="", name=each.tool or "", arguments=each.arguments) for each in steps]
        return calling(calls, plan, progress, omissions)
    quiet = {each.tool for each in plan.steps if each.quiet} if progress.turns > 1 else set()
    said = [each.text if each.wording is None else each.wording for each in progress.results if each.tool not in quiet]
    return ending(
        [*said, *plan.remarks.values()], plan.question.text if plan.question else None, omissions, plan, language
    )


def _within(plan: Briefing, offered: Container[str | None], language: Language) -> Briefing:
    """Without what needs a tool that the caller may not use."""
    question = plan.question if plan.question and plan.question.tool in offered else None
    withheld = [(each.words, each.tool) for each in plan.steps if each.tool not in offered]
    withheld += [(plan.request, plan.question.tool)] if plan.question and not question else []
    omissions = [
        Omission(
            specialist=None,
            text=words,
            reason=wording.TOOL_WITHHELD[language].format(tool) if tool else wording.OUT_OF_SCOPE[language],
        )
        for words, tool in withheld
    ]
    steps = tuple(each for each in plan.steps if each.tool in offered)
    return plan.model_copy(update={"steps": steps, "question": question, "omissions": (*plan.omissions, *omissions)})
