"""From what a specialist's model said and what its tools did, to how its delegation ended."""

from collections.abc import Sequence
from dataclasses import dataclass

from intake_desk import Language
from intake_desk_service.domain.answer import is_one_question, quoted
from intake_desk_service.domain.conversation import ToolCall, ToolMessage
from intake_desk_service.domain.excerpts import as_text
from intake_desk_service.domain.finding import Ending, Finding, FindingStatus
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.engine import messages
from intake_desk_service.engine.tools.tool_call import written


@dataclass(frozen=True)
class Attempt:
    turn: int
    call: ToolCall
    result: ToolMessage


def finding_of(
    specialist: str, question: str, language: Language, said: Ending, attempts: Sequence[Attempt]
) -> Finding:
    """Whatever its model says, a call that was made, refused, turned down or left in doubt reaches the caller so."""
    results = [each.result for each in attempts]
    refused = [each.result for each in attempts if _stands_refused(each, attempts, question)]
    done = [each for each in results if each.status == "completed"]
    doubts = [each.text for each in results if each.status == "uncertain"]
    # A question or a refusal that hid a write would invite the caller to ask for it again.
    hidden_writes = [written(each, language) for each in done if each.wrote and said.status != "completed"]
    notices = [
        *(notice for each in results for notice in each.notices),
        *hidden_writes,
        *(_words(each) for each in results if each.turned_down),
    ]
    status = _status(said, results, wrote=bool(hidden_writes))
    fruitless = status == "completed" and bool(results) and not done
    # With nothing done, a model's summary could only claim more than happened.
    text = "" if fruitless else said.text
    if not text and not hidden_writes:
        text = " ".join(dict.fromkeys(_words(each) for each in results if each in done or each in refused))
    answer = " ".join([*(note for note in dict.fromkeys([*notices, *doubts]) if note not in text), text]).strip()
    if not answer and status == "completed":
        status = "failed"
    unhandled = [*said.unhandled, *(part for each in done for part in each.unhandled)]
    if status == "completed":
        unhandled += [Unhandled(text=quoted(question), reason=_words(each)) for each in refused]
        if said.status == "declined":
            unhandled.append(Unhandled(text=quoted(question), reason=said.text))
    return Finding(
        specialist=specialist,
        status=status,
        answer=answer or ("" if status == "declined" else messages.NO_ANSWER[language]),
        evidence=tuple(
            dict.fromkeys(part for each in results for part in (each.text, each.wording, *each.notices) if part)
        ),
        notices=tuple(dict.fromkeys(notices)),
        unhandled=tuple(dict.fromkeys(unhandled)),
        fruitless=fruitless,
        turned_down=any(each.turned_down for each in results),
        wrote=any(each.wrote for each in results),
        values=tuple(value for each in done for value in each.values),
        briefing=said.briefing,
    )


def _status(said: Ending, results: Sequence[ToolMessage], *, wrote: bool) -> FindingStatus:
    if any(each.status == "uncertain" for each in results):
        return "uncertain"
    if wrote and said.status == "declined":
        return "completed"
    if results and all(each.broken for each in results):
        return "failed"
    did_some = any(each.status == "completed" or each.turned_down for each in results)
    if said.status == "completed" and not did_some and is_one_question(said.text):
        return "needs_input"
    return said.status


def _stands_refused(attempt: Attempt, attempts: Sequence[Attempt], question: str) -> bool:
    if attempt.result.status != "failed":
        return False
    later = [each for each in attempts if each.turn > attempt.turn and each.result.status == "completed"]
    if attempt.result.malformed:
        return not later
    return attempt.result.turned_down or not any(_corrects(each.call, attempt.call, question) for each in later)


def _corrects(new: ToolCall, old: ToolCall, question: str) -> bool:
    """Whether it is the same call again, or put right. One whose new values were all asked for is another part."""
    changed = [as_text(value) for name, value in new.arguments.items() if old.arguments.get(name) != value]
    another_part = bool(changed) and all(value.casefold() in question.casefold() for value in changed)
    return new.name == old.name and not another_part


def _words(result: ToolMessage) -> str:
    return result.wording or result.text
