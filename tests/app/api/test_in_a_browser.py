"""The docs' browser example and the API docs page, in Chromium."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.async_api import Error, async_playwright, expect

from tests.support.browser import FLAGS, chromium_path
from tests.support.callers import make_key
from tests.support.desk import README_REQUEST
from tests.support.programs import ROOT

EXAMPLE = (ROOT / "docs" / "examples" / "ask.js").read_text(encoding="utf-8")
ASK = """async ([desk, token, text]) => {
    const seqs = [];
    return [await ask(desk, token, text, (event) => event.seq && seqs.push(event.seq)), seqs];
}"""


@pytest.fixture
async def page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        yield await browser.new_page()
        await browser.close()


@pytest.fixture
def site(tmp_path, page_port):
    """An empty page, at the origin that the guarded desk lists."""
    with ThreadingHTTPServer(("127.0.0.1", page_port), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{page_port}/"
        server.shutdown()


async def test_the_example_streams_with_a_token_from_another_origin_and_resumes(page, site, guarded_desk, issuer):
    desk, token = f"{guarded_desk.url}/desk", issuer.token("in a browser", groups=["staff"])
    await page.goto(site)
    await page.add_script_tag(content=EXAMPLE)

    request, seqs = await page.evaluate(ASK, [desk, token, README_REQUEST])
    assert (request["caller"], "4.812.400µ" in request["answer"]) == ("in a browser", True)
    assert seqs == list(range(1, len(seqs) + 1))
    with pytest.raises(Error, match="expired"):
        await page.evaluate(ASK, [desk, issuer.token("in a browser", exp=1), README_REQUEST])

    async def cut_short(route):
        whole = await route.fetch()
        await route.fulfill(response=whole, body=(await whole.text()).partition('"seq":4')[0])

    await page.route(f"{desk}/requests", cut_short, times=1)
    again, resumed = await page.evaluate(ASK, [desk, token, README_REQUEST])
    listed = guarded_desk.http.get("/requests", headers={"Authorization": f"Bearer {token}"}).json()["items"]
    assert (resumed, [each["id"] for each in listed]) == (seqs, [again["id"], request["id"]])


async def test_a_page_on_another_origin_cannot_approve_on_an_open_desk(page, site, demo_desk):
    request = demo_desk.ask("Pay 1µ from ops-main to prov-0042")
    [approval] = demo_desk.pending(request)
    url = f"{demo_desk.url}/approvals/{approval['id']}"
    await page.goto(site)

    try:
        async with page.expect_response(url) as sent:
            blind = """url => fetch(url, {method: "POST", mode: "no-cors", body: '{"decision": "approve"}'})"""
            await page.evaluate(blind, url)
        assert ((await sent.value).status, demo_desk.request(request)["status"]) == (403, "awaiting_approval")
    finally:
        demo_desk.cancel(request)


async def test_the_api_docs_work_under_a_prefix_with_nothing_from_elsewhere(page, guarded_desk):
    fetched, errors = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    key = make_key(guarded_desk, "reader-of-docs")["Authorization"].removeprefix("Bearer ")
    await page.goto(f"{guarded_desk.url}/desk/docs")

    await page.get_by_role("button", name="Authorize", exact=True).click()
    dialog = page.locator(".modal-ux")
    await dialog.get_by_role("textbox").fill(key)
    await dialog.locator("button.authorize").click()
    await dialog.locator("button.btn-done").click()
    await page.get_by_text("Get Caller").click()
    await page.get_by_role("button", name="Try it out").click()
    await page.get_by_role("button", name="Execute").click()

    await expect(page.locator(".live-responses-table")).to_contain_text("reader-of-docs", timeout=30_000)
    assert ([url for url in fetched if not url.startswith(f"{guarded_desk.url}/desk/")], errors) == ([], [])
