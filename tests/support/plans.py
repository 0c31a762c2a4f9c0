"""A brain for the fake model that does what the request's text says, so that one desk serves many tests."""

import json

from tests.support.fake_model import fail, say, use


def plan(*turns):
    """The text of a request or question that makes its agent take these turns, and then repeat its results.

    A turn is a list of (name, arguments) calls, a text to say, or {"fail": status}. A last item that is a dict of
    reply options, such as {"usage": [10, 2]} or {"delay": 1}, applies to every reply of that agent.
    In a text, {results} is the results, and {invented} a figure that is in no result and not in the request.
    """
    return json.dumps(turns)


def to(specialist, *turns):
    return specialist, {"question": plan(*turns)}


def follow_the_plan(call):
    turns, _ = json.JSONDecoder().raw_decode(call.question)
    options = turns.pop() if turns and isinstance(turns[-1], dict) and "fail" not in turns[-1] else {}
    roles = [message["role"] for message in call.body["messages"]]
    taken = roles[len(roles) - roles[::-1].index("user") :].count("assistant")
    turn = turns[taken] if taken < len(turns) else " ".join(call.results)
    if isinstance(turn, dict):
        return fail(turn["fail"])
    if isinstance(turn, str):
        return say(turn.replace("{results}", " ".join(call.results)).replace("{invented}", "986"), **options)
    return use(*map(tuple, turn), **options)


BALANCE = ("get_balance", {"account": "agt-7741"})
SERVICES = ("list_services", {})


def saying(text):
    """The supervisor's own words reach the person only after a specialist has answered."""
    return plan([to("treasury", [BALANCE], "Done.")], text)


def pay(amount=50_000, source="agt-7741", **more):
    return "pay", {"source": source, "destination": "prov-0042", "amount_micros": amount, **more}
