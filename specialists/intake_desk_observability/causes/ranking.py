"""Weighing the clues. What an earlier or deeper fault explains counts for less."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from intake_desk_observability.analysis.visits import Visit
from intake_desk_observability.causes import behaviour, resources, timing
from intake_desk_observability.causes.contrast import Clue, Contrast
from intake_desk_observability.results.incidents import Deploy, Evidence, Symptom
from intake_desk_observability.times import MINUTE, nanoseconds

BLAMES = 0.35
"""Unless some service scores this much, nobody is blamed."""
_CONVINCING = 0.25
"""Of its best clue. Faint ones often come from the same few requests, and so add up to less than they seem."""
_LISTED = 0.15
_NOTED = 0.08
_EXPLAINS = 0.35
_EXPLAINED = 0.3
_MOSTLY = 0.6
_FURTHER_CLUE = 0.5
_DEPLOY = 0.4
_DEPLOY_LEAD = 15 * MINUTE
_OTHER_SYMPTOM = 0.4
_SLOW = ("own_time", "network", "more_calls")
_BROKEN = ("errors", "unanswered", "new_log", "stopped")


class Ranked(NamedTuple):
    service: str
    score: float
    clues: list[Clue]
    """The strongest of each kind, strongest first."""


def rank(contrast: Contrast, deploys: Iterable[Deploy], symptom: Symptom | None) -> list[Ranked]:
    found = (*timing.clues(contrast), *behaviour.clues(contrast), *resources.clues(contrast))
    clues = [clue for clue in found if clue.evidence.strength >= _NOTED]
    for clue in _explained(clues):
        clue.evidence.strength *= _EXPLAINED
    beside_the_point = {"latency": _BROKEN, "errors": _SLOW, None: ()}[symptom]
    by_service: defaultdict[str, list[Clue]] = defaultdict(list)
    for clue in clues:
        clue.evidence.strength *= _OTHER_SYMPTOM if clue.evidence.kind in beside_the_point else 1
        by_service[clue.service].append(clue)
    leads = [_ranked(*each) for each in by_service.items()]
    if not any(each.score >= BLAMES and each.clues[0].evidence.strength >= _CONVINCING for each in leads):
        return []
    window = contrast.split.window
    for deploy in deploys:
        if window.start - _DEPLOY_LEAD <= nanoseconds(deploy.at) < window.stop:
            # A deploy adds to other evidence, and alone is only worth a look.
            strength = min(
                _DEPLOY, max((clue.evidence.strength for clue in by_service[deploy.service]), default=_LISTED)
            )
            version = Evidence(
                kind="deploy", subject=deploy.version, detail=deploy.previous, at=deploy.at, strength=strength
            )
            by_service[deploy.service].append(Clue(deploy.service, version))
    ranked = sorted((_ranked(*each) for each in by_service.items()), key=lambda each: (-each.score, each.service))
    return [each for each in ranked if each.score >= _LISTED]


def _ranked(service: str, clues: Sequence[Clue]) -> Ranked:
    best: dict[str, Clue] = {}
    for clue in sorted(clues, key=lambda clue: -clue.evidence.strength):
        best.setdefault(clue.evidence.kind, clue)
    doubt = 1.0
    for place, clue in enumerate(best.values()):
        doubt *= 1 - clue.evidence.strength * (_FURTHER_CLUE if place else 1)
    return Ranked(service, round(1 - doubt, 3), list(best.values()))


def _explained(clues: Sequence[Clue]) -> list[Clue]:
    """Those that mostly show in requests in which another service had already gone wrong."""
    wrong: defaultdict[str, dict[Clue, Visit]] = defaultdict(dict)
    for clue in (clue for clue in clues if clue.evidence.strength >= _EXPLAINS):
        for visit in sorted(clue.visits, key=lambda visit: -visit.entry.end):
            wrong[visit.trace.id][clue] = visit

    def follows(clue: Clue, visit: Visit) -> bool:
        return any(
            other.service != clue.service and _may_explain(other, clue) and _precedes(first, visit, other)
            for other, first in wrong[visit.trace.id].items()
        )

    return [clue for clue in clues if sum(follows(clue, visit) for visit in clue.visits) > _MOSTLY * len(clue.visits)]


def _may_explain(cause: Clue, effect: Clue) -> bool:
    """Time that seems a service's own may be a wait that was not traced, if as much was added below it."""
    if effect.evidence.kind in _BROKEN:
        return True
    added, to_explain = (each.evidence.observed - each.evidence.normal for each in (cause, effect))
    is_stronger = cause.evidence.kind in _SLOW and cause.evidence.strength > effect.evidence.strength
    return effect.evidence.kind == "own_time" and is_stronger and added >= 0.4 * to_explain


def _precedes(first: Visit, visit: Visit, clue: Clue) -> bool:
    if first is visit:  # The clue is in this visit and about another service: the one that it was calling.
        return True
    if any(caller is visit for caller in first.above()):
        return True
    # Slowness breaks only those that wait for it, but a wrong result is also passed on to the next call.
    return clue.evidence.kind in _BROKEN and first.entry.end <= visit.entry.start
