"""Real Chromium, driven as a person would."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
LIMA = {"locale": "es-PE", "timezone_id": "America/Lima"}
SPAIN = {"locale": "es-ES", "timezone_id": "Europe/Madrid"}
PATIENCE_MS = 30_000


def chromium_path():
    """The headless shell if there is one: the same engine, without the cost of a window for each page."""
    return shutil.which("chromium-headless-shell") or program("chromium")


@contextmanager
def chromium():
    """While it is open, Playwright's event loop holds the thread, and no async test can run."""
    path = chromium_path()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


class Profiles:
    """One browser profile for each set of options, so that the page's files are fetched and compiled once."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = {}

    @contextmanager
    def visit(self, url, **options):
        """A new tab. Leaving fails if a script threw, the policy was broken or another origin was asked."""
        if (key := repr(options)) not in self._contexts:
            self._contexts[key] = self._browser.new_context(
                **{"locale": "en-US", "reduced_motion": "reduce", **options}
            )
        page = self._contexts[key].new_page()
        origin = "/".join(url.split("/")[:3]) + "/"
        faults = []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(origin) or faults.append(sent.url))
        try:
            page.goto(url)
            yield page
        finally:
            page.context.set_offline(False)
            page.context.clear_cookies()
            page.evaluate("origin === 'null' || localStorage.clear()")
            page.close()
        assert faults == []


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def ask(page, text):
    page.locator(".composer textarea").fill(text)
    page.locator(".composer .primary").click()


def turn(page):
    """The conversation's last."""
    return page.locator(".turn").last


def status(page):
    return turn(page).locator(".turn-head > [role=status]")


def open_steps(page):
    turn(page).locator(".work > summary").click()


def card(page, text):
    return page.get_by_role("article").filter(has_text=text)


def saved(page, control):
    """The bytes that pressing it downloads."""
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def shown_request(page):
    """The request that the page's address names, as `RunningDesk` takes it."""
    page.wait_for_url("**/#/requests/*")
    return {"id": page.url.rpartition("/")[2]}


def violations(page):
    """What axe finds, of any impact."""
    # `Axe.run` would load the script again for each view, and carry every rule that passed out of the browser.
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)")
    return [(each["id"], each["impact"], node["html"]) for each in found for node in each["nodes"]]


def overflow(page):
    """By how many pixels the page is wider than the screen."""
    return max(page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"], 0)
