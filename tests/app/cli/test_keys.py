"""Keys, and who gets in before there are any."""

import json
import re
import resource
import shlex
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest
from typer.testing import CliRunner

from intake_desk_service.api.guard.identity import Identities
from intake_desk_service.cli.keys import keys
from intake_desk_service.cli.running import CommandError
from intake_desk_service.settings.access import Auth
from intake_desk_service.store import keys as stored
from intake_desk_service.store.database import open_database
from intake_desk_service.store.keyring import Keyring
from intake_desk_service.store.migrate import migrate
from tests.support.callers import assert_refused, bearer, calling
from tests.support.desk import PAYMENT, RunningDesk, eventually
from tests.support.fake_model import FakeModel, say
from tests.support.programs import ROOT
from tests.support.served import without


def desk_keys(desk, *arguments):
    """`desk keys …` in this process, which is quicker than starting one."""
    return CliRunner().invoke(keys, arguments, env=desk.env, catch_exceptions=False)


def created(desk, *arguments):
    return desk_keys(desk, "create", *arguments).stdout.strip()


@pytest.fixture
def stopped(tmp_path, model_cache):
    with closing(RunningDesk(tmp_path, cache=model_cache)) as desk:
        yield desk


def test_the_documented_commands_make_list_and_revoke_keys_that_are_stored_hashed(stopped):
    commands = re.findall(r"^\$ desk keys (.*)", (ROOT / "docs" / "security.md").read_text(encoding="utf-8"), re.M)
    results = [desk_keys(stopped, *shlex.split(command)) for command in commands]

    ana, luis, bot, front = json.loads(desk_keys(stopped, "list", "--json").stdout)
    assert (ana["grant"]["team"], ana["grant"]["scope"]["only"]) == ("sre", {"accounts": ["ops-main"]})
    assert luis["grant"]["mandate"] == {"tools": ["treasury.pay"], "max_amount_micros": 500_000_000}
    assert (bot["holder"], bot["vouches_for"], bot["grant"]["scope"]["max_risk"]) == ("service", ["requester"], "read")
    assert sorted(front["vouches_for"]) == ["approver", "requester"]
    assert [bool(each["revoked_at"]) for each in (ana, luis, bot, front)] == [True, False, False, False]
    secret = results[0].stdout.strip()
    assert re.fullmatch(r"desk_[\w-]{43}", secret)
    kept = b"".join(path.read_bytes() for path in stopped.directory.glob("demo.sqlite*"))
    assert (stored.digest(secret).encode() in kept, secret.encode() in kept) == (True, False)


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("create operator", "Choose another name"),
        ("create ana --expires soon", "such as 90d"),
        ("create ana --expires 99999999999d", "such as 90d"),
        ("create ana --expires 2020-01-01", "not in the future"),
        ("create front/ana", "no slash"),
        ("create ana --specialist tresury", "The specialists are"),
        ("create ana --approves pay", "SPECIALIST.TOOL"),
        ("create ana --only ops-main", "KIND=NAME"),
        ("create ana --vouch-for approver", "Add --on-behalf-of"),
        ("revoke nobody", "No key has"),
    ],
)
def test_a_mistake_makes_no_key_and_names_its_cause(arguments, saying, stopped):
    with pytest.raises(CommandError, match=saying):
        desk_keys(stopped, *arguments.split())

    assert desk_keys(stopped, "list").stdout.startswith("No keys")


def test_the_first_key_closes_a_running_desk_but_not_to_local_commands(start_desk):
    desk = start_desk()
    [approval] = desk.pending(request := desk.ask(PAYMENT))
    with desk.stream(request) as opened_with_no_key:
        next(opened_with_no_key)
        luis = desk.command("keys", "create", "luis", "--role", "approver").stdout.strip()
        eventually(lambda: desk.http.get("/me").status_code == 401, 10)

        refused = desk.command("approve", approval["id"])
        assert (refused.returncode, "their own request" in refused.stderr) == (1, True)
        approved = desk.command("approve", approval["id"], "--json", env=desk.env | {"DESK_API_KEY": luis})
        assert json.loads(approved.stdout)["approvals"][0]["decided_by"] == "luis"
        assert "final" not in [event["type"] for event in opened_with_no_key]

    [address] = desk.directory.glob("server-*.json")
    assert stat.S_IMODE(address.stat().st_mode) == 0o600
    assert "DESK_API_KEY" in desk.command("approvals", "--url", desk.url).stderr
    desk_keys(desk, "revoke", "luis")
    eventually(lambda: desk.http.get("/me", headers=bearer(luis)).status_code == 401, 10)
    assert_refused(desk.http.get("/me"), 401)

    desk.stop()
    assert json.loads(desk.command("approvals", "--all", "--json").stdout)[0]["id"] == approval["id"]


def test_a_key_that_expires_stops_working_and_loses_its_stream(start_desk):
    desk = start_desk(config="server = { heartbeat_seconds = 0.1 }\n" + without("documents", "observability"))
    lasting = calling(desk, bearer(created(desk, "ana", "--expires", "2999-03-01T02:00+02:00")))
    request = lasting.ask(PAYMENT)
    brief = calling(desk, bearer(created(desk, "ana", "--expires", "2s")))

    with brief.stream(request) as events:
        assert "approval_requested" in [event["type"] for event in events]
    assert_refused(brief.http.get("/me"), 401, "expired on")
    assert lasting.http.get("/me").status_code == 200
    first, second = desk_keys(desk, "list").stdout.splitlines()
    assert (first.endswith("expires 2999-03-01 00:00 UTC"), "  expired " in second) == (True, True)


def test_replicas_on_any_address_share_one_operators_key_and_every_revocation(tmp_path, postgres):
    url, fast_heartbeat = postgres.new_database(), {"DESK_SERVER__HEARTBEAT_SECONDS": "0.2"}
    with ExitStack() as stack:
        model = stack.enter_context(FakeModel(lambda call: say("Done.", delay=120)))
        first, second = desks = [
            stack.enter_context(
                closing(RunningDesk(tmp_path / name, database_url=url, model=model, env=fast_heartbeat))
            )
            for name in ("first", "second")
        ]
        # They listen on every address and so ask for a key; the test itself calls them on loopback.
        for desk in [each.launch("--host", "0.0.0.0") for each in desks]:
            desk.until_ready()

        [operators] = re.findall(r"desk_[\w-]{43}", first.log + second.log)
        for desk in desks:
            assert_refused(desk.http.get("/me"), 401)
            assert calling(desk, bearer(operators), {"On-Behalf-Of": "ana"}).get("/me")["approves_own"]

        old, new = (calling(second, bearer(created(first, "ana"))) for _ in range(2))
        eventually(lambda: not calling(first, bearer(operators)).get("/me")["approves_own"], 10)
        request = old.submit("Take your time")
        with old.stream(request) as events:
            next(events)
            desk_keys(first, "revoke", json.loads(desk_keys(first, "list", "--json").stdout)[1]["id"])
            assert list(events) == []
        assert_refused(old.http.get("/me"), 401, "was revoked")
        assert new.request(request)["status"] == "running"


def test_the_operators_key_is_made_once_until_it_is_revoked(database_url):
    database = open_database(database_url)
    migrate(database)

    def offer(secret):
        with database.begin() as connection:
            return stored.add_operator(connection, secret)

    with ThreadPoolExecutor(6) as replicas:
        assert sum(replicas.map(offer, [stored.new_secret() for _ in range(6)])) == 1
    with database.begin() as connection:
        stored.revoke(connection, [key.id for key in stored.by_digest(connection).values()])
    assert [offer(stored.new_secret()) for _ in range(2)] == [True, False]
    database.dispose()


@pytest.mark.parametrize(
    ("mode", "reach", "is_open"),
    [("auto", "network", False), ("none", "network", True), ("auto", "command", False), ("none", "command", False)],
)
def test_only_an_explicit_choice_opens_a_desk_beyond_loopback(mode, reach, is_open):
    assert Identities(Auth(mode=mode), Keyring(store=None), reach, None).open is is_open


def test_with_no_authentication_keys_close_nothing_and_the_desk_makes_room_for_its_streams(stopped):
    stopped.env["DESK_AUTH__MODE"] = "none"
    assert "ignores keys" in desk_keys(stopped, "create", "ana").stderr
    stopped.forked = False  # A fork would have the fork server's limit.
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (200, limits[1]))
    try:
        stopped.launch()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    stopped.until_ready()

    with ExitStack() as held:
        for _ in range(250):
            held.enter_context(socket.create_connection(("127.0.0.1", stopped.port)))
        reply = httpx.get(f"{stopped.url}/me", headers={"Host": "desk.example"}, trust_env=False, timeout=20)
    assert (reply.json()["auth"], "no_authentication" in stopped.log) == ("none", True)
    assert_refused(stopped.http.post("/requests", headers={"Origin": "https://elsewhere.example"}), 403)
