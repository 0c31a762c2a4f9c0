import csv
from decimal import Decimal

from tests.support.desk import eventually
from tests.support.plans import BALANCE, SERVICES, plan, to

IN_SEQUENCE = plan([to("observability", [SERVICES])], [to("treasury", [BALANCE])])


def figures(request, field):
    return [request["cost"][level][field] for level in ("supervisor", "specialists", "total")]


def test_each_call_of_three_agents_on_one_client_is_counted_once_and_priced_exactly(desk):
    request = desk.ask(IN_SEQUENCE)

    assert figures(request, "input_tokens") == [300, 400, 700]
    assert figures(request, "model_calls") == [3, 4, 7]
    assert figures(request, "usd") == ["0.00042", "0.00056", "0.00098"]
    assert request["cost"]["by_specialist"]["treasury"] == desk.events(request, "delegation_result")[1]["usage"]
    assert len(desk.events(request, "model_call")) == 7


def test_an_unknown_model_has_no_usd_and_takes_no_usd_budget(start_desk, model):
    desk = start_desk(model=model)

    request = desk.ask(IN_SEQUENCE)
    assert (figures(request, "usd"), figures(request, "unpriced_calls")) == ([None] * 3, [3, 4, 7])
    refused = desk.http.post("/requests", json={"text": IN_SEQUENCE, "budget": {"usd": "1"}})
    assert (refused.status_code, "[prices.fake-model]" in refused.json()["detail"]) == (422, True)


def test_a_specialists_tokens_count_in_the_total_and_against_the_budget(desk):
    heavy = to("workshop", [("dump", {"size": 1})], "Done.", {"usage": [700, 50]})
    assert figures(desk.ask(plan([heavy], {"usage": [5, 1]})), "input_tokens") == [10, 1400, 1410]

    request = desk.ask(plan([heavy], [heavy], [heavy], {"usage": [5, 1]}), budget={"tokens": 4400})

    assert (request["status"], request["error"]["code"]) == ("failed", "budget_exceeded")
    total = request["cost"]["total"]
    assert 1506 <= total["input_tokens"] + total["output_tokens"] <= 4400
    assert request["answer"] == "Done."


def test_five_parallel_calls_cannot_overshoot_a_budget_with_room_for_one(desk):
    branches = [to("workshop", f"Bin {n}?", {"usage": [600, 1500], "delay": 0.1}) for n in range(5)]

    request = desk.ask(plan(branches, {"usage": [10, 2]}), budget={"usd": "0.004"})

    assert request["error"]["code"] == "budget_exceeded"
    assert sorted(each["status"] for each in request["delegations"]) == [*["failed"] * 4, "needs_input"]
    assert Decimal(request["cost"]["total"]["usd"]) == Decimal("0.003614")


def test_the_output_cap_that_is_sent_fits_what_is_left(desk, model):
    text = plan("Which account?")
    assert desk.ask(text, budget={"tokens": 3000})["outcome"] == "needs_input"

    sent = model.calls[-1]
    assert 16 <= sent.get("max_tokens", sent.get("max_completion_tokens")) < 3000


def test_a_budget_too_small_for_any_call_spends_nothing(desk):
    request = desk.ask(IN_SEQUENCE, budget={"tokens": 10})

    assert (request["error"]["code"], figures(request, "model_calls")) == ("budget_exceeded", [0, 0, 0])


def test_missing_usage_is_unmetered_and_not_free(desk):
    request = desk.ask(plan([to("treasury", [BALANCE], {"usage": None})]))

    assert (figures(request, "unmetered_calls"), figures(request, "usd")) == ([0, 2, 2], ["0.00028", None, "0.00028"])


def test_cached_tokens_are_billed_at_the_cached_price(desk):
    total = desk.ask(plan("Which account?", {"usage": [1000, 0, 800]}))["cost"]["total"]

    assert (total["input_tokens"], total["cached_input_tokens"], total["usd"]) == (1000, 800, "0.00028")


def test_a_cancelled_request_keeps_its_cost_and_counts_the_call_in_flight(desk, model):
    made = len(model.calls)
    request = desk.submit(plan([to("treasury", [BALANCE], {"delay": 30})]))
    eventually(lambda: len(model.calls) == made + 2)

    cancelled = desk.cancel(request)

    assert (cancelled["status"], cancelled["delegations"][0]["status"]) == ("cancelled", "cancelled")
    assert (figures(cancelled, "input_tokens"), figures(cancelled, "unmetered_calls")) == ([100, 0, 100], [0, 1, 1])


def test_the_report_adds_up_the_same_by_every_grouping(desk):
    before = desk.get("/costs")["total"]["input_tokens"]
    day = desk.ask(IN_SEQUENCE)["created_at"][:10]

    groupings = ("specialist", "model", "day", "caller", "team", "day_specialist")
    reports = {by: desk.get("/costs", group_by=by) for by in groupings}
    assert {sum(row["input_tokens"] for row in report["items"]) for report in reports.values()} == {before + 700}
    assert {"supervisor", "treasury"} <= {row["key"] for row in reports["specialist"]["items"]}
    assert f"{day}/treasury" in {row["key"] for row in reports["day_specialist"]["items"]}
    assert desk.get("/costs", **{"from": day, "to": day})["total"]["input_tokens"] >= 700
    assert desk.get("/costs", to="2020-01-01")["items"] == []
    table = desk.http.get("/costs?group_by=model", headers={"Accept": "text/csv"})
    [row] = csv.DictReader(table.text.splitlines())
    assert (row["key"], row["usd"]) == ("fake-model", reports["model"]["total"]["usd"])


def test_a_daily_budget_holds_across_requests_made_at_once(start_desk, model, database_url):
    config = "model.max_output_tokens = 1000\nbudgets.caller_daily = { tokens = 6000 }"
    desk = start_desk(model=model, database_url=database_url, config=config)

    submitted = [desk.submit(plan("Which one?", {"usage": [600, 900], "delay": 0.2})) for _ in range(8)]
    ended = [desk.finished(request) for request in submitted]

    total = desk.get("/costs")["total"]
    assert 3000 <= total["input_tokens"] + total["output_tokens"] <= 6000
    assert {request["error"]["code"] for request in ended if request["error"]} == {"budget_exceeded"}
    assert "daily budget" in desk.ask(plan("Which one?"))["error"]["message"]
