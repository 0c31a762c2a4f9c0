import json
import socket
import ssl
import subprocess
import time

import pytest
from pydantic import ValidationError

from intake_desk import ToolError
from intake_desk_observability import specialist
from tests.specialists.observability.made import ORIGIN_MICROS, flat, order, span, trace_id
from tests.specialists.observability.stores import Store
from tests.specialists.observability.system import Fault, System, at
from tests.support.programs import program

each_product = pytest.mark.parametrize("product", ["jaeger", "tempo", "zipkin"])


each_api = pytest.mark.parametrize("api", ["jaeger", "jaeger2", "tempo", "zipkin"])


def ago(minutes):
    return round((time.time() - 60 * minutes) * 1000 - ORIGIN_MICROS / 1000)


@pytest.fixture
def store():
    server = Store()
    server.spans = flat(order(ago(5)), order(ago(20)), order(ago(180)))
    server.start()
    yield server
    server.stop()


@pytest.fixture
def closed_url():
    """A port that is this test's own, and refuses."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://reader:hunter2@127.0.0.1:{held.getsockname()[1]}"


@each_api
async def test_a_backend_is_asked_by_service_and_window_with_its_tenant(open_specialist, call, store, api):
    store.tenant = "team-a"
    settings = {api.rstrip("2"): {"url": store.url(api), "headers": {"X-Scope-OrgID": "team-a"}}}
    async with open_specialist(specialist, settings=settings) as opened:
        assert (await call(opened, "list_services")).en == "There are traces of facturación and shop."
        names = await specialist.names(opened.context())
        assert [name.value for name in names if name.kind == "services"] == ["facturación", "shop"]
        for window, traces in (({}, 2), ({"since": "10m"}, 1), ({"since": "4h"}, 3), ({"until": "150m"}, 1)):
            got = await opened.call("explain_latency", service="Facturacion", **window)
            assert (got["basis"]["trace_count"], got["latency"]["p95_ms"]) == (traces, 50)
        assert (await opened.call("find_errors"))["failures"][0]["count"] == 2
        assert (await opened.call("search_spans", query="query"))["total"] == 2
        assert (await opened.call("get_trace", trace_id=trace_id(3)))["span_count"] == 4
        assert (await call(opened, "find_errors", service="shop", since="1m")).en.startswith(
            "There are no traces of shop"
        )
        with pytest.raises(ToolError, match="No trace"):
            await opened.call("get_trace", trace_id=trace_id(9))


@each_api
async def test_a_rare_failure_is_found_beyond_the_sample_and_the_answer_says_it_is_one(
    open_specialist, call, store, api
):
    odd = 'a" || true'
    healthy = [span("GET /", ago(n), ago(n) + 5, service=odd) for n in range(1, 9)]
    store.spans = flat(*healthy, span("GET /", ago(30), ago(30) + 5, service=odd, error="disk full"))
    async with open_specialist(
        specialist, settings={api.rstrip("2"): {"url": store.url(api), "max_traces": 3}}
    ) as opened:
        got = await call(opened, "find_errors", service=odd)
    assert (got["basis"]["trace_count"], got["failures"][0]["messages"]) == (4, ["disk full"])
    assert "this is a sample" in got.en


@each_product
@pytest.mark.parametrize(
    ("status", "body", "why"),
    [
        (401, b"hunter2", "HTTP 401. Check its credentials"),
        (400, b"range too long for hunter2", r"HTTP 400: range too long for \*\*\*"),
        (302, b"", "HTTP 302. Check its url"),
        (503, b"", "HTTP 503"),
        (200, b"<html>Sign in</html>", "not from its query API"),
        (200, b" " * 200_000, r"more than 0\.1 MB"),
    ],
    ids=["401", "400", "302", "503", "page", "large"],
)
async def test_a_backend_that_answers_badly_is_named_with_no_secret(open_specialist, store, product, status, body, why):
    store.instead = lambda: (status, body)
    table = {"url": store.url(product), "headers": {"Authorization": "Bearer hunter2"}, "max_reply_mb": 0.1}
    async with open_specialist(specialist, settings={product: table}) as opened:
        with pytest.raises(ToolError, match=f"{product.title()} .*{why}") as refused:
            await opened.call("list_services")
    assert "hunter2" not in repr(refused.value)


async def test_a_backend_that_hangs_is_given_up_on(open_specialist, store):
    store.instead = lambda: (store.closing.wait(), b"")
    settings = {"tempo": {"url": store.url("tempo"), "timeout_seconds": 0.2}}
    async with open_specialist(specialist, settings=settings) as opened:
        assert await specialist.names(opened.context()) == []
        with pytest.raises(ToolError, match=r"did not answer within 0\.2 s"):
            await opened.call("explain_latency", service="shop")


async def test_one_backend_down_fails_the_check_but_only_leaves_a_gap_in_an_answer(
    open_specialist, call, store, closed_url
):
    settings = {"jaeger": {"url": closed_url}, "zipkin": {"url": store.url("zipkin")}}
    async with open_specialist(specialist, settings=settings, demo=True) as opened:
        with pytest.raises(ToolError, match=r"^Jaeger \(127\.0\.0\.1:\d+\) cannot be reached: connection refused\.$"):
            await opened.call("list_services")
        for service in ("shop", "gateway"):
            got = await call(opened, "explain_latency", service=service)
            assert got["causes"]
            assert "Aviso: Jaeger" in got.es
        assert {"shop", "checkout"} < {name.value for name in await specialist.names(opened.context())}


async def test_a_private_authority_is_trusted_only_through_its_bundle(open_specialist, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=store"]
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *request, *files], check=True, capture_output=True)  # noqa: ASYNC221
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    store = Store()
    store.socket = tls.wrap_socket(store.socket, server_side=True)
    store.spans = flat(order())
    store.start()
    try:
        table = {"url": store.url("zipkin", "https")}
        async with open_specialist(specialist, settings={"zipkin": table}) as opened:
            with pytest.raises(ToolError, match=r"TLS, self.signed certificate"):
                await opened.call("list_services")
        async with open_specialist(specialist, settings={"zipkin": {**table, "ca_bundle": certificate}}) as opened:
            assert len((await opened.call("list_services"))["services"]) == 2
    finally:
        store.stop()


async def test_tempo_is_asked_for_the_newest_within_its_limit_and_a_trace_that_it_refuses_is_a_gap(
    open_specialist, call, store
):
    store.too_large = {trace_id(2)}
    async with open_specialist(specialist, settings={"tempo": {"url": store.url("tempo")}}) as opened:
        got = await call(opened, "explain_latency", service="shop", since="7d")
    assert got["basis"]["trace_count"] == 2
    assert "Traces left out: 1. Tempo" in got.en
    assert "trace exceeds max size" in got.en
    assert any(query.get("q", "").endswith("with (most_recent=true)") for query in store.queries)


async def test_a_busy_backend_is_sampled_across_time_so_that_there_is_a_normal(open_specialist, call, store):
    store.spans = System(Fault("rates", "slow")).spans
    async with open_specialist(
        specialist, settings={"jaeger": {"url": store.url("jaeger"), "max_traces": 15}}
    ) as opened:
        got = await call(opened, "investigate", service="edge", since=at(20), until=at(30))
        counted = await call(opened, "count_requests", service="edge", since=at(0), until=at(30))
    assert got["suspects"][0]["service"] == "rates"
    assert (counted["total"]["per_minute"], "this is a sample" in counted.en) == (None, True)


async def test_loki_is_searched_with_text_that_stays_text_and_its_lines_join_their_trace(open_specialist, call, store):
    odd, start = 'a"} |= "(b', (ORIGIN_MICROS + store.spans[0].start * 1000) * 1000
    store.lines = [
        (start, {"service_name": "shop"}, f"ERROR conexión perdida trace_id={store.spans[0].trace}"),
        (start, {"service_name": "shop"}, f'{{"level": "warn", "msg": {json.dumps(odd)}}}'),
        (start, {"service_name": "sh.p"}, "ERROR conexión perdida"),
    ]
    settings = {"loki": {"url": store.url("loki")}, "zipkin": {"url": store.url("zipkin")}}
    async with open_specialist(specialist, settings=settings) as opened:
        for asked, total in (({}, 3), ({"text": odd}, 1), ({"text": "CONEXION"}, 2), ({"service": "sh.p"}, 1)):
            assert (await opened.call("search_logs", since="4h", **asked))["total"] == total
        assert "conexión perdida" in (await call(opened, "get_trace", trace_id=store.spans[0].trace)).en


async def test_loki_is_read_page_by_page_and_says_when_that_is_not_all(open_specialist, call, store):
    now = time.time_ns()
    store.lines = [(now - 10**9 - n // 3 * 10**6, {"app": "shop"}, f"INFO served {n}") for n in range(5100)]
    store.lines.append((now - 600 * 10**9, {"app": "shop"}, "ERROR disk full"))
    async with open_specialist(specialist, settings={"loki": {"url": store.url("loki")}}) as opened:
        assert (await opened.call("search_logs"))["total"] == 5101
    async with open_specialist(specialist, settings={"loki": {"url": store.url("loki"), "max_lines": 50}}) as opened:
        got = await call(opened, "search_logs", levels=["error"])
    assert (got["total"], "more than max_lines (50)" in got.en) == (1, True)


def test_an_unknown_setting_is_an_error_that_names_it():
    with pytest.raises(ValidationError, match=r"tempo\.tenant"):
        specialist.settings.model_validate({"tempo": {"url": "http://127.0.0.1", "tenant": "a"}})
