"""Measurements over time, few enough to draw."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from intake_desk import Language, Marker, Series, Text
from intake_desk_observability.analysis.requests import Request
from intake_desk_observability.analysis.statistics import quantile
from intake_desk_observability.times import instant

FAILED = Text("Requests that failed", es="Peticiones que fallaron")
_POINTS = 40
_STEPS = (1, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 10_800, 21_600, 43_200, 86_400)

Points = Iterable[tuple[int, float]]


def series(
    title: str,
    unit: str | None,
    points: Points,
    summary: Callable[[Sequence[float]], float],
    markers: Sequence[Marker] = (),
) -> Series | None:
    """One summary for each step of time, and none where there are no points. None if there is but one step."""
    steps = _stepped(points)
    if len(steps) < 2:
        return None
    drawn = [(instant(start), float(f"{summary(values):.4g}") if values else None) for start, values in steps.items()]
    return Series(title=title, unit=unit, points=drawn, markers=markers)


def rate(title: str, times: Iterable[int]) -> Series | None:
    """How many happen a minute."""
    steps = _stepped((time, 1) for time in times)
    if len(steps) < 2:
        return None
    first, second, *_ = steps
    minutes = (second - first) / 60e9
    drawn = [(instant(start), round(len(values) / minutes, 2)) for start, values in steps.items()]
    return Series(title=title, unit="/min", points=drawn)


def latency(requests: Sequence[Request], language: Language, markers: Sequence[Marker] = ()) -> Series | None:
    points = ((request.span.start, request.span.duration / 1e6) for request in requests)
    title = Text("Latency, p95", es="Latencia, p95")[language]
    return series(title, "ms", points, lambda values: quantile(sorted(values), 0.95), markers)


def mean(values: Sequence[float]) -> float:
    return fmean(values)


def _stepped(points: Points) -> dict[int, list[float]]:
    timed = [point for point in points if point[0]]
    if not timed:
        return {}
    first, last = min(timed)[0], max(timed)[0]
    needed = (last - first) / 1e9 / _POINTS
    step = 10**9 * next((each for each in _STEPS if each >= needed), _STEPS[-1] * (int(needed) // _STEPS[-1] + 1))
    values = defaultdict(list)
    for time, value in timed:
        values[time - time % step].append(value)
    return {start: values[start] for start in range(first - first % step, last + 1, step)}
