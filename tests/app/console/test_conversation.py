"""Several turns, and how answers and results are drawn."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, saved, shown_request, status, turn
from tests.support.plans import plan, saying, to

MARKDOWN = """## Totals
**Two** are *late*: `inv_1` and inv_2_b, at ES91 **** **** 1332.

3. Third
   - inside
4. Fourth

| Payee | Due |
|---|--:|
| A \\| B | soon |

![chart](/healthz) [site](/docs) <b>bold</b>"""
CALL = """async ([file, name, calls]) => {
    const module = await import(new URL(file, document.querySelector("script").src));
    return calls.map((each) => module[name](...each));
}"""


def test_every_turn_is_whole_the_newest_is_in_view_and_only_it_can_be_followed_up(open_page, desk):
    letter = saying("\n".join(f"Line {word}" for word in "abcdefghijklmnopqrstuvwxyz")) + "\nDear desk," * 30
    first = desk.ask(letter)
    second = desk.ask(saying("The second"), thread_id=first["thread_id"])
    page = open_page(desk, f"requests/{second['id']}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Conversation")
    page.get_by_label("Reply or ask a follow-up").press_sequentially(saying("The third") + "\n")
    expect(turn(page).locator(".prose")).to_have_text("The third")
    expect(turn(page).locator(".prose")).to_be_in_viewport()
    latest = desk.request(shown_request(page))
    assert latest["thread_id"] == first["thread_id"]
    earliest = page.locator(".prose").first
    expect(page.locator(".asked").first).not_to_be_in_viewport()
    assert earliest.inner_text() == first["answer"]
    assert earliest.bounding_box()["height"] > 26 * 20

    page.goto(f"{desk.url}/#/requests/{first['id']}")
    expect(page.locator(".asked").first).to_be_in_viewport()
    expect(page.get_by_role("textbox")).to_have_count(0)
    page.get_by_role("link", name="Go on from the latest turn").click()
    expect(page.get_by_label("Reply or ask a follow-up")).to_be_in_viewport()

    with page.expect_response("**/feedback") as verdict:
        button(turn(page), "This answer is wrong").click()
    assert (verdict.value.ok, verdict.value.request.post_data_json) == (True, {"right": False})
    page.get_by_label("Who should have answered?").select_option("vault")
    with page.expect_response(f"**/{latest['id']}/feedback") as comment:
        page.get_by_label("What was wrong?").press_sequentially("Too short\n")
    assert comment.value.request.post_data_json == {"right": False, "specialist": "vault", "comment": "Too short"}
    expect(turn(page)).to_contain_text("Comment recorded")


def test_a_models_markdown_is_drawn_but_for_its_links_images_and_html(open_page, desk):
    prose = open_page(desk, f"requests/{desk.ask(saying(MARKDOWN))['id']}").locator(".prose")
    expect(prose.locator("strong")).to_have_text(["Totals", "Two"])
    expect(prose.locator("em, code")).to_have_text(["late", "inv_1"])
    expect(prose).to_contain_text("inv_2_b, at ES91 **** **** 1332.")
    expect(prose.locator("ol > li[value='3'] ul li")).to_have_text("inside")
    expect(prose.locator("th, td")).to_have_text(["Payee", "Due", "A | B", "soon"])
    expect(prose.locator("p").last).to_have_text(MARKDOWN.splitlines()[-1])
    expect(prose.locator("a, img, b")).to_have_count(0)


def test_a_third_partys_table_series_waterfall_and_file_are_drawn(open_page, desk):
    request = desk.ask(plan([to("almanac", [("harvest", {}), ("season", {})], "Done.")], "A good year."))
    page = open_page(desk, f"requests/{request['id']}", locale="en-US", timezone_id="UTC")
    expect(status(page)).to_have_text("Answered")
    plots, rain, season = (page.locator(".result").nth(index) for index in range(3))

    expect(plots).to_contain_text("12 of 20 rows. 7 more rows are not in this table or its CSV.")
    button(plots, "Sold (EUR)").dblclick()
    expect(plots.locator("tbody tr").first.locator("td")).to_have_text(["Viña 7", "1,900.50", "Mar 2, 2026"])
    button(plots, "Show more rows").click()
    expect(plots.locator("tbody tr").nth(12)).to_be_focused()
    head, *rows = csv.reader(saved(page, button(plots, "Save Plots as CSV")).decode().splitlines())
    assert head == ["\ufeffPlot", "Sold (EUR)", "Day"]
    assert (len(rows), rows[0], rows[-1]) == (20, ["Viña 7", "1900.50", "2026-03-02"], ["'=1+1", "", ""])

    plot = page.get_by_role("slider", name="Rain (mm)")
    expect(rain.locator(".reading")).to_contain_text("40 mm Mar 2, 2026, 9:00:00")
    plot.press("ArrowLeft")
    expect(rain.locator(".reading")).to_contain_text("No value")
    expect(rain.locator(".legend li")).to_contain_text(["Storm", "Pump on", "Times in UTC"])
    assert span(plot.locator(".window"), plot) == pytest.approx((0.5, 0.75), abs=0.01)
    assert span(plot.locator(".moment"), plot) == pytest.approx((0.25, 0.25), abs=0.01)

    pick = season.get_by_role("row").filter(has_text="Pick")
    assert span(pick.locator(".step-bar"), pick.locator(".step-track")) == pytest.approx((0.5, 1), abs=0.02)
    assert saved(page, page.get_by_role("button", name="notes.txt")) == b"A wet year."


def span(part, whole):
    """Where it starts and ends, as shares of the whole's width."""
    inner, outer = part.bounding_box(), whole.bounding_box()
    start = (inner["x"] - outer["x"]) / outer["width"]
    return start, start + inner["width"] / outer["width"]


def test_replies_and_figures_are_read_as_people_write_them(open_page, desk):
    questions = {
        "Which one do you mean: ops-main, ops-emea or tax?": ["ops-main", "ops-emea", "tax"],
        "I found two. Which is it?\n- **Acme, Inc.**\n- Acme Ltd": ["Acme, Inc.", "Acme Ltd"],
        "That is 5.20 USD. Shall I pay it?": ["Yes", "No"],
        "Do you mean March or April?": [],
        "How much should I send?": [],
    }
    figures = {
        "1,250.50": "1250.50",
        "1.250,50": "1250.50",
        "5,000": "5000",
        "0,005": "0.005",
        ".5": "0.5",
        "1,2,3": None,
    }
    page = open_page(desk)
    replies = page.evaluate(CALL, ["conversation/replies.js", "repliesTo", [[each, "en"] for each in questions]])
    assert replies == list(questions.values())
    assert page.evaluate(CALL, ["figures.js", "readDecimal", [[each] for each in figures]]) == list(figures.values())
