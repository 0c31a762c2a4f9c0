"""Putting a question to the right records: the files that were named or attached, or else the configured sources."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from intake_desk import File, Language, ToolContext
from intake_desk_observability.backends.backend import Need
from intake_desk_observability.formats import content, refusals
from intake_desk_observability.reading import Question
from intake_desk_observability.records import Signal
from intake_desk_observability.results.basis import Finding, Gap
from intake_desk_observability.scope import Scope
from intake_desk_observability.sources import Sources
from intake_desk_observability.times import read_window
from intake_desk_observability.wording import tables
from intake_desk_observability.wording.voice import Voice, voice_for

F = TypeVar("F", bound=Finding)

_FINDINGS_LENGTH = 500


def scope_of(
    context: ToolContext, service: str | None, since: str | None, until: str | None, where: Sequence[str] | None = None
) -> Scope:
    window = read_window(since, until, context.timezone)
    return Scope(service or None, window, tuple(where or ()), context.language, context.timezone)


async def ask(context: ToolContext, question: Question[F], scope: Scope, need: Need, named: Sequence[str | None]) -> F:
    sources: Sources = context.resources
    files, unread = await files_for(context, named, need.signals)
    if files:
        return await sources.reader.ask(files, need.signals, question)
    finding = await sources.reader.workers.in_thread(question, await sources.gather(scope.service, scope.window, need))
    finding.basis.unread_attachment = unread
    return finding


async def files_for(
    context: ToolContext, named: Sequence[str | None], signals: Sequence[Signal]
) -> tuple[list[File], Gap | None]:
    """The files to answer from. If there are none, but one was attached that looks like an export, why it is no use."""
    if references := list(dict.fromkeys(filter(None, named))):
        return [await context.files.read(reference) for reference in references], None
    sources: Sources = context.resources
    # One from an earlier turn is used when it is named, or when there is nothing else.
    attached = [each for each in context.attachments if not (each.carried and sources.exist)]
    files = [await context.files.read(each.id) for each in attached]
    held = [(file, content.signals_in(file.content)) for file in files]
    if any(found.intersection(signals) for _, found in held):
        # Logs and traces are joined by their ids, so each helps with a question about the other.
        return [
            file
            for file, found in held
            if found.intersection(signals) or (found and "metrics" not in {*found, *signals})
        ], None
    doubtful = [file for file, found in held if not found and content.may_be_meant(file.content)]
    if not doubtful or not sources.exist:
        return doubtful, None
    try:
        await sources.reader.ask(doubtful, signals, bool)
    except refusals.NotTelemetry as error:
        en, es = "This answer is from the configured traces.", "Esta respuesta sale de las trazas configuradas."
        return [], Gap(en=f"{error} {en}", es=f"{error.in_language('es')} {es}", file=doubtful[0].name)
    return doubtful, None


def finished(context: ToolContext, result: F, wording: Callable[[F, Language], str]) -> F:
    """Adds what a client draws and another tool may quote, and tells the desk what was left undone."""
    say, basis = voice_for(result, context.language), result.basis
    result.table = tables.of(say, result)
    result.findings = _opening(wording(result, context.language))
    if window := basis.empty_window:
        context.report_unhandled(
            say.period(window.since, window.until),
            say("There is no data for that period.", "No hay datos de ese periodo."),
        )
    report_unread(context, [basis.unread_attachment, *basis.gaps])
    return result


def report_unread(context: ToolContext, gaps: Sequence[Gap | None]) -> None:
    for gap in gaps:
        if gap and gap.file:
            context.report_unhandled(gap.file, Voice(context.language)(gap.en, gap.es))


def _opening(answer: str) -> str:
    """Its first line, and the next if that one introduces a list."""
    first, *rest = answer.splitlines()
    said = f"{first} {rest[0].removeprefix('- ')}" if first.endswith(":") and rest else first
    return said if len(said) <= _FINDINGS_LENGTH else f"{said[: _FINDINGS_LENGTH - 1]}…"
