"""Two replicas that want credentials, under a path prefix."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import SPAIN, ask, button, card, status, violations
from tests.support.callers import calling, make_key
from tests.support.desk import PAYMENT, RunningDesk
from tests.support.issuer import Issuer
from tests.support.nginx import BARE, Nginx

SECRET = "a-secret-that-only-the-gateway-has"
CONFIG = """
demo = true

[server]
root_path = "/desk"

[auth.gateway]
secret = "{secret}"

[auth.jwt]
jwks_url = "{jwks_url}"
issuer = "{issuer}"
audience = "{audience}"

[auth.groups.finance]
roles = ["approver"]

[auth.groups.juniors]
roles = ["approver", "auditor"]
mandate.max_amount_micros = 10_000

[auth.groups.interns]
roles = ["approver"]
mandate.max_amount_micros = 10_000
"""
SIGN_ON = f"""
location /sign-on {{ add_header Set-Cookie "session=luis; Path=/; HttpOnly"; return 302 /desk/; }}
location /sign-on-page {{ default_type text/html; return 200 '<a href="/sign-on">Continue as luis</a>'; }}
location /desk/ {{
    if ($cookie_session = "") {{ return 302 /sign-on-page; }}
    proxy_pass http://desk-1:8000/;
    proxy_set_header Host $http_host;
    proxy_set_header X-Gateway-Secret {SECRET};
    proxy_set_header X-Forwarded-User $cookie_session;
    proxy_set_header X-Forwarded-Groups finance;
}}
"""


@pytest.fixture(scope="module")
def issuer():
    with Issuer() as issuer:
        yield issuer


@pytest.fixture(scope="module")
def replicas(browser, issuer, postgres, tmp_path_factory, model_cache):
    options = {"config": CONFIG.format(secret=SECRET, **issuer.settings), "database_url": postgres.new_database()}
    with ExitStack() as stack:
        yield [
            stack.enter_context(RunningDesk(tmp_path_factory.mktemp("replica"), cache=model_cache, **options))
            for _ in range(2)
        ]


@pytest.fixture(scope="module")
def clerk(replicas):
    return calling(replicas[0], make_key(replicas[0], "clerk", "requester", "auditor"))


def sign_in(page, key):
    page.get_by_label("API key").fill(key)
    page.keyboard.press("Enter")


def test_one_person_asks_with_a_key_and_another_approves_through_a_sign_on_gateway(browser, replicas):
    desk = replicas[0]
    key = make_key(desk, "ana", "admin")["Authorization"].removeprefix("Bearer ")
    gateway = BARE.replace("location /desk/ { proxy_pass http://desk-1:8000/; }", SIGN_ON)
    asked = []
    with browser.visit(f"{desk.url}/desk") as page, Nginx(replicas[1].port, config=gateway) as nginx:
        page.on("request", lambda sent: asked.append(sent.url))
        sign_in(page, key)
        ask(page, PAYMENT)
        expect(page.get_by_role("article")).to_contain_text("Nobody decides on their own request")

        with browser.visit(f"{nginx.url}/", locale="en-GB") as approver:
            approver.get_by_role("link", name="Continue as luis").click()
            expect(approver.get_by_role("banner")).to_contain_text("luis")
            expect(approver.locator("blockquote")).to_have_text(PAYMENT)
            button(approver, "Approve").click()
            expect(status(page)).to_have_text("Answered")
            approver.context.clear_cookies()
            approver.get_by_role("link", name="History").click()
            expect(approver.locator("main")).to_contain_text("Your session has ended")
        assert key not in page.evaluate("JSON.stringify(localStorage) + document.cookie")

        button(page, "Sign out").click()
        expect(page.get_by_label("API key")).to_be_visible()
        assert (page.url, page.evaluate("sessionStorage.length")) == (f"{desk.url}/desk/#/", 0)

        sign_in(page, key)
        expect(page.get_by_label("Your request")).to_be_visible()
        assert desk.command("keys", "revoke", "ana").returncode == 0
        page.evaluate("location.hash = '#/spend'")
        expect(page.get_by_role("alert")).to_contain_text("The key was not accepted")
    assert all(url.startswith(f"{desk.url}/desk/") and key not in url for url in asked)


def test_one_approval_decided_on_two_replicas_is_paid_once_and_the_loser_is_told(browser, replicas, issuer, clerk):
    before, _ = clerk.funds("prov-0042")
    request = clerk.ask("Paga 70.000µ de agt-7741 a prov-0042")
    path = f"/approvals/{request['approvals'][0]['id']}"
    with browser.visit(f"{replicas[0].url}/desk/") as first, browser.visit(f"{replicas[1].url}/desk/") as second:
        sign_in(first, issuer.token("rosa", groups=["finance"]))
        sign_in(second, issuer.token("omar", groups=["finance"]))
        expect(first.get_by_role("heading", level=1)).to_have_text("Approvals")
        held = []
        second.route(f"**{path}", lambda route: held.append(route), times=1)
        button(second, "Approve").click()
        button(first, "Approve").click()
        expect(first.locator(".badge.good")).to_have_text(["Approved", "Paid"])
        expect(button(second, "Reject…").or_(second.locator(".badge.good").first)).to_be_visible()
        held[0].continue_()
        expect(card(second, "0.07").get_by_role("alert")).to_contain_text("already closed: Approved · rosa")
        expect(card(first, "0.07").get_by_role("alert")).to_be_empty()
    assert clerk.funds("prov-0042")[0] == before + 70_000


def test_an_approval_above_ones_limit_has_no_buttons_and_says_why(browser, replicas, issuer, clerk):
    request = clerk.ask("Paga 90.000µ de agt-7741 a prov-0042")
    address = f"{replicas[0].url}/desk/#/approvals/{request['approvals'][0]['id']}"
    for group, why in {"juniors": "above your limit of 0.01", "interns": "It may be above your limit"}.items():
        with browser.visit(address) as page:
            sign_in(page, issuer.token(group, groups=[group]))
            expect(page.locator("main")).to_contain_text(why)
            expect(page.locator("main button")).to_have_count(0)
    clerk.cancel(request)


def test_a_wrong_key_is_explained_and_not_kept(browser, replicas, issuer):
    with browser.visit(f"{replicas[0].url}/desk/", **SPAIN) as page:
        refusals = {"contraseña mía": "Cópiala de nuevo", issuer.token("rosa", exp=1): "El token ha caducado"}
        for key, why in refusals.items():
            page.get_by_label("Clave de API").fill(key)
            page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_contain_text(why)
        assert page.evaluate("sessionStorage.length") == 0
        assert violations(page) == []
