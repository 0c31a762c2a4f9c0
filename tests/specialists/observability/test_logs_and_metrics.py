import gzip
import json
import re
from contextlib import suppress
from math import isfinite

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake_desk import ToolError
from intake_desk_observability.formats import read
from intake_desk_observability.telemetry import Telemetry
from tests.specialists.observability.made import ORIGIN_MICROS, saved, trace_id
from tests.specialists.observability.system import Fault, System, at

NANOS = ORIGIN_MICROS * 1000
TRACE = trace_id(7)
SAID = "la conexión 17 falló"
RESOURCE = {"attributes": [{"key": "service.name", "value": {"stringValue": "shop"}}]}
RECORD = {"timeUnixNano": str(NANOS), "severityNumber": 17, "body": {"stringValue": SAID}, "traceId": TRACE}
PLAIN = f"2026-03-02 09:00:00,000 ERROR {SAID} trace_id={TRACE}\n"
LOGS = {
    "OTLP": saved({"resourceLogs": [{"resource": RESOURCE, "scopeLogs": [{"logRecords": [RECORD]}]}]}),
    "pino": saved({"level": 50, "time": NANOS // 10**6, "service": "shop", "msg": SAID, "trace_id": TRACE}),
    "ECS": saved(
        {
            "@timestamp": at(0),
            "log": {"level": "error"},
            "service": {"name": "shop"},
            "message": SAID,
            "trace": {"id": TRACE},
        }
    ),
    "Docker": saved({"log": PLAIN, "stream": "stderr", "time": at(0)}),
    "Loki": saved(
        {"data": {"resultType": "streams", "result": [{"stream": {"app": "shop"}, "values": [[str(NANOS), PLAIN]]}]}}
    ),
    "text": PLAIN.encode(),
    "text with a stack trace": f'{PLAIN}Traceback (most recent call last):\n  File "a.py", line 3\n'.encode(),
    "text from Windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "text in UTF-16": PLAIN.encode("utf-16"),
    "text copied from a page": PLAIN.replace(" ", "\xa0").encode(),
    "gzip": gzip.compress(PLAIN.encode()),
    "logfmt": f'ts=2026-03-02T10:00:00+01:00 level=error msg="{SAID}" traceID={TRACE}\n'.encode(),
    "Compose": f"shop-1  | \x1b[31m{PLAIN}".encode(),
}


@pytest.mark.parametrize("form", LOGS)
async def test_one_line_is_read_alike_however_it_was_logged(ask, form):
    got = await ask({"shop.log": LOGS[form]}, "search_logs")
    [pattern] = got["patterns"]
    assert (got["total"], pattern["service"], pattern["level"]) == (1, "shop", "error")
    assert (pattern["first_seen"], pattern["trace_ids"]) == ("2026-03-02T09:00:00Z", [TRACE])
    assert pattern["example"].startswith(SAID)


async def test_lines_are_counted_by_service_level_text_time_trace_and_their_traces_attributes(ask):
    system = System(Fault("vault", "errors", region="north-1"), per_minute=1)
    files = system.files("traces", "logs")
    closed = [line for line in system.lines if line["message"] == "pool is closed"]
    for asked, total in (
        ({}, len(system.lines)),
        ({"service": "vault", "levels": ["error"], "text": "POOL IS"}, len(closed)),
        ({"text": "pool is closed", "until": at(25)}, sum(line["time"] < at(25) for line in closed)),
        ({"trace_id": trace_id(3)}, sum(line["trace_id"] == trace_id(3) for line in system.lines)),
    ):
        assert (await ask(files, "search_logs", **asked))["total"] == total > 0
    got = await ask(files, "search_logs", service="edge", levels=["info"])
    assert [each["count"] for each in got["patterns"]] == [30, 30 - len(closed)]
    got = await ask(files, "search_logs", text="pool is closed", by="region")
    assert got["groups"] == {"north-1": len(closed)}
    assert '"pool is closed" (error, vault)' in (await ask(files, "get_trace", trace_id=closed[0]["trace_id"])).en


async def test_a_date_that_could_be_read_two_ways_is_noted(ask):
    got = await ask({"app.log": b"03/02/2026 09:00:00 ERROR disk full\n"}, "search_logs")
    assert "They were read day first" in got.en


async def test_a_record_with_no_message_is_named_even_if_it_is_the_first(ask):
    got = await ask({"app": b'{"level": "info", "time": 1772442000}\n' + LOGS["pino"]}, "search_logs")
    assert (got["total"], 'Line 1 of "app" is damaged' in got.en) == (1, True)


async def test_a_statement_is_no_log(ask):
    with pytest.raises(ToolError, match="not a supported log file"):
        await ask({"bank": b"Date,Text,Amount\n2026-03-02 09:00:00,Rent,-5\n"}, "search_logs", file="bank")


def otlp_metric(name, form, values, **details):
    points = [
        {"startTimeUnixNano": str(NANOS + (n - 1) * 60 * 10**9), "timeUnixNano": str(NANOS + n * 60 * 10**9), **value}
        for n, value in enumerate(values)
    ]
    exports = ({"name": name, form: {"dataPoints": [point], **details}} for point in points)
    return "\n".join(
        json.dumps({"resourceMetrics": [{"resource": RESOURCE, "scopeMetrics": [{"metrics": [each]}]}]})
        for each in exports
    ).encode()


def matrix(name, values):
    samples = [[NANOS // 10**9 + 60 * n, str(value)] for n, value in enumerate(values)]
    return saved(
        {"data": {"resultType": "matrix", "result": [{"metric": {"__name__": name, "job": "shop"}, "values": samples}]}}
    )


@pytest.mark.parametrize(
    ("content", "unit"),
    [
        (matrix("queue_depth", [1, 1, 5, "NaN", 1]), None),
        (matrix("queue_jobs_total", [600, 660, 960, 60, 120]), "/s"),
        (otlp_metric("queue.depth", "gauge", [{"asInt": n} for n in "1151"]), None),
        (otlp_metric("queue.jobs", "sum", [{"asDouble": n} for n in (0, 60, 360, 420)], isMonotonic=True), "/s"),
        (
            otlp_metric(
                "queue.jobs",
                "sum",
                [{"asInt": n} for n in (60, 60, 300, 60)],
                isMonotonic=True,
                aggregationTemporality=1,
            ),
            "/s",
        ),
    ],
    ids=["gauge", "counter with a reset", "OTLP gauge", "OTLP cumulative", "OTLP delta"],
)
async def test_a_metric_gives_its_level_and_peak_and_a_counter_its_rate(ask, content, unit):
    got = await ask({"metrics": content}, "get_metrics", metrics=["la cola"])
    [reading] = got["readings"]
    assert (reading["service"], reading["median"], reading["peak"], reading["unit"]) == ("shop", 1, 5, unit)
    assert "a las 09:02" in got.es


async def test_a_metric_that_is_not_there_is_said_so_beside_those_that_are(ask):
    got = await ask({"metrics": matrix("queue_depth", [1, 2])}, "get_metrics", metrics=["queue", "disk"])
    assert (len(got["readings"]), [text for text, _ in got.unhandled]) == (1, ["disk"])


SAMPLES = [
    *LOGS.values(),
    b"Mar  2 09:00:00 host shop[17]: error: disk full\n",
    b'10.0.0.1 - - [02/Mar/2026:09:00:00 +0100] "GET / HTTP/1.1" 500 12\n',
    b"E0302 09:00:00.000123 17 main.go:3] disk full\n",
    b"13/02/2026 09:00:00 WARN disk full\n",
    matrix("jobs_total", range(4)),
    otlp_metric("jobs", "sum", [{"asInt": n} for n in range(3)], isMonotonic=True),
    otlp_metric("wait", "histogram", [{"sum": n / 2, "count": n} for n in range(3)], aggregationTemporality=1),
]
VALUES = st.sampled_from(["", "0", "-1", "99", "1e999", "NaN", "9" * 19, "null", "[]", "{}", "٣", r"\ud800"])


@settings(max_examples=200)
@given(st.sampled_from(SAMPLES), VALUES | st.text(max_size=4), st.data())
def test_any_value_in_any_place_is_read_or_refused(content, value, data):
    start, end = data.draw(st.sampled_from([each.span() for each in re.finditer(rb"\w+", content)]))
    with suppress(ToolError):
        found = Telemetry.of(read(content[:start] + value.encode() + content[end:], "file"))
        assert all(b"\0" not in line.text.encode() for line in found.logs)
        assert all(isfinite(number) for metric in found.metrics for _, number in metric.points)
