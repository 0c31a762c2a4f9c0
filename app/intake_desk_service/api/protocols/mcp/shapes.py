"""What the MCP tools take and return. Their JSON Schemas are what a client's model reads."""

from base64 import b64decode
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, WithJsonSchema

from intake_desk import Risk
from intake_desk_service.domain.budget import Budget
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.request import MAX_ATTACHMENTS

WAIT_SECONDS = 45
"""Under the minute after which many clients give a call up."""


def _decoded(text: object) -> bytes:
    try:
        if isinstance(text, str):
            return b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise ValueError(f"is not base64 ({error})") from None
    raise ValueError("must be a string of base64")


Base64 = Annotated[bytes, BeforeValidator(_decoded), WithJsonSchema({"type": "string", "contentEncoding": "base64"})]
RequestId = Annotated[str, Field(description="The `request_id` that `ask` returned.")]


class NoArguments(BaseModel, extra="forbid"):
    pass


class File(BaseModel, extra="forbid"):
    name: str = Field(description="With its extension, such as invoice.pdf.")
    content_base64: Base64


class Ask(BaseModel, extra="forbid"):
    text: str = Field(description="The request, in plain Spanish or English.")
    thread_id: str | None = Field(default=None, description="From an earlier result, to continue that conversation.")
    specialist: str | None = Field(default=None, description="Sends it straight to this specialist.")
    budget: Budget | None = Field(default=None, description="The most that it may spend on model calls.")
    idempotency_key: str | None = Field(
        default=None,
        pattern=r"^[ -~]{1,255}$",
        description="Makes a retry safe: the same key returns the first request. Use a new one for each new request.",
    )
    files: tuple[File, ...] = Field(default=(), max_length=MAX_ATTACHMENTS)
    attachments: tuple[str, ...] = Field(default=(), description="Ids of files that were uploaded with POST /files.")
    wait_seconds: float = Field(default=WAIT_SECONDS, ge=0, description="After this it is returned still running.")


class Get(BaseModel, extra="forbid"):
    request_id: RequestId
    wait_seconds: float = Field(
        default=0, ge=0, description="How long to wait for it to end, or to ask for a new approval."
    )


class Cancel(BaseModel, extra="forbid"):
    request_id: RequestId


class ListedTool(BaseModel):
    name: str
    description: str
    risk: Risk


class ListedSpecialist(BaseModel):
    name: str
    description: str
    risk: Risk
    health: str
    examples: tuple[str, ...]
    tools: list[ListedTool]

    @classmethod
    def of(cls, profile: Profile) -> "ListedSpecialist":
        return cls.model_validate(profile, from_attributes=True)


class Specialists(BaseModel):
    specialists: list[ListedSpecialist]
