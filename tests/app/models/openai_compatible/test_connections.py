import datetime
import ipaddress
import ssl

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from intake_desk_service.transport import proxy_for
from tests.support.fake_model import FakeModel, raw, say
from tests.support.wire import delta


@pytest.fixture
def proxy(monkeypatch):
    with FakeModel(lambda call: say("Captured")) as server:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, server.origin)
        monkeypatch.setenv("no_proxy", ".internal.example")
        yield server


async def test_a_proxy_in_the_environment_never_captures_loopback(connect, proxy):
    assert (await connect(say("Hola")).ask()).message.text == "Hola"
    assert proxy.calls == []


def test_the_proxy_is_chosen_for_other_hosts_unless_no_proxy_names_them(proxy):
    direct = ["localhost:1", "llm.localhost", "127.8.0.1", "[::1]:1", "llm.internal.example:8443"]
    assert [proxy_for(httpx.URL(f"http://{host}/v1")) for host in direct] == [None] * len(direct)
    assert proxy_for(httpx.URL("https://models.example/v1")) == proxy.origin


async def test_one_connection_serves_calls_in_a_row(connect):
    link = connect(say("Hola que tal", pace=0.001))
    for _ in range(3):
        await link.ask()
    assert link.server.open_connections == 1


@pytest.mark.parametrize(("server", "expected"), [("llama.cpp", "close"), ("uvicorn", "keep-alive")])
async def test_a_connection_to_llama_cpp_is_not_used_again(connect, server, expected):
    seen = []
    link = connect(lambda call: seen.append(call) or raw(delta("stop", content="Hola"), headers={"Server": server}))
    await link.ask()
    await link.ask()
    assert [call.headers["connection"] for call in seen] == ["close", expected]


@pytest.fixture
def certificate(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(days=1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + private)
    return path


async def test_a_private_certificate_needs_its_ca_bundle(connect, certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    failure = await connect(say("Hola"), server={"tls": tls}).error()
    assert "set ca_bundle" in str(failure)
    assert (failure.retryable, failure.billable) == (False, False)
    assert (await connect(say("Hola"), server={"tls": tls}, ca_bundle=certificate).ask()).message.text == "Hola"
