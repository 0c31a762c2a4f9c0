"""The main path, in another browser."""

from tests.app.console.vault import wire
from tests.support.firefox import ENTER, firefox
from tests.support.plans import plan, to


def test_asking_approving_and_reading_results_work_in_firefox(desk, tmp_path):
    with firefox(tmp_path) as tab:
        tab.goto(desk.url)
        tab.click(".composer textarea")
        tab.type(wire("Fox Co", amount=2**53 + 1) + ENTER)
        assert tab.text(".amount") == "9,007,199,254.740993 USD"
        tab.click(".decision .primary")
        assert tab.text(".turn-head .badges .good") == "Paid"

        tab.click(".composer textarea")
        tab.type(plan([to("almanac", [("harvest", {})], "Done.")], "**Wet**") + ENTER)
        assert tab.text(".reading strong") == "40 mm"
        assert tab.text(".prose strong") == "Wet"
        tab.click(".work > summary")
        assert tab.text(".step-tool .step-name") == "harvest"

        tab.goto(f"{desk.url}/#/requests?q=fox")
        assert tab.text(".history .badges") == "AnsweredPaid"
        assert tab.errors == []
