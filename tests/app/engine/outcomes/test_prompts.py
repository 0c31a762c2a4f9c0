"""What a real model is sent."""

from typing import Annotated

from pydantic import Field

from intake_desk import Risk, tool
from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.engine.agents.schemas import shortened
from tests.support.plans import BALANCE, plan, to


def profile(meaning):
    @tool(risk=Risk.READ)
    def count(bin: Annotated[str | None, meaning] = None) -> int:
        return 0

    return ToolProfile.of(count)


def test_a_description_that_tools_share_is_said_once_and_a_different_one_stays():
    specs, note = shortened([*[profile("A bin's id")] * 3, profile("The bin to empty")])

    assert note.endswith("\nbin: A bin's id")
    assert specs[0].parameters["properties"] == {"bin": {"type": "string"}}
    assert specs[3].parameters["properties"] == {"bin": {"type": "string", "description": "The bin to empty"}}


def test_limits_on_a_list_and_on_its_items_are_left_to_validation():
    @tool(risk=Risk.READ)
    def count(bins: Annotated[list[Annotated[str, Field(max_length=9)]], Field(max_length=3)]) -> int:
        return 0

    (spec,), _ = shortened([ToolProfile.of(count)])

    assert spec.parameters["properties"] == {"bins": {"type": "array", "items": {"type": "string"}}}


def test_prompts_open_alike_whatever_the_language_and_zone(desk, model):
    openings = []
    for fields in ({"language": "en"}, {"language": "es", "timezone": "America/Lima"}):
        desk.ask(plan([to("treasury", [BALANCE])]), **fields)
        openings.append(
            [(call["tools"], call["messages"][0]["content"].splitlines()[:-1]) for call in model.calls[-4:]]
        )

    assert openings[0] == openings[1]
