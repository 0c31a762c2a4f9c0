"""The observability specialist's tools."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, TypeVar

from pydantic import Field

from intake_desk import Name, Risk, ToolContext, tool
from intake_desk_observability import failures, latency, lookup, phrases, summary
from intake_desk_observability.formats.refusals import NotTraces
from intake_desk_observability.reading import Question, ask_files
from intake_desk_observability.scope import Finding, Gap, Scope, read_window
from intake_desk_observability.services import as_name
from intake_desk_observability.sources import Sources
from intake_desk_observability.trace import Trace
from intake_desk_observability.wording import reports
from intake_desk_observability.wording.latency import explanation

T = TypeVar("T")
F = TypeVar("F", bound=Finding)

_TIMES = 'an RFC 3339 time, a date, or an age such as "30m", "1h" or "7d"'
ServiceName = Annotated[str | None, "Service name, or part of it. Omit for all", Field(max_length=200), phrases.SERVICE]
Since = Annotated[str | None, f"Start of the window: {_TIMES}", phrases.SINCE]
Until = Annotated[str | None, f"End of the window: {_TIMES}", phrases.UNTIL]
TraceFile = Annotated[str | None, "A trace file's id, name or inbox path. An attached one is the default", phrases.FILE]


@tool(risk=Risk.READ, examples=phrases.EXPLAIN_LATENCY, render=explanation)
async def explain_latency(
    context: ToolContext, service: ServiceName = None, since: Since = None, until: Until = None, file: TraceFile = None
) -> latency.Latency:
    """Why a service is slow: percentiles, where the slow requests' time goes, and patterns such as N+1 or retries."""
    return await _ask(context, latency.explain, Scope(service or None, read_window(since, until)), file)


@tool(risk=Risk.READ, examples=phrases.FIND_ERRORS, render=reports.failures)
async def find_errors(
    context: ToolContext, service: ServiceName = None, since: Since = None, until: Until = None, file: TraceFile = None
) -> failures.Failures:
    """What is failing in a service or in what it calls, grouped by the deepest failing operation."""
    return await _ask(context, failures.find, Scope(service or None, read_window(since, until), failed=True), file)


@tool(risk=Risk.READ, examples=phrases.SEARCH_SPANS, render=reports.matches)
async def search_spans(
    context: ToolContext,
    query: Annotated[
        str,
        'Words in a span\'s service, operation, message or attributes; also key=value, "error", ">500ms"',
        Field(min_length=1, max_length=2000),
        phrases.QUERY,
    ],
    since: Since = None,
    until: Until = None,
    file: TraceFile = None,
) -> lookup.Matches:
    """The spans that match a search, longest first."""
    return await _ask(context, partial(lookup.search, query), Scope(None, read_window(since, until)), file)


@tool(risk=Risk.READ, examples=phrases.GET_TRACE, render=reports.trace)
async def get_trace(
    context: ToolContext,
    trace_id: Annotated[str, "The trace's id, in hex", Field(max_length=64), phrases.TRACE_ID],
    file: TraceFile = None,
) -> lookup.TraceView:
    """One trace as a tree of spans, with durations, self times and errors."""
    sources: Sources = context.resources
    found = await _ask_files(context, partial(lookup.view, trace_id), file)
    return found if isinstance(found, lookup.TraceView) else await sources.trace(trace_id)


@tool(risk=Risk.READ, examples=phrases.LIST_SERVICES, render=reports.services)
async def list_services(context: ToolContext) -> summary.Services:
    """The services that there are traces of."""
    sources: Sources = context.resources
    found = await _ask_files(context, summary.count_services, None)
    if isinstance(found, summary.Services):
        return found
    services = await sources.services()
    services.gaps += [found] if found else []
    return services


@tool(risk=Risk.READ, examples=phrases.SUMMARIZE_TRACES, render=reports.summary)
async def summarize_traces(
    context: ToolContext, file: Annotated[str, "A trace file's id, name or inbox path", phrases.FILE]
) -> summary.Summary:
    """Counts a trace file's traces, spans, services and errors, and ranks its operations by self time."""
    return await ask_files([await context.files.read(file)], summary.summarize, context.settings.parse_timeout_seconds)


async def known_names(context: ToolContext) -> Sequence[Name]:
    sources: Sources = context.resources
    return [as_name(service) for service in sorted(await sources.known_services())]


async def _ask(
    context: ToolContext, analysis: Callable[[Scope, Sequence[Trace]], F], scope: Scope, file: str | None
) -> F:
    sources: Sources = context.resources
    found = await _ask_files(context, partial(analysis, scope), file)
    if found is not None and not isinstance(found, Gap):
        return found
    finding = await sources.ask(analysis, scope)
    finding.basis.unread_attachment = found
    return finding


async def _ask_files(context: ToolContext, question: Question[T], file: str | None) -> T | Gap | None:
    """The answer from the named file or the attached ones; failing that, why the attachments were no use."""
    sources: Sources = context.resources
    references = [file] if file else [attachment.id for attachment in context.attachments]
    if not references:
        return None
    files = [await context.files.read(reference) for reference in references]
    try:
        return await ask_files(files, question, context.settings.parse_timeout_seconds)
    except NotTraces as error:
        if file or not sources.exist:
            raise
        # It may be there for another specialist, but nobody should take this answer to be about it.
        en, es = "This answer is from the configured traces.", "Esta respuesta sale de las trazas configuradas."
        return Gap(en=f"{error} {en}", es=f"{error.in_language('es')} {es}")
