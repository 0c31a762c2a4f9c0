import http.client
import ssl

import httpx

from tests.support.nginx import Nginx
from tests.support.plans import pay, plan, to
from tests.support.programs import free_port
from tests.support.receiver import loopback_certificate


def test_every_link_keeps_the_prefix(gateway):
    accepted = gateway.http.post("/requests", json={"text": plan("Hello.")}, headers={"Prefer": "respond-async"})

    assert gateway.http.get(gateway.url + accepted.headers["location"]).json()["id"] == accepted.json()["id"]
    assert gateway.get("/openapi.json")["servers"] == [{"url": "/desk"}]
    assert [gateway.http.get(path).status_code for path in ("/", "/docs", "/docs/start.js")] == [200] * 3
    assert gateway.http.get(f"{gateway.url}/desk").headers["location"] == "/desk/"


def test_the_desks_own_page_may_approve_and_another_sites_may_not(gateway):
    (approval,) = gateway.ask(plan([to("treasury", [pay()])]))["approvals"]

    def reject(origin):
        return gateway.http.post(
            f"/approvals/{approval['id']}", json={"decision": "reject"}, headers={"Origin": origin}
        )

    assert (reject("https://other.example").status_code, reject(gateway.url).status_code) == (403, 200)


def test_a_large_file_reaches_both_replicas(deployment, gateway):
    content = bytes(range(256)) * 20_000
    upload = gateway.upload("large.bin", content)

    for client in (gateway, *deployment.replicas):
        assert client.http.get(f"/files/{upload['id']}/content").content == content


def test_a_long_token_and_a_load_balancers_scheme_reach_the_desk(gateway):
    headers = {"Authorization": f"Bearer {'x' * 20_000}", "X-Forwarded-Proto": "https"}
    card = gateway.http.get("/.well-known/agent-card.json", headers=headers).json()

    assert card["supportedInterfaces"][0]["url"] == f"{gateway.url.replace('http:', 'https:')}/desk/a2a"


def test_metrics_are_not_served_through_the_gateway(deployment, gateway):
    assert gateway.http.get("/metrics").status_code == 404
    assert deployment.replicas[0].http.get("/metrics").status_code == 200


def test_the_gateways_own_errors_are_problem_documents():
    with Nginx(free_port(), free_port()) as nginx:
        down = httpx.post(f"{nginx.url}/requests", json={"text": "Hello."}, trust_env=False)
        connection = http.client.HTTPConnection("127.0.0.1", nginx.port)
        connection.request("POST", "/desk/files", headers={"Content-Length": str(10**9)})
        large = connection.getresponse()
        large = httpx.Response(large.status, headers=large.getheaders(), content=large.read())
        connection.close()

    assert down.headers["retry-after"] == "2"
    for reply, status in ((down, 503), (large, 413)):
        assert (reply.status_code, reply.json()["status"]) == (status, status)
        assert reply.headers["content-type"] == "application/problem+json"


def test_tls_is_three_lines_in_desk_d(deployment, tmp_path):
    (certificate, key), port = loopback_certificate(tmp_path), free_port()
    deployment.behind(extra=f"listen 127.0.0.1:{port} ssl; ssl_certificate {certificate}; ssl_certificate_key {key};")

    trusted = ssl.create_default_context(cafile=certificate)
    assert httpx.get(f"https://127.0.0.1:{port}/desk/readyz", verify=trusted, trust_env=False).status_code == 200
