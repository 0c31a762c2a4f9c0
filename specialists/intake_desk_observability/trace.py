"""Spans joined into trees, with clock skew taken out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from intake_desk_observability.span import Span

_START = attrgetter("start")
_END = attrgetter("end")


class Trace:
    """Works on copies of the spans that it moves, so the records that it is given can be shared."""

    __slots__ = ("_children", "copies", "end", "id", "parent", "roots", "skewed", "spans", "start")

    def __init__(self, records: Sequence[Span]) -> None:
        self.id = records[0].trace_id
        self.spans: list[Span] = []
        """Each span once, parents before their children."""
        self.roots: list[Span] = []
        """Spans that name no parent, then those whose parent is absent; each group earliest first."""
        self.parent: dict[Span, Span] = {}
        self.copies: dict[Span, int] = {}
        """How many more times a span was recorded, as happens when an export is retried."""
        self.skewed = 0
        """Calls that were moved to fit inside their caller."""
        self._children: dict[Span, list[Span]] = {}
        by_id = {record.span_id: record for record in records}
        if len(by_id) == len(records):
            self._grow(records, {span: by_id.get(span.parent_id) for span in records if span.parent_id})
        else:
            spans = self._distinct(records)
            self._grow(spans, _parents_among_shared_ids(spans))
        self.start = min(filter(None, map(_START, self.spans)), default=0)
        self.end = max(map(_END, self.spans))

    def children(self, span: Span) -> Sequence[Span]:
        return self._children.get(span, ())

    def descend(self, top: Span) -> Iterator[tuple[Span, int]]:
        """The span and all below it, depth first and earliest first, each with its depth."""
        pending = [(top, 0)]
        while pending:
            span, depth = pending.pop()
            yield span, depth
            pending.extend((child, depth + 1) for child in reversed(self.children(span)))

    def self_time(self, span: Span) -> int:
        """Its duration less the union of its direct children's intervals, clipped to it."""
        own, reached = span.duration, span.start
        for child in self.children(span):
            start, end = max(child.start, reached), min(child.end, span.end)
            if end > start:
                own -= end - start
                reached = end
        return own

    def _distinct(self, records: Sequence[Span]) -> list[Span]:
        first: dict[object, Span] = {}
        for record in records:
            key = (record.span_id, record.step, record.start, record.end, record.kind, record.shared, record.error)
            if (original := first.setdefault(key, record)) is not record:
                self.copies[original] = self.copies.get(original, 0) + 1
        return list(first.values())

    def _grow(self, records: Sequence[Span], parents: Mapping[Span, Span | None]) -> None:
        below: defaultdict[Span | None, list[Span]] = defaultdict(list)
        for record in records:
            below[parents.get(record)].append(record)
        for top in sorted(below.pop(None, ()), key=lambda span: (bool(span.parent_id), span.start)):
            self._plant(top, below)
        # What is left hangs from spans that name each other as parents. Each such loop is cut to make a root.
        for top in sorted((span for span in below if span), key=_START):
            if top in below:
                climbed = set()
                while top not in climbed:
                    climbed.add(top)
                    top = parents[top] or top
                below[parents[top]].remove(top)
                self._plant(top, below)

    def _plant(self, root: Span, below: dict[Span | None, list[Span]]) -> None:
        """Takes the root's whole tree out of `below`."""
        placed = root
        if not root.start:
            placed = _moved(root, min(filter(None, map(_START, below.get(root, ()))), default=0))
            if root in self.copies:
                self.copies[placed] = self.copies.pop(root)
        self.roots.append(placed)
        self.spans.append(placed)
        pending = [(root, placed)]
        while pending:
            record, parent = pending.pop()
            if not (records := below.pop(record, None)):
                continue
            offset = parent.start - record.start if record.start else 0
            children = [self._corrected(child, parent, offset) for child in records]
            pending += zip(records, children, strict=True)
            self.parent.update(dict.fromkeys(children, parent))
            self.spans += children
            self._children[parent] = sorted(children, key=_START)

    def _corrected(self, record: Span, parent: Span, parent_offset: int) -> Span:
        offset = parent_offset if record.start else parent.start
        if parent.start <= record.start + offset and record.end + offset <= parent.end:
            span = _moved(record, offset)
        else:
            # A span that was recorded outside its parent shares that clock only if it is of the same service.
            span = _moved(record, offset if record.service == parent.service or not record.start else 0)
            if skew := _skew(span, parent):
                span = _moved(span, skew)
                self.skewed += 1
        if span is not record and record in self.copies:
            self.copies[span] = self.copies.pop(record)
        return span


def assemble(records: Iterable[Span]) -> list[Trace]:
    grouped: defaultdict[str, list[Span]] = defaultdict(list)
    for record in records:
        grouped[record.trace_id].append(record)
    return [Trace(group) for group in grouped.values()]


def _parents_among_shared_ids(spans: list[Span]) -> dict[Span, Span | None]:
    """One id can name several records: the two halves of a Zipkin call, or a span that was reported in parts."""
    by_id: dict[str, Span] = {}
    in_service: dict[tuple[str, str], Span] = {}
    clients: dict[str, Span] = {}
    for span in sorted(spans, key=lambda span: (span.shared or span.kind == "server", span.duration)):
        by_id[span.span_id] = in_service[span.span_id, span.service] = span
        if not span.shared and span.kind != "server":
            clients[span.span_id] = span
    parents = {}
    for span in spans:
        parent = clients.get(span.span_id) if span.shared or span.kind == "server" else None
        if parent is None and span.parent_id and span.parent_id != span.span_id:
            parent = in_service.get((span.parent_id, span.service)) or by_id.get(span.parent_id)
        parents[span] = parent
    return parents


def _skew(span: Span, parent: Span) -> int:
    """How far to move a remote call whose recorded times cannot be true. Work that merely ends late is left alone."""
    if not parent.start or not parent.duration or span.follows or span.kind == "consumer" or parent.kind == "producer":
        return 0
    answered = span.kind == "server" and parent.kind == "client"
    if not answered and span.service == parent.service:
        return 0
    slack = parent.duration - span.duration
    early = span.start < parent.start
    # A caller that gave up does end before its callee, so only one that succeeded proves a clock ahead.
    late = answered and slack >= 0 and not parent.error and span.start + span.duration // 2 > parent.end
    return parent.start + max(slack, 0) // 2 - span.start if early or late else 0


def _moved(span: Span, by: int) -> Span:
    return replace(span, start=span.start + by, end=span.end + by) if by else span
