"""What a request did and did not do, as values. All of it is stored as JSON: only add fields."""

from typing import Literal

from pydantic import BaseModel, Field, JsonValue

from intake_desk import Remark

EffectStatus = Literal["done", "waiting", "rejected", "expired", "cancelled", "refused", "uncertain"]


class Unhandled(BaseModel, frozen=True):
    """A part of the request that was not done or not applied."""

    text: str = Field(description="In the person's words.")
    reason: str


class Effect(BaseModel, frozen=True):
    """A write that was proposed. It comes from the journal, never from a model."""

    specialist: str
    tool: str
    summary: str
    status: EffectStatus
    reason: str | None = Field(default=None, description="Why it was not done.")
    warnings: tuple[Remark, ...] = ()


class ToolResult(BaseModel, frozen=True):
    specialist: str
    tool: str
    result: JsonValue = Field(description='Any object in it whose `type` is "table", "series" or "file" can be shown.')


class ProducedFile(BaseModel, frozen=True):
    """`GET /files/{id}/content` serves it."""

    id: str
    name: str
    size: int
    sha256: str
    media_type: str


class Report(BaseModel, frozen=True):
    """What a request's tools did, as its events tell it."""

    effects: tuple[Effect, ...] = ()
    results: tuple[ToolResult, ...] = ()
    files: tuple[ProducedFile, ...] = ()
