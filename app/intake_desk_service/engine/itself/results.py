"""What the desk's own tools return."""

from datetime import datetime

from pydantic import BaseModel

from intake_desk import Table
from intake_desk_service.domain.report import Effect
from intake_desk_service.domain.usage import Usage


class Ability(BaseModel):
    specialist: str
    about: str
    examples: list[str]
    waits_for_approval: list[str]
    """Its tools that do."""


class Abilities(BaseModel):
    specialists: list[Ability]


class Waiting(BaseModel):
    approvals: Table
    there_are_more: bool


class Spending(BaseModel):
    of: str
    since: datetime | None
    until: datetime | None
    timezone: str
    total: Usage
    parts: Table


class Cancelled(BaseModel):
    request_id: str
    text: str
    effects: tuple[Effect, ...]
