import pytest
from pydantic import ValidationError

from intake_desk_service.domain.access import Mandate, Scope
from intake_desk_service.settings.access import Auth
from tests.support.callers import assert_refused, bearer, calling, make_key

PAYMENT = "Pay 500µ from ops-main to prov-0042"


def on_behalf_of(name, *groups):
    return {"On-Behalf-Of": name, "On-Behalf-Of-Groups": ",".join(groups)}


def me(desk, *fields):
    found = desk.get("/me")
    return tuple(found[field] for field in fields)


@pytest.fixture(scope="module")
def bot(guarded_desk):
    return make_key(guarded_desk, "chat-bot", "requester", "approver", team="chat", vouches_for=["requester"])


def test_a_key_gives_its_name_roles_and_team_at_once(guarded_desk):
    caller = calling(guarded_desk, make_key(guarded_desk, "reports", "auditor", "requester", team="bi"))

    found = me(caller, "id", "roles", "team", "via", "approves_own", "auth")
    assert found == ("reports", ["requester", "auditor"], "bi", None, False, "key")


@pytest.mark.parametrize("authorization", ["Bearer desk_unknown", "Bearer", "Basic YTpi", "Bearer a.b.c", "Bearer ñ"])
def test_a_credential_that_is_not_the_desks_is_401(authorization, guarded_desk):
    assert_refused(guarded_desk.http.get("/me", headers={"Authorization": authorization.encode()}), 401)


def test_a_token_gives_the_roles_of_its_groups_and_its_team_to_the_cost_report(guarded_desk, issuer):
    ana = calling(guarded_desk, bearer(issuer.token("ana", groups=["staff", "unmapped"], department="legal")))
    ana.ask("What is the balance of ops-main?")

    assert me(ana, "id", "roles", "auth") == ("ana", ["requester"], "jwt")
    assert [row["key"] for row in ana.get("/costs", group_by="team")["items"]] == ["legal"]


def test_someone_who_signs_on_in_no_mapped_group_has_no_role(guarded_desk, issuer):
    stranger = calling(guarded_desk, bearer(issuer.token("stranger")))

    assert me(stranger, "roles") == ([],)
    assert_refused(stranger.http.get("/specialists"), 403, "[auth.groups]")


@pytest.mark.parametrize("proof", [{}, {"X-Gateway-Secret": "not-the-gateway-secret"}, {"X-Gateway-Secret": ""}])
def test_identity_headers_count_only_with_the_gateways_secret(proof, guarded_desk):
    headers = {"X-Forwarded-User": "ana", "X-Forwarded-Groups": "platform", **proof}

    assert_refused(guarded_desk.http.get("/me", headers=headers), 401, "Call through the gateway")


def test_a_call_that_the_gateway_passes_on_unsigned_needs_its_own_credentials(signed_on, issuer):
    passed_on = signed_on("").http

    assert_refused(passed_on.get("/me"), 401)
    assert passed_on.get("/me", headers=bearer(issuer.token("ana"))).json()["auth"] == "jwt"


def test_two_names_in_one_call_are_refused(signed_on):
    reply = signed_on("ana").http.get("/me", headers=[("X-Forwarded-User", "ana"), ("X-Forwarded-User", "carmen")])

    assert_refused(reply, 400, "more than once")


def test_a_name_keeps_its_accents(signed_on):
    assert me(signed_on("josé.muñoz".encode(), "staff"), "id", "auth") == ("josé.muñoz", "gateway")
    assert_refused(signed_on("josé".encode("latin-1")).http.get("/me"), 400, "not UTF-8")


def test_roles_add_up_and_the_first_mandate_in_the_file_stands_whole(signed_on):
    roles, mandate = me(signed_on("both", "clerks", "controllers", "staff"), "roles", "mandate")

    assert (roles, mandate) == (["requester", "approver"], {"tools": None, "max_amount_micros": 1_000_000})


@pytest.mark.parametrize("way", ["gateway", "token", "own key", "bot"])
def test_a_persons_limits_hold_however_they_come_in(way, guarded_desk, signed_on, issuer, bot):
    ivan = {
        "gateway": lambda: signed_on("ivan", "staff"),
        "token": lambda: calling(guarded_desk, bearer(issuer.token("ivan"))),
        "own key": lambda: calling(guarded_desk, make_key(guarded_desk, "ivan")),
        "bot": lambda: calling(guarded_desk, bot, on_behalf_of("ivan")),
    }[way]()

    assert me(ivan, "team") == ("school",)
    assert [each["name"] for each in ivan.get("/specialists")["items"]] == ["treasury"]
    assert_refused(ivan.http.post("/specialists/documents/tools/list_documents"), 403, "may not use")
    assert_refused(ivan.http.post("/requests", json={"text": "List them", "specialist": "documents"}), 403)
    assert ivan.tool("treasury", "get_balance", account="agt-7741")["account"] == "agt-7741"
    assert ivan.http.post("/specialists/treasury/tools/get_balance", json={"account": "ops-main"}).is_client_error
    payment = ivan.ask("Pay 500µ from agt-7741 to prov-0042", scope={"max_risk": "destructive"})
    assert (payment["status"], payment["approvals"]) == ("completed", [])


def test_nobody_approves_their_own_request_by_coming_in_another_way(guarded_desk, signed_on, bot):
    through_the_bot = calling(guarded_desk, bot, on_behalf_of("carmen"))
    [approval] = through_the_bot.pending(through_the_bot.ask(PAYMENT))

    for herself in (through_the_bot, signed_on("carmen"), signed_on("Carmen", "platform"), calling(guarded_desk, bot)):
        assert_refused(herself.decide(approval), 403, "their own request")
    decided = calling(guarded_desk, bot, on_behalf_of("luis", "controllers")).approve(approval)
    recorded = [decided[field] for field in ("requested_by", "requested_via", "decided_by", "decided_via")]
    assert recorded == ["carmen", "chat-bot", "luis", "chat-bot"]


def test_a_key_cannot_approve_its_own_request_in_someones_name(guarded_desk, bot):
    itself = calling(guarded_desk, bot)
    [approval] = itself.pending(itself.ask(PAYMENT))

    assert_refused(calling(guarded_desk, bot, on_behalf_of("carmen")).decide(approval), 403, "their own request")


def test_people_behind_one_key_see_only_their_own_and_do_not_take_its_roles(guarded_desk, signed_on, bot):
    marta, pablo = (calling(guarded_desk, bot, on_behalf_of(name)) for name in ("marta", "pablo"))
    request = marta.ask(PAYMENT)

    assert (request["caller"], request["via"], me(marta, "roles", "team")) == (
        "marta",
        "chat-bot",
        (["requester"], "chat"),
    )
    assert signed_on("marta", "staff").request(request)["id"] == request["id"]
    assert_refused(pablo.http.get(f"/requests/{request['id']}"), 404)
    assert_refused(pablo.decide(request["approvals"][0]), 403, '"approver" role')


def test_a_person_never_exceeds_the_key_that_speaks_for_them(guarded_desk):
    limits = {"scope": Scope(specialists=["documents"]), "mandate": Mandate(max_amount_micros=7)}
    key = make_key(guarded_desk, "kiosk", "requester", "approver", vouches_for=["requester"], **limits)

    admin = calling(guarded_desk, key, on_behalf_of("root", "platform", "controllers"))
    roles, scope, mandate = me(admin, "roles", "scope", "mandate")
    assert (roles, scope["specialists"], mandate["max_amount_micros"]) == (["requester", "approver"], ["documents"], 7)


def test_a_personal_key_tells_its_holders_roles_and_limits_to_a_bot(guarded_desk, bot):
    make_key(guarded_desk, "rosa", "approver", mandate=Mandate(max_amount_micros=9))
    guarded_desk.http.get("/me", headers=bearer("desk_makes-the-desk-look-again"))

    roles, mandate = me(calling(guarded_desk, bot, on_behalf_of("rosa")), "roles", "mandate")
    assert (roles, mandate["max_amount_micros"]) == (["requester", "approver"], 9)


def test_a_front_desk_vouches_for_its_approvers(guarded_desk):
    front = make_key(guarded_desk, "front", "requester", "approver", vouches_for=["requester", "approver"])
    asker = calling(guarded_desk, front, on_behalf_of("operator"))
    [approval] = asker.pending(asker.ask(PAYMENT))

    decided = calling(guarded_desk, front, on_behalf_of("unknown here")).approve(approval)
    assert (decided["requested_by"], decided["decided_by"]) == ("front/operator", "unknown here")


def test_no_person_takes_the_name_of_a_service_or_the_operator(guarded_desk, signed_on, bot):
    service = calling(guarded_desk, make_key(guarded_desk, "payroll", "admin", holder="service"))
    request = service.ask("What is the balance of ops-main?")

    for name in ("payroll", "operator", "chat-bot/payroll"):
        assert_refused(signed_on(name, "staff").http.get("/requests"), 403, "no person can use it")
    namesake = calling(guarded_desk, bot, on_behalf_of("payroll"))
    assert me(namesake, "id", "roles") == ("chat-bot/payroll", ["requester"])
    assert_refused(namesake.http.get(f"/requests/{request['id']}"), 404)


def test_only_a_key_with_the_grant_speaks_for_someone(guarded_desk, signed_on, issuer):
    admin_key = calling(guarded_desk, make_key(guarded_desk, "ungranted", "admin"))
    admin_token = calling(guarded_desk, bearer(issuer.token("root", groups=["platform"])))

    for caller in (admin_key, admin_token, signed_on("root", "platform")):
        assert_refused(caller.http.get("/me", headers=on_behalf_of("ana")), 403, "--on-behalf-of")


@pytest.mark.parametrize("name", ["", "x" * 201, "a\tb"])
def test_a_key_that_names_nobody_does_not_act_as_itself(name, guarded_desk, bot):
    assert_refused(guarded_desk.http.get("/me", headers=bot | {"On-Behalf-Of": name}), 400, "a person's id")


def test_a_desk_with_no_identity_records_whom_it_is_told(demo_desk):
    request = demo_desk.ask("What is the balance of ops-main?", headers=on_behalf_of("ana"))

    assert (request["caller"], request["via"]) == ("ana", "operator")
    assert me(demo_desk, "id", "approves_own", "auth") == ("operator", True, "none")


def test_no_credential_reaches_the_log(guarded_desk, signed_on, issuer, bot):
    token = issuer.token("ana", aud="another")
    for headers in (bot, bearer(token), signed_on("ana").http.headers):
        guarded_desk.http.get("/requests", headers=headers)

    for secret in ("desk_", token, signed_on("ana").http.headers["X-Gateway-Secret"]):
        assert secret not in guarded_desk.log


@pytest.mark.parametrize(
    ("table", "saying"),
    [
        ({"gateway": {"secret": "short"}}, "at least 16 characters"),
        ({"mode": "none", "gateway": {"secret": "long enough to be a secret"}}, "would check nothing"),
        ({"callers": {"ana": {"groups": ["intrns"]}}}, r"no \[auth.groups.intrns\]"),
        ({"groups": {"staff": {"scope": {"specialist": ["treasury"]}}}}, "groups.staff.scope.specialist"),
    ],
)
def test_a_setting_that_would_let_too_many_in_is_an_error(table, saying):
    with pytest.raises(ValidationError, match=saying):
        Auth.model_validate(table)
