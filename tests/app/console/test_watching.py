"""A request's page while it runs, and what it shows afterwards."""

from playwright.sync_api import expect

from tests.support.browser import ask, button, open_steps, overflow, shown_request, status, turn
from tests.support.desk import eventually
from tests.support.plans import BALANCE, plan, saying, to

MARKUP = "<img src=x onerror=document.title='ran'><script>document.title='ran'</script><b>bold</b>"
NOTE_PREVIEWS = """() => {
    window.previews = new Set();
    const note = () => previews.add(document.querySelector(".preview")?.textContent);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""


def stock(name):
    return "stock", {"bin": name}


def bar(step):
    return step.locator(".step-bar").first.bounding_box()


def test_a_reload_in_mid_run_picks_up_where_it_was_and_the_slow_step_shows(open_page, desk, workshop):
    workshop.hold("bin-1")
    page = open_page(desk)
    ask(page, plan([to("workshop", [stock("bin-1")]), to("treasury", [BALANCE])]))
    open_steps(page)
    slow, quick = (page.locator(".step-delegation").nth(index) for index in (0, 1))
    expect(quick).to_have_attribute("data-status", "completed")
    slow.locator(".step-tool summary").click()
    expect(slow.locator("pre")).to_have_text('{ "bin": "bin-1" }')
    before = page.locator(".step-name").all_inner_texts()

    page.reload()
    expect(page.locator(".step-name")).to_have_text(before)
    expect(status(page)).to_have_text("Running")
    slow.locator(".step-tool summary").click()
    workshop.let_go("bin-1")
    expect(status(page)).to_have_text("Answered")
    expect(slow.locator("pre").last).to_have_text('{ "parts": 4217 }')
    expect(slow.locator(".step-tool")).to_contain_text("Slowest")
    assert bar(quick)["x"] + bar(quick)["width"] < bar(slow)["x"] + bar(slow)["width"]
    assert bar(slow)["x"] < bar(quick)["x"] + bar(quick)["width"]


def test_the_page_rejoins_a_desk_that_was_killed_and_settles_its_uncertain_write(open_page, desk, workshop):
    workshop.hold("gear")
    request = desk.ask(plan([to("workshop", [("order", {"part": "gear"})])]))
    page = open_page(desk, f"requests/{request['id']}")
    open_steps(page)
    page.get_by_role("button", name="Approve").click()
    eventually(lambda: "order gear" in workshop.notes)
    expect(page.locator(".step-approval")).to_contain_text("Approved")
    seen = len(desk.events(request))

    with page.expect_request("**/events") as resumed:
        desk.kill()
    try:
        expect(page.get_by_text("The connection dropped")).to_be_visible()
    finally:
        workshop.let_go("gear")
        desk.start()
    assert resumed.value.headers["last-event-id"] == str(seen)
    expect(page.locator(".choices button")).to_have_text(["Mark as done", "Run it again", "Abandon"])
    page.get_by_role("button", name="Mark as done").click()
    expect(status(page)).to_have_text("Answered")
    expect(page.get_by_text("The connection dropped")).to_be_hidden()
    expect(page.locator(".step-model")).to_have_count(len(desk.events(request, "model_call")))
    assert workshop.notes.count("order gear") == 1


def test_cancelling_stops_every_step(open_page, desk, workshop):
    workshop.hold("bin-2")
    page = open_page(desk, f"requests/{desk.submit(plan([to('workshop', [stock('bin-2')])]))['id']}")
    open_steps(page)
    expect(page.locator(".step-tool")).to_be_visible()
    page.get_by_role("button", name="Cancel request").click()
    expect(status(page)).to_have_text("Cancelled")
    expect(status(page)).to_be_focused()
    expect(page.locator(".step[data-status=running]")).to_have_count(0)
    assert desk.request(shown_request(page))["status"] == "cancelled"


def test_an_answer_is_previewed_whole_when_it_has_emoji(open_page, desk, workshop):
    workshop.hold("bin-4")
    page = open_page(desk)
    ask(page, plan([to("workshop", [stock("bin-4")])], "🙂🙂 the bin is as full as it has ever been", {"pace": 0.15}))
    open_steps(page)
    expect(page.locator(".step-tool")).to_be_visible()
    page.evaluate(NOTE_PREVIEWS)
    workshop.let_go("bin-4")
    expect(status(page)).to_have_text("Answered")
    previews = page.evaluate("[...previews].filter(Boolean)")
    answer = desk.request(shown_request(page))["answer"]
    assert len(previews) > 1
    assert all(answer.startswith(preview) for preview in previews)


def test_only_the_unverified_figure_is_marked(open_page, desk):
    request = desk.ask(plan([to("workshop", [stock("bin-3")])], "Of 4217 parts in 19860 boxes, {invented} are bent."))
    page = open_page(desk, f"requests/{request['id']}")
    expect(page.locator("mark")).to_have_text(["986"])
    expect(turn(page)).to_contain_text("Unverified: 986.")


def test_a_remote_desks_steps_nest_under_its_delegation(open_page, desk):
    request = desk.ask(plan([("branch", {"question": "What is the balance of agt-7741?"})]))
    page = open_page(desk, f"requests/{request['id']}")
    open_steps(page)
    expect(page.locator(".step-delegation .step-delegation .step-tool .step-name")).to_have_text(["get_balance"])


def test_cost_stands_against_the_budget_that_was_asked_for(open_page, desk):
    page = open_page(desk)
    page.get_by_role("button", name="Options").click()
    page.get_by_label("Budget in USD").fill("0.5")
    ask(page, plan([to("treasury", [BALANCE], {"usage": [1000, 100]})]))
    expect(page.locator(".work > summary")).to_contain_text("$0.00268")
    expect(page.locator(".figure")).to_have_text(["$0.00028", "$0.0024", "$0.00268"])
    expect(page.locator(".cost")).to_contain_text("$0.00268 of $0.50")


def test_unknown_cost_is_never_shown_as_zero(open_page, desk):
    request = desk.ask(plan([to("treasury", [BALANCE], {"usage": None})]))
    page = open_page(desk, f"requests/{request['id']}")
    expect(page.locator(".figure")).to_have_text(["$0.00028", "Unknown", "≥ $0.00028"])
    expect(page.locator(".cost")).to_contain_text("2 calls reported no usage")


def test_a_request_whose_budget_ran_out_is_tried_again_without_typing_it(open_page, desk):
    request = desk.ask(saying("Hello"), budget={"tokens": 1})
    page = open_page(desk, f"requests/{request['id']}")
    expect(turn(page)).to_contain_text("The budget ran out")
    button(page, "Set another budget…").click()
    expect(page.get_by_label("Reply or ask a follow-up")).to_have_value(request["text"])
    expect(page.get_by_label("Budget in tokens")).to_be_visible()
    button(page, "Try again with the default budget").click()
    expect(page.locator(".turn-head > [role=status]")).to_have_count(2)
    expect(turn(page).locator(".prose")).to_have_text("Hello")


def test_long_work_shows_its_progress_and_then_what_it_left_out(open_page, desk, workshop):
    workshop.hold("press")
    page = open_page(desk, f"requests/{desk.submit(plan([to('almanac', [('press', {})])]))['id']}")
    expect(page.get_by_role("progressbar", name="press")).to_contain_text("3 of 12")
    workshop.let_go("press")
    expect(status(page)).to_have_text("Partly answered")
    expect(page.locator(".left-out li")).to_have_text("barrel 7 It leaks.")
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_markup_from_requests_files_tools_and_models_stays_text(open_page, desk):
    upload = desk.upload("<img src=x onerror=alert(1)>.txt", b"text")
    text = plan([to("workshop", [("order", {"part": MARKUP})])], MARKUP) + MARKUP + "W" * 300
    request = desk.ask(text, attachments=[upload["id"]])
    desk.decide(request["approvals"][0], "reject", MARKUP)
    desk.finished(request)

    page = open_page(desk, f"requests/{request['id']}")
    expect(page.locator(".asked-text")).to_have_text(text)
    expect(turn(page).locator(".prose")).to_contain_text(MARKUP)
    expect(page.locator(".asked .file-name")).to_have_text(upload["name"])
    open_steps(page)
    page.locator(".step-tool summary").first.click()
    expect(page.locator(".step pre").first).to_contain_text(MARKUP)
    for route, place in [
        (f"requests/{request['id']}", ".asked-text"),
        ("approvals?status=decided", "h2"),
        ("requests", "a"),
    ]:
        page.goto(f"{desk.url}/#/{route}")
        expect(page.locator(f"main {place}").first).to_contain_text("<img src=x")
        assert page.locator("main :is(img, script, b)").count() == 0
        assert overflow(page) == 0
