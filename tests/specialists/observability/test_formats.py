import gzip
import json
import re
from contextlib import suppress
from functools import partial
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk import ToolError
from intake_desk_observability.formats import read
from tests.specialists.observability.made import flat, jaeger, order, otlp, saved, span, tempo, zipkin
from tests.support.programs import measuring_data

SPANS = flat(order())
OTLP = saved(otlp(SPANS))
WRITERS = (jaeger, otlp, tempo, zipkin)


def snake_case(content):
    return re.sub(rb'"\w+":', lambda key: re.sub(rb"[A-Z]", lambda c: b"_" + c[0].lower(), key[0]), content)


def as_long(number):
    low = int(number[1]) % 2**32
    return b'{"low": %d, "high": %d}' % (low - 2**32 * (low >= 2**31), int(number[1]) >> 32)


FORMS = {
    **{write.__name__: saved(write(SPANS)) for write in WRITERS},
    "bare Jaeger trace": saved(jaeger(SPANS)["data"][0]),
    "Jaeger ids without leading zeros": re.sub(rb'"0+(\d)"', rb'"\1"', saved(jaeger(SPANS)), count=3),
    "Jaeger error as text": saved(jaeger(SPANS)).replace(b'"value": true', b'"value": "true"'),
    "Jaeger error twice": saved(jaeger(SPANS)).replace(b"true}", b'true}, {"key": "error", "value": "boom"}'),
    "Jaeger OTel status": saved(jaeger(SPANS)).replace(
        b'"error", "value": true', b'"otel.status_code", "value": "ERROR"'
    ),
    "Zipkin list of traces": saved([zipkin(SPANS)]),
    "Zipkin empty error tag": saved(zipkin(SPANS)).replace("tarjeta caducada ✗".encode(), b""),
    "JSON Lines": b"\r\n".join(saved(otlp([each])) for each in SPANS) + b"\r\n\r\n",
    "concatenated": "".join(json.dumps(otlp([each]), indent=2) for each in SPANS).encode(),
    "array of documents": saved([otlp([each]) for each in SPANS]),
    "Tempo v2 reply": saved({"trace": otlp(SPANS), "metrics": {"inspectedBytes": "9"}}),
    "Jaeger v3 reply": saved({"result": otlp(SPANS)}),
    "upper-case ids": saved(otlp(SPANS, spell=str.upper)),
    "parent of zeros": OTLP.replace(b'"parentSpanId": ""', b'"parentSpanId": "0000000000000000"'),
    "numeric times": re.sub(rb'"(\d{19})"', rb"\1", OTLP),
    "times in two halves": re.sub(rb'"(\d{19})"', as_long, OTLP),
    "RFC 3339 times": re.sub(rb'"1772442000(\d{9})"', rb'"2026-03-02T10:00:00.\1+01:00"', OTLP),
    "enums with a point": re.sub(rb'("code": |"kind": )(\d)', rb"\1\2.0", OTLP),
    "decomposed accent": OTLP.replace("ó".encode(), "o\u0301".encode()),
    "snake case": snake_case(OTLP),
    "gzip": gzip.compress(OTLP),
    **{name: OTLP.decode().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le")},
}


@pytest.mark.parametrize("form", FORMS)
async def test_one_trace_gives_one_summary_however_it_was_saved(about, form):
    got = await about("summarize_traces", FORMS[form])
    assert (got["trace_count"], got["span_count"], got["error_spans"], got["missing_parents"]) == (1, 4, 1, 0)
    assert got["services"] == ["facturación", "shop"]
    assert got["since"] == "2026-03-02T09:00:00Z"
    assert [(each["operation"], each["self_ms"]) for each in got["top_self_time"]] == [
        ("cobro", 50),
        ("query", 35),
        ("GET /order", 25),
        ("call", 10),
    ]


@pytest.mark.parametrize(
    ("content", "en", "es"),
    [
        (b"", "is empty", "está vacío"),
        (b" \n", "is empty", "está vacío"),
        (b'{"data": [], "errors": null}', "holds no spans", "ningún span"),
        (OTLP[:-40], "is truncated", "está truncado"),
        (gzip.compress(OTLP)[:-20], "damaged gzip", "gzip truncado"),
        (OTLP.replace(b'"name":', b'"name"'), "not valid JSON at line 1", "no es JSON válido"),
        (b"%PDF-1.7\n\x00\xff\x81", "not a supported trace file", "no es un archivo de trazas"),
        (b"{1:F01BANK}{4:\n:20:STATEMENT\n-}", "not a supported trace file", "no es un archivo de trazas"),
        (b'[{"traceId": "ab", "id": 7, "level": "INFO"}]', "not a supported trace file", "no es un archivo de trazas"),
        (OTLP.decode().encode("cp1252", "replace"), "Save it again as UTF-8", "como UTF-8"),
        (b"[" * 100_000, "not a supported trace file", "no es un archivo de trazas"),
        (b'[{"traceId": "ab", "id": "1", "binaryAnnotations": []}]', "v1 format", "formato v1"),
        (saved(zipkin(SPANS)).replace(b'"id"', b'"di"'), "'id' is missing", "falta el campo 'id'"),
        (saved(zipkin(SPANS)).replace(b"1772442000000000", b"1e999"), "out of range", "mal formado"),
        (gzip.compress(b"[" + b"0," * 16_000_001 + b"0]", 1), "over the limit", "supera el límite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_file_that_cannot_be_read_says_why(about, content, en, es):
    with pytest.raises(ToolError, match=en) as refused:
        await about("summarize_traces", content)
    assert es in refused.value.es
    assert "upload.pdf" in refused.value.message


async def test_a_damaged_line_costs_only_itself_and_is_named(about):
    first, second, *rest = (saved(otlp([each])) for each in SPANS)
    got = await about("summarize_traces", b"\n".join([first, second[:100], *rest]))
    assert got["span_count"] == 3
    assert 'Line 2 of "upload.pdf" is damaged' in got.en


async def test_the_halves_of_a_zipkin_call_are_two_spans_and_each_keeps_its_own_children(about):
    def record(id, service, name, start, duration, **more):
        times = {"timestamp": 10**15 + start * 1000, "duration": duration * 1000}
        return {"traceId": "a1", "id": id, "name": name, "localEndpoint": {"serviceName": service}, **times, **more}

    records = [
        record("1", "api", "served", 10, 70, kind="SERVER", shared=True, tags={"error": ""}),
        record("1", "web", "asked", 0, 100, kind="CLIENT", tags={"error": "500"}, remoteEndpoint={"serviceName": "x"}),
        record("2", "web", "encode", 0, 4, parentId="1"),
        record("3", "db", "select", 20, 30, parentId="1"),
        {"traceId": "a1", "id": "4", "parentId": "1", "name": "late"},
    ]
    got = await about("summarize_traces", saved(records))
    assert (got["span_count"], got["error_spans"], got["services"]) == (5, 2, ["api", "db", "web"])
    times = {each["operation"]: each["self_ms"] for each in got["top_self_time"]}
    assert times == {"served": 40, "select": 30, "asked": 26, "encode": 4, "late": 0}


async def test_a_span_exported_twice_is_counted_as_recorded_but_is_one_request(about):
    twice = saved(otlp(SPANS + SPANS))
    summary = await about("summarize_traces", twice)
    assert (summary["span_count"], summary["duplicate_spans"]) == (8, 4)
    assert "4 repeated records" in summary.en
    assert (await about("explain_latency", twice))["latency"]["requests"] == 1


async def test_an_http_status_alone_is_not_an_error(about):
    got = await about("summarize_traces", span("GET /", 0, 5, tags={"http.status_code": 500, "error": False}))
    assert got["error_spans"] == 0


async def test_text_that_could_not_be_stored_or_shown_is_made_harmless(about):
    content = json.dumps(zipkin(flat(span("a\0b\ud800\x1b[2J", 0, 5)))).encode()
    assert (await about("summarize_traces", content))["top_self_time"][0]["operation"] == "a?b??[2J"


async def test_every_count_and_top_self_time_is_right_on_the_measuring_set(about):
    folder = measuring_data("traces")
    truths = json.loads((folder / "truth.json").read_text())
    assert truths
    for truth in truths:
        got = await about("summarize_traces", (folder / truth["file"]).read_bytes())
        for field in ("trace_count", "span_count", "error_spans", "services"):
            assert got[field] == truth[field], truth["file"]
        assert got["top_self_time"][:3] == truth.get("top_self_time_without_skew", truth["top_self_time"])


names = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=30).map(partial(normalize, "NFC"))


@given(names, names, st.integers(0, 10**9), st.integers(0, 10**7), st.sampled_from(WRITERS))
def test_every_format_gives_back_what_was_written(service, operation, start, duration, write):
    written = flat(span(operation, start, start + duration, service=service))
    [got] = read(saved(write(written)), "file").spans
    assert (got.trace_id, got.span_id, got.step) == (written[0].trace, written[0].id, (service, operation))
    assert (got.start, got.duration) == (written[0].micros[0] * 1000, duration * 10**6)


@given(st.sampled_from(WRITERS), st.data())
def test_a_file_cut_anywhere_is_called_truncated(write, data):
    content = saved(write(SPANS))
    with pytest.raises(ToolError, match="truncated"):
        read(content[: data.draw(st.integers(1, len(content) - 1))], "file")


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("write", WRITERS)
@given(anything, st.data())
def test_any_value_in_any_place_is_read_or_refused_but_never_a_crash(write, value, data):
    document = write(SPANS)
    owner, key = data.draw(st.sampled_from(list(places(document))))
    owner[key] = value
    with suppress(ToolError):
        assert all(each.duration >= 0 for each in read(json.dumps(document).encode(), "file").spans)
