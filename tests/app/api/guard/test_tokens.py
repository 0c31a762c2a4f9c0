import asyncio
import base64
import json
import ssl
import time

import httpx
import jwt
import pytest
import respx
from hypothesis import given
from hypothesis import strategies as st

from intake_desk_service.api.guard import tokens
from intake_desk_service.domain.refusal import Unauthenticated, Unavailable
from intake_desk_service.settings.access import Jwt
from tests.support.issuer import AUDIENCE, ISSUER, Issuer, private_key
from tests.support.receiver import loopback_certificate


@pytest.fixture
def provider():
    with Issuer() as running:
        yield running


def checker(provider, **settings):
    return tokens.Issuer(Jwt(**provider.settings, **settings))


@pytest.mark.parametrize("algorithm", ["RS256", "PS384", "ES256", "EdDSA"])
async def test_each_family_of_signature_is_checked(algorithm, provider):
    provider.add_key("this", algorithm)
    check = checker(provider).check

    assert (await check(provider.token("ana", "this"))).id == "ana"
    assert (await check(provider.token("ana", None, provider.keys["this"]))).id == "ana"
    with pytest.raises(Unauthenticated, match="none of the issuer's keys signed it"):
        await check(provider.token("ana", "this", (algorithm, private_key(algorithm))))


@pytest.mark.parametrize(
    ("claims", "saying"),
    [
        ({"exp": int(time.time()) - 120}, "expired"),
        ({"exp": None}, '"exp"'),
        ({"exp": float("inf")}, "not valid"),
        ({"nbf": int(time.time()) + 7200}, "not yet valid"),
        ({"iss": "https://sso"}, "issuer"),
        ({"iss": None}, '"iss"'),
        ({"aud": "another-service"}, "Audience"),
        ({"aud": None}, '"aud"'),
        ({"sub": None}, 'no "sub" claim'),
    ],
)
async def test_a_token_for_another_time_issuer_or_audience_is_refused(claims, saying, issuer):
    with pytest.raises(Unauthenticated, match=saying):
        await checker(issuer).check(issuer.token("ana", **claims))


@pytest.mark.parametrize(("algorithm", "key"), [("none", None), ("HS256", "a shared secret of thirty-two bytes")])
async def test_only_asymmetric_algorithms_count_even_if_the_issuer_publishes_a_secret(algorithm, key, provider):
    published = {"kty": "oct", "kid": "first", "k": base64.urlsafe_b64encode((key or "x").encode()).decode()}
    provider.reply = 200, json.dumps({"keys": [published]}).encode()
    token = jwt.encode({"iss": ISSUER, "aud": AUDIENCE, "sub": "ana", "exp": time.time() + 60}, key, algorithm)

    with pytest.raises(Unauthenticated, match="algorithm"):
        await checker(provider).check(token)


@given(
    st.dictionaries(st.sampled_from(["alg", "kid", "crit", "b64"]), st.sampled_from(["RS256", 1, [], {}, None, [[]]]))
)
def test_an_odd_header_is_a_refusal_and_no_fault(issuer, header):
    token = base64.urlsafe_b64encode(json.dumps({"alg": "RS256"} | header).encode()).decode().rstrip("=") + ".e30.e30"

    with pytest.raises(Unauthenticated):
        asyncio.run(checker(issuer).check(token))


@pytest.mark.parametrize(
    ("name", "claims", "groups"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["a", 1, "b"]}}, ("a", "b")),
        ("https://example.com/groups", {"https://example.com/groups": "a b"}, ("a b",)),
        ("realm_access.roles", {"realm_access": "flat"}, ()),
    ],
)
async def test_groups_are_read_where_each_provider_puts_them(name, claims, groups, issuer):
    token = issuer.token("1234", email="ana@example.com", aud=["other", AUDIENCE], **claims)

    found = await checker(issuer, groups_claim=name, id_claim="email").check(token)
    assert (found.id, found.groups) == ("ana@example.com", groups)


async def test_a_new_key_is_fetched_when_first_seen_and_a_withdrawn_one_stops_working(provider):
    check, old = checker(provider, refetch_seconds=0.01, refresh_seconds=0.3).check, provider.token("ana")
    await check(old)
    provider.add_key("second", "ES256")
    await asyncio.sleep(0.02)

    assert (await check(provider.token("ana", "second"))).id == "ana"
    del provider.keys["first"]
    await asyncio.sleep(0.3)
    with pytest.raises(Unauthenticated):
        await check(old)


async def test_many_tokens_with_unknown_keys_cause_one_fetch(provider):
    check = checker(provider).check
    unknown = [provider.token("ana", f"unknown-{number}", provider.keys["first"]) for number in range(30)]

    results = await asyncio.gather(*map(check, unknown), return_exceptions=True)
    assert ({type(each) for each in results}, len(provider.fetches)) == ({Unauthenticated}, 1)


@pytest.mark.parametrize(
    "failure",
    [
        httpx.Response(500),
        httpx.Response(200, text="<html>"),
        httpx.Response(200, json={"keys": [{"kty": []}]}),
        httpx.Response(200, text=" " * 2**21),
        httpx.ReadTimeout("timed out"),
        httpx.RemoteProtocolError("cut short"),
    ],
)
async def test_while_the_issuer_fails_known_keys_go_on_and_a_desk_with_none_says_503(failure, issuer):
    warm = checker(issuer, refetch_seconds=0.001, refresh_seconds=0.001)
    await warm.check(issuer.token("ana"))
    await asyncio.sleep(0.01)

    with respx.mock(using="httpx") as network:
        fetches = network.get(issuer.settings["jwks_url"]).mock(side_effect=[failure] * 2)
        assert ((await warm.check(issuer.token("ana"))).id, fetches.call_count) == ("ana", 1)
        with pytest.raises(Unavailable, match="cannot be fetched"):
            await checker(issuer).check(issuer.token("ana"))


@pytest.fixture
def private_ca(tmp_path):
    certificate, key = loopback_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    return certificate, tls


async def test_the_keys_are_fetched_with_the_configured_headers_and_ca_bundle(private_ca):
    certificate, tls = private_ca

    with Issuer(tls) as provider:
        with pytest.raises(Unavailable, match="certificate"):
            await tokens.fetch_keys(Jwt(**provider.settings))
        await checker(provider, ca_bundle=certificate, headers={"X-Tenant": "acme"}).check(provider.token("ana"))
        assert [headers["X-Tenant"] for headers in provider.fetches] == ["acme"]
