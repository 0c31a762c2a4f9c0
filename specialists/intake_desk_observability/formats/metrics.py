"""Metrics: the replies of Prometheus's query API, and OTLP's JSON."""

from collections.abc import Iterator
from math import isfinite

from intake_desk_observability.formats import otlp, values
from intake_desk_observability.formats.values import Json
from intake_desk_observability.records import Metric

_SCOPES = ("scopeMetrics", "scope_metrics", "instrumentationLibraryMetrics")
_DISTRIBUTIONS = ("histogram", "exponentialHistogram", "exponential_histogram", "summary")
_DELTA = ("1", "delta")
_NO_RECORDED_VALUE = 1


def is_series(value: Json) -> bool:
    return isinstance(value.get("metric"), dict) and ("values" in value or "value" in value)


def read_series(series: Json, name: str) -> Metric:
    """`name` is for the result of an expression, which has none of its own."""
    labels = {values.name(key): values.text(value) for key, value in series["metric"].items()}
    samples = series["values"] if "values" in series else [series["value"]]
    points = [(values.nanoseconds(time, 10**9), float(value)) for time, value in samples]
    own_name = labels.pop("__name__", None)
    finite = [point for point in points if isfinite(point[1])]
    return Metric(own_name or name, values.capped(labels), finite, "unknown" if own_name else "gauge")


def is_resource(value: Json) -> bool:
    return any(key in value for key in _SCOPES)


def read_resource(resource: Json) -> Iterator[Metric]:
    _, described = otlp.read_process(resource)
    for scope in next((resource[key] for key in _SCOPES if resource.get(key)), ()):
        for metric in scope.get("metrics") or ():
            yield from _read_metric(metric, described)


def _read_metric(metric: Json, described: dict[str, str]) -> Iterator[Metric]:
    name, unit = values.name(metric["name"]), values.text(metric.get("unit"))
    form = next((key for key in ("gauge", "sum", *_DISTRIBUTIONS) if key in metric), None)
    data = metric[form] if form else {}
    counts = form in _DISTRIBUTIONS or bool(_field(data, "isMonotonic", "is_monotonic"))
    delta = values.member(_field(data, "aggregationTemporality", "aggregation_temporality")) in _DELTA
    for point in _field(data, "dataPoints", "data_points") or ():
        if int(point.get("flags") or 0) & _NO_RECORDED_VALUE:
            continue
        labels = {**described, **values.capped(otlp.read_attributes(point))}
        time = values.nanoseconds(_field(point, "timeUnixNano", "time_unix_nano"))
        seconds = (time - values.nanoseconds(_field(point, "startTimeUnixNano", "start_time_unix_nano"))) / 1e9
        if form in _DISTRIBUTIONS:
            parts = [(f"{name}_sum", unit, point.get("sum")), (f"{name}_count", "", point.get("count"))]
        else:
            parts = [(name, unit, _field(point, "asDouble", "as_double", "asInt", "as_int"))]
        for part, part_unit, spelled in parts:
            value = float(spelled or 0)
            if not isfinite(value):
                continue
            if counts and delta and seconds > 0:
                yield Metric(part, labels, [(time, value / seconds)], "rate", part_unit)
            else:
                yield Metric(part, labels, [(time, value)], "counter" if counts and not delta else "gauge", part_unit)


def _field(owner: Json, *spellings: str) -> Json:
    return next((owner[key] for key in spellings if key in owner), None)
