"""Against a real Prometheus, whose storage is filled beforehand. It scrapes nothing."""

import subprocess

import pytest

from intake_desk_observability import specialist
from tests.specialists.observability.made import ORIGIN_MICROS
from tests.specialists.observability.system import Fault, System, at
from tests.support.programs import free_port, program, running

ODD = 'a"b|.*'
HOUR = {"since": at(0), "until": at(60)}


def exposition():
    def series(name, labels, value):
        return [f"{name}{{{labels}}} {value(n / 2)} {ORIGIN_MICROS // 10**6 + 30 * n}" for n in range(120)]

    def pod(name):
        return f'job="kubelet",service="kubelet",pod="{name}-6d4cf56db6-x7k2p",container="{name}"'

    cpu = "container_cpu_usage_seconds_total"
    lines = [
        *series(cpu, pod("post"), lambda minute: 6 * minute + 48 * max(0, minute - 20)),
        *series(cpu, pod("vault"), lambda minute: 12 * (minute % 40)),
        *series("container_spec_cpu_quota", pod("post"), lambda _: 100_000),
        *series("process_resident_memory_bytes", 'job="vault"', lambda minute: 2**28 * (3 if minute == 17.5 else 1)),
        *series("queue_depth", 'app="a\\"b|.*"', lambda _: 7),
        *series("queue_depth", 'app="post"', lambda _: 900),
        *series("http_request_duration_seconds_sum", 'job="vault"', lambda minute: 15 * minute),
        *series("http_request_duration_seconds_count", 'job="vault"', lambda minute: 60 * minute),
    ]
    return "\n".join([*lines, "# EOF\n"])


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    home, address = tmp_path_factory.mktemp("prometheus"), f"127.0.0.1:{free_port()}"
    (home / "samples").write_text(exposition())
    (home / "config.yml").write_text("scrape_configs: []\n")
    backfill = [program("promtool"), "tsdb", "create-blocks-from", "openmetrics", home / "samples", home / "data"]
    subprocess.run(backfill, check=True, capture_output=True)
    storage = [f"--storage.tsdb.path={home / 'data'}", "--storage.tsdb.retention.time=100y"]
    command = [program("prometheus"), f"--config.file={home / 'config.yml'}", f"--web.listen-address={address}"]
    with running([*command, *storage], f"http://{address}/-/ready"):
        yield {"url": f"http://{address}"}


@pytest.fixture
async def opened(open_specialist, prometheus):
    async with open_specialist(specialist, settings={"prometheus": prometheus}) as opened:
        yield opened


def peaks(answer):
    return {(each["metric"], each["service"]): round(each["peak"], 3) for each in answer["readings"]}


@pytest.mark.parametrize("window", [HOUR, {"since": "2026-03-02", "until": "2026-03-02"}], ids=["hour", "day"])
async def test_plain_words_find_a_metric_with_its_peak_and_a_counter_is_a_rate(opened, call, window):
    got = await call(opened, "get_metrics", metrics=["cpu", "memoria", "latency"], service="vault", **window)
    assert peaks(got) == {
        ("container_cpu_usage_seconds_total", "vault"): 0.2,
        ("process_resident_memory_bytes", "vault"): 3 * 2**28,
        ("http_request_duration_seconds_mean", "vault"): 0.25,
    }
    assert ("peaked at 768 MiB at 09:17" if window is HOUR else "peaked at 768 MiB at 09:18") in got.en
    assert ("one value every 120 s" in got.en) == (window is not HOUR)


async def test_a_name_is_never_taken_for_promql(opened, call):
    assert peaks(await opened.call("get_metrics", metrics=["queue_depth"], service=ODD, **HOUR)) == {
        ("queue_depth", ODD): 7
    }
    context = opened.context()
    got = await call(opened, "get_metrics", context, metrics=['sum(queue_depth{app=~".+"}) or vector(1)'], **HOUR)
    assert (got["readings"], len(context.host.unhandled)) == ([], 1)
    assert "There are: queue_depth" in got.en


async def test_an_investigation_takes_in_the_metrics_of_what_the_service_calls(open_specialist, prometheus, tmp_path):
    (tmp_path / "traces").mkdir()
    (tmp_path / "traces" / "all").write_bytes(System(Fault("post", "cpu"), per_minute=1).files("traces")["traces"])
    async with open_specialist(
        specialist, settings={"prometheus": prometheus, "directory": tmp_path / "traces"}
    ) as opened:
        got = await opened.call("investigate", service="till", since=at(20), until=at(30))
    first = got["suspects"][0]
    assert first["service"] == "post"
    assert [round(each["observed"], 1) for each in first["evidence"] if each["kind"] == "metric"] == [0.9]
