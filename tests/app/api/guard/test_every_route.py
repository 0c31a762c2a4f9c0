"""Every route, as no one, as each role and as another caller. A new route fails here until its access is stated."""

import httpx
import pytest
from fastapi import FastAPI
from starlette.responses import PlainTextResponse

from intake_desk_service.api.guard.identity import Identities
from intake_desk_service.api.guard.middleware import Guard
from intake_desk_service.settings import Settings
from intake_desk_service.store.keyring import Keyring
from tests.support.callers import assert_refused

CALLERS = ("no one", "no role", "owner", "another", "approver", "approver of less", "auditor", "admin")
PUBLIC = (200,) * 8
ANY_ROLE = (401, 403, 200, 200, 200, 200, 200, 200)
OWNED = (401, 403, 200, 404, 200, 404, 200, 200)
ACCESS = {
    "GET /healthz": PUBLIC,
    "GET /readyz": PUBLIC,
    "GET /metrics": (401, 403, 403, 403, 403, 403, 200, 200),
    "GET /me": (401, 200, 200, 200, 200, 200, 200, 200),
    "GET /specialists": ANY_ROLE,
    "GET /requests": ANY_ROLE,
    "GET /approvals": ANY_ROLE,
    "GET /costs": ANY_ROLE,
    "GET /feedback": ANY_ROLE,
    "POST /requests/{request_id}/feedback": OWNED,
    "POST /alerts": (401, 403, 202, 202, 403, 403, 403, 202),
    "GET /requests/{request_id}": OWNED,
    "GET /requests/{request_id}/events": OWNED,
    "GET /approvals/{approval_id}": OWNED,
    # Its attachment is text, which has no page to draw.
    "GET /approvals/{approval_id}/page": tuple(422 if status == 200 else status for status in OWNED),
    "GET /files/{file_id}": OWNED,
    "GET /files/{file_id}/content": OWNED,
    "GET /schedules": ANY_ROLE,
    "GET /schedules/{schedule_id}": (401, 403, 200, 404, 404, 404, 200, 200),
    "POST /schedules": (401, 403, 201, 403, 403, 403, 403, 403),
    "POST /schedules/{schedule_id}/pause": (401, 403, 200, 404, 404, 404, 403, 200),
    "POST /schedules/{schedule_id}/resume": (401, 403, 200, 404, 404, 404, 403, 200),
    "DELETE /schedules/{schedule_id}": (401, 403, 204, 404, 404, 404, 404, 404),
    "POST /requests": (401, 403, 200, 200, 403, 403, 403, 200),
    "POST /files": (401, 403, 201, 201, 403, 403, 403, 201),
    "POST /specialists/{name}/tools/{tool}": (401, 403, 200, 200, 403, 403, 403, 200),
    "POST /approvals/{approval_id}": (401, 403, 403, 403, 200, 404, 403, 200),
    "POST /requests/{request_id}/cancel": (401, 403, 200, 404, 403, 404, 403, 200),
}
BODIES = {
    "POST /requests": {"json": {"text": "What is the balance of ops-main?"}},
    "POST /requests/{request_id}/feedback": {"json": {"right": True}},
    "POST /alerts": {"json": {"alerts": []}},
    "POST /schedules": {"json": {"text": "What is the balance of ops-main?", "cron": "0 9 1 1 *"}},
    "POST /files": {"files": {"file": ("note.txt", b"A note.")}},
    "POST /approvals/{approval_id}": {"json": {"decision": "reject"}},
}


@pytest.fixture(scope="module")
def callers(guarded_desk, signed_on):
    groups = [(), ("staff",), ("staff",), ("controllers",), ("clerks",), ("audit",), ("platform",)]
    return [guarded_desk, *(signed_on(f"walk {name}", *each) for name, each in zip(CALLERS[1:], groups, strict=True))]


@pytest.fixture(scope="module")
def owned(callers):
    owner = callers[CALLERS.index("owner")]
    file = owner.upload("invoice.txt", b"Invoice 1, total 10.00 EUR")
    request = owner.ask("Pay 500µ from ops-main to prov-0042", attachments=[file["id"]])
    [approval] = owner.pending(request)
    ids = {"request_id": request["id"], "approval_id": approval["id"], "file_id": file["id"]}
    schedule = owner.http.post("/schedules", **BODIES["POST /schedules"]).json()
    return ids | {"schedule_id": schedule["id"], "name": "treasury", "tool": "list_accounts"}


def test_every_route_of_the_document_has_its_access_stated(guarded_desk):
    paths = guarded_desk.get("/openapi.json")["paths"]
    secured = {
        f"{method.upper()} {path}": bool(each["security"]) for path in paths for method, each in paths[path].items()
    }

    assert secured == {route: statuses != PUBLIC for route, statuses in ACCESS.items()}


@pytest.mark.parametrize("route", ACCESS)
def test_each_caller_gets_what_their_role_allows(route, callers, owned):
    method, path = route.split()
    replies = [each.http.request(method, path.format(**owned), **BODIES.get(route, {})) for each in callers]

    statuses = [reply.status_code for reply in replies]
    assert dict(zip(CALLERS, statuses, strict=True)) == dict(zip(CALLERS, ACCESS[route], strict=True))


@pytest.mark.parametrize("path", ["/requests", "/approvals", "/schedules", "/costs?group_by=caller"])
def test_a_list_shows_someone_elses_work_only_to_an_auditor(path, callers, owned):
    shown = {name: "walk owner" in each.http.get(path).text for name, each in zip(CALLERS, callers, strict=True)}

    assert (shown["owner"], shown["auditor"], shown["another"], shown["approver of less"]) == (True, True, False, False)


def test_nobody_continues_anothers_thread_or_attaches_their_file(callers, owned):
    owner, another = (callers[CALLERS.index(name)] for name in ("owner", "another"))
    thread_id = owner.get(f"/requests/{owned['request_id']}")["thread_id"]

    assert_refused(another.http.post("/requests", json={"text": "And now?", "thread_id": thread_id}), 404, "No thread")
    attached = {"text": "Read it", "attachments": [owned["file_id"]]}
    assert_refused(another.http.post("/requests", json=attached), 404, "No file")


@pytest.mark.parametrize(
    "route", ["POST /mcp", "GET /mcp", "POST /a2a", "GET /not-yet-written", "POST /healthz", "POST /", "GET /docsx"]
)
def test_what_is_not_listed_as_public_needs_a_caller(route, guarded_desk):
    reply = guarded_desk.http.request(*route.split())

    assert_refused(reply, 401, "Authorization: Bearer")
    assert reply.headers["www-authenticate"].partition(" ")[0] == "Bearer"


@pytest.mark.parametrize(
    "path", ["/", "/openapi.json", "/docs", "/docs/swagger-ui.css", "/.well-known/agent-card.json"]
)
def test_the_pages_that_hold_no_data_are_public(path, guarded_desk):
    assert guarded_desk.http.get(path).status_code == 200


@pytest.mark.parametrize("path", ["/console/%2e%2e/requests", "/docs/%2e%2e/me", "/docs/%2e%2e%2fmain.py"])
def test_a_public_folder_leads_nowhere_else(path, guarded_desk):
    assert_refused(guarded_desk.http.get(path), 404)


@pytest.mark.parametrize(("auth", "metrics"), [({}, 401), ({"open_metrics": True}, 200)])
async def test_a_mounted_app_is_closed_and_metrics_are_open_only_by_a_setting(auth, metrics):
    settings, app = Settings(auth=auth), FastAPI()
    app.mount("/", PlainTextResponse("inside"))
    app.add_middleware(Guard, settings, Identities(settings.auth, Keyring(store=None), "network", None))

    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost") as http:
        assert [(await http.get(path)).status_code for path in ("/mounted", "/metrics")] == [401, metrics]
