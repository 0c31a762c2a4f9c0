"""A specialist from outside the project, whose tools note every run in a file that outlives a crash."""

import asyncio
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from intake_desk import Risk, Specialist, ToolContext, ToolError, tool


class Settings(BaseModel):
    directory: Path


def note(context, line):
    with (context.settings.directory / "notes").open("a") as notes:
        print(line, file=notes)


async def held(context, name):
    """Waits for as long as a test keeps a file named for the call."""
    while (context.settings.directory / f"hold-{name}").exists():  # noqa: ASYNC110
        await asyncio.sleep(0.02)


@tool(risk=Risk.READ, examples=["How many bolts are in stock in bin-12?", "¿Cuántos tornillos quedan en bin-12?"])
async def stock(context: ToolContext, bin: Annotated[str, "Bin id, such as bin-12"]) -> dict[str, int]:
    """How many parts a bin holds."""
    note(context, f"stock {bin}")
    await held(context, bin)
    return {"parts": 4217}


@tool(risk=Risk.READ)
def dump(size: int) -> str:
    """Returns a lot of text."""
    return "x" * size


@tool(risk=Risk.READ)
def jam() -> str:
    """Always breaks."""
    raise RuntimeError("the secret is hunter2")


@tool(risk=Risk.READ)
async def misbehave(how: str) -> list[str]:
    """Leaks a cancellation, or returns a file name that is not Unicode."""
    if how == "cancel":
        raise asyncio.CancelledError
    return ["caf\udce9"]


def reserve(context: ToolContext, part: str) -> str:
    note(context, f"reserve {part}")
    return f"Order {part}"


def unreserve(context: ToolContext, part: str) -> None:
    note(context, f"release {part}")


@tool(risk=Risk.HARD_WRITE, prepare=reserve, release=unreserve)
async def order(context: ToolContext, part: str) -> str:
    """Orders a part from a supplier that cannot tell a repeat from a new order."""
    note(context, f"order {part}")
    await held(context, part)
    return f"ordered {part}"


@tool(risk=Risk.SOFT_WRITE, idempotent=True)
async def label(context: ToolContext, bin: str) -> str:
    """Labels a bin."""
    note(context, f"label {bin} {context.idempotency_key}")
    await held(context, bin)
    if bin == "flaky":
        first = (context.settings.directory / "notes").read_text().count(context.idempotency_key) == 1
        raise ConnectionResetError if first else ToolError("Too many calls; nothing was sent.")
    return f"labelled {bin}"


specialist = Specialist(
    "workshop", "Parts in stock, and orders.", [stock, dump, jam, misbehave, order, label], settings=Settings
)


class Workshop:
    """The test's side of the specialist."""

    def __init__(self, directory):
        self.directory = directory
        self.entry = {"target": f"{__name__}:specialist", "settings": {"directory": str(directory)}}
        self.config = f'[specialists.workshop]\ntarget = "{__name__}:specialist"\nsettings.directory = "{directory}"\n'
        (directory / "notes").touch()

    @property
    def notes(self):
        return (self.directory / "notes").read_text().splitlines()

    def reset(self):
        for hold in self.directory.glob("hold-*"):
            hold.unlink()
        (self.directory / "notes").write_text("")
        return self

    def hold(self, name):
        (self.directory / f"hold-{name}").touch()

    def let_go(self, name):
        (self.directory / f"hold-{name}").unlink()
