"""Choosing the window and the normal, and naming the suspects."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from statistics import median

from intake_desk import Language, Marker, Series, Text
from intake_desk_observability.analysis import changes, charts, failures
from intake_desk_observability.analysis.latency import main_cause
from intake_desk_observability.analysis.logs import patterns
from intake_desk_observability.analysis.requests import figures, requests_in
from intake_desk_observability.analysis.visits import attach, visits_of, within
from intake_desk_observability.causes.contrast import Contrast, Split
from intake_desk_observability.causes.ranking import Ranked, rank
from intake_desk_observability.records import SIGNALS
from intake_desk_observability.results.basis import ALWAYS
from intake_desk_observability.results.incidents import Deploy, Episode, Investigation, Suspect, Symptom
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import MINUTE, instant, nanoseconds, overlap, window_of

LEAD, LAG = 15 * MINUTE, 10 * MINUTE
"""How far before and after a moment, such as an alert's start, is around it."""
_SHOWN = 5
_EVIDENCE_SHOWN = 4
_ATTEMPTS = 2
_BLAMES_AFTER_A_SEARCH = 0.5
"""Higher than for a window that was given, since a search gives chance more tries."""
_AS_GOOD = 0.2
_FEWEST_NORMAL = 5
_OTHER_EPISODES = 4
_SYMPTOMS: dict[str, Symptom] = {"latency": "latency", "errors": "errors", "logs": "errors"}
_TITLES = {
    "own_time": Text("own time", es="tiempo propio"),
    "network": Text("wait outside its spans", es="espera fuera de sus spans"),
    "more_calls": Text("time in repeated calls", es="tiempo en llamadas repetidas"),
    "errors": Text("calls that failed", es="llamadas que fallaron"),
    "unanswered": Text("calls that got no answer", es="llamadas sin respuesta"),
    "new_log": Text("the new log line", es="la nueva línea de log"),
    "stopped": Text("requests that stopped short", es="peticiones que se cortaron"),
}


def investigate(scope: Scope, at: datetime | None, symptom: Symptom | None, telemetry: Telemetry) -> Investigation:
    return Inquiry(Selection(scope, telemetry), symptom).result(at)


class Inquiry:
    """The records of a service and of all that it depends on, or of every service."""

    def __init__(self, selection: Selection, symptom: Symptom | None) -> None:
        self._selection = selection
        self._symptom = symptom
        service, telemetry = selection.service, selection.telemetry
        self._visits = [visit for trace in selection.traces_ever for visit in within(visits_of(trace), service)]
        self._untraced = telemetry.services - telemetry.by_service.keys()
        services = None
        if service:
            services = {service, *(visit.service for visit in self._visits)}
            services |= {peer for visit in self._visits for peer in visit.peers(self._untraced)}
        self._lines = selection.lines_ever(services, strict=False)
        self._loose = attach(self._lines, self._visits)
        self._metrics = selection.metrics_ever(services, strict=False)
        self._deploys = changes.deploys_in(changes.versions_seen(telemetry, services))
        self._episodes = changes.episodes(self._visits, self._lines, self._metrics, self._deploys)

    def result(self, at: datetime | None) -> Investigation:
        selection = self._selection
        if at:
            splits = list(self._around(nanoseconds(at)))
            chosen, ranked = next(((s, found) for s in splits if (found := self._ranked(s))), (splits[-1], []))
        else:
            chosen, ranked = self._in_the_window()
        result = self._described(chosen, bounded=bool(ranked or at))
        result.suspects = [self._suspect(each, chosen) for each in ranked[:_SHOWN]]
        result.omitted = len(ranked[_SHOWN:])
        if ranked and not at and chosen.window != selection.period:
            others = [each for each in self._episodes if self._is_another(each, chosen.window)]
            others.sort(key=lambda each: -each.strength)
            result.other_episodes = sorted(others[:_OTHER_EPISODES], key=lambda each: each.since)
            result.episodes_omitted = len(others[_OTHER_EPISODES:])
        return result

    def _in_the_window(self) -> tuple[Split, list[Ranked]]:
        """The window against the rest. If it is wide, or none was given, the part of it that stands out most."""
        period, times = self._selection.period, self._times()
        inside = sorted(time for time in times if time in period)
        given = self._selection.scope.window != ALWAYS
        narrow = given and (2 * len(inside) <= len(times) or period.stop - period.start <= LEAD + LAG)
        if narrow:
            split = self._split(period)
            is_short = bool(inside) and inside[-1] - inside[0] <= LEAD + LAG
            if (ranked := self._ranked(split)) or (is_short and self._has_normal(split)):
                return split, ranked
        parts: dict[range, Symptom | None] = {}
        for episode in self._candidates():
            if overlap(whole := changes.period_of(episode), period) and len(parts) < _ATTEMPTS:
                part = range(max(whole.start, period.start), min(whole.stop, period.stop))
                parts.setdefault(part, _SYMPTOMS.get(episode.kind))
        for part in (*_latest(inside, period), *([period] if given and not narrow else [])):
            parts.setdefault(part, None)
        tried = [(split := self._split(part), self._ranked(split, symptom)) for part, symptom in parts.items()]
        found = [(split, ranked) for split, ranked in tried if ranked and ranked[0].score >= _BLAMES_AFTER_A_SEARCH]
        best = max((ranked[0].score for _, ranked in found), default=0)
        return next((each for each in found if each[1][0].score >= best - _AS_GOOD), (Split(period), []))

    def _ranked(self, split: Split, symptom: Symptom | None = None) -> list[Ranked]:
        visits = split.of(self._visits, lambda visit: visit.entry.start)
        contrast = Contrast(split, visits, split.of(self._loose, lambda line: line.time), self._metrics, self._untraced)
        return rank(contrast, self._deploys, self._symptom or symptom)

    def _around(self, at: int) -> Iterator[Split]:
        """What was going on at that moment. What came later is left out, if there is a normal without it."""
        near = [
            each for each in map(changes.period_of, self._candidates()) if overlap(each, range(at - LEAD, at + MINUTE))
        ]
        ongoing = [each for each in near if each.stop >= at - MINUTE] or near
        latest = sorted(ongoing, key=lambda each: -each.start // MINUTE)[:1]
        for window in (*(range(e.start, min(e.stop, at + LAG)) for e in latest), range(at - LAG, at + LAG // 2)):
            split = self._split(window)
            earlier = Split(window, [*split.doubtful, range(window.stop, 2**63)])
            yield earlier if self._has_normal(earlier) else split

    def _candidates(self) -> list[Episode]:
        """The service's own episodes of the symptom that was asked about, strongest first, or else any."""
        found = self._episodes
        kinds = {"latency": ("latency",), "errors": ("errors", "logs"), None: ()}[self._symptom]
        own = [each for each in found if each.service == self._selection.service]
        fitting = [each for each in own or found if each.kind in kinds]
        felt = [each for each in own if each.kind in ("latency", "errors")]
        return sorted(fitting or felt or found, key=lambda each: (-round(each.strength, 1), -each.since.timestamp()))

    def _is_another(self, episode: Episode, window: range) -> bool:
        """In the period that was asked about, but not what was explained, nor another's effect on a caller."""
        period = changes.period_of(episode)
        apart = abs(period.start - window.start) > 2 * MINUTE and overlap(period, self._selection.period)
        return apart and episode.kind in ("latency", "errors") and not episode.follows

    def _split(self, window: range) -> Split:
        """An episode that reaches into the window is the same incident outside it, and so is not normal."""
        felt = (each for each in self._episodes if each.kind != "metric" or not self._visits)
        overlapping = [each for each in map(changes.period_of, felt) if overlap(each, window)]
        own = [each for each in map(changes.period_of, self._candidates()) if overlap(each, window)]
        splits = (Split(window, list(set(doubtful))) for doubtful in (overlapping, own))
        return next((split for split in splits if self._has_normal(split)), Split(window))

    def _has_normal(self, split: Split) -> bool:
        inside, normal = split.of(self._times(), lambda time: time)
        return len(normal) >= max(_FEWEST_NORMAL, min(len(inside) / 2, 10 * _FEWEST_NORMAL))

    def _times(self) -> list[int]:
        """Of the best signal that there is."""
        traced = [trace.start for trace in self._selection.traces_ever]
        return traced or [line.time for line in self._lines] or [time for m in self._metrics for time, _ in m.points]

    def _described(self, split: Split, bounded: bool) -> Investigation:
        selection, window = self._selection, split.window
        traces = [trace for trace in selection.traces_ever if overlap(range(trace.start, trace.end + 1), window)]
        lines = [line for line in self._lines if line.time in window]
        metrics = [metric for metric in self._metrics if any(time in window for time, _ in metric.points)]
        held = traces, lines, metrics
        result = Investigation(
            service=selection.service, basis=selection.basis(*held, empty=not any(held)), suspects=[]
        )
        if not any(held):
            result.basis = selection.basis(selection.traces_ever, self._lines, self._metrics, empty=True)
            result.basis.empty_window = window_of(window) if bounded else result.basis.empty_window
            return result
        times = [time for time in self._times() if time in window]
        if result.basis.since and result.basis.until:
            first, last = nanoseconds(result.basis.since), nanoseconds(result.basis.until)
            result.basis.since, result.basis.until = instant(max(first, window.start)), instant(min(last, window.stop))
            result.window = window_of(range(max(first, window.start), min(last, window.stop)))
        result.missing = [signal for signal, records in zip(SIGNALS, held, strict=True) if not records]
        result.compared = self._has_normal(split) or len(times) >= 4 * _FEWEST_NORMAL
        result.failures = failures.commonest(failures.origins_in(traces, selection.service), traces)[:3]
        result.logged_errors = patterns(line for line in lines if line.failed)[:3]
        during, normal = split.of(requests_in(selection.traces_ever, selection.service), lambda each: each.span.start)
        if during:
            result.during = figures("during", during)
            result.normally = figures("normally", normal) if normal else None
            result.steady_cause = main_cause(during, selection.scope) if selection.service else None
        return result

    def _suspect(self, ranked: Ranked, split: Split) -> Suspect:
        # What happened to requests says more than a metric that is about as telling.
        clues = sorted(ranked.clues, key=lambda c: -c.evidence.strength * (0.8 if c.evidence.kind == "metric" else 1))
        ranked = ranked._replace(clues=clues)
        evidence = [clue.evidence for clue in clues[:_EVIDENCE_SHOWN]]
        for each in evidence:
            each.strength = round(each.strength, 3)
        deploys = [each for each in self._deploys if each.service == ranked.service]
        series = _series(ranked, split, deploys, self._selection.scope.language)
        return Suspect(service=ranked.service, score=ranked.score, evidence=evidence, series=series)


def _latest(times: Sequence[int], period: range) -> list[range]:
    """What follows the last long pause in the data, or else its last part."""
    if len(times) < 2 * _FEWEST_NORMAL:
        return []
    pauses = [after - before for before, after in pairwise(times)]
    long = max(LAG // 2, 20 * median(pauses))
    resumed = [time for time, pause in zip(times[1:], pauses, strict=True) if pause > long]
    start = resumed[-1] if resumed else max(times[-1] - LEAD, times[3 * len(times) // 4])
    return [range(start, min(times[-1] + MINUTE, period.stop))]


def _series(ranked: Ranked, split: Split, deploys: Sequence[Deploy], language: Language) -> Series | None:
    clue = next((clue for clue in ranked.clues if clue.points), None)
    if clue is None:
        return None
    kind, unit = clue.evidence.kind, clue.evidence.unit
    title = f"{ranked.service}: {_TITLES[kind][language] if kind in _TITLES else clue.evidence.subject}"
    inside = [time for time, _ in clue.points if time in split.window] or [split.window.start]
    window = Marker(label=Text("Window", es="Periodo")[language], at=instant(min(inside)), until=instant(max(inside)))
    markers = [window, *changes.markers_of(deploys, language)]
    return charts.series(
        title, "%" if unit == "share" else unit, clue.points, median if unit == "ms" else charts.mean, markers
    )
