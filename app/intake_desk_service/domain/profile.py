"""How a specialist presents itself: to clients, to the supervisor and to the built-in model."""

from typing import Literal

from pydantic import BaseModel, Field, JsonValue
from pydantic.json_schema import SkipJsonSchema

from intake_desk import Risk, Slot, Specialist, Text, Tool
from intake_desk.tools import phrases_in

Kind = Literal["python", "desk", "http", "mcp", "a2a"]


class ToolProfile(BaseModel, frozen=True):
    name: str
    description: str
    risk: Risk
    idempotent: bool
    parameters: dict[str, JsonValue] = Field(description="The JSON Schema of the arguments.")
    examples: tuple[str, ...] = ()
    needs_approval: bool | None = Field(default=None, description="Whether a call waits for a person. Null if unknown.")
    slots: SkipJsonSchema[dict[str, Slot]] = Field(default={}, exclude=True)
    yields: SkipJsonSchema[dict[str, Slot]] = Field(default={}, exclude=True)

    @classmethod
    def of(cls, tool: Tool) -> "ToolProfile":
        return cls(
            name=tool.name,
            description=tool.description,
            risk=tool.risk,
            idempotent=tool.idempotent,
            parameters=tool.parameters,
            examples=tool.examples,
            slots=tool.slots,
            yields=tool.yields,
        )


class Profile(BaseModel, frozen=True):
    name: str
    description: str
    kind: Kind
    risk: Risk
    tools: tuple[ToolProfile, ...] = ()
    examples: tuple[str, ...] = ()
    about: Text | None = Field(default=None, description="What it does, for people, by language.")
    health: Literal["up", "down"] = "up"
    problem: str | None = Field(default=None, description="Why it is down.")

    @classmethod
    def of(cls, specialist: Specialist) -> "Profile":
        return cls(
            name=specialist.name,
            description=specialist.description,
            kind="python",
            risk=specialist.risk,
            tools=tuple(map(ToolProfile.of, specialist.tools)),
            examples=phrases_in(specialist.examples),
            about=specialist.about,
        )

    @property
    def lowest_risk(self) -> Risk:
        return min((tool.risk for tool in self.tools), default=self.risk)

    def all_examples(self) -> list[str]:
        return [*self.examples, *(example for tool in self.tools for example in tool.examples)]

    def up_to(self, risk: Risk) -> "Profile":
        """Without the tools that are riskier. Its own risk stays, so that it is never understated."""
        if self.risk <= risk:
            return self
        return self.model_copy(update={"tools": tuple(tool for tool in self.tools if tool.risk <= risk)})
