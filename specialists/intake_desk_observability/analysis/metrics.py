"""Metrics found by name or by plain words, with their level and their peak."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from intake_desk import Marker, Text
from intake_desk_observability.analysis import charts
from intake_desk_observability.analysis.metric_names import named_by, plainness, role_of, unit_of
from intake_desk_observability.records import Metric
from intake_desk_observability.results.signals import Metrics, Reading
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import instant

_METRICS_SHOWN = 8
_SERIES_SHOWN = 5
_CHARTS = 4
_NAMES_SHOWN = 15
_LABELS_SHOWN = 3
_PEAK = Text("Peak", es="Máximo")


def read(scope: Scope, asked: Sequence[str], telemetry: Telemetry) -> Metrics:
    """With nothing asked, those of resources first."""
    selection = Selection(scope, telemetry)
    ever = selection.metrics_ever(selection.only)
    held = {metric.name for metric in ever}
    names = held | telemetry.metric_names
    found = {each: named_by(each, held) or named_by(each, names) for each in asked}
    overview = sorted(
        (name for name in held if not name.endswith("_bucket")),
        key=lambda name: (role_of(name) != "resource", plainness(name)),
    )
    wanted = list(dict.fromkeys(name for each in found.values() for name in each)) if asked else overview
    ever = [metric for metric in ever if metric.name in wanted]
    clipped = (replace(each, points=[point for point in each.points if point[0] in selection.period]) for each in ever)
    inside = [metric for metric in clipped if metric.points]
    result = Metrics(
        service=selection.service,
        basis=selection.basis(metrics=inside or ever, empty=not inside and bool(wanted or not asked)),
        readings=[],
    )
    for name in wanted[:_METRICS_SHOWN]:
        series = sorted(
            (each for each in inside if each.name == name), key=lambda each: -max(v for _, v in each.points)
        )
        readings = [_reading(each, series) for each in series[:_SERIES_SHOWN]]
        result.readings += readings
        if readings and len(result.charts) < _CHARTS:
            top = readings[0]
            peak = [Marker(label=_PEAK[scope.language], at=top.peak_at)]
            chart = charts.series(f"{top.service}: {name}".removeprefix(": "), top.unit, series[0].points, max, peak)
            result.charts += [chart] if chart else []
    result.omitted = len(inside) - len(result.readings)
    result.unknown = [each for each, fitting in found.items() if not fitting]
    if result.unknown:
        result.available = sorted(names, key=plainness)[:_NAMES_SHOWN]
        result.available_count = len(names)
    return result


def _reading(metric: Metric, among: Sequence[Metric]) -> Reading:
    siblings = [each for each in among if each.service == metric.service and each is not metric]
    telling = {
        key: value for key, value in metric.labels.items() if any(each.labels.get(key) != value for each in siblings)
    }
    values = [value for _, value in metric.points]
    peak_at, peak = max(metric.points, key=lambda point: point[1])
    return Reading(
        metric=metric.name,
        service=metric.service,
        labels=dict(list(telling.items())[:_LABELS_SHOWN]),
        unit=unit_of(metric),
        median=median(values),
        low=min(values),
        peak=peak,
        peak_at=instant(peak_at),
        last=values[-1],
    )
