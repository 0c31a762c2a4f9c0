"""A trace cut where it passes from one service to another."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from intake_desk_observability.records import LogLine
from intake_desk_observability.span import Span
from intake_desk_observability.trace import Trace

_PEER = ("peer.service", "db.system.name", "db.system", "messaging.system", "server.address", "net.peer.name")
_SHORTEST_NAME = 5


@dataclass(slots=True, eq=False)
class Visit:
    """One service's part in handling one call."""

    trace: Trace
    entry: Span
    caller: "Visit | None"
    call: Span | None
    """The caller's span that does nothing but wait for this visit, if it recorded one."""
    spans: list[Span] = field(default_factory=list)
    callees: list["Visit"] = field(default_factory=list)
    lines: list[LogLine] = field(default_factory=list)

    @property
    def service(self) -> str:
        return self.entry.service

    @property
    def failed(self) -> bool:
        return any(span.error for span in self.spans) or any(line.failed for line in self.lines)

    def peers(self, untraced: Collection[str] = ()) -> list[str]:
        """What it calls that records no spans, once for each call."""
        leaves = (span for span in self.spans if not self.trace.children(span))
        return [peer for span in leaves if (peer := peer_of(span, untraced)) and peer != self.service]

    def above(self) -> Iterator["Visit"]:
        caller = self.caller
        while caller:
            yield caller
            caller = caller.caller


def visits_of(trace: Trace) -> list[Visit]:
    """Callers come before those that they call."""
    visits: list[Visit] = []
    owner: dict[Span, Visit] = {}
    for span in trace.spans:
        parent = trace.parent.get(span)
        visit = owner[parent] if parent else None
        if visit is None or span.service != visit.service:
            caller = visit
            visit = Visit(trace, span, caller, parent if parent and caller and _is_call(parent, span, caller) else None)
            visits.append(visit)
            if caller:
                caller.callees.append(visit)
        visit.spans.append(span)
        owner[span] = visit
    return visits


def within(visits: Sequence[Visit], service: str | None) -> list[Visit]:
    """Those of the service and of all that it calls, cut off from their other callers."""
    kept: dict[Visit, None] = {}
    for visit in visits:
        if service in (None, visit.service) or visit.caller in kept:
            kept[visit] = None
            visit.caller = visit.caller if visit.caller in kept else None
    return list(kept)


def attach(lines: Iterable[LogLine], visits: Iterable[Visit]) -> list[LogLine]:
    """Gives each line to the visit that logged it, and returns those that none did."""
    candidates: defaultdict[tuple[str, str], list[Visit]] = defaultdict(list)
    by_span: dict[tuple[str, str, str], Visit] = {}
    for visit in visits:
        candidates[visit.trace.id, visit.service].append(visit)
        by_span.update({(span.trace_id, span.service, span.span_id): visit for span in visit.spans})
    loose = []
    for line in lines:
        if owner := by_span.get((line.trace_id, line.service, line.span_id)):
            owner.lines.append(line)
        elif found := candidates.get((line.trace_id, line.service)):
            min(
                found[:50], key=lambda each: max(each.entry.start - line.time, line.time - each.entry.end)
            ).lines.append(line)
        else:
            loose.append(line)
    return loose


def peer_of(span: Span, untraced: Collection[str] = ()) -> str | None:
    """What a span with no children calls, by its attributes, or by a name from `untraced` in its own."""
    if span.kind in ("server", "consumer"):
        return None
    if named := next((span.attributes[key] for key in _PEER if span.attributes.get(key)), None):
        return named
    return next((name for name in untraced if _names(span.operation, name)), None)


@lru_cache(maxsize=16384)
def _names(operation: str, service: str) -> bool:
    """As "shop.CartService/Get" names cart-service."""
    wanted = re.sub(r"[\W_]", "", service).lower()
    return len(wanted) >= _SHORTEST_NAME and f"{wanted}/" in re.sub(r"[-_]", "", operation).lower()


def _is_call(parent: Span, entry: Span, caller: Visit) -> bool:
    if entry.follows or entry.kind == "consumer":
        return False
    # Some tracers record no kinds.
    unmarked = parent.kind == "internal" and entry.kind == "internal" and parent is not caller.entry
    return parent.kind == "client" or (unmarked and len(caller.trace.children(parent)) == 1)
