"""Where time was added: in a service's own work, between a caller and its callee, or by calling more often."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import log2, log10
from typing import NamedTuple

from intake_desk_observability.analysis.statistics import quantile, saturated, surprise
from intake_desk_observability.analysis.visits import Visit, peer_of
from intake_desk_observability.causes.contrast import Clue, Contrast, Sides, cited, confidence, independence
from intake_desk_observability.results.incidents import Evidence, EvidenceKind
from intake_desk_observability.span import Span, milliseconds

_CLOCK_NOISE = 10**6
_FEWEST = 2
_FURTHER_LINK = 0.25
_SURE = 0.9
_CALLER_DISCOUNT = 0.9
"""A slow link with nothing else to go by is put down to the deeper of its two ends."""


class Measure(NamedTuple):
    value: int
    visit: Visit


class Call(NamedTuple):
    visit: Visit
    callee: str
    operation: str
    duration: int
    unseen: int | None
    """The part of the wait that no span of the callee covers, if the caller recorded its wait."""
    traced: bool


class Slowdown(NamedTuple):
    normal: int
    observed: int
    slow: list[Measure]
    strength: float


def clues(contrast: Contrast) -> Iterator[Clue]:
    calls = {visit: list(_calls(visit, contrast.untraced)) for side in contrast.visits for visit in side}
    for visits in contrast.visits.grouped(lambda visit: visit.entry.step).values():
        if visits.during and visits.normal:
            yield from _own_time(visits, contrast.untraced)
        # A request that failed made fewer calls than it should have.
        if visits.during and (complete := [visit for visit in visits.normal if not visit.failed]):
            yield from _more_calls(Sides(visits.during, complete), calls)
    yield from _network(Sides(*([call for visit in side for call in calls[visit]] for side in contrast.visits)))


def _own_time(visits: Sides[Visit], untraced: Collection[str]) -> Iterator[Clue]:
    own = {visit: _own_spans(visit, untraced) for side in visits for visit in side}
    measures = Sides(*([Measure(_not_waiting(visit, own[visit]), visit) for visit in side] for side in visits))
    if found := _slowdown(measures):
        slow = [each.visit for each in found.slow]
        (times, counts), (usual_times, usual_counts) = (_by_operation(side, own) for side in (slow, visits.normal))
        grown = max(times, key=lambda operation: times[operation] - usual_times.get(operation, 0))
        clue = _clue(slow[0].service, "own_time", slow[0].entry.operation, found, measures)
        if grown != clue.evidence.subject:
            clue.evidence.detail = grown
            clue.evidence.calls = round(usual_counts.get(grown, 0), 1), round(counts[grown], 1)
        yield clue


def _not_waiting(visit: Visit, own: Sequence[Span]) -> int:
    """Its duration, less the time in which a call of its was under way."""
    waits = {*visit.spans, *(callee.entry for callee in visit.callees if not callee.entry.follows)}.difference(own)
    left, reached = visit.entry.duration, visit.entry.start
    for wait in sorted(waits, key=lambda span: span.start):
        start, end = max(wait.start, reached), min(wait.end, visit.entry.end)
        if end > start:
            left, reached = left - (end - start), end
    return left


def _by_operation(visits: Sequence[Visit], own: dict[Visit, list[Span]]) -> tuple[dict[str, float], dict[str, float]]:
    """Each operation's self time and calls, in a mean visit."""
    times: defaultdict[str, float] = defaultdict(float)
    counts: defaultdict[str, float] = defaultdict(float)
    for visit in visits:
        for span in own[visit]:
            times[span.operation] += visit.trace.self_time(span) / len(visits)
            counts[span.operation] += 1 / len(visits)
    return times, counts


def _more_calls(visits: Sides[Visit], calls: dict[Visit, list[Call]]) -> Iterator[Clue]:
    made = {visit: Counter((call.callee, call.operation) for call in calls[visit]) for side in visits for visit in side}
    durations = defaultdict(list)
    for call in (call for visit in visits.during for call in calls[visit]):
        durations[call.callee, call.operation].append(call.duration)
    repeated = {target for visit in visits.during for target, count in made[visit].items() if count > 2}
    for target, took in ((target, durations[target]) for target in sorted(repeated)):
        usual = sorted(made[visit][target] for visit in visits.normal)
        many = [visit for visit in visits.during if made[visit][target] > 2 * max(1, quantile(usual, 0.95))]
        each = max(1, quantile(sorted(took), 0.5))
        measures = Sides(*([Measure(made[visit][target] * each, visit) for visit in side] for side in visits))
        if len(many) >= _FEWEST and (found := _slowdown(measures)):
            clue = _clue(many[0].service, "more_calls", many[0].entry.operation, found, measures)
            clue.evidence.detail = f"{target[1]} ({target[0]})"
            clue.evidence.calls = quantile(usual, 0.5), round(found.observed / each)
            yield clue


def _network(calls: Sides[Call]) -> Iterator[Clue]:
    """A service whose network is slow delays all its links, so the fewest services that cover the slow ones."""
    links: dict[tuple[str, str, str], Sides[Measure]] = {}
    anywhere = [Measure(call.unseen, call.visit) for call in calls.normal if call.traced and call.unseen is not None]
    by_link = calls.grouped(lambda call: (call.visit.service, call.callee, "" if call.traced else call.operation))
    for link, made in by_link.items():
        measures = Sides(*([Measure(c.unseen, c.visit) for c in side if c.unseen is not None] for side in made))
        # Links are alike enough for the others to stand in for one that was hardly used before.
        if len(measures.normal) <= _FEWEST and not link[2]:
            measures.normal = anywhere
        if len(measures.during) >= _FEWEST and measures.normal:
            links[link] = measures
    slow = {link: found for link, measures in links.items() if (found := _slowdown(measures))}

    def share(service: str, end: int) -> float:
        """Of the calls that it makes (0) or takes (1), those that go over a slow link."""
        weights = {link: len(each.during) ** 0.5 for link, each in links.items() if link[end] == service}
        return sum(weight for link, weight in weights.items() if link in slow) / (sum(weights.values()) or 1)

    def covered(service: str, end: int) -> float:
        return share(service, end) * sum(found.strength for link, found in slow.items() if link[end] == service)

    while slow:
        ends = sorted({service for link in slow for service in link[:2]})
        blamed = max(ends, key=lambda service: covered(service, 1) + _CALLER_DISCOUNT * covered(service, 0))
        extent = max(share(blamed, 0), share(blamed, 1))
        own = {link: slow.pop(link) for link in list(slow) if blamed in link[:2]}
        worst = max(own, key=lambda link: own[link].strength)
        others = sorted({service for link in own for service in link[:2]} - {blamed})
        clue = _clue(blamed, "network", ", ".join(others), own[worst], links[worst])
        clue.evidence.detail = worst[2]
        further = sum(found.strength for link, found in own.items() if link != worst)
        clue.evidence.strength = min(_SURE, own[worst].strength + _FURTHER_LINK * further) * extent**0.5
        clue.visits = [each.visit for found in own.values() for each in found.slow]
        yield clue


def _slowdown(measures: Sides[Measure]) -> Slowdown | None:
    """Counts the slow ones, and does not compare medians, so that one bad replica or region of several shows."""
    usual = sorted(each.value for each in measures.normal)
    normal = quantile(usual, 0.5)
    best = None
    for limit in {max(2 * normal, normal + _CLOCK_NOISE), max(2 * quantile(usual, 0.95), normal + _CLOCK_NOISE)}:
        slow = sorted((each for each in measures.during if each.value > limit), key=lambda each: -each.value)
        if len(slow) < _FEWEST:
            continue
        usually_slow = [value for value in usual if value > limit]
        observed = slow[len(slow) // 2].value
        times = observed / max(normal, _CLOCK_NOISE)
        unlikely = surprise(len(slow), len(measures.during), len(usually_slow), len(usual))
        excess = len(slow) / len(measures.during) - len(usually_slow) / len(usual)
        requests = sum(top.entry.duration for top in {[each.visit, *each.visit.above()][-1] for each in slow})
        share = len(slow) * (observed - normal) / max(requests, 1)
        if unlikely:
            unlikely *= independence([each.visit for each in slow]) ** 0.5
            sure = confidence(unlikely * (1 + log10(max(times, 1)) / 2))
            strength = sure * saturated(log2(times), 1.5) * min(1, 2 * share) ** 0.5 * excess**0.4
            if strength > (best.strength if best else 0):
                best = Slowdown(normal, observed, slow, strength)
    return best


def _clue(service: str, kind: EvidenceKind, subject: str, found: Slowdown, measures: Sides[Measure]) -> Clue:
    slow = [each.visit for each in found.slow]
    evidence = Evidence(
        kind=kind,
        subject=subject,
        normal=milliseconds(found.normal),
        observed=milliseconds(found.observed),
        unit="ms",
        count=len(slow),
        of=len(measures.during),
        trace_ids=cited(slow),
        strength=found.strength,
    )
    return Clue(service, evidence, slow, [(m.visit.entry.start, m.value / 1e6) for side in measures for m in side])


def _calls(visit: Visit, untraced: Collection[str]) -> Iterator[Call]:
    for callee in visit.callees:
        unseen = visit.trace.self_time(callee.call) if callee.call else None
        yield Call(visit, callee.service, callee.entry.operation, callee.entry.duration, unseen, traced=True)
    for span in visit.spans:
        if peer := _untraced_callee(visit, span, untraced):
            yield Call(visit, peer, span.operation, span.duration, span.duration, traced=False)


def _untraced_callee(visit: Visit, span: Span, untraced: Collection[str]) -> str | None:
    if span is visit.entry or visit.trace.children(span):
        return None
    peer = peer_of(span, untraced)
    return peer if peer != visit.service and (peer in untraced or "peer.service" in span.attributes) else None


def _own_spans(visit: Visit, untraced: Collection[str]) -> list[Span]:
    waits = {callee.call for callee in visit.callees} - {visit.entry}
    return [span for span in visit.spans if span not in waits and not _untraced_callee(visit, span, untraced)]
