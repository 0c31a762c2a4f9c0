"""Every view, checked by axe."""

import pytest
from playwright.sync_api import expect

from tests.app.console.vault import wire
from tests.support.browser import PHONE, overflow, violations
from tests.support.plans import BALANCE, plan, to

OPENERS = ".work > summary, .tools li:last-child summary, [aria-expanded], .decision .button:last-child"
SCREENS = {"light desktop in English": {}, "dark phone in Spanish": {**PHONE, "color_scheme": "dark", "locale": "es"}}


@pytest.mark.parametrize("screen", SCREENS)
def test_every_view_passes_axe_and_fits_the_screen(open_page, desk, screen):
    harvest = to("almanac", [("harvest", {}), ("season", {})], {"usage": None})
    ended = desk.ask(plan([harvest, to("treasury", [BALANCE])], "It is {invented}."), budget={"usd": "1"})
    waiting = desk.ask(wire("New Co", "Oak Co"), thread_id=ended["thread_id"])
    desk.pending(waiting, 2)
    views = {
        "": ".example",
        f"requests/{waiting['id']}": ".result",
        "approvals": "blockquote",
        f"requests?q={waiting['id']}": ".history",
        "schedules": ".empty",
        "spend": ".usage",
        "specialists": ".tools",
    }
    page = open_page(desk, **SCREENS[screen])
    for route, ready in views.items():
        page.goto(f"{desk.url}/#/{route}")
        expect(page.locator(ready).first).to_be_visible()
        page.locator(OPENERS).evaluate_all("(all) => all.forEach((each) => each.click())")
        assert (route, violations(page), overflow(page)) == (route, [], 0)
