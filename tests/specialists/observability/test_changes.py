import pytest

from intake_desk import ToolError
from intake_desk_observability import specialist
from tests.specialists.observability.made import flat, otlp, saved, span
from tests.specialists.observability.system import MINUTE, System, at


def request(minute, version="1.9"):
    """Version 2.0 makes five queries for one. In the south, the bank fails from 09:40 to 09:49."""
    start, region = minute * MINUTE, "south-2" if minute % 1 else "north-1"
    queries = [
        span("SELECT", start + 20 * n, start + 20 * n + 20, tags={"db.system": "mysql"})
        for n in range(5 if version == "2.0" else 1)
    ]
    end = queries[-1].end + 30
    error = "declined" if region == "south-2" and 40 <= minute < 50 else None
    charge = span("charge", end - 30, end, service="bank", kind="server", error=error)
    return span(
        "GET /",
        start,
        end,
        *queries,
        charge,
        kind="server",
        error=error,
        tags={"cloud.region": region, "service.version": version},
    )


def traces(version_at):
    return saved(otlp(flat(*(request(n / 2, version_at(n / 2)) for n in range(120)))))


FILES = {"traces": traces(lambda minute: "2.0" if minute >= 30 else "1.9")}


async def test_a_change_is_dated_with_the_deploy_beside_it(ask):
    got = await ask(FILES, "find_changes", service="shop")
    assert got.en.splitlines()[:2] == [
        "From 09:30 to the end of the data, shop was slow: GET / took 130 ms, against the usual 50 ms. "
        "shop 2.0 was deployed at 09:30, after 1.9.",
        'From 09:40 to 09:49, shop failed 10 requests (53% of GET /, against the usual 0%), with "declined", '
        "like bank, which it depends on.",
    ]
    assert "failed" not in (await ask(FILES, "find_changes", service="shop", about=["latency"])).en
    assert (await ask(FILES, "find_changes", service="shop", until=at(25))).es.startswith("No se ve ningún cambio")


@pytest.mark.parametrize(
    ("version_at", "deploys"),
    [
        (lambda minute: "2.0" if 20 <= minute < 35 else "1.9", [("09:20", "2.0"), ("09:35", "1.9")]),
        (lambda minute: "2.0" if minute >= 20 and minute % 4 == 0 else "1.9", [("09:20", "2.0")]),
        (lambda minute: "2.0" if minute % 1 else "1.9", []),
    ],
    ids=["rollback", "canary", "two all along"],
)
async def test_a_deploy_is_a_version_that_arrives_or_returns(ask, version_at, deploys):
    got = await ask({"traces": traces(version_at)}, "find_changes", about=["deploys"])
    assert [(each["at"][11:16], each["version"]) for each in got["deploys"]] == deploys


async def test_noise_is_no_change_and_no_version_is_no_proof_of_no_deploy(ask):
    assert (await ask(System().files(), "find_changes"))["episodes"] == []
    got = await ask({"traces": saved(otlp(flat(span("a", 0, 1))))}, "find_changes", about=["deploys"])
    assert ("a deploy would not show" in got.en, len(got.unhandled)) == (True, 1)


@pytest.mark.parametrize(
    "division",
    [
        {},
        {"at": at(30)},
        {"where": ["version=v2.0", "1.9"]},
        {"where": ["2.0"]},
        {"by": "versiones"},
        {"since": at(30), "baseline_until": at(30)},
    ],
    ids=str,
)
async def test_windows_and_versions_are_compared_with_what_makes_the_difference(ask, division):
    got = await ask(FILES, "compare", services=["shop"], **division)
    assert [(side["requests"], side["errors"], side["p95_ms"]) for side in got["sides"]] == [(60, 0, 50), (60, 10, 130)]
    assert "SELECT goes from 20 ms to 100 ms of a mean request, and from 1 to 5 calls." in got.en


async def test_files_and_services_are_compared(ask):
    got = await ask({"old": traces(lambda _: "1.9"), "new": traces(lambda _: "2.0")}, "compare")
    assert got.en.startswith("p95: 50 ms (old) → 130 ms (new), 2.6 times as slow.")
    got = await ask(FILES, "compare", services=["shop", "bank"])
    assert [(side["name"], side["p95_ms"]) for side in got["sides"]] == [("shop", 130), ("bank", 30)]


async def test_requests_are_counted_filtered_and_grouped_by_a_callers_attribute(ask):
    got = await ask(FILES, "count_requests", service="bank", since=at(40), until=at(60), by="region", slower_than_ms=10)
    assert "bank: 40 requests (2 a minute), 10 failed (25%)" in got.en
    assert {each["name"]: each["errors"] for each in got["groups"]} == {"north-1": 0, "south-2": 10}
    assert got["slow_requests"] == 40
    assert (await ask(FILES, "find_errors", where=["region!=south-2"]))["failures"] == []
    assert "south-2 (10 of 60)" in (await ask(FILES, "find_errors", by="region", text="declined")).en
    assert (await ask(FILES, "explain_latency", where=["1.9", "North-1"]))["latency"]["requests"] == 30


@pytest.mark.parametrize(
    ("where", "why"),
    [("region=west", "Closest: .*south-2"), ("colour=red", 'attribute "colour"'), ("west", "as key=value")],
)
async def test_a_filter_that_matches_nothing_is_refused_and_never_dropped(ask, where, why):
    with pytest.raises(ToolError, match=why):
        await ask(FILES, "explain_latency", where=[where])


async def test_dependencies_take_in_callers_and_databases(ask):
    assert (await ask(FILES, "list_dependencies", service="shop")).en.startswith("shop calls mysql and bank.")
    assert "Recibe llamadas de shop." in (await ask(FILES, "list_dependencies", service="bank")).es


async def test_days_and_clock_times_are_in_the_persons_zone(open_specialist, call):
    async with open_specialist(specialist) as opened:
        context = opened.context(files=FILES, timezone="America/Lima")
        got = await call(opened, "find_changes", context, since="2026-03-02T04:20", about=["deploys"])
    assert "deployed at 04:30" in got.en


async def test_an_organisations_own_attributes_are_known_by_name_and_a_protocols_are_not(open_specialist, tmp_path):
    tags = [{"app.plan": plan, "http.method": method} for plan, method in (("premium", "POST"), ("basic", "PATCH"))]
    (tmp_path / "traces").mkdir()
    (tmp_path / "traces" / "all").write_bytes(saved(otlp(flat(*(span("a", 0, 1, tags=each) for each in tags)))))
    async with open_specialist(specialist, settings={"directory": tmp_path / "traces"}) as opened:
        names = {name.value for name in await specialist.names(opened.context())}
        assert names - {"service", "operation", "region", "version"} == {"shop", "plan", "plan=basic", "plan=premium"}
        assert (await opened.call("count_requests", where=["plan=premium"]))["total"]["requests"] == 1
