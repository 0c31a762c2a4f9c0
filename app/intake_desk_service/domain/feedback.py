"""What people say of an answer. Stored as JSON: only add fields."""

from datetime import datetime

from pydantic import BaseModel, Field


class Opinion(BaseModel, frozen=True, extra="forbid"):
    """The body of `POST /requests/{id}/feedback`."""

    right: bool = Field(strict=True)
    specialist: str | None = Field(default=None, max_length=64, description="Who should have had it.")
    comment: str | None = Field(default=None, max_length=2000, pattern=r"^[^\x00]*$")


class Feedback(Opinion, frozen=True, extra="ignore"):
    request_id: str
    caller: str = Field(description="Who gave it. Their later feedback on a request replaces the earlier.")
    at: datetime
