"""Latency and errors side by side: of two windows, versions, regions, services or files."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple

from intake_desk import Text, ToolError
from intake_desk_observability.analysis import changes, charts
from intake_desk_observability.analysis.requests import Request, by_value, figures, key_of, requests_for, requests_in
from intake_desk_observability.analysis.traffic import covered
from intake_desk_observability.filters import VERSION_KEYS
from intake_desk_observability.results.basis import Basis, Window
from intake_desk_observability.results.traffic import Comparison, Difference, Side
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import period_of

_SIDES_SHOWN = 12
_DIFFERENCES_SHOWN = 3
_WORTH_NAMING = 0.1
_BEFORE, _AFTER = Text("Before", es="Antes"), Text("After", es="Después")


@dataclass(frozen=True)
class Division:
    """What tells the sides apart, when the filters do not."""

    services: Sequence[str] = ()
    by: str | None = None
    at: datetime | None = None
    baseline: Window | None = None

    def reach(self, window: Window) -> Window:
        """What a live backend must be asked for."""
        if self.baseline:
            starts, ends = (window.since, self.baseline.since), (window.until, self.baseline.until)
            return Window(
                since=min(filter(None, starts), default=None), until=max(filter(None, ends)) if all(ends) else None
            )
        return Window(since=window.since or self.at, until=window.until)


class Measured(NamedTuple):
    side: Side
    operations: Mapping[tuple[str, str], tuple[float, float]]
    """Each one's self time in ms, and its calls, in a mean request."""
    service: str | None
    basis: Basis


def compare(scope: Scope, division: Division, telemetry: Telemetry) -> Comparison:
    selection = Selection(scope, telemetry)
    ever = selection.traces_ever
    if not ever or not (selection.traces or division.baseline):
        return Comparison(service=selection.service, basis=selection.basis(ever, empty=True), sides=[])
    if len(division.services) > 1:
        sides = [measure(replace(scope, service=name), None, telemetry) for name in division.services]
        return Comparison(service=None, basis=selection.basis(selection.traces), sides=[each.side for each in sides])
    listed = next((each for each in selection.filters if len(each.values) > 1 and not each.negated), None)
    divided_in_time = division.at or division.baseline
    if listed and not divided_in_time:
        sides = _by_value(selection, listed.keys)
        named = {each.side.name: each for each in sides}
        sides = [named.get(value) or _measured(value, [], selection) for value in listed.values]
        sides = _oldest_first(sides) if listed.keys[0] in VERSION_KEYS else sides
    elif division.by and not divided_in_time:
        keys = key_of(division.by, telemetry)[1]
        sides = _by_value(selection, keys)
        sides = _oldest_first(sides) if keys[0] in VERSION_KEYS else sorted(sides, key=lambda each: each.side.p95_ms)
    elif not divided_in_time and (only := next((each for each in selection.filters if not each.negated), None)):
        # One value is compared with all the others.
        where = [each for each in scope.where if Selection(replace(scope, where=[each]), telemetry).filters != [only]]
        selection = Selection(replace(scope, where=where), telemetry)
        sides = sorted(_by_value(selection, only.keys), key=lambda each: each.side.name in only.values)
    else:
        sides = [
            measure(replace(scope, window=w), name[scope.language], telemetry)
            for name, w in _windows(selection, division)
        ]
    result = joined(sides[-_SIDES_SHOWN:])
    result.omitted = len(sides[:-_SIDES_SHOWN])
    windows = [period_of(each.side.window) for each in sides if each.side.window] or [selection.period]
    traces = [trace for trace in selection.traces_ever if any(trace.start in each for each in windows)]
    result.basis = selection.basis(traces or ever, empty=not traces)
    result.chart = charts.latency(requests_in(traces, selection.service), scope.language)
    return result


def measure(scope: Scope, name: str | None, telemetry: Telemetry) -> Measured:
    selection = Selection(scope, telemetry)
    traces = [trace for trace in selection.traces_ever if trace.start in selection.period]
    measured = _measured(name or selection.service or "", requests_in(traces, selection.service), selection)
    measured.side.window = scope.window if name and (scope.window.since or scope.window.until) else None
    return measured


def joined(sides: Sequence[Measured]) -> Comparison:
    first, last = sides[0], sides[-1]
    basis = first.basis.model_copy(update={"trace_count": sum(each.basis.trace_count for each in sides)})
    basis.since = min((each.basis.since for each in sides if each.basis.since), default=None)
    basis.until = max((each.basis.until for each in sides if each.basis.until), default=None)
    basis.gaps = [gap for each in sides for gap in each.basis.gaps]
    differences = []
    for step in first.operations.keys() | last.operations.keys() if first.operations and last.operations else ():
        (before_ms, before_calls), (after_ms, after_calls) = (
            side.operations.get(step, (0, 0)) for side in (first, last)
        )
        if abs(after_ms - before_ms) >= _WORTH_NAMING * max(first.side.p50_ms, last.side.p50_ms, 1):
            differences.append(
                Difference(
                    service=step[0],
                    operation=step[1],
                    before_ms=round(before_ms, 3),
                    after_ms=round(after_ms, 3),
                    before_calls=round(before_calls, 1),
                    after_calls=round(after_calls, 1),
                )
            )
    differences.sort(key=lambda each: (-abs(each.after_ms - each.before_ms), each.service, each.operation))
    return Comparison(
        service=first.service,
        basis=basis,
        sides=[each.side for each in sides],
        differences=differences[:_DIFFERENCES_SHOWN],
    )


def _by_value(selection: Selection, keys: Sequence[str]) -> list[Measured]:
    groups = by_value(requests_for(selection.traces, selection.service, keys), keys)
    return [_measured(value, requests, selection, rates=False) for value, requests in groups.items()]


def _oldest_first(sides: Sequence[Measured]) -> list[Measured]:
    return sorted(sides, key=lambda each: each.basis.since.timestamp() if each.basis.since else 0)


def _windows(selection: Selection, division: Division) -> list[tuple[Text, Window]]:
    """Unless it is told, it divides at the last deploy or the last change, or goes back by the window's length."""
    window = selection.scope.window
    if division.baseline:
        first, second = sorted((division.baseline, window), key=lambda each: period_of(each).start)
        return [(_BEFORE, first), (_AFTER, second)]
    at = division.at
    if at is None:
        found = changes.find(selection.scope, (), selection.telemetry)
        moments = [each.at for each in found.deploys] or [each.since for each in found.episodes if each.began]
        at = max(moments, default=None)
    if at:
        return [(_BEFORE, Window(since=window.since, until=at)), (_AFTER, Window(since=at, until=window.until))]
    if window.since:
        earlier = window.since - ((window.until or datetime.now(UTC)) - window.since)
        return [(_BEFORE, Window(since=earlier, until=window.since)), (_AFTER, window)]
    raise ToolError(
        "There is no deploy or change to compare around. Give a time, two versions or an attribute to compare by.",
        es="No hay ningún despliegue ni cambio que comparar. Indica una hora, dos versiones o un atributo.",
    )


def _measured(name: str, requests: Sequence[Request], selection: Selection, *, rates: bool = True) -> Measured:
    totals: defaultdict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0])
    for trace, top in requests:
        for span, _ in trace.descend(top):
            totals[span.step][0] += trace.self_time(span) / 1e6 / len(requests)
            totals[span.step][1] += 1 / len(requests)
    over = covered(selection.period, selection.telemetry) if rates else None
    side = Side(**figures(name, requests, over).model_dump())
    basis = selection.basis(list(dict.fromkeys(request.trace for request in requests)))
    return Measured(side, {step: (ms, calls) for step, (ms, calls) in totals.items()}, selection.service, basis)
