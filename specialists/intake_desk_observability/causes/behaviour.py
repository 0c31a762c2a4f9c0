"""What a service does differently: spans that fail, lines that appear, and lines and calls that stop."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from math import log
from statistics import fmean
from typing import NamedTuple

from intake_desk_observability.analysis.failures import message_of
from intake_desk_observability.analysis.statistics import surprise
from intake_desk_observability.analysis.templates import gist, template
from intake_desk_observability.analysis.visits import Visit, peer_of
from intake_desk_observability.causes.contrast import Clue, Contrast, Sides, cited, confidence, independence
from intake_desk_observability.records import LogLine
from intake_desk_observability.results.incidents import Evidence, EvidenceKind
from intake_desk_observability.span import Span
from intake_desk_observability.times import MINUTE

_WEIGHTS = {"warning": 0.5, "error": 0.85, "fatal": 0.9}
_FAILED_SPAN = 0.9
_STOPPED = 0.8
_WITHOUT_A_TRACE = 0.7
_WITHOUT_A_NORMAL = 0.5
_COMMONPLACE = 0.6
"""For a line that some service logs in normal times too."""
_ALWAYS = 0.8
_TIMES_AS_OFTEN = 3
_CALL_SITE = re.compile(r"(?:[A-Za-z]#|\.[a-z]{1,5}:|[a-z]:(?=\d+[\]) ]))(\d{1,5})\b")


class Event(NamedTuple):
    kind: str
    name: str
    site: str = ""
    """A line's place in the code, if it gives one, since two statements may log the same words."""


_ENTERED = Event("entry", "")


def clues(contrast: Contrast) -> Iterator[Clue]:
    yield from _failures(contrast)
    known = defaultdict(set)
    for line in (line for visit in contrast.visits.normal for line in _alarming(visit.lines)):
        known[template(line.text)].add(line.service)
    for visits in contrast.visits.grouped(lambda visit: visit.entry.step).values():
        if visits.during:
            yield from _new_lines(visits, known, contrast.visits)
            yield from _stopped(Sides(visits.during, _worth_missing(visits)))
    yield from _new_loose_lines(contrast)


def _failures(contrast: Contrast) -> Iterator[Clue]:
    spans = Sides(*([(span, visit) for visit in side for span in visit.spans] for side in contrast.visits))
    passed_on = {above for side in spans for span, visit in side if span.error for above in _above(span, visit)}
    for (service, operation), calls in spans.grouped(lambda pair: pair[0].step).items():
        failed = Sides(*([pair for pair in side if pair[0].error and pair[0] not in passed_on] for side in calls))
        if not failed.during:
            continue
        # An operation that is new is held to the standard of all the others.
        usual = (len(failed.normal), len(calls.normal)) if calls.normal else (0, min(len(spans.normal), 20))
        callee = _unanswering([span for span, _ in failed.during], failed.during[0][1], calls.normal, contrast.untraced)
        messages = Counter(filter(None, (message_of(span) for span, _ in failed.during)))
        subject = f"{operation} ({service})" if callee else operation
        visits = [visit for _, visit in failed.during]
        clue = _risen(
            callee or service, "unanswered" if callee else "errors", subject, visits, len(calls.during), usual
        )
        clue.evidence.detail = messages.most_common(1)[0][0] if messages else ""
        clue.evidence.strength *= _FAILED_SPAN
        clue.points = [(span.start, 100 * span.error) for side in calls for span, _ in side]
        yield clue


def _above(span: Span, visit: Visit) -> Iterator[Span]:
    """The spans that waited for it, as far as the first that failed too."""
    while not span.follows and span.kind != "consumer" and (parent := visit.trace.parent.get(span)):
        yield parent
        if parent.error:
            return
        span = parent


def _unanswering(
    failed: Sequence[Span], visit: Visit, normal: Sequence[tuple[Span, Visit]], untraced: Collection[str]
) -> str | None:
    """Whom the failed calls were for, if no span of theirs answered."""
    if failed[0] is visit.entry or visit.trace.children(failed[0]):
        return None
    answered = {child.service for span, each in normal for child in each.trace.children(span)} - {visit.service}
    peer = peer_of(failed[0], untraced)
    if peer in untraced or peer in answered or "peer.service" in failed[0].attributes:
        return peer
    return answered.pop() if len(answered) == 1 else None


def _new_lines(visits: Sides[Visit], known: Mapping[str, Collection[str]], every: Sides[Visit]) -> Iterator[Clue]:
    logged: defaultdict[str, Sides[Visit]] = defaultdict(Sides)
    examples: dict[str, LogLine] = {}
    for side, during in zip(visits, (True, False), strict=True):
        for visit in side:
            for shape, line in {template(line.text): line for line in _alarming(visit.lines)}.items():
                (logged[shape].during if during else logged[shape].normal).append(visit)
                examples.setdefault(shape, line)
    for shape, found in logged.items():
        line = examples[shape]
        if not found.during or (not visits.normal and line.service in known.get(shape, ())):
            continue
        usual = (len(found.normal), len(visits.normal)) if visits.normal else (0, min(len(every.normal), 20))
        clue = _risen(line.service, "new_log", gist(line.text), found.during, len(visits.during), usual)
        clue.evidence.strength *= _WEIGHTS[line.level]
        if not visits.normal:
            # It may always log that, and a short normal would not have shown it.
            clue.evidence.strength *= _WITHOUT_A_NORMAL * min(1, len(every.normal) / len(every.during))
        clue.evidence.strength *= _COMMONPLACE if shape in known else 1
        having = {*found.during, *found.normal}
        clue.points = [(visit.entry.start, 100 * (visit in having)) for side in visits for visit in side]
        yield clue


def _risen(
    service: str, kind: EvidenceKind, subject: str, hit: Sequence[Visit], of: int, usual: tuple[int, int]
) -> Clue:
    share, usual_share = len(hit) / of, usual[0] / max(usual[1], 1)
    sure = confidence(surprise(len(hit), of, *usual) * independence(hit) ** 0.5) if len(hit) > 1 else 0
    novelty = max(0, 1 - usual_share / share) ** 2
    evidence = Evidence(
        kind=kind,
        subject=subject,
        normal=round(usual_share, 3),
        observed=round(share, 3),
        unit="share",
        count=len(hit),
        of=of,
        trace_ids=cited(hit),
        strength=sure * novelty * share**0.25,
    )
    return Clue(service, evidence, hit)


def _worth_missing(visits: Sides[Visit]) -> list[Visit]:
    """The normal visits, less the failed ones if the service now gets further: a recovery is no fault."""
    now, before = (fmean([len(visit.spans) + len(visit.lines) for visit in side] or [0]) for side in visits)
    recovered = now > before and not all(visit.failed for visit in visits.during)
    return [visit for visit in visits.normal if not (recovered and visit.failed)]


def _stopped(visits: Sides[Visit]) -> Iterator[Clue]:
    """Something that nearly always came after another thing, and no longer does, as when an exception is swallowed."""
    examples: dict[Event, str] = {}
    steps: set[tuple[Event, Event]] = set()
    having: defaultdict[Event, Sides[Visit]] = defaultdict(Sides)
    for side, during in zip(visits, (True, False), strict=True):
        for visit in side:
            logged, calls = _logged(visit, examples), _called(visit, examples)
            for event in {_ENTERED, *logged, *calls}:
                (having[event].during if during else having[event].normal).append(visit)
            if not during:
                steps.update(pairwise([_ENTERED, *logged]), ((_ENTERED, call) for call in calls))
    # A new version moves its statements to other lines.
    moved = {event.name for event, found in having.items() if event.site and not found.normal}
    for before, event in sorted(steps):
        reached = having[before]
        if len(having[event].normal) < _ALWAYS * len(reached.normal):
            continue
        followed = {*having[event].during, *having[event].normal}
        lacking = Sides(*([visit for visit in side if visit not in followed] for side in reached))
        if not lacking.during or event.name in moved or len(lacking.normal) > (1 - _ALWAYS) * len(reached.normal):
            continue
        usual = len(lacking.normal), len(reached.normal)
        clue = _risen(reached.during[0].service, "stopped", examples[event], lacking.during, len(reached.during), usual)
        clue.evidence.detail = event.kind
        # Which branch a request takes varies with its input, so a step that is only sometimes missed says little.
        clue.evidence.strength *= _STOPPED * clue.evidence.observed ** (1 if lacking.normal else 0.5)
        clue.points = [(visit.entry.start, 100 * (visit not in followed)) for side in reached for visit in side]
        yield clue


def _logged(visit: Visit, examples: dict[Event, str]) -> list[Event]:
    events = []
    for line in sorted((line for line in visit.lines if line.level not in _WEIGHTS), key=lambda line: line.time):
        site = _CALL_SITE.search(line.text, 0, 120)
        events.append(event := Event("line", template(line.text), site[1] if site else ""))
        if event not in examples:
            examples[event] = gist(line.text)
    return events


def _called(visit: Visit, examples: dict[Event, str]) -> set[Event]:
    waits = {callee.call for callee in visit.callees}
    names = {span.operation for span in visit.spans[1:] if span not in waits}
    names.update(f"{callee.entry.operation} ({callee.service})" for callee in visit.callees)
    events = {Event("call", name): name for name in names}
    examples.update(events)
    return set(events)


def _new_loose_lines(contrast: Contrast) -> Iterator[Clue]:
    """With no requests to count them against, lines are counted against the minutes that there is data for."""
    minutes = [
        len({*(line.time // MINUTE for line in lines), *(visit.entry.start // MINUTE for visit in visits)})
        for lines, visits in zip(contrast.lines, contrast.visits, strict=True)
    ]
    alarming = Sides(*map(_alarming, contrast.lines))
    for lines in alarming.grouped(lambda line: (line.service, template(line.text))).values() if all(minutes) else ():
        counts = [len(side) for side in lines]
        rate, usual = (count / time for count, time in zip(counts, minutes, strict=True))
        if counts[0] < _TIMES_AS_OFTEN or rate < _TIMES_AS_OFTEN * usual:
            continue
        overall = sum(counts) / sum(minutes)
        unlikely = sum(count * log(each / overall) for count, each in zip(counts, (rate, usual), strict=True) if count)
        line = lines.during[0]
        evidence = Evidence(
            kind="new_log",
            subject=gist(line.text),
            normal=round(usual, 2),
            observed=round(rate, 2),
            unit="/min",
            count=counts[0],
            trace_ids=[line.trace_id] if line.trace_id else [],
            strength=confidence(unlikely) * (1 - usual / rate) * _WEIGHTS[line.level] * _WITHOUT_A_TRACE,
        )
        per_minute = Counter(line.time // MINUTE * MINUTE for side in lines for line in side)
        quiet = {line.time // MINUTE * MINUTE: 0 for side in contrast.lines for line in side}
        yield Clue(line.service, evidence, points=list({**quiet, **per_minute}.items()))


def _alarming(lines: Sequence[LogLine]) -> list[LogLine]:
    return [line for line in lines if line.level in _WEIGHTS]
