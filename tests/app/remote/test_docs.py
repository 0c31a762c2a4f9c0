"""The guide shows what is in docs/examples, that runs, and the reference names everything."""

import os
import re
import runpy
import sys
import tomllib
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

import intake_desk
from intake_desk_service.settings import specialists
from tests.support.desk import RunningDesk
from tests.support.programs import ROOT
from tests.support.served import NONE_BUNDLED, Script

PAGE = (ROOT / "docs" / "specialists.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
EXAMPLES = ROOT / "docs" / "examples"
QUESTION = "How much holiday does emp-207 have left?"


@pytest.fixture(autouse=True)
def in_the_examples_folder(monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def test_the_page_shows_the_files_as_they_are():
    shown = re.findall(r"\]\(examples/(\S+)\):\n\n```\w+\n(.*?)```", PAGE, re.DOTALL)

    assert len(shown) == len(re.findall(r"```(?:python|toml)", PAGE)) > 0
    for name, text in shown:
        assert text == (EXAMPLES / name).read_text(encoding="utf-8"), name


def test_the_reference_names_everything_public_and_every_setting():
    kinds = [getattr(specialists, f"{kind}Settings") for kind in ("Python", "Desk", "Http", "Mcp", "A2a")]
    names = [*intake_desk.__all__, *(field for kind in kinds for field in kind.model_fields)]

    assert [name for name in names if not re.search(rf"`{name}\b", REFERENCE)] == []


@pytest.mark.parametrize("kind", ["python", "desk", "mcp", "http", "a2a"])
async def test_the_function_answers_as_each_kind_on_the_built_in_model(kind, scripted_desk, tmp_path):
    config = (EXAMPLES / f"{kind}.toml").read_text() + NONE_BUNDLED
    with ExitStack() as stack:
        if kind == "desk":
            own = (EXAMPLES / "people_desk.toml").read_text()
            server = stack.enter_context(RunningDesk(tmp_path / "back", config=own, env={"PYTHONPATH": "."}))
            config = config.replace("8001", str(server.port))
        elif kind in ("http", "a2a"):
            server = stack.enter_context(Script(EXAMPLES / f"people_{kind}.py")).until_ready()
            config = config.replace("8001", str(server.port))

        async with scripted_desk(tomllib.loads(config)) as desk:
            request = await desk.ask(QUESTION)

    assert request["outcome"] == "answered"
    assert "emp-207 has 3 days of holiday left." in request["answer"]


async def test_the_example_tests_pass(open_specialist, scripted_desk, tmp_path):
    tests = runpy.run_path("test_rooms.py")

    await tests["test_a_booking_waits_for_a_person"](scripted_desk)
    (tmp_path / "other").mkdir()
    other = f"sqlite:///{tmp_path / 'other' / 'desk.sqlite'}"
    await tests["test_a_room_is_booked_once"](partial(open_specialist, database_url=other))


async def test_the_fuller_example_asks_releases_and_words_on_the_built_in_model(scripted_desk, tmp_path):
    config = f'{NONE_BUNDLED}[specialists.rooms]\ntarget = "rooms:specialist"\n'

    async with scripted_desk({"demo": True, **tomllib.loads(config)}) as desk:
        asked = await desk.ask("Book a meeting room")
        rejected = await desk.ask("Titicaca", thread_id=asked["thread_id"])
        await desk.decide(rejected["approvals"][0], "reject")
        again = await desk.ask("Reserva la sala Titicaca")
        booked = await desk.decide(again["approvals"][0])

    assert (asked["answer"], booked["answer"]) == ("Which room?", "Titicaca queda reservada.")
    commands = RunningDesk(tmp_path, config=config, env={"PYTHONPATH": "."})
    assert commands.command("rooms", "clear", "Titicaca").stdout == "Titicaca is free.\n"
