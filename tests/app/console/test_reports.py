"""History, spend, schedules and the specialists."""

import csv
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.app.console.vault import wire
from tests.support.browser import button, card, saved
from tests.support.plans import BALANCE, SERVICES, plan, to


def test_history_is_filtered_and_its_address_keeps_the_filters(open_page, desk):
    desk.ask(plan([to("treasury", [BALANCE])], "Almacén norte"))
    desk.ask(plan([to("observability", [SERVICES])], "Almacén sur"))
    page = open_page(desk, "requests")
    rows = page.locator(".history li")
    page.get_by_role("searchbox").fill("ALMACEN")
    expect(rows).to_contain_text(["observability", "treasury"])
    page.get_by_label("Specialist").select_option("treasury")
    expect(rows).to_have_count(1)
    page.reload()
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("treasury")
    for hopeless in ("status=failed", "to=2001-01-01", "from=2999-01-01"):
        page.goto(f"{desk.url}/#/requests?q=almacen&{hopeless}")
        page.get_by_role("link", name="Clear the filters").click()
        expect(page.get_by_role("searchbox")).to_have_value("")


def test_history_tells_a_paid_payment_from_its_rejected_twin_and_finds_them(open_page, desk):
    upload = desk.upload("albarán-marzo.txt", b"A delivery note")
    for decision in ("approve", "reject"):
        request = desk.ask(wire("Twin Co", amount=1_250_500_000), attachments=[upload["id"]])
        desk.decide(request["approvals"][0], decision, "Pedido erróneo")
        desk.finished(request)
    both = ["Declined", "Not paid: rejected", "Answered", "Paid"]
    page = open_page(desk, "requests?q=twin")
    badges = page.locator(".history .badge")
    expect(badges).to_have_text(both)
    page.get_by_label("Status").select_option(label="Declined")
    expect(badges).to_have_text(both[:2])
    page.get_by_label("Actions").select_option(label="Paid or done")
    expect(page.get_by_role("heading", name="No request matches")).to_be_visible()
    for words in ("1.250,50", "albaran"):
        page.get_by_role("link", name="Clear the filters").click()
        expect(page.get_by_role("searchbox")).to_have_value("")
        page.get_by_role("searchbox").fill(words)
        expect(badges).to_have_text(both)
        page.get_by_role("searchbox").fill("zzz")

    page.goto(f"{desk.url}/#/approvals?status=decided")
    exported = saved(page, button(page, "Export CSV"))
    assert exported.startswith(b"\xef\xbb\xbfid,")
    assert "Pedido erróneo" in exported.decode()


def test_history_goes_on_past_its_first_page_and_back_comes_to_the_same_row(open_page, desk):
    for request in [desk.submit(plan("Noted")) for _ in range(32)]:
        desk.finished(request)
    page = open_page(desk, "requests?q=noted")
    links = page.locator(".history a")
    expect(links).to_have_count(30)
    button(page, "Show more").click()
    expect(links.nth(30)).to_be_focused()
    expect(button(page, "Show more")).to_be_hidden()
    links.nth(31).click()
    expect(page.locator(".turn")).to_be_visible()
    page.go_back()
    expect(links.nth(31)).to_be_focused()
    expect(links.nth(31)).to_be_in_viewport()


def test_spend_is_charted_by_the_same_days_as_history_and_exported(open_page, desk):
    request = desk.ask(plan([to("treasury", [BALANCE], {"usage": [40_000, 100]})]))
    made = datetime.fromisoformat(request["created_at"])
    # Whatever the hour, it is another day in one of these than in UTC.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 10 else "Pacific/Pago_Pago"
    day = f"{(local := made.astimezone(ZoneInfo(zone))):%b} {local.day}"
    page = open_page(desk, "requests", timezone_id=zone)
    expect(page.locator(".history time").first).to_contain_text(day)
    page.goto(f"{desk.url}/#/spend?measure=tokens")
    page.locator(".column[tabindex]").last.focus()
    expect(page.locator(".tip:visible strong")).to_have_text(day)

    rows = desk.get("/costs", group_by="day_specialist", timezone=zone)["items"]
    tokens = [count for row in rows if (count := row["input_tokens"] + row["output_tokens"])]
    heights = [segment.bounding_box()["height"] for segment in page.locator(".segment").all()]
    assert all(abs(h - max(heights) * n / max(tokens)) <= 2 for h, n in zip(heights, tokens, strict=True))

    page.get_by_role("radio", name="Model").check()
    expect(page.get_by_role("rowheader", name="fake-model")).to_be_visible()
    lines = saved(page, button(page, "Export CSV")).decode().splitlines()
    assert "fake-model" in [row["\ufeffmodel"] for row in csv.DictReader(lines)]


def test_a_schedule_is_made_paused_and_deleted(open_page, desk):
    page = open_page(desk, "schedules")
    expect(page.get_by_text("Nothing repeats yet")).to_be_visible()
    page.get_by_label("What to ask").fill("Any errors?")
    page.get_by_label("Repeats").select_option("cron")
    page.get_by_role("textbox", name="Cron").fill("often")
    button(page, "Schedule it").click()
    expect(page.locator("form [role=alert]")).to_contain_text("cron")
    page.get_by_label("Repeats").select_option("weekly")
    page.get_by_label("Day of the week").select_option(label="Friday")
    page.get_by_role("textbox", name="Time", exact=True).fill("17:30")
    page.get_by_label("Time zone").select_option("Europe/Madrid")
    button(page, "Schedule it").click()
    made = card(page, "Any errors?")
    expect(made).to_contain_text("Every Friday, 5:30 PM · Europe/Madrid")
    button(made, "Pause").click()
    expect(button(made, "Resume")).to_be_focused()
    [stored] = desk.get("/schedules")["items"]
    assert (stored["cron"], stored["timezone"], stored["status"]) == ("30 17 * * 5", "Europe/Madrid", "paused")
    button(made, "Delete…").click()
    button(made, "Delete for good").click()
    expect(made.get_by_role("status")).to_have_text("Deleted")
    assert desk.get("/schedules")["items"] == []


def test_specialists_show_their_tools_risk_and_health(open_page, desk):
    page = open_page(desk, "specialists")
    treasury, archive = (
        page.get_by_role("article").filter(has=page.get_by_role("heading", name=name))
        for name in ("treasury", "archive")
    )
    expect(treasury).to_contain_text("Available")
    pay = treasury.locator("details").filter(has=page.get_by_text("pay", exact=True))
    pay.locator("summary").click()
    expect(pay.locator(".badge")).to_have_text(["Waits for a person", "Hard write"])
    expect(pay).to_contain_text("Asking for it twice can.")
    expect(treasury.locator("details").filter(has_text="get_balance").locator(".badge")).to_have_text(["Read only"])
    expect(treasury.get_by_role("list", name="Examples").first.locator("li")).to_have_count(3)
    expect(pay.get_by_text("amount_micros", exact=True)).to_be_visible()
    problem = next(each["problem"] for each in desk.get("/specialists")["items"] if each["name"] == "archive")
    expect(archive).to_contain_text("Down")
    expect(archive).to_contain_text(problem[:20])


def test_a_view_that_cannot_load_offers_a_way_on(open_page, desk):
    page = open_page(desk, "requests/req_missing")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nothing found at this link")
    page.route("**/requests?*", lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"), times=1)
    page.get_by_role("link", name="Open the history").click()
    expect(page.locator("main")).to_contain_text("status 502")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("status 502")).to_be_hidden()
