"""The observability specialist's tools."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, TypeVar

from pydantic import Field

from intake_desk import Name, Risk, ToolContext, ToolError, tool
from intake_desk_observability import failures, latency, lookup, slots, summary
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

_PENDING = "This is not available yet."
_TIMES = 'an RFC 3339 time, a date, or an age such as "30m", "1h" or "7d"'
ServiceName = Annotated[str | None, "Service name, or part of it. Omit for all", Field(max_length=200), slots.SERVICE]
Since = Annotated[str | None, f"Start of the window: {_TIMES}", slots.SINCE]
Until = Annotated[str | None, f"End of the window: {_TIMES}", slots.UNTIL]
TraceFile = Annotated[
    str | None, "A trace file's id, name or inbox path. An attached one is the default", slots.TRACE_FILE
]
Where = Annotated[list[str] | None, "key=value filters", slots.WHERE]
By = Annotated[str | None, "Attribute to group by", slots.BY]
Words = Annotated[str | None, "Text to find", slots.TEXT]
At = Annotated[str | None, slots.AT]


@tool(risk=Risk.READ, examples=slots.examples("explain_latency"), render=explanation)
async def explain_latency(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    file: TraceFile = None,
    where: Where = None,
    by: By = None,
) -> latency.Latency:
    """Why a service is slow: percentiles, where the slow requests' time goes, and patterns such as N+1 or retries."""
    if where or by:
        raise ToolError(_PENDING)
    return await _ask(context, latency.explain, Scope(service or None, read_window(since, until)), file)


@tool(risk=Risk.READ, examples=slots.examples("find_errors"), render=reports.failures)
async def find_errors(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    file: TraceFile = None,
    where: Where = None,
    by: By = None,
    text: Words = None,
) -> failures.Failures:
    """What is failing in a service or in what it calls, grouped by the deepest failing operation."""
    if where or by or text:
        raise ToolError(_PENDING)
    return await _ask(context, failures.find, Scope(service or None, read_window(since, until), failed=True), file)


@tool(risk=Risk.READ, examples=slots.examples("search_spans"), render=reports.matches)
async def search_spans(
    context: ToolContext,
    query: Annotated[
        str,
        'Words in a span\'s service, operation, message or attributes; also key=value, "error", ">500ms"',
        Field(min_length=1, max_length=2000),
        slots.QUERY,
    ],
    since: Since = None,
    until: Until = None,
    file: TraceFile = None,
) -> lookup.Matches:
    """The spans that match a search, longest first."""
    return await _ask(context, partial(lookup.search, query), Scope(None, read_window(since, until)), file)


@tool(risk=Risk.READ, examples=slots.examples("get_trace"), render=reports.trace)
async def get_trace(
    context: ToolContext,
    trace_id: Annotated[str, "The trace's id, in hex", Field(max_length=64), slots.TRACE_ID],
    file: TraceFile = None,
) -> lookup.TraceView:
    """One trace as a tree of spans, with durations, self times and errors."""
    sources: Sources = context.resources
    found = await _ask_files(context, partial(lookup.view, trace_id), file)
    return found if isinstance(found, lookup.TraceView) else await sources.trace(trace_id)


@tool(risk=Risk.READ, examples=slots.examples("list_services"), render=reports.services)
async def list_services(context: ToolContext) -> summary.Services:
    """The services that there are traces of."""
    sources: Sources = context.resources
    found = await _ask_files(context, summary.count_services, None)
    if isinstance(found, summary.Services):
        return found
    services = await sources.services()
    services.gaps += [found] if found else []
    return services


@tool(risk=Risk.READ, examples=slots.examples("summarize_traces"), render=reports.summary)
async def summarize_traces(
    context: ToolContext, file: Annotated[str, "A trace file's id, name or inbox path", slots.TRACE_FILE]
) -> summary.Summary:
    """Counts a trace file's traces, spans, services and errors, and ranks its operations by self time."""
    return await ask_files([await context.files.read(file)], summary.summarize, context.settings.parse_timeout_seconds)


@tool(risk=Risk.READ, examples=slots.examples("investigate"))
async def investigate(
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    at: At = None,
    files: Annotated[list[str] | None, slots.ANY_FILE] = None,
) -> str:
    """Ranks the services that may be an incident's root cause."""
    raise ToolError(_PENDING)


@tool(risk=Risk.READ, examples=slots.examples("investigate_alert"))
async def investigate_alert(alert: Annotated[str, slots.ALERT]) -> str:
    """Investigates a pasted alert around its start."""
    raise ToolError(_PENDING)


@tool(risk=Risk.READ, examples=slots.examples("search_logs"))
async def search_logs(
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    level: Annotated[str | None, slots.LEVEL] = None,
    text: Words = None,
    trace_id: Annotated[str | None, slots.TRACE_ID] = None,
    file: Annotated[str | None, slots.LOG_FILE] = None,
) -> str:
    """Counts log lines and groups them into patterns."""
    raise ToolError(_PENDING)


@tool(risk=Risk.READ, examples=slots.examples("get_metrics"))
async def get_metrics(
    metrics: Annotated[list[str] | None, slots.METRICS] = None,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    file: Annotated[str | None, slots.METRIC_FILE] = None,
) -> str:
    """A metric's level and peak."""
    raise ToolError(_PENDING)


@tool(risk=Risk.READ, examples=slots.examples("compare"))
async def compare(
    services: Annotated[list[str] | None, slots.SERVICE] = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    by: By = None,
    at: At = None,
    baseline_since: Annotated[str | None, slots.BASELINE_SINCE] = None,
    baseline_until: Annotated[str | None, slots.BASELINE_UNTIL] = None,
    files: Annotated[list[str] | None, slots.TRACE_FILE] = None,
) -> str:
    """Compares latency and errors between two windows, versions or files."""
    raise ToolError(_PENDING)


@tool(risk=Risk.READ, examples=slots.examples("find_changes"))
async def find_changes(
    service: ServiceName = None, since: Since = None, until: Until = None, where: Where = None
) -> str:
    """When latency or errors changed, and the deploys."""
    raise ToolError(_PENDING)


@tool(risk=Risk.READ, examples=slots.examples("count_requests"))
async def count_requests(
    service: ServiceName = None, since: Since = None, until: Until = None, where: Where = None, by: By = None
) -> str:
    """Request rate, error rate and percentiles."""
    raise ToolError(_PENDING)


@tool(risk=Risk.READ, examples=slots.examples("list_dependencies"))
async def list_dependencies(
    service: ServiceName = None, since: Since = None, until: Until = None, where: Where = None
) -> str:
    """Who calls whom."""
    raise ToolError(_PENDING)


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
