"""Specialists with one example or none, beside the bundled ones with their hundreds."""

from typing import Annotated

import pytest

from intake_desk import Risk, Specialist, tool
from intake_desk_service.domain.profile import Profile, ToolProfile

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


@tool(risk=Risk.READ)
async def days_left(employee: Annotated[str, "Employee id, such as emp-104"]) -> int:
    """Holiday that an employee has left this year."""


@tool(risk=Risk.READ)
async def forecast(city: str, days: int = 1) -> str:
    """The weather forecast for a city."""


@tool(risk=Risk.READ)
async def hive_weight(hive: str) -> int:
    """The weight of a beehive."""


def described(name, description, risk, required, **properties):
    schema = {"type": "object", "properties": properties, "required": [required]}
    return ToolProfile(name=name, description=description, risk=risk, idempotent=False, parameters=schema)


OTHERS = (
    Profile.of(
        Specialist(
            "people", "Holidays and leave.", [days_left], examples=["¿Cuántos días de vacaciones le quedan a emp-104?"]
        )
    ),
    Profile.of(Specialist("weather", "Weather forecasts.", [forecast], examples=["What's the weather in Lima?"])),
    Profile.of(Specialist("apiary", "Beehives and honey.", [hive_weight], examples=["How heavy is hive h-12?"])),
    Profile(
        name="tracker",
        description="The issue tracker.",
        kind="mcp",
        risk="destructive",
        tools=(
            described(
                "search_issues", "Search issues.", "read", "query", query=TEXT, state={"enum": ["open", "closed"]}
            ),
            described("get_issue", "Get one issue by its number.", "read", "number", number=NUMBER),
            described("create_issue", "Create a new issue.", "destructive", "title", title=TEXT),
            described("delete_issue", "Delete an issue.", "destructive", "number", number=NUMBER),
        ),
    ),
    Profile(
        name="legal",
        description="Questions about GDPR, NDAs and trademarks.",
        kind="a2a",
        risk="read",
        examples=("Can we store customer data outside the EU?",),
    ),
)


@pytest.fixture
def crowded(converse):
    return converse(*OTHERS)


@pytest.mark.parametrize(
    ("text", "tool_name", "arguments"),
    [
        ("How many vacation days does emp-207 have left?", "days_left", {"employee": "emp-207"}),
        ("¿Cuál es el saldo de vacaciones de EMP-33?", "days_left", {"employee": "emp-33"}),
        ("What's the weather in Buenos Aires?", "forecast", {"city": "Buenos Aires"}),
        ("¿Va a llover mañana en madrid?", "forecast", {"city": "madrid"}),
        ("forecast for Oslo for 3 days", "forecast", {"city": "Oslo", "days": 3}),
        ("how much does beehive h-3 weigh", "hive_weight", {"hive": "h-3"}),
        ("find open issues mentioning timeout", "search_issues", {"query": "timeout", "state": "open"}),
        ('Create an issue titled "Printer on fire"', "create_issue", {"title": "Printer on fire"}),
        ("Delete issue 42", "delete_issue", {"number": 42}),
        ("Who deleted issue 42?", "get_issue", {"number": 42}),
        ("What's the balance of ops-main?", "get_balance", {"account": "ops-main"}),
    ],
)
async def test_a_tool_with_only_a_schema_is_chosen_and_filled(crowded, text, tool_name, arguments):
    assert (await crowded.say(text)).calls == [(tool_name, arguments)]


async def test_a_topic_is_out_of_scope_only_until_a_specialist_covers_it(desk, crowded):
    assert (await desk.say("Will it rain?")).specialists == []
    assert (await crowded.say("Will it rain?")).asked == "Which city do you mean?"
    assert (await crowded.say("Quito")).calls == [("forecast", {"city": "Quito"})]
    assert (await crowded.say("Who won the match?")).specialists == []


@pytest.mark.parametrize("text", ["Is our trademark registered in Chile?", "Necesito un NDA para un proveedor"])
async def test_a_remote_with_only_a_description_gets_the_request(crowded, text):
    assert (await crowded.say(text)).questions == {"legal": text}


async def test_a_third_party_shares_a_request_with_a_bundled_specialist(crowded):
    assert (await crowded.say("¿Cuánto tiene ops-main y qué tiempo hace en Lima?")).tools == ["forecast", "get_balance"]


async def test_a_prohibition_holds_for_a_third_partys_writing_tool(crowded):
    outcome = await crowded.say("Don't delete issue 42")
    assert (outcome.calls, outcome.said) == ([], "Understood. I have done nothing.")


@pytest.mark.parametrize("name", ["text", "question", "prompt", "message"])
async def test_a_tool_that_takes_a_question_gets_all_of_it_and_no_stray_id(converse, name):
    ask = described("ask", "Ask the other desk.", "read", name, **{name: TEXT}, thread_id=TEXT)
    desk = converse(Profile(name="branch", description="Another desk.", kind="mcp", risk="read", tools=(ask,)))
    question = 'What is the "free" balance of agt-7741?'

    reply = await desk.reply(desk.situation(question, "branch"))

    assert [call.arguments for call in reply.message.calls] == [{name: question}]
