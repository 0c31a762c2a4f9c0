"""What a client or a person is told about signing on."""

import httpx2
import pytest
from mcp.client.auth.utils import extract_resource_metadata_from_www_auth
from mcp.shared.auth import ProtectedResourceMetadata

from tests.support.callers import assert_refused, bearer
from tests.support.issuer import ISSUER

OVERFLOWS = [{"_claim_names": {"groups": "src1"}}, {"hasgroups": True}]


def test_an_mcp_client_learns_from_the_401_where_to_sign_on(guarded_desk):
    refusal = guarded_desk.http.post("/desk/mcp", json={})
    url = extract_resource_metadata_from_www_auth(httpx2.Response(401, headers=dict(refusal.headers)))
    found = ProtectedResourceMetadata.model_validate_json(guarded_desk.http.get(url).content)

    assert str(found.resource) == f"{guarded_desk.url}/desk/mcp"
    assert [str(each).rstrip("/") for each in found.authorization_servers] == [ISSUER.rstrip("/")]


def test_a_desk_with_no_sign_on_points_to_none(demo_desk):
    assert_refused(demo_desk.http.get("/.well-known/oauth-protected-resource/mcp"), 404, "API keys")


@pytest.mark.parametrize("overflow", OVERFLOWS)
def test_a_token_whose_groups_overflow_says_so_unless_the_person_is_listed(guarded_desk, issuer, overflow):
    def me(name):
        return guarded_desk.http.get("/me", headers=bearer(issuer.token(name, **overflow)))

    assert_refused(me("ana"), 403, "too many groups")
    assert me("carmen").status_code == 200
