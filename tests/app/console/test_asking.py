"""Asking, on the desk as it first starts."""

from playwright.sync_api import expect

from tests.support.browser import ask, region, shown_request, status
from tests.support.programs import ROOT

INVOICE = ROOT / "specialists/intake_desk_documents/demo/entrada/factura-F001-2087.pdf"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_the_first_example_is_answered_by_two_specialists_with_its_cost(open_page, demo_desk):
    page = open_page(demo_desk, locale="es-PE")
    page.locator(".example").first.click()
    page.keyboard.press("Enter")
    expect(status(page)).to_have_text("Respondida")
    request = demo_desk.request(shown_request(page))
    assert request["language"] == "es"
    expect(region(page, "Respuesta").locator(".prose")).to_have_text(request["answer"])
    expect(page.locator(".step-delegation > details .step-name")).to_have_text(["observability", "treasury"])
    # The built-in model gives both tool calls the same id.
    expect(page.locator(".step-tool[data-status=completed]")).to_have_count(2)
    spent = [request["cost"][part] for part in ("supervisor", "specialists", "total")]
    expect(page.locator(".figures .muted")).to_have_text(
        [f"{usage['input_tokens'] + usage['output_tokens']:,} tokens" for usage in spent]
    )


def test_a_follow_up_continues_the_thread_by_keyboard_alone(open_page, demo_desk):
    page = open_page(demo_desk)
    expect(page.get_by_label("Your request")).to_be_focused()
    page.keyboard.type("What is the balance of agt-7741?\n")
    expect(status(page)).to_have_text("Answered")
    first = demo_desk.request(shown_request(page))
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.type("What is the balance of ops-main?\n")
    expect(region(page, "Earlier in this thread")).to_contain_text("4,812,400")
    expect(region(page, "Answer")).to_contain_text("ops-main")
    assert demo_desk.request(shown_request(page))["thread_id"] == first["thread_id"]


def test_an_attached_file_is_read_and_can_be_downloaded_again(open_page, demo_desk):
    page = open_page(demo_desk)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Attach").click()
    chooser.value.set_files({"name": "año 2026.pdf", "mimeType": "application/pdf", "buffer": INVOICE.read_bytes()})
    ask(page, "Extract the fields of the attached invoice")
    expect(region(page, "Answer")).to_contain_text("F001-2087")
    with page.expect_download() as download:
        page.get_by_role("button", name="año 2026.pdf").click()
    assert download.value.path().read_bytes() == INVOICE.read_bytes()


def test_a_refused_file_says_why_and_the_draft_outlives_a_reload(open_page, demo_desk):
    page = open_page(demo_desk)
    page.get_by_label("Your request").fill("Half a thought")
    page.evaluate(DROP, ["notes.txt", "Some notes"])
    page.evaluate(DROP, ["blank.txt", ""])
    expect(page.get_by_role("alert")).to_contain_text('The file "blank.txt" is empty')
    expect(page.locator(".file .spinner")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Your request")).to_have_value("Half a thought")
    expect(page.locator(".file-name")).to_have_text(["notes.txt"])


def test_sending_again_after_a_lost_reply_makes_one_request(open_page, demo_desk):
    text = "Which accounts are there, once only?"
    page = open_page(demo_desk)
    page.route("**/requests", lambda route: (route.fetch(), route.abort()), times=1)
    ask(page, text)
    expect(page.get_by_role("alert")).to_contain_text("The desk did not answer")
    page.get_by_role("button", name="Send", exact=True).click()
    made = shown_request(page)
    assert [each["id"] for each in demo_desk.get("/requests")["items"] if each["text"] == text] == [made["id"]]


def test_a_chosen_language_and_theme_outlast_a_reload(open_page, demo_desk):
    page = open_page(demo_desk, color_scheme="light")
    page.get_by_role("button", name="Use the dark theme").click()
    page.get_by_role("button", name="Español").click()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("¿Qué necesitas?")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
