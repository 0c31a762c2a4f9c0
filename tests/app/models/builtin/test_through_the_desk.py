"""Chains, reasons and an operator's examples, with the real engine and tools."""

from importlib.resources import files

import pytest

CONFIG = {
    "demo": True,
    "specialists": {"helpdesk": {"kind": "python", "target": "tests.app.models.builtin.helpdesk:specialist"}},
}
INVOICE = (files("intake_desk_documents") / "demo/entrada/factura-F001-2087.pdf").read_bytes()


async def calls_of(desk, request):
    return [(each["tool"], each["arguments"]) for each in await desk.events(request) if each["type"] == "tool_call"]


async def test_one_result_feeds_the_next_and_each_delegation_says_why(scripted_desk):
    async with scripted_desk(CONFIG) as desk:
        request = await desk.ask("why is inference-gateway slow? open a P1 ticket with the findings")
        [(first, _), (second, ticket)] = await calls_of(desk, request)
        assert (first, second, request["outcome"]) == ("explain_latency", "open_ticket", "answered")
        assert ticket["title"][:40] in request["delegations"][0]["answer"]
        reasons = [each["why"] for each in await desk.events(request) if "why" in each]
        assert "explain_latency" in reasons[0]
        assert "open_ticket" in reasons[1]

        request = await desk.ask("Who has ticket 42 and what is their phone extension?")
        assert (await calls_of(desk, request))[-1] == ("phone_extension", {"employee": "emp-104"})

        request = await desk.ask("why is zephyr slow? open a ticket with the findings")
        assert (request["outcome"], request["effects"]) == ("declined", [])
        assert "open a ticket with the findings" in [each["text"] for each in request["unhandled"]]

        request = await desk.ask("Does ops-main have enough for the attached invoice?", {"f.pdf": INVOICE})
        assert (await calls_of(desk, request))[0][0] == "check_funds"
        assert request["unhandled"] == []


@pytest.mark.parametrize(("examples", "outcome"), [([], "declined"), (["Dame el ventanillo de emp-3"], "answered")])
async def test_an_operators_example_teaches_a_word(scripted_desk, examples, outcome):
    helpdesk = CONFIG["specialists"]["helpdesk"] | {"tools": {"phone_extension": {"examples": examples}}}
    others = {name: {"enabled": False} for name in ("documents", "observability", "treasury")}
    async with scripted_desk({"specialists": {"helpdesk": helpdesk, **others}}) as desk:
        request = await desk.ask("¿Ventanillo?")
        request = await desk.ask("emp-9", thread_id=request["thread_id"]) if examples else request
        assert request["outcome"] == outcome
