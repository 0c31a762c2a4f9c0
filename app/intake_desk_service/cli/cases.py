"""The file of labelled requests that `desk eval` reads and `desk feedback` writes."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from intake_desk_service.cli.running import CommandError
from intake_desk_service.domain.request import Outcome


class Turn(BaseModel):
    """A request, and what should come of it. Other fields are ignored."""

    text: str = Field(pattern=r"\S")
    files: list[Path] = []
    """From the folder of the file of cases."""
    timezone: str | None = None
    expect: list[str] | None = None
    """The specialists that should get it; none if it should be declined."""
    tools: list[str] = []
    contains: list[str] = []
    """Text that the answer, or an approval's summary, must have."""
    outcome: Outcome | Literal["awaiting_approval"] | None = None

    @property
    def labelled(self) -> bool:
        return self.expect is not None or bool(self.tools or self.contains or self.outcome)


class Case(BaseModel):
    """One line of the file: a conversation, or a single turn by itself."""

    turns: list[Turn] = Field(min_length=1)


def read_cases(file: Path) -> list[Case]:
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise CommandError(f"{file.name} is not UTF-8, as JSON Lines must be. Save it as UTF-8.") from None
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            cases += [_case(line, file.parent)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            place = " ".join(map(str, fault["loc"]))
            raise CommandError(f"{file.name}, line {number}: {place} {fault['msg']}.") from None
        except ValueError as error:
            raise CommandError(f"{file.name}, line {number}: {error}.") from None
    if not cases:
        raise CommandError(f'{file.name} has no requests. Write one a line: {{"text": "…", "expect": ["treasury"]}}')
    return cases


def _case(line: str, folder: Path) -> Case:
    try:
        fields = from_json(line)
    except ValueError as error:
        raise ValueError(f"it is not JSON: {error}") from None
    is_conversation = isinstance(fields, dict) and "turns" in fields and "text" not in fields
    case = Case.model_validate(fields) if is_conversation else Case(turns=[Turn.model_validate(fields)])
    if not any(turn.labelled for turn in case.turns):
        raise ValueError('there is nothing to check; add "expect", "tools", "contains" or "outcome"')
    for turn in case.turns:
        turn.files = [folder / path for path in turn.files]
        if missing := [path for path in turn.files if not path.is_file()]:
            raise ValueError(f"there is no file {missing[0]}")
    return case
