import json
from datetime import UTC, datetime

import pytest

from intake_desk import ToolError
from intake_desk_observability import specialist
from tests.specialists.observability.made import ORIGIN_MICROS, flat, order, otlp, saved, span, trace_id, zipkin

HOUR = 3_600_000


@pytest.fixture
async def demo(open_specialist):
    async with open_specialist(specialist, demo=True) as opened:
        yield opened


async def test_the_demo_gateway_reloads_its_model_on_every_request(demo, call):
    got = await call(demo, "explain_latency", service="inference-gateway")
    assert "reloads the model on every request: model.load takes 5.9 s of its 6.4 s p95" in got.en
    assert "recarga el modelo en cada petición: model.load se lleva 5,9 s de sus 6,4 s de p95" in got.es
    assert (await call(demo, "explain_latency"))["latency"] == got["latency"]
    listed = await call(demo, "list_services")
    assert {"name": "inference-gateway", "spans": 412, "error_spans": 0} in listed["services"]
    names = {name.value for name in await specialist.names(demo.context()) if name.kind == "services"}
    assert names == {service["name"] for service in listed["services"]}


async def test_changed_data_changes_the_answer(about):
    traces = json.loads((specialist.demo.settings["directory"] / "traces.json").read_text())
    for record in (record for trace in traces for record in trace):
        record["timestamp"] //= 2
        record["duration"] //= 2
    assert "2.9 s of its 3.2 s p95" in (await about("explain_latency", saved(traces))).en


@pytest.mark.parametrize(
    "asked", ["Inference Gateway", "gateway", "el gateway de inferencia", "InferenceGateway", "infer"]
)
async def test_a_service_is_found_by_a_loose_name(demo, asked):
    assert (await demo.call("explain_latency", service=asked))["service"] == "inference-gateway"


async def test_an_unknown_service_names_the_closest_and_an_ambiguous_one_asks(demo, about):
    with pytest.raises(ToolError, match=r'No service "chekout".*Closest: checkout'):
        await demo.call("find_errors", service="chekout")
    with pytest.raises(ToolError, match="fits several services: orders-api, users-api"):
        await about(
            "find_errors", span("a", 0, 1, service="orders-api"), span("a", 0, 1, service="users-api"), service="api"
        )


async def test_an_empty_window_says_so_and_answers_from_the_period_that_there_is(demo, call):
    got = await call(demo, "explain_latency", service="gateway", since="2031-01-01")
    assert got.en.startswith(
        "There are no traces of inference-gateway since 2031-01-01 00:00 UTC. The data is from 09:00"
    )
    assert "2026-09-14" in got.es
    assert "5,9 s" in got.es


@pytest.mark.parametrize(
    ("window", "traces"),
    [
        ({"since": "2026-03-02T10:30:00+01:00"}, 3),
        ({"until": "2026-03-02T09:30:00Z"}, 1),
        ({"since": "2026-03-02", "until": "2026-03-02"}, 2),
        ({"since": "1h"}, 1),
        ({"since": "now-7d", "until": "30m"}, 1),
    ],
)
async def test_a_window_is_a_time_a_date_or_an_age(about, window, traces):
    now = datetime.now(UTC).timestamp() * 1000 - ORIGIN_MICROS / 1000
    got = await about("find_errors", order(), order(HOUR), order(now - 2 * HOUR), order(now - HOUR / 4), **window)
    assert (got["basis"]["trace_count"], got["basis"]["empty_window"]) == (traces, None)


@pytest.mark.parametrize(
    ("window", "why"),
    [
        ({"since": "soon"}, "not a time"),
        ({"since": "999999999w"}, "not a time"),
        ({"since": "1h", "until": "2h"}, "Swap"),
    ],
)
async def test_a_window_that_makes_no_sense_is_refused(demo, window, why):
    with pytest.raises(ToolError, match=why):
        await demo.call("find_errors", **window)


async def test_failures_are_grouped_by_the_deepest_failing_span(about):
    def request(message):
        query = span("SELECT", 2, 8, service="db", error=message)
        return span("GET /", 0, 10, span("passes it on", 1, 9, query), error="500")

    other = span("GET /", 0, 10, span("get", 1, 2, service="cache", error="miss"))
    traces = request("deadlock"), request("deadlock"), request(None), other
    got = await about("find_errors", *traces)
    assert [(each["operation"], each["count"], each["calls"], each["surfaces_in"]) for each in got["failures"]] == [
        ("SELECT", 2, 3, ["shop: GET /"]),
        ("get", 1, 1, []),
        ("GET /", 1, 4, []),
    ]
    assert 'SELECT (db): 2 of 3 calls, with "deadlock"' in got.en
    assert trace_id(1) in got.es
    assert [each["operation"] for each in (await about("find_errors", *traces, service="db"))["failures"]] == ["SELECT"]


async def test_a_healthy_service_is_said_to_have_no_errors(demo, call):
    assert (await call(demo, "find_errors", service="catalog")).es.startswith(
        "No hay errores en las trazas de catalog."
    )


@pytest.mark.parametrize(
    ("query", "total"),
    [("model.load", 103), ("cache=miss", 103), ("payments error", 10), ("chat.completions >6.5s", 3), ("zebra", 0)],
)
async def test_spans_are_found_by_words_attributes_failure_and_duration(demo, call, query, total):
    got = await call(demo, "search_spans", query=query)
    assert (got["total"], len(got["spans"])) == (total, min(total, 10))
    assert query in got.es


async def test_a_search_says_which_words_it_left_out(demo, call):
    got = await call(demo, "search_spans", query="mentioning timeout")
    assert (got["total"], got["ignored"]) == (5, ["mentioning"])
    assert "leaving out mentioning" in got.en


async def test_a_trace_is_shown_as_a_tree_and_a_large_one_keeps_its_failures(about):
    got = await about("get_trace", order(), trace_id=trace_id(1).upper())
    assert "\n  - call (shop): 60 ms (10 ms its own)\n    - cobro (facturación): 50 ms [tarjeta caducada ✗]" in got.en
    large = span("job", 0, 999, *[span("step", 0, 9)] * 500, span("tiny", 0, 1, error="boom"))
    got = await about("get_trace", large, trace_id=trace_id(1))
    assert (got["span_count"], len(got["spans"]), "[boom]" in got.es) == (502, 60, True)


@pytest.mark.parametrize(
    ("given", "why"), [("f" * 32, "No trace"), ("../services", "not a trace id"), ("", "not a trace id")]
)
async def test_an_unknown_trace_is_a_clear_error(demo, given, why):
    with pytest.raises(ToolError, match=why):
        await demo.call("get_trace", trace_id=given)


async def test_attached_traces_are_used_together_without_being_named(demo):
    first, *rest = flat(order())
    files = {"invoice": b"%PDF-1.7", "a": saved(otlp([first])), "b": saved(zipkin(rest))}
    got = await demo.call("explain_latency", demo.context(files=files))
    assert (got["basis"]["trace_count"], got["causes"][0]["operation"]) == (1, "cobro")


async def test_an_answer_that_is_not_about_the_attachment_begins_by_saying_so(demo, call):
    got = await call(demo, "explain_latency", demo.context(files={"spans.pb": b"\n\x12\x08"}))
    assert got.en.startswith('"spans.pb" is not a supported trace file')
    assert "from the configured traces" in got.en


async def test_with_nothing_configured_the_answer_says_what_to_do(open_specialist, call):
    async with open_specialist(specialist) as opened:
        assert "Attach a trace file" in (await call(opened, "explain_latency", service="shop")).en
        assert await specialist.names(opened.context()) == []


async def test_a_directory_is_read_again_where_it_changes(open_specialist, call, tmp_path):
    folder = tmp_path / "traces"
    (folder / "monday").mkdir(parents=True)
    first, *rest = flat(order())
    (folder / "README").write_text("Exported nightly.")
    (folder / "live").write_bytes(saved(otlp([first])) + b"\n" + saved(otlp(rest))[:50])
    (tmp_path / "outside").write_bytes(saved(otlp(flat(span("a", 0, 1, service="private")))))
    (folder / "link").symlink_to(tmp_path / "outside")
    async with open_specialist(specialist, settings={"directory": folder}) as opened:
        assert (await call(opened, "list_services")).en == "There are traces of shop (1 span)."
        (folder / "monday" / "rest").write_bytes(saved(zipkin(rest)) + b" " * 600_000)
        (folder / "cut").write_bytes(b'{"resourceSpans": [')
        got = await call(opened, "explain_latency")
        assert got["causes"][0]["operation"] == "cobro"
        assert 'Note: "cut" is truncated' in got.en
        (folder / "live").unlink()
        assert (await opened.call("get_trace", trace_id=trace_id(1)))["span_count"] == 3


async def test_parsing_is_stopped_at_its_time_limit(open_specialist):
    content = saved(otlp(flat(order()))) * 2000
    async with open_specialist(specialist, settings={"parse_timeout_seconds": 0.01}) as opened:
        with pytest.raises(ToolError, match=r"longer than the limit of 0\.01 s"):
            await opened.call("summarize_traces", opened.context(files={"big": content}), file="big")
