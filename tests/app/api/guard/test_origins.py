import pytest

from intake_desk_service.api.guard.headers import Headers
from intake_desk_service.api.guard.origins import Origins
from intake_desk_service.domain.refusal import Forbidden
from intake_desk_service.settings import Settings
from tests.support.callers import assert_refused

TOOL = "/specialists/treasury/tools/list_accounts"
FROM_ELSEWHERE = [
    {"Origin": "https://elsewhere.example"},
    {"Origin": "null"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"},
    {"Sec-Fetch-Site": "cross-site"},
]


def headers(**sent):
    return Headers([(name.replace("_", "-").encode(), value.encode()) for name, value in sent.items()])


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000", "[::1]", "desk.localhost"]
)
def test_an_open_desk_answers_to_the_names_of_loopback(host, demo_desk):
    assert demo_desk.http.get("/me", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["elsewhere.example", "localhost.example:80", "127.0.0.1.example", "0.0.0.0", "[", ":"]
)
@pytest.mark.parametrize("path", ["/approvals", "/healthz"])
def test_an_open_desk_refuses_a_foreign_host(host, path, demo_desk):
    assert_refused(demo_desk.http.get(path, headers={"Host": host}), 403, "auth.hosts")


def test_a_desk_with_identity_answers_to_any_host(signed_on):
    assert signed_on("ana").http.get("/me", headers={"Host": "desk.example"}).status_code == 200


@pytest.mark.parametrize("sent", FROM_ELSEWHERE)
def test_another_sites_page_cannot_write_to_an_open_desk_or_with_a_gateways_cookie(sent, demo_desk, signed_on):
    for desk in (demo_desk, signed_on("ana", "platform")):
        for path in (TOOL, "/approvals/any", "/requests", "/mcp"):
            assert_refused(desk.http.post(path, headers=sent), 403, "server.cors_origins")


def test_the_desks_own_page_writes_and_a_link_from_elsewhere_opens(demo_desk):
    behind_a_gateway = {"Origin": "https://desk.example", "Sec-Fetch-Site": "same-origin"}

    for sent in ({"Origin": demo_desk.url}, behind_a_gateway):
        assert demo_desk.http.post(TOOL, headers=sent).status_code == 200
    assert demo_desk.http.get("/requests", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_a_listed_origin_passes_the_preflight_and_can_read_a_refusal(guarded_desk, page_port):
    origin = f"http://127.0.0.1:{page_port}"
    asks = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}

    preflight = guarded_desk.http.options("/requests", headers={"Origin": origin, **asks})
    refused = guarded_desk.http.post("/requests", headers={"Origin": origin})
    assert [reply.status_code for reply in (preflight, refused)] == [200, 401]
    assert {reply.headers["access-control-allow-origin"] for reply in (preflight, refused)} == {origin}
    assert "Retry-After" in refused.headers["access-control-expose-headers"]
    assert_refused(guarded_desk.http.options("/requests", headers={"Origin": "https://elsewhere.example", **asks}), 403)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_wildcard_lets_in_only_pages_that_hold_a_token(method):
    origins, sent = Origins(Settings(server={"cors_origins": ["*"]})), headers(origin="https://elsewhere.example")

    origins.check_origin(method, sent, ambient=False)
    with pytest.raises(Forbidden):
        origins.check_origin(method, sent, ambient=True)


@pytest.mark.parametrize("mode", ["auto", "none"])
def test_listed_hosts_are_the_only_other_names(mode):
    origins = Origins(Settings(auth={"mode": mode, "hosts": ["Desk.Internal"]}))

    origins.check_host(headers(host="desk.internal:8000"))
    with pytest.raises(Forbidden):
        origins.check_host(headers(host="elsewhere.example"))
