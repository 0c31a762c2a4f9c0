import pytest
import respx

from intake_desk_service.operations import examine_operations
from intake_desk_service.settings import SettingsError
from intake_desk_service.settings.load import settings_from
from tests.support.programs import free_port
from tests.support.receiver import Collector, Receiver, loopback_certificate

SECRET = "whsec_" + "c2VjcmV0" * 4


async def problems(url, **more):
    tables = {"tracing": {"url": url, **more}, "webhook": {"url": url, "secret": SECRET, **more}}
    return {subject: problem async for subject, problem in examine_operations(settings_from(tables, "desk.toml"))}


async def test_the_check_reaches_both_without_sending_a_notice_or_a_span():
    with Collector() as server:
        server.answer = lambda call: 405 if call.method == "OPTIONS" else 200

        assert await problems(server.url) == {"tracing": None, "webhook": None}

    assert [(call.method, call.path) for call in server.calls] == [("POST", "/v1/traces"), ("OPTIONS", "/")]
    assert server.spans == []


async def test_the_check_names_a_refusal_and_a_redirect():
    with respx.mock(using="httpx") as network:
        network.post().respond(401)
        network.options().respond(308, headers={"location": "/elsewhere"})
        found = await problems(f"http://127.0.0.1:{free_port()}")

    assert "answered 401" in found["tracing"]
    assert "Redirects are not followed" in found["webhook"]


async def test_the_check_names_a_closed_port_without_the_secret_in_its_url():
    for problem in (await problems(f"http://127.0.0.1:{free_port()}/hush-hush")).values():
        assert "cannot be reached" in problem
        assert "hush-hush" not in problem


async def test_a_private_certificate_needs_its_ca_bundle(tmp_path):
    certificate = loopback_certificate(tmp_path)
    with Receiver(certificate) as server:
        assert all("certificate" in problem.lower() for problem in (await problems(server.url)).values())
        assert not any((await problems(server.url, ca_bundle=certificate[0])).values())


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"webhook": {"url": "http://127.0.0.1/"}}, "webhook.secret is required"),
        ({"webhook": {"url": "http://127.0.0.1/", "secret": "hunter2"}}, "webhook.secret: must be 24 bytes"),
        ({"webhook": {"url": "http://127.0.0.1/", "secret": "hunter2 ñ" * 9}}, "webhook.secret: must be 24 bytes"),
        ({"tracing": {"url": "tempo:4318"}}, "tracing.url: must be an http"),
        ({"tracing": {"url": "http://me:hunter2@127.0.0.1"}}, "tracing.url: must not hold credentials"),
        ({"retention": {"days": 0}}, "retention.days"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(table, message):
    with pytest.raises(SettingsError, match=message) as error:
        settings_from(table, "desk.toml")
    assert "hunter2" not in str(error.value)
