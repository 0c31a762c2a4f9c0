from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from intake_desk_observability.analysis import changes, failures, latency, lookup, summary, traffic
from intake_desk_observability.analysis.critical_path import Timeline
from intake_desk_observability.causes.investigation import investigate
from intake_desk_observability.records import Records
from intake_desk_observability.scope import Scope
from intake_desk_observability.span import Span
from intake_desk_observability.telemetry import Telemetry
from intake_desk_observability.trace import assemble

intervals = st.tuples(st.integers(1, 60), st.integers(0, 40)).map(lambda pair: (pair[0], sum(pair)))
ids = st.sampled_from("12345678")
# Loops, absent parents, shared ids, skew and spans with no start, all at once.
tangles = st.lists(
    st.builds(
        lambda times, **fields: Span("a" * 16, start=times[0], end=times[1], **fields),
        intervals | st.just((0, 0)),
        span_id=ids,
        parent_id=ids | st.just(""),
        service=st.sampled_from("ab"),
        operation=st.sampled_from(["work", "wait", "connect"]),
        kind=st.sampled_from(["internal", "server", "client", "producer", "consumer"]),
        error=st.booleans(),
        shared=st.booleans(),
        follows=st.booleans(),
    ),
    min_size=1,
    max_size=12,
)


@given(intervals, st.lists(intervals, max_size=8))
def test_self_time_is_the_instants_that_no_child_covers(outer, inner):
    parent = Span("t", "p", "", "s", "parent", *outer)
    [trace] = assemble([*(Span("t", str(n), "p", "s", "child", *times) for n, times in enumerate(inner)), parent])
    uncovered = set(range(*outer)).difference(*(range(*times) for times in inner))
    assert trace.self_time(parent) == len(uncovered)


@given(tangles)
def test_every_record_has_one_place_in_the_tree(records):
    before = [(each.start, each.end) for each in records]
    [trace] = assemble(records)
    placed = [span for root in trace.roots for span, _ in trace.descend(root)]
    assert len(placed) == len(set(placed)) == len(trace.spans)
    assert summary.summarize("UTC", Telemetry([trace])).span_count == len(records)
    assert all(0 <= trace.self_time(span) <= span.duration for span in placed)
    assert [(each.start, each.end) for each in records] == before


@given(tangles)
def test_a_critical_path_covers_its_request_exactly_once(records):
    [trace] = assemble(records)
    for top in (span for span in trace.spans if span.duration):
        path = Timeline(trace).critical_path(top)
        assert (path[0].start, path[-1].end) == (top.start, top.end)
        assert all(first.end == second.start for first, second in pairwise(path))
        assert all(span.start <= start <= end <= span.end for span, start, end in path)


@given(tangles)
def test_any_tangle_gets_an_answer(records):
    telemetry = Telemetry.of(Records(spans=records))
    for service in (None, *{each.service for each in records}):
        assert sum(cause.share for cause in latency.explain(Scope(service), None, telemetry).causes) <= 1.01
        assert investigate(Scope(service), None, None, telemetry).suspects == []
        assert changes.find(Scope(service), (), telemetry).deploys == []
        assert all(call.calls for call in traffic.dependencies(Scope(service), telemetry).calls)
    assert bool(failures.find(Scope(), None, None, telemetry).failures) == any(each.error for each in records)
    assert len(lookup.view("a" * 16, "UTC", telemetry).spans) == len(telemetry.traces[0].spans)


def test_a_chain_far_deeper_than_the_stack_is_analysed():
    chain = [Span("t", str(n), str(n - 1), "s", f"level {n // 4999}", 1 + n, 10**9 - n) for n in range(5000)]
    assert latency.explain(Scope(), None, Telemetry(assemble(chain))).causes[0].operation == "level 1"
