"""The observability specialist's tools."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Annotated

from pydantic import Field

from intake_desk import Name, Risk, ToolContext, tool
from intake_desk_observability import alerts, limits, slots
from intake_desk_observability.analysis import changes, comparison, failures, latency, logs, lookup, summary, traffic
from intake_desk_observability.analysis import metrics as measurements
from intake_desk_observability.asking import ask, files_for, finished, report_unread, scope_of
from intake_desk_observability.backends.backend import Need
from intake_desk_observability.causes import alerted, investigation
from intake_desk_observability.records import SIGNALS, Level
from intake_desk_observability.results.basis import ALWAYS, Window
from intake_desk_observability.results.incidents import Change, Changes, Investigation
from intake_desk_observability.results.signals import Logs, Metrics
from intake_desk_observability.results.traces import Failures, Latency, Matches, Services, Summary, TraceView
from intake_desk_observability.results.traffic import Comparison, Dependencies, Traffic
from intake_desk_observability.scope import Scope
from intake_desk_observability.sources import Sources
from intake_desk_observability.times import read_moment, read_window
from intake_desk_observability.wording import incidents, reports, signals, tables
from intake_desk_observability.wording import traffic as counts
from intake_desk_observability.wording.latency import explanation
from intake_desk_observability.wording.voice import Voice, voice_for

Short = Annotated[str, Field(max_length=400)]
ServiceName = Annotated[str | None, "Service name, or part of it. Omit for all", Field(max_length=200), slots.SERVICE]
Since = Annotated[str | None, 'Start: an RFC 3339 time, a date, or an age such as "30m" or "7d"', slots.SINCE]
Until = Annotated[str | None, "End, written as since", slots.UNTIL]
Where = Annotated[list[Short] | None, 'Filters such as "region=eu"', Field(max_length=limits.FILTERS), slots.WHERE]
By = Annotated[Short | None, "Attribute to group by", slots.BY]
_FILE = "A file's id, name or inbox path. An attached one is the default"
TraceFile = Annotated[str | None, _FILE, slots.TRACE_FILE]
Files = Annotated[list[str] | None, "Files' ids, names or inbox paths", Field(max_length=limits.FILES), slots.ANY_FILE]

_EVERYTHING = Need(SIGNALS, over_time=True, dependencies=True)
_AROUND = timedelta(minutes=15)


@tool(risk=Risk.READ, examples=slots.examples("explain_latency"), render=explanation)
async def explain_latency(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    file: TraceFile = None,
    where: Where = None,
    by: By = None,
) -> Latency:
    """Why a service is slow: percentiles, where the slow requests' time goes, and patterns such as N+1 or retries."""
    scope = scope_of(context, service, since, until, where)
    result = await ask(context, partial(latency.explain, scope, by), scope, Need(), [file])
    return finished(context, result, explanation)


@tool(risk=Risk.READ, examples=slots.examples("find_errors"), render=reports.failures)
async def find_errors(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    file: Annotated[str | None, _FILE, slots.ERROR_FILE] = None,
    where: Where = None,
    by: By = None,
    text: Annotated[Short | None, "Text in the error's message", slots.ERROR_TEXT] = None,
) -> Failures:
    """What is failing in a service or in what it calls, grouped by the deepest failing operation, and logged errors."""
    scope, need = scope_of(context, service, since, until, where), Need(("traces", "logs"), failed=True)
    result = await ask(context, partial(failures.find, scope, by, text), scope, need, [file])
    return finished(context, result, reports.failures)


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
) -> Matches:
    """The spans that match a search, longest first."""
    scope = scope_of(context, None, since, until)
    result = await ask(context, partial(lookup.search, query, scope), scope, Need(), [file])
    return finished(context, result, reports.matches)


@tool(risk=Risk.READ, examples=slots.examples("get_trace"), render=reports.trace)
async def get_trace(
    context: ToolContext,
    trace_id: Annotated[str, "The trace's id, in hex", Field(max_length=64), slots.TRACE_ID],
    file: TraceFile = None,
) -> TraceView:
    """One trace as a tree of spans, with durations, self times, errors and its log lines."""
    sources: Sources = context.resources
    question = partial(lookup.view, trace_id, context.timezone)
    files, _ = await files_for(context, [file], ("traces",))
    if files:
        view = await sources.reader.ask(files, ("traces",), question)
    else:
        view = await context.workers.in_thread(question, await sources.around_trace(trace_id))
    view.waterfall = tables.waterfall(Voice(context.language), view)
    return view


@tool(risk=Risk.READ, examples=slots.examples("list_services"), render=reports.services)
async def list_services(context: ToolContext) -> Services:
    """The services that there is telemetry of."""
    sources: Sources = context.resources
    files, unread = await files_for(context, (), SIGNALS)
    if files:
        return await sources.reader.ask(files, SIGNALS, summary.count_services)
    services = await context.workers.in_thread(summary.count_services, *await sources.listing())
    services.gaps += [unread] if unread else []
    report_unread(context, services.gaps)
    return services


@tool(risk=Risk.READ, examples=slots.examples("summarize_traces"), render=reports.summary)
async def summarize_traces(
    context: ToolContext, file: Annotated[str, "A trace file's id, name or inbox path", slots.TRACE_FILE]
) -> Summary:
    """Counts a trace file's traces, spans, services and errors, and ranks its operations by self time."""
    sources: Sources = context.resources
    question = partial(summary.summarize, context.timezone)
    return await sources.reader.ask([await context.files.read(file)], ("traces",), question)


@tool(risk=Risk.READ, examples=slots.examples("investigate"), render=incidents.investigation)
async def investigate(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    files: Files = None,
    where: Where = None,
    at: Annotated[str | None, "A time to look around, in place of a window", slots.AT] = None,
) -> Investigation:
    """Ranks the services that may be an incident's root cause, with evidence. With no window it finds the anomaly."""
    scope, moment = scope_of(context, service, since, until, where), read_moment(at, context.timezone)
    fetched = replace(scope, window=Window(since=moment - _AROUND, until=moment + _AROUND)) if moment else scope
    question = partial(investigation.investigate, scope, moment, None)
    return _with_evidence(context, await ask(context, question, fetched, _EVERYTHING, files or ()))


@tool(risk=Risk.READ, examples=slots.examples("investigate_alert"), render=incidents.investigation)
async def investigate_alert(
    context: ToolContext,
    alert: Annotated[str, "Its whole text or JSON", Field(max_length=limits.ALERT_LENGTH), slots.ALERT],
) -> Investigation:
    """Finds an alert's root cause, around the time at which it began."""
    sources: Sources = context.resources
    firing, scope = alerts.read(alert, context.timezone), scope_of(context, None, None, None)
    start = firing.starts_at
    known = [name.value for name in await sources.known_names() if name.kind == "services"]
    service = firing.service(known)
    window = Window(since=start - _AROUND, until=start + _AROUND) if start else ALWAYS
    fetched = Scope(service if service in known else None, window)
    result = await ask(context, partial(alerted.explain, scope, firing), fetched, _EVERYTHING, ())
    for text, reason in incidents.left_of(Voice(context.language), result.alert) if result.alert else ():
        context.report_unhandled(text, reason)
    return _with_evidence(context, result)


@tool(risk=Risk.READ, examples=slots.examples("search_logs"), render=signals.logs)
async def search_logs(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    levels: Annotated[list[Level] | None, slots.LEVEL] = None,
    text: Annotated[Short | None, "Text that the lines contain", slots.LOG_TEXT] = None,
    trace_id: Annotated[str | None, Field(max_length=64), slots.TRACE_ID] = None,
    by: By = None,
    file: Annotated[str | None, _FILE, slots.LOG_FILE] = None,
) -> Logs:
    """Counts log lines, and groups them into patterns."""
    scope = scope_of(context, service, since, until, where)
    search = logs.Search(levels or (), text, lookup.checked_trace_id(trace_id) if trace_id else None, by)
    need = Need(("logs",), failed=bool(levels), text=text, trace_id=search.trace_id)
    return finished(context, await ask(context, partial(logs.search, scope, search), scope, need, [file]), signals.logs)


@tool(risk=Risk.READ, examples=slots.examples("get_metrics"), render=signals.metrics)
async def get_metrics(
    context: ToolContext,
    metrics: Annotated[
        list[Short] | None, 'Names, or words such as "cpu". Not PromQL', Field(max_length=8), slots.METRICS
    ] = None,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    file: Annotated[str | None, _FILE, slots.METRIC_FILE] = None,
) -> Metrics:
    """Metrics' level, peak and the time of the peak. A counter is given as a rate."""
    scope, asked = scope_of(context, service, since, until, where), metrics or ()
    need = Need(("metrics",), metrics=asked)
    result = await ask(context, partial(measurements.read, scope, asked), scope, need, [file])
    for each in result.unknown:
        context.report_unhandled(each, signals.no_metric(Voice(context.language), each, result.service))
    return finished(context, result, signals.metrics)


@tool(risk=Risk.READ, examples=slots.examples("compare"), render=counts.comparison)
async def compare(
    context: ToolContext,
    services: Annotated[list[Short] | None, "One, or several to compare", Field(max_length=12), slots.SERVICE] = None,
    since: Since = None,
    until: Until = None,
    where: Annotated[
        list[Short] | None,
        'Two values of one key are compared: ["version=1", "version=2"]',
        Field(max_length=limits.FILTERS),
        slots.WHERE,
    ] = None,
    by: Annotated[Short | None, "Attribute whose values to compare", slots.BY] = None,
    at: Annotated[str | None, "Compares before and after this time", slots.AT] = None,
    baseline_since: Annotated[str | None, "Start of another window to compare with", slots.BASELINE_SINCE] = None,
    baseline_until: Annotated[str | None, slots.BASELINE_UNTIL] = None,
    files: Annotated[list[str] | None, "Trace files to compare", Field(max_length=12), slots.TRACE_FILE] = None,
) -> Comparison:
    """Latency and errors side by side. By default, before and after the last deploy."""
    sources: Sources = context.resources
    scope = scope_of(context, services[0] if services and len(services) == 1 else None, since, until, where)
    baseline = read_window(baseline_since, baseline_until, context.timezone)
    division = comparison.Division(
        services or (), by, read_moment(at, context.timezone), baseline if baseline != ALWAYS else None
    )
    given, _ = await files_for(context, files or (), ("traces",))
    if len(given) > 1 and division == comparison.Division(services or ()) and len(division.services) < 2:
        sides = [await sources.reader.ask([f], ("traces",), partial(comparison.measure, scope, f.name)) for f in given]
        result = comparison.joined(sides)
    else:
        fetched = replace(scope, window=division.reach(scope.window))
        result = await ask(
            context, partial(comparison.compare, scope, division), fetched, Need(over_time=True), files or ()
        )
    say = voice_for(result, context.language)
    if sum(bool(side.requests) for side in result.sides) == 1:
        context.report_unhandled(
            say("the comparison", "la comparación"),
            say("Only one side has requests.", "Solo un lado tiene peticiones."),
        )
    return finished(context, result, counts.comparison)


@tool(risk=Risk.READ, examples=slots.examples("find_changes"), render=incidents.changes)
async def find_changes(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    about: Annotated[list[Change] | None, "Omit for all", slots.ABOUT] = None,
    files: Files = None,
) -> Changes:
    """When a service became slow or began to fail, when that ended, and its deploys."""
    scope = scope_of(context, service, since, until, where)
    need = Need(("traces", "logs"), over_time=True)
    result = await ask(context, partial(changes.find, scope, about or ()), scope, need, files or ())
    if "deploys" in result.about and not result.versioned:
        say = Voice(context.language)
        context.report_unhandled(say("deploys", "despliegues"), incidents.no_versions(say, result.service))
    return finished(context, result, incidents.changes)


@tool(risk=Risk.READ, examples=slots.examples("count_requests"), render=counts.traffic)
async def count_requests(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    by: By = None,
    slower_than_ms: Annotated[float | None, "Also counts those that took longer", slots.SLOWER_THAN] = None,
    file: TraceFile = None,
) -> Traffic:
    """Request rate, error rate and percentiles."""
    scope = scope_of(context, service, since, until, where)
    result = await ask(context, partial(traffic.count, scope, by, slower_than_ms), scope, Need(), [file])
    return finished(context, result, counts.traffic)


@tool(risk=Risk.READ, examples=slots.examples("list_dependencies"), render=counts.dependencies)
async def list_dependencies(
    context: ToolContext,
    service: ServiceName = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    file: TraceFile = None,
) -> Dependencies:
    """Who calls whom: a service's callers and all that it depends on, or the whole map."""
    scope = scope_of(context, service, since, until, where)
    result = await ask(context, partial(traffic.dependencies, scope), scope, Need(), [file])
    return finished(context, result, counts.dependencies)


async def known_names(context: ToolContext) -> Sequence[Name]:
    sources: Sources = context.resources
    return await sources.known_names()


def _with_evidence(context: ToolContext, result: Investigation) -> Investigation:
    say = voice_for(result, context.language)
    for evidence in (each for suspect in result.suspects for each in suspect.evidence):
        evidence.text = incidents.evidence(say, evidence, result.basis)
    return finished(context, result, incidents.investigation)
