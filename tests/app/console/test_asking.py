"""Asking, on the desk as it first starts."""

from playwright.sync_api import expect

from tests.support.browser import LIMA, SPAIN, ask, button, open_steps, saved, shown_request, status, turn
from tests.support.programs import ROOT

INVOICE = ROOT / "specialists/intake_desk_documents/demo/entrada/factura-F001-2087.pdf"
DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_the_first_example_is_answered_by_two_specialists_with_its_cost(open_page, demo_desk):
    page = open_page(demo_desk, **LIMA)
    page.locator(".example").first.click()
    page.keyboard.press("Enter")
    expect(status(page)).to_have_text("Respondida")
    request = demo_desk.request(shown_request(page))
    assert request["language"] == "es"
    assert request["timezone"] == "America/Lima"
    expect(page.locator(".prose")).to_contain_text(request["answer"].splitlines()[0])
    expect(page.locator(".step")).to_have_count(0)
    open_steps(page)
    expect(page.locator(".step-delegation > details .step-name")).to_have_text(["observability", "treasury"])
    spent = [request["cost"][part] for part in ("supervisor", "specialists", "total")]
    expect(page.locator(".figures .muted")).to_have_text(
        [f"{usage['input_tokens'] + usage['output_tokens']:,} tokens" for usage in spent]
    )


def test_an_attached_file_is_named_in_the_steps_and_carried_along_until_it_is_removed(open_page, demo_desk):
    page = open_page(demo_desk)
    with page.expect_file_chooser() as chooser:
        button(page, "Attach").click()
    chooser.value.set_files({"name": "año 2026.pdf", "mimeType": "application/pdf", "buffer": INVOICE.read_bytes()})
    ask(page, "Extract the fields of the attached invoice")
    expect(page.locator(".prose")).to_contain_text("F001-2087")
    assert saved(page, page.locator(".asked button.file")) == INVOICE.read_bytes()
    open_steps(page)
    expect(page.locator(".step-tool .step-hint")).to_contain_text("año 2026.pdf")
    expect(page.locator(".timeline")).not_to_contain_text("file_")

    expect(page.locator(".composer .file-name")).to_have_text("año 2026.pdf")
    button(page, "Remove año 2026.pdf").click()
    expect(page.get_by_label("Reply or ask a follow-up")).to_be_focused()
    ask(page, "What is the balance of ops-main?")
    expect(turn(page)).to_contain_text("ops-main")
    assert demo_desk.request(shown_request(page))["attachments"] == []


def test_a_draft_loses_nothing_to_refusals_an_example_a_change_of_language_or_a_reload(open_page, demo_desk):
    page = open_page(demo_desk)
    page.get_by_label("Your request").fill("Half a thought")
    first, second = page.locator(".example").all()[:2]
    first.click()
    second.click()
    written = f"Half a thought\n{second.inner_text()}"
    expect(page.get_by_label("Your request")).to_have_value(written)

    page.evaluate(DROP, {"blank.txt": "", "void.txt": ""})
    for name in ("blank.txt", "void.txt"):
        expect(page.locator("main")).to_contain_text(f'{name} was not attached. The file "{name}" is empty')

    uploads = []
    page.route("**/files", lambda route: uploads.append(route), times=1)
    page.evaluate(DROP, {"notes.txt": "Some notes"})
    button(page, "Español").click()
    expect(page.get_by_label("Tu solicitud")).to_have_value(written)
    expect(page.locator(".file .spinner")).to_have_count(1)
    uploads[0].continue_()
    expect(page.locator(".file .spinner")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Tu solicitud")).to_have_value(written)
    expect(page.locator(".file-name")).to_have_text(["notes.txt"])


def test_the_desks_question_is_answered_with_one_click(open_page, demo_desk):
    asked = demo_desk.ask("Pay 50,000µ from agt-7741 to prov-0042 if the goods arrived")
    page = open_page(demo_desk, f"requests/{asked['id']}")
    expect(status(page)).to_have_text("Needs a reply")
    button(page.get_by_role("group", name="Replies"), "No").click()
    expect(page.locator(".asked-text")).to_have_text([asked["text"], "No"])
    reply = demo_desk.finished(shown_request(page))
    assert (reply["thread_id"], reply["effects"]) == (asked["thread_id"], [])
    expect(page.get_by_role("group", name="Replies")).to_have_count(0)


def test_in_spanish_the_desks_errors_descriptions_and_answers_are_spanish_too(open_page, demo_desk):
    page = open_page(demo_desk, "specialists", **SPAIN)
    about = [each["about"]["es"] for each in demo_desk.get("/specialists")["items"]]
    expect(page.locator(".specialist > .stack > p.muted")).to_have_text(about)
    page.get_by_role("link", name="Pedir").click()
    expect(page.get_by_label("Tu solicitud")).to_be_visible()
    page.evaluate(DROP, {"nada.txt": ""})
    expect(page.locator("main")).to_contain_text('El archivo "nada.txt" está vacío')

    button(page, "Opciones").click()
    page.get_by_label("Presupuesto en tokens").fill("50.000")
    page.get_by_label("Presupuesto en USD").fill("0,25")
    ask(page, "agt-7741")
    request = demo_desk.finished(shown_request(page))
    assert (request["language"], request["budget"]) == ("es", {"usd": "0.25", "tokens": 50_000})


def test_sending_again_after_a_lost_reply_makes_one_request(open_page, demo_desk):
    text = "Which accounts are there, once only?"
    page = open_page(demo_desk)
    page.route("**/requests", lambda route: (route.fetch(), route.abort()), times=1)
    ask(page, text)
    expect(page.locator("main")).to_contain_text("The desk did not answer")
    page.get_by_role("button", name="Send", exact=True).click()
    made = shown_request(page)
    assert [each["id"] for each in demo_desk.get("/requests")["items"] if each["text"] == text] == [made["id"]]


def test_a_chosen_language_and_theme_outlast_a_reload(open_page, demo_desk):
    page = open_page(demo_desk)
    page.get_by_role("button", name="Use the dark theme").click()
    page.get_by_role("button", name="Español").click()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("¿Qué necesitas?")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
