"""Investigating an alert. Its labels narrow the search only where the telemetry has them."""

from dataclasses import replace

from intake_desk import ToolError
from intake_desk_observability import limits
from intake_desk_observability.alerts import Firing
from intake_desk_observability.causes.investigation import LAG, LEAD, investigate
from intake_desk_observability.results.incidents import Alert, Investigation
from intake_desk_observability.scope import Scope, Selection
from intake_desk_observability.services import SERVICE_LABELS
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.times import nanoseconds

_FEWEST = 5


def explain(scope: Scope, firing: Firing, telemetry: Telemetry) -> Investigation:
    named = firing.service(telemetry.services)
    scope = replace(scope, service=named if named in telemetry.services else None)
    background = []
    labels = [f"{key}={value}" for key, value in firing.labels.items() if key not in SERVICE_LABELS and value != named]
    for place, label in enumerate(labels):
        narrower = replace(scope, where=[*scope.where, label])
        if place < limits.FILTERS and _leaves_enough(narrower, firing, telemetry):
            scope = narrower
        else:
            background.append(label)
    result = investigate(scope, firing.starts_at, firing.symptom, telemetry)
    result.alert = Alert(
        name=firing.name,
        starts_at=firing.starts_at,
        resolved=firing.resolved,
        background=background[: limits.FILTERS],
        unknown_service=named if named and not scope.service else None,
        others=firing.others,
    )
    return result


def _leaves_enough(scope: Scope, firing: Firing, telemetry: Telemetry) -> bool:
    """A new pod's or version's label would leave nothing normal to compare with, and a status code only failures."""
    try:
        traces = Selection(scope, telemetry).traces_ever
    except ToolError:
        return False
    if firing.starts_at is None:
        return len(traces) >= 4 * _FEWEST
    at = nanoseconds(firing.starts_at)
    around = sum(at - LEAD <= trace.start < at + LAG for trace in traces)
    earlier = [trace for trace in traces if trace.start < at - LEAD]
    return around >= _FEWEST and sum(not trace.roots[0].error for trace in earlier) >= _FEWEST
