"""An argument that the words do not give, from the result of a read that was asked for or that fits an attachment."""

from collections.abc import Sequence

from pydantic import JsonValue

from intake_desk_service.domain.briefing import Need, Step
from intake_desk_service.domain.conversation import ToolMessage
from intake_desk_service.domain.excerpts import one_line
from intake_desk_service.models.builtin.reading.form import Form
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.reading.tools import KnownTool
from intake_desk_service.models.builtin.text.lexicon import meanings_of

LONGEST_TITLE = 120
_TITLES = meanings_of("title subject summary name")
_NEED_NO_NAME = ("micros", "currency", "file", "since", "until", "at")


def needs_from(source: KnownTool, form: Form) -> list[Need]:
    """What the form lacks and the tool's result has. An amount comes with its currency."""
    lacking = form.missing
    if any(each.kind == "micros" and _field_for(source, each) for each in lacking):
        lacking += [each for each in form.empty("currency") if each not in lacking]
    return [
        Need(parameter=each.name, specialist=source.specialist, field=field, required=each.is_needed)
        for each in lacking
        if (field := _field_for(source, each))
    ]


def _field_for(source: KnownTool, parameter: Parameter) -> str | None:
    for field, slot in source.yields.items():
        if parameter.declared and slot.names and parameter.slot.names:
            fits = slot.kind == parameter.kind and slot.names == parameter.slot.names
        elif parameter.kind in _NEED_NO_NAME or slot.kind in _NEED_NO_NAME:
            fits = slot.kind == parameter.kind
        else:
            fits = bool(meanings_of(f"{field} {slot.names or ''}") & parameter.nouns_of_name)
        if fits:
            return field
    return None


def findings_for(parameter: Parameter, specialist: str) -> Need:
    title = LONGEST_TITLE if parameter.nouns_of_name & _TITLES else None
    return Need(parameter=parameter.name, specialist=specialist, longest=parameter.longest or title)


def as_text_for(need: Need, findings: str) -> str:
    """A short field takes their first line."""
    if need.longest is None or len(findings) <= need.longest:
        return findings
    return one_line(findings if need.longest > LONGEST_TITLE else findings.partition("\n")[0], need.longest)


def filled(step: Step, results: Sequence[tuple[str, ToolMessage]]) -> Step | Need:
    """The step with its needs met from each specialist's results, or the first need that is not."""
    arguments = dict(step.arguments)
    for need in step.needs:
        own = [result for specialist, result in results if specialist == need.specialist]
        values: list[JsonValue] = [each.value for result in own for each in result.values if each.field == need.field]
        if need.field is None:
            values = [as_text_for(need, "\n\n".join(result.wording or result.text for result in own))]
        distinct = [each for at, each in enumerate(values) if each not in values[:at]]
        if len(distinct) == 1 and distinct[0] is not None and all(each.status == "completed" for each in own):
            arguments[need.parameter] = distinct[0]
        elif need.required:
            return need
    return step.model_copy(update={"arguments": arguments, "needs": ()})
