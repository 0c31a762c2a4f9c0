"""Metrics that left their usual level."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log2

from intake_desk_observability.analysis.metric_names import role_of, unit_of
from intake_desk_observability.analysis.statistics import quantile, saturated
from intake_desk_observability.causes.contrast import Clue, Contrast
from intake_desk_observability.records import Metric
from intake_desk_observability.results.incidents import Evidence
from intake_desk_observability.times import instant

_WEIGHTS = {"resource": 1, "availability": 0.9, "other": 0.45, "traffic": 0.15}
"""Latency and traffic rise in every service that the cause is called by, so they say little about which it is."""
_FEWEST_NORMAL = 3
_FEWEST_PEERS = 4
_ONE_SAMPLE = 0.8
_FEW_SAMPLES = 5
_SPREADS = 6
_LEAST_SPREAD = 0.05
_NEARLY_FULL = 80
_MOST_TIMES = 64


def clues(contrast: Contrast) -> Iterator[Clue]:
    by_name: defaultdict[str, list[tuple[Metric, list[tuple[int, float]], list[float]]]] = defaultdict(list)
    for metric in contrast.metrics:
        during, others = contrast.split.of(metric.points, lambda point: point[0])
        if len(others) < len(during):
            others = [point for point in metric.points if point[0] not in contrast.split.window]
        if metric.service and during and len(others) >= _FEWEST_NORMAL:
            by_name[metric.name].append((metric, during, sorted(value for _, value in others)))
    for name, series in by_name.items():
        peers = sorted(quantile(usual, 0.5) for _, _, usual in series)
        for metric, during, usual in series:
            ordered, normal = sorted(value for _, value in during), quantile(usual, 0.5)
            if role_of(name) == "availability":
                observed = quantile(ordered, 0.34)
                change = 1 - observed / normal if 0 <= observed < quantile(usual, 0.25) else 0
            else:
                # A fault seldom fills its window, and a metric that is an average shows it late.
                levels = [(quantile(ordered, 0.66), 1), (during[-1][1], _ONE_SAMPLE)]
                levels += [(ordered[-1], _ONE_SAMPLE**2)] if len(during) <= _FEW_SAMPLES else []
                change, observed = max(
                    (weight * _rise(level, usual, peers, unit_of(metric)), level) for level, weight in levels
                )
            if change:
                evidence = Evidence(
                    kind="metric",
                    subject=name,
                    normal=normal,
                    observed=observed,
                    unit=unit_of(metric),
                    at=instant(
                        next(time for time, value in during if abs(value - normal) >= abs(observed - normal) / 2)
                    ),
                    strength=change * _WEIGHTS[role_of(name)],
                )
                yield Clue(metric.service, evidence, points=metric.points)


def _rise(observed: float, usual: Sequence[float], peers: Sequence[float], unit: str | None) -> float:
    normal = quantile(usual, 0.5)
    # The median deviation, which earlier faults in the normal do not widen.
    spread = max(quantile(sorted(abs(value - normal) for value in usual), 0.5), _LEAST_SPREAD * abs(normal))
    rise = observed - normal
    if observed <= 0 or rise <= _SPREADS * spread:
        return 0
    times = observed / max(normal, observed / _MOST_TIMES)
    if unit == "%":
        return saturated(log2(times), 1) * min(1, observed / _NEARLY_FULL)
    # Ten times next to nothing is still less than what the other services use every day.
    busy = quantile(peers, 0.9) if len(peers) >= _FEWEST_PEERS else 0
    return saturated(log2(times), 1) * (saturated(rise, busy / 2) if busy > 0 else 0.9)
