"""Which span a request was waiting for at each moment."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from intake_desk_observability.span import Span
from intake_desk_observability.trace import Trace

_WAITS = re.compile(r"(?<![a-z])(a?wait(ing)?|receive|recv|dequeue|poll|listen|subscribe|sleep|idle)(?![a-z])")
_MAX_CLIMB = 64
_MAX_PAIRS = 2_000_000


class Stretch(NamedTuple):
    span: Span
    start: int
    end: int


class Timeline:
    """A trace rearranged by who waited for whom, which is not always who started whom.

    A span whose parent is absent goes under the shortest span that encloses it. Work that outlives its parent goes
    under the nearest ancestor that it does not outlive, and is background work if there is none. A span's time goes
    first to the calls that it made, then to such work, and only then to children that do nothing but wait.
    """

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.adopted = adoptions(trace)
        self._ranks: defaultdict[Span, tuple[list[Span], ...]] = defaultdict(lambda: ([], [], []))
        self.waiting = _waiting(trace)
        # In order of their end, which is how a path looks them up.
        for span in sorted(trace.spans, key=lambda span: (span.end, -span.start)):
            self._hang(span)

    def parent(self, span: Span) -> Span | None:
        return self.trace.parent.get(span) or self.adopted.get(span)

    def critical_path(self, top: Span) -> list[Stretch]:
        """Stretches that cover the span exactly, in order."""
        path: list[Stretch] = []
        pending = [Stretch(top, top.start, top.end)]
        while pending:
            whole = pending.pop()
            gaps = [whole]
            for rank in self._ranks.get(whole.span, ()):
                if rank:
                    gaps = [left for gap in gaps for left in _fill(gap, rank, pending)]
            path += gaps
        return sorted(path, key=lambda stretch: stretch.start)

    def _hang(self, span: Span) -> None:
        parent = host = self.parent(span)
        if parent is None:
            return
        for _ in range(_MAX_CLIMB):
            if host is None or span.start + span.end <= 2 * host.end or (host.error and span.start < host.end):
                break
            host = self.parent(host)
        if host is None or (host is not parent and span.end > host.end):
            return
        if span in self.waiting:
            self._ranks[host][2].append(span)
        elif span.follows or (span.kind == "consumer" and parent.kind == "producer"):
            # Declared not to be waited for. Only a caller that blocks on a reply is.
            if host.kind == "client" or not self.waiting.isdisjoint(self.trace.children(host)[:_MAX_CLIMB]):
                self._ranks[host][1].append(span)
        else:
            self._ranks[host][0 if host is parent else 1].append(span)


def _waiting(trace: Trace) -> set[Span]:
    """Spans that do nothing but wait: by their name, by their timing, or because all that they hold does."""
    waiting: set[Span] = set()
    for span in reversed(trace.spans):
        children = trace.children(span)
        if not children:
            if span.kind != "server" and _is_wait(span.operation):
                waiting.add(span)
            continue
        calls = sorted((child for child in children if child.kind == "client"), key=lambda call: call.end)
        if calls:
            waiting.update(child for child in children if not trace.children(child) and _shadows(child, calls))
        if waiting.issuperset(children) and trace.self_time(span) < span.duration / 10:
            waiting.add(span)
    return waiting


def _shadows(span: Span, calls: list[Span]) -> bool:
    """Whether it ran beside a remote call and ended just as that returned, as the wait for a future does."""
    before = bisect_right(calls, span.end, key=lambda call: call.end)
    if span.kind != "internal" or not before:
        return False
    call = calls[before - 1]
    return span.end - call.end <= span.duration / 50 and call.end - max(call.start, span.start) >= span.duration / 2


@lru_cache(maxsize=4096)
def _is_wait(operation: str) -> bool:
    return bool(_WAITS.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", operation).lower()))


def _fill(gap: Stretch, children: list[Span], taken: list[Stretch]) -> list[Stretch]:
    """Walks back from the end, each time to the child that finished last. Returns what no child covers."""
    left: list[Stretch] = []
    cursor = gap.end
    index = bisect_left(children, cursor, key=lambda span: span.end)
    # Children that run past the end all tie for last; the one that began first covers the most.
    overrunning = min(children[index : index + _MAX_CLIMB], key=lambda span: span.start, default=None)
    while cursor > gap.start and (overrunning or index):
        if overrunning:
            child, overrunning = overrunning, None
        else:
            index -= 1
            child = children[index]
        start, end = max(child.start, gap.start), min(child.end, cursor)
        if end <= gap.start:
            break
        if end > start:
            if end < cursor:
                left.append(Stretch(gap.span, end, cursor))
            taken.append(Stretch(child, start, end))
            cursor = start
    return [*left, Stretch(gap.span, gap.start, cursor)] if cursor > gap.start else left


def adoptions(trace: Trace) -> dict[Span, Span]:
    """The likely parent of each span whose own is absent."""
    orphans = [root for root in trace.roots[1:] if root.parent_id]
    if not orphans:
        return {}
    hosts = [span for span in trace.spans if trace.children(span) or span is trace.roots[0] or span.kind == "client"]
    if len(orphans) * len(hosts) > _MAX_PAIRS:
        hosts = trace.roots[:1]
    tree: dict[Span, Span] = {}
    for span in trace.spans:
        tree[span] = tree[trace.parent[span]] if span in trace.parent else span
    adopted = {}
    for orphan in orphans:
        # A host's own tree must be the longer one, so that two orphans never adopt each other.
        enclosing = [
            host
            for host in hosts
            if host.start <= orphan.start
            and orphan.end <= host.end
            and (tree[host].duration > orphan.duration or tree[host] is trace.roots[0])
            and (host.kind != "client" or (orphan.kind == "server" and not trace.children(host)))
        ]
        if enclosing:
            adopted[orphan] = min(enclosing, key=lambda host: (host.service != orphan.service, host.duration))
    return adopted
