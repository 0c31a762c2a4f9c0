"""When a service became slower or began to fail, and which version was deployed beside it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from math import log2
from statistics import fmean, median

from intake_desk import Language, Marker, Text
from intake_desk_observability.analysis import charts
from intake_desk_observability.analysis.failures import message_of
from intake_desk_observability.analysis.metric_names import role_of, unit_of
from intake_desk_observability.analysis.requests import requests_in
from intake_desk_observability.analysis.statistics import bursts, quantile, saturated
from intake_desk_observability.analysis.templates import gist, template
from intake_desk_observability.analysis.visits import Visit, visits_of, within
from intake_desk_observability.filters import VERSION_KEYS
from intake_desk_observability.records import LogLine, Metric
from intake_desk_observability.results.incidents import Change, Changes, Deploy, Episode
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.span import Span, milliseconds
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import MINUTE, instant, nanoseconds, overlap

_SHOWN = 8
_FEWEST = 10
_PARTS = 20
_SLOWER = 1.5
_CLOCK_NOISE = 10**6
_BEFORE_A_DEPLOY = 3
_DEPLOY_LEAD, _DEPLOY_LAG = 15 * MINUTE, 2 * MINUTE
_OF_A_METRIC = 0.6


def find(scope: Scope, about: Collection[Change], telemetry: Telemetry) -> Changes:
    """It looks at all that there is, since a change needs what came before it, and lists what is in the window."""
    selection = Selection(scope, telemetry)
    service, period = selection.service, selection.period
    visits = [visit for trace in selection.traces_ever for visit in within(visits_of(trace), service)]
    lines, metrics = (
        selection.lines_ever(selection.only, strict=False),
        selection.metrics_ever(selection.only, strict=False),
    )
    sightings = versions_seen(telemetry, {service, *(visit.service for visit in visits)} if service else None)
    every_deploy = deploys_in(sightings)
    found = episodes(visits, lines, metrics, every_deploy)
    found = [each for each in found if (each.service == service if service else not each.follows)]
    found = [each for each in found if overlap(period_of(each), period) and _is_about(each, about)]
    deploys = [each for each in every_deploy if nanoseconds(each.at) in period and service in (None, each.service)]
    shown = sorted(sorted(found, key=lambda each: -each.strength)[:_SHOWN], key=_in_order)
    lines = [line for line in lines if line.time in period]
    metrics = [metric for metric in metrics if any(time in period for time, _ in metric.points)]
    requests = requests_in(selection.traces, service)
    markers = markers_of(deploys[-_SHOWN:], scope.language)
    failed = ((request.span.start, 100 * request.span.error) for request in requests)
    drawn = [
        charts.latency(requests, scope.language, markers),
        charts.series(charts.FAILED[scope.language], "%", failed, charts.mean, markers),
    ]
    return Changes(
        service=service,
        basis=selection.basis(selection.traces, lines, empty=not (selection.traces or lines or metrics)),
        about=list(about),
        episodes=shown,
        deploys=deploys[-_SHOWN:],
        omitted=len(found) - len(shown) + len(deploys[:-_SHOWN]),
        versions=list(dict.fromkeys(name for time, name in sightings.get(service or "", ()) if time in period))[
            -_SHOWN:
        ],
        versioned=bool(sightings.get(service) if service else sightings),
        charts=[chart for chart in drawn if chart and any(value for _, value in chart.points)],
    )


def episodes(
    visits: Iterable[Visit], lines: Iterable[LogLine], metrics: Iterable[Metric], deploys: Sequence[Deploy]
) -> list[Episode]:
    operations: defaultdict[tuple[str, str], list[Span]] = defaultdict(list)
    below: defaultdict[str, set[str]] = defaultdict(set)
    for visit in visits:
        if visit.entry.start:
            operations[visit.entry.step].append(visit.entry)
        pending = list(visit.callees)
        while pending:
            below[visit.service].add((callee := pending.pop()).service)
            pending += callee.callees
    found = [*_logged(lines), *(episode for metric in metrics for episode in _measured(metric))]
    for spans in operations.values():
        if len(spans) >= _FEWEST:
            spans.sort(key=lambda span: span.start)
            found += [*_slow(spans), *_failing(spans)]
    for episode in (each for each in found if each.began):
        onset = nanoseconds(episode.since)
        near = [each for each in deploys if onset - _DEPLOY_LEAD <= nanoseconds(each.at) <= onset + _DEPLOY_LAG]
        near = [each for each in near if each.service == episode.service or each.service in below[episode.service]]
        episode.deploy = max(near, key=lambda each: each.at, default=None)
    felt = [each for each in found if each.kind in ("latency", "errors")]
    for episode in felt:
        alike = [
            each
            for each in felt
            if each.service in below[episode.service] - {episode.service} and _coincide(each, episode)
        ]
        deepest = min(alike, key=lambda each: (len(below[each.service]), -each.strength), default=None)
        episode.follows = deepest.service if deepest else None
    return found


def _coincide(one: Episode, other: Episode) -> bool:
    return one.kind == other.kind and abs(nanoseconds(one.since) - nanoseconds(other.since)) <= _DEPLOY_LAG


def _in_order(episode: Episode) -> tuple[int, bool]:
    return nanoseconds(episode.since) // MINUTE, episode.kind not in ("latency", "errors")


def period_of(episode: Episode) -> range:
    return range(nanoseconds(episode.since), nanoseconds(episode.until) + 1000)


def versions_seen(telemetry: Telemetry, services: Collection[str] | None) -> dict[str, list[tuple[int, str]]]:
    """Each service's version in each of its records, in order of time."""
    keys = [key for key in VERSION_KEYS if key in telemetry.attributes]
    records: list[tuple[Span | LogLine | Metric, int]] = []
    if keys:
        records += ((span, span.start) for trace in telemetry.traces for span in trace.spans)
        records += ((line, line.time) for line in telemetry.logs)
        # A bare "version" label is as often a library's or an exporter's.
        labelled = (each for each in telemetry.metrics if "build" in each.name or "version" not in each.labels)
        records += (
            (metric, time) for metric in labelled if any(map(metric.attribute, keys)) for time, _ in metric.points
        )
    seen = defaultdict(list)
    for record, time in records:
        wanted = time and (services is None or record.service in services)
        if wanted and (version := next(filter(None, map(record.attribute, keys)), None)):
            seen[record.service].append((time, version))
    return {service: sorted(versions) for service, versions in seen.items()}


def deploys_in(sightings: dict[str, list[tuple[int, str]]]) -> list[Deploy]:
    """A version that appears after another has run alone, or that returns after it had gone: a rollback."""
    deploys = []
    for service, versions in sightings.items():
        runs = [list(run) for _, run in groupby(versions, key=lambda each: each[1])]
        last_seen: dict[str, tuple[int, int]] = {}
        count = 0
        for before, run in zip([runs[0], *runs], runs, strict=False):
            time, version = run[0]
            if version in last_seen:
                gone_since, then = last_seen[version]
                arrives = time - gone_since > 5 * MINUTE and count - then >= _FEWEST and len(run) >= _FEWEST
            else:
                arrives = count >= _BEFORE_A_DEPLOY and time - versions[0][0] >= MINUTE
            if arrives:
                deploys.append(Deploy(service=service, at=instant(time), version=version, previous=before[0][1]))
            count += len(run)
            last_seen[version] = run[-1][0], count
    return sorted(deploys, key=lambda each: each.at)


def markers_of(deploys: Iterable[Deploy], language: Language) -> list[Marker]:
    word = Text("Deploy", es="Despliegue")[language]
    return [Marker(label=f"{word}: {each.service} {each.version}", at=each.at) for each in deploys]


def _is_about(episode: Episode, about: Collection[Change]) -> bool:
    if "deploys" in about and len(set(about)) == 1:
        return episode.deploy is not None
    return not about or episode.kind in about or (episode.kind == "logs" and "errors" in about)


def _slow(spans: Sequence[Span]) -> Iterator[Episode]:
    durations = [span.duration for span in spans]
    for stretch, normal, observed in _raised(durations, _CLOCK_NOISE):
        yield Episode(
            kind="latency",
            service=spans[0].service,
            subject=spans[0].operation,
            since=instant(spans[stretch.start].start),
            until=instant(spans[stretch[-1]].start),
            began=_begins(stretch),
            ended=_ends(stretch, spans),
            normal=milliseconds(normal),
            observed=milliseconds(observed),
            unit="ms",
            strength=saturated(log2(observed / max(normal, _CLOCK_NOISE)), 1),
        )


def _measured(metric: Metric) -> Iterator[Episode]:
    if not metric.service or role_of(metric.name) != "resource" or len(metric.points) < _FEWEST:
        return
    for stretch, normal, observed in _raised([value for _, value in metric.points], 0):
        if not _begins(stretch):
            continue  # It fell, which harms nothing.
        yield Episode(
            kind="metric",
            service=metric.service,
            subject=metric.name,
            since=instant(metric.points[stretch.start][0]),
            until=instant(metric.points[stretch[-1]][0]),
            began=_begins(stretch),
            ended=_ends(stretch, metric.points),
            normal=normal,
            observed=observed,
            unit=unit_of(metric),
            strength=_OF_A_METRIC * (saturated(log2(observed / normal), 1) if normal > 0 else 1),
        )


def _raised(values: Sequence[float], noise: float) -> Iterator[tuple[range, float, float]]:
    """Each stretch of high values, with the calm median and theirs. The calm may be the smaller part of the data."""
    size = max(3, len(values) // _PARTS)
    parts = sorted((values[start : start + size] for start in range(0, len(values) - size + 1, size)), key=fmean)
    calm = sorted(value for part in parts[: max(1, len(parts) // 4)] for value in part)
    limit = max(_SLOWER * quantile(calm, 0.5), 1.2 * quantile(calm, 0.95)) + noise
    flags = [value > limit for value in values]
    stretches = bursts(flags)
    inside = {at for stretch in stretches for at in stretch}
    for stretch in stretches:
        normal = median(value for at, value in enumerate(values) if at not in inside)
        observed = median(values[at] for at in stretch if flags[at])
        if observed > max(_SLOWER * normal, 0):
            yield stretch, normal, observed


def _failing(spans: Sequence[Span]) -> Iterator[Episode]:
    stretches = bursts([span.error for span in spans])
    inside = {at for stretch in stretches for at in stretch}
    others = [span for at, span in enumerate(spans) if at not in inside]
    for stretch in stretches:
        failed = [spans[at] for at in stretch if spans[at].error]
        messages = Counter(filter(None, map(message_of, failed))).most_common(1)
        yield Episode(
            kind="errors",
            service=failed[0].service,
            subject=failed[0].operation,
            detail=messages[0][0] if messages else "",
            since=instant(failed[0].start),
            until=instant(failed[-1].start),
            began=_begins(stretch),
            ended=_ends(stretch, spans, len(failed) / len(stretch)),
            normal=round(fmean(span.error for span in others), 3),
            observed=round(len(failed) / len(stretch), 3),
            count=len(failed),
            strength=saturated(len(failed) / len(stretch), 0.15),
        )


def _logged(lines: Iterable[LogLine]) -> Iterator[Episode]:
    """An error that is logged in some stretch of the minutes that the logs cover, and not in the others."""
    dated = sorted((line for line in lines if line.time), key=lambda line: line.time)
    errors = defaultdict(list)
    for line in (line for line in dated if line.failed):
        errors[line.service, template(line.text)].append(line)
    if not errors:
        return
    step = max(MINUTE, (dated[-1].time - dated[0].time) // 2000)
    steps = range(dated[0].time // step, dated[-1].time // step + 1)
    for alike in sorted(errors.values(), key=len, reverse=True)[: 4 * _SHOWN]:
        seen = {line.time // step for line in alike}
        for stretch in bursts([each in seen for each in steps]):
            inside = [line for line in alike if line.time // step - steps.start in stretch]
            yield Episode(
                kind="logs",
                service=inside[0].service,
                subject=gist(inside[-1].text),
                since=instant(inside[0].time),
                until=instant(inside[-1].time),
                began=_begins(stretch),
                ended=_ends(stretch, steps, sum(steps[at] in seen for at in stretch) / len(stretch)),
                normal=len(alike) - len(inside),
                observed=len(inside),
                count=len(inside),
                strength=0.5 * saturated(len(inside), 5),
            )


def _begins(stretch: range) -> bool:
    return stretch.start >= 2


def _ends(stretch: range, among: Sequence[object], share: float = 1) -> bool:
    """Whether enough came after it for some to have been hit, had it gone on."""
    return (len(among) - stretch.stop) * share >= 3
