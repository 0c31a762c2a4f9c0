"""The approvals inbox."""

import pytest
from playwright.sync_api import expect

from tests.app.console.vault import wire
from tests.support.browser import PHONE, button, card, turn
from tests.support.plans import pay, plan, to
from tests.support.programs import ROOT

INVOICE = ROOT / "specialists/intake_desk_documents/demo/entrada/factura-F001-2087.pdf"


def poll(page):
    """The inbox asks at once when the network is back, which spares a test the wait."""
    page.evaluate("dispatchEvent(new Event('online'))")


@pytest.fixture
def payment(desk):
    """Asks for a payment, and returns its request."""
    return lambda reference: desk.ask(plan([to("treasury", [pay(reference=reference)])]))


def test_approving_a_payment_moves_the_money_once(open_page, desk, payment):
    before, _ = desk.funds("prov-0042")
    request = payment("INV-1")
    page = open_page(desk, "approvals")
    waiting = card(page, "INV-1")
    for fact in ("0.05 USD", "treasury.pay", '"prov-0042"', "Hard write", "in 24 hours", request["text"]):
        expect(waiting).to_contain_text(fact)
    waiting.get_by_role("button", name="Approve").dblclick()
    expect(waiting.get_by_role("status")).to_have_text("Approved")
    expect(waiting.locator(".badge.good")).to_have_text(["Approved", "Paid"])
    assert desk.funds("prov-0042")[0] == before + 50_000


def test_a_rejection_needs_a_reason_which_outlasts_new_arrivals_and_a_reload(open_page, desk, payment):
    before = desk.funds("prov-0042")
    request = payment("INV-2")
    page = open_page(desk, "approvals")
    waiting = card(page, "INV-2")
    waiting.get_by_role("button", name="Reject…").click()
    page.keyboard.press("Enter")
    page.keyboard.type("Wrong supplier")
    payment("INV-3")
    poll(page)
    expect(page.get_by_role("article").last).to_contain_text("INV-3")
    page.reload()
    expect(waiting.get_by_label("Why are you rejecting it?")).to_have_value("Wrong supplier")
    waiting.get_by_role("textbox").press("Enter")
    expect(waiting.get_by_role("status")).to_have_text("Rejected")
    assert desk.finished(request)["approvals"][0]["reason"] == "Wrong supplier"
    assert desk.funds("prov-0042") == before


def test_a_decision_that_comes_second_is_told_so_and_keeps_its_reason(open_page, desk):
    sent, typed = (desk.ask(wire(payee))["approvals"][0] for payee in ("Sent Co", "Typed Co"))
    page = open_page(desk, "approvals")
    for payee in ("Sent Co", "Typed Co"):
        button(card(page, payee), "Reject…").click()
        page.keyboard.type("Mine")
    page.route(f"**/{sent['id']}", lambda route: (desk.decide(sent, "reject", "Theirs"), route.continue_()), times=1)
    button(card(page, "Sent Co"), "Reject").click()
    desk.decide(typed, "reject", "Theirs")
    poll(page)
    for payee in ("Sent Co", "Typed Co"):
        expect(card(page, payee).get_by_role("alert")).to_contain_text("Your decision was not recorded")
        expect(card(page, payee).get_by_role("alert")).to_contain_text("Your reason was: Mine")
        expect(card(page, payee).locator(".facts")).to_contain_text("Theirs")


def test_an_approval_whose_reply_is_lost_shows_as_approved_and_nothing_else(open_page, desk):
    [approval] = desk.ask(wire("Closed Co"))["approvals"]
    page = open_page(desk, f"approvals/{approval['id']}")
    expect(button(page, "Approve")).to_be_visible()
    page.route(lambda url: url.endswith(approval["id"]), lose_the_reply_to_a_post)
    button(page, "Approve").click()
    expect(page.locator(".approval-top .badge")).to_contain_text(["Approved", "Not paid: refused"])
    expect(card(page, "Closed Co")).to_contain_text("account is closed")
    expect(page.get_by_role("alert")).to_be_empty()


def lose_the_reply_to_a_post(route):
    reply = route.fetch()
    route.abort() if route.request.method == "POST" else route.fulfill(response=reply)


def test_cancelling_a_waiting_payment_says_that_nothing_was_paid(open_page, desk, payment):
    before = desk.funds("agt-7741")
    page = open_page(desk, f"requests/{payment('INV-4')['id']}")
    expect(turn(page).locator(".turn-head .badge")).to_have_text(["Awaiting approval", "Not paid yet"])
    button(page, "Cancel request").click()
    expect(turn(page).locator(".turn-head .badge")).to_have_text(["Cancelled", "Not paid: cancelled"])
    expect(card(page, "INV-4")).to_contain_text("Nothing was paid, and the hold is released.")
    expect(button(page, "Approve")).to_have_count(0)
    assert desk.funds("agt-7741") == before


def test_an_approval_shows_every_digit_and_hidden_character_and_an_edit_keeps_them(open_page, desk):
    request = desk.ask(wire("acme\u202e24", amount=2**53 + 1))
    page = open_page(desk, f"approvals/{request['approvals'][0]['id']}")
    expect(page.locator(".amount")).to_have_text("9,007,199,254.740993 USD")
    expect(page.locator(".action dd")).to_have_text(["9007199254740993", '"USD"', '"acme\\u{202e}24"'])

    button(page, "Edit…").click()
    page.get_by_label("Why are you changing it?").fill("A digit slipped")
    page.get_by_label("payee").fill("")
    button(page, "Check it again").click()
    expect(page.get_by_role("alert")).to_contain_text("payee")
    page.get_by_label("payee").fill("Acme")
    page.get_by_label("amount (USD)").fill("9,007,199,254.740995")
    button(page, "Check it again").click()
    expect(page.get_by_role("article").get_by_role("status")).to_have_text("Edited")
    page.get_by_role("link", name="Open the new approval").click()
    expect(page.locator(".action dd")).to_have_text(["9007199254740995", '"USD"', '"Acme"'])
    expect(button(page, "Approve")).to_be_visible()


def test_only_clean_approvals_go_together_and_a_warning_takes_a_second_step_and_a_reason(open_page, desk):
    request = desk.ask(wire("Oak Co", "New Co", "Elm Co", "Unchecked Co"))
    desk.pending(request, 4)
    page = open_page(desk, "approvals")
    button(page, "Select the 2 with no warning").click()
    expect(page.get_by_role("checkbox")).to_have_count(2)
    button(page, "Approve 2 · 10.00 USD").click()
    expect(page.locator(".together p")).to_be_focused()
    decided = {each["arguments"]["payee"] for each in desk.request(request)["approvals"] if each["decision"]}
    assert decided == {"Oak Co", "Elm Co"}

    warned = page.get_by_role("article").filter(has=page.locator(".warnings"))
    expect(warned.locator(".warnings li")).to_have_text("New Co has never been paid.")
    expect(warned.get_by_role("heading")).to_have_text("Wire to New Co")
    expect(warned.get_by_role("list", name="What was checked")).to_have_text("The funds are there.")
    button(warned, "Approve anyway…").click()
    page.keyboard.press("Enter")
    expect(warned.get_by_role("status")).to_have_text("Needs a decision")
    page.keyboard.type("I rang them\n")
    expect(warned.get_by_role("status")).to_have_text("Approved")
    assert "I rang them" in [each["reason"] for each in desk.request(request)["approvals"]]


def test_the_invoices_page_stands_beside_its_payment_with_the_values_marked(open_page, desk):
    upload = desk.upload("factura.pdf", INVOICE.read_bytes())
    request = desk.ask(wire("Oak Co"), attachments=[upload["id"]])
    page = open_page(desk, f"approvals/{request['approvals'][0]['id']}")
    paper = button(page, "Enlarge factura.pdf, page 1 of 1")
    fields = desk.tool("documents", "extract_fields", document=upload["id"])
    expect(page.locator(".marks")).to_contain_text(fields["issuer"])
    sheet, amount, mark = (
        each.bounding_box() for each in (paper, page.locator(".amount"), page.get_by_title("Amount"))
    )
    assert sheet["x"] > amount["x"] + amount["width"]
    left, top, *_ = fields["sources"]["total"]["box"]
    place = (mark["x"] - sheet["x"]) / sheet["width"], (mark["y"] - sheet["y"]) / sheet["height"]
    assert place == pytest.approx((left, top), abs=0.02)


def test_an_edit_opens_none_of_the_requesters_other_files_to_the_approver(desk):
    invoice, private = (desk.upload(name, INVOICE.read_bytes()) for name in ("invoice.pdf", "private.pdf"))
    arguments = {"amount_micros": 1, "currency": "USD", "payee": "Oak Co", "document": invoice["id"]}
    [approval] = desk.ask(plan([to("vault", [("pay", arguments)])]))["approvals"]
    for file, status in ((invoice, 200), (private, 404)):
        edit = {"decision": "edit", "arguments": arguments | {"amount_micros": status, "document": file["id"]}}
        approval = {"id": desk.http.post(f"/approvals/{approval['id']}", json=edit).json()["replaced_by"]}
        assert desk.http.get(f"/approvals/{approval['id']}/page").status_code == status


def test_an_order_that_took_a_question_is_shown_whole_and_not_only_its_last_reply(open_page, desk):
    asked = desk.ask(plan([("ask_user", {"question": "To whom?"})]))
    reply = desk.ask(wire("Oak Co"), thread_id=asked["thread_id"])
    words = open_page(desk, "approvals").locator("blockquote p")
    expect(words).to_have_text([asked["text"], "The desk asked: To whom?", reply["text"]])


def test_an_inbox_that_cannot_reach_the_desk_says_so(open_page, desk):
    page = open_page(desk, "approvals")
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_text("The desk is not answering")).to_be_visible()
    expect(page.get_by_text("Nothing is waiting")).to_be_hidden()
    desk.ask(wire("Oak Co"))
    page.context.set_offline(False)
    expect(card(page, "Oak Co")).to_be_visible()
    expect(page.get_by_text("The desk is not answering")).to_be_hidden()


def test_a_long_inbox_starts_with_the_oldest_and_keeps_it_fresh(open_page, desk):
    [oldest] = desk.ask(wire("Oldest Co"))["approvals"]
    newer = [oldest | {"id": f"apr_z{n:04}", "summary": "Newer"} for n in range(1000, 0, -1)]

    def after_a_full_page(route):
        first = "cursor" not in route.request.url
        route.fulfill(json={"items": newer, "next_cursor": "apr_z0001"}) if first else route.continue_()

    page = open_page(desk, "spend")
    page.route("**/approvals?status=pending&limit=1000*", after_a_full_page)
    page.get_by_role("link", name="Approvals").click()
    expect(page.locator(".together p")).to_have_text("1,001 are waiting")
    expect(page.get_by_role("article").first.get_by_role("heading")).to_have_text("Wire to Oldest Co")
    desk.decide(oldest, "reject")
    poll(page)
    expect(page.get_by_role("article").first.get_by_role("status")).to_have_text("Rejected")
    button(page, "Show more").click()
    expect(page.get_by_role("article").nth(51)).to_be_focused()


def test_on_a_phone_the_reject_button_comes_clear_of_the_bottom_bar(open_page, desk):
    desk.ask(wire("New Co"))
    page = open_page(desk, "approvals", **PHONE)
    expect(page.locator("blockquote")).to_be_visible()
    bar = page.get_by_role("navigation").bounding_box()["y"]
    just_above = "(each, bar) => { scrollBy(0, each.getBoundingClientRect().bottom - bar); each.click(); }"
    button(page, "Reject…").evaluate(just_above, bar)
    reject = button(page, "Reject").bounding_box()
    assert reject["y"] + reject["height"] <= bar
