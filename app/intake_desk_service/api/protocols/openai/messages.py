"""The body of a chat completion, and the turns and files in it."""

import base64
import hashlib
import mimetypes
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, Field, JsonValue, field_validator
from pydantic_core import to_json

from intake_desk import Language
from intake_desk_service.api.protocols.session import SentFile
from intake_desk_service.domain.budget import Budget
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.domain.zones import Timezone

READS = "desk"
WRITES = "desk-write"
MODELS = (READS, WRITES)
"""A front end picks the first unless it is told otherwise."""
MAX_MESSAGES = 2000
TEXT_PARTS = ("text", "refusal")


class FilePart(BaseModel):
    filename: str | None = None
    file_data: str | None = None
    file_id: str | None = None


class ImagePart(BaseModel):
    url: str


class Part(BaseModel):
    type: str
    text: str = ""
    file: FilePart | None = None
    image_url: ImagePart | None = None

    def attachment(self) -> SentFile | str:
        """A file, or the id of one from `POST /files`."""
        if self.file and self.file.file_data:
            return _decoded(self.file.filename, self.file.file_data)
        if self.file and self.file.file_id:
            return self.file.file_id
        if self.image_url and self.image_url.url.startswith("data:"):
            return _decoded(None, self.image_url.url)
        if self.image_url:
            raise Invalid("The desk fetches no URL. Send the image as a data: URL in base64.")
        raise Invalid(f'A "{self.type[:40]}" part has nothing that the desk reads. Send text, file or image_url parts.')


class Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: list[Part] = []

    @field_validator("content", mode="before")
    @classmethod
    def _as_parts(cls, content: object) -> object:
        return [{"type": "text", "text": content or ""}] if isinstance(content, str | None) else content

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.content if part.type in TEXT_PARTS)


class StreamOptions(BaseModel):
    include_usage: bool | None = False


@dataclass
class Exchange:
    """A person's message, and what the client says was answered."""

    message: Message
    digest: str
    """Of the conversation up to and including the message."""
    answers: list[str] = field(default_factory=list)

    @property
    def file_parts(self) -> list[Part]:
        return [part for part in self.message.content if part.type not in TEXT_PARTS]


class ChatRequest(BaseModel):
    """Sampling settings, `tools` and `user` mean nothing to the desk. What would change the reply's form is refused."""

    model: str
    messages: list[Message] = Field(min_length=1, max_length=MAX_MESSAGES)
    stream: bool | None = False
    stream_options: StreamOptions | None = None
    n: Literal[1] | None = 1
    response_format: dict[str, JsonValue] | None = None
    tool_choice: JsonValue = None
    specialist: str | None = None
    budget: Budget | None = None
    language: Language | None = None
    timezone: Timezone | None = None

    @field_validator("response_format")
    @classmethod
    def _is_text(cls, wanted: dict[str, JsonValue] | None) -> dict[str, JsonValue] | None:
        if wanted and wanted.get("type") != "text":
            raise ValueError('the desk answers in text; its typed results are in the reply\'s "desk" field')
        return wanted

    @field_validator("tool_choice")
    @classmethod
    def _forces_no_call(cls, choice: JsonValue) -> JsonValue:
        if choice not in (None, "none", "auto"):
            raise ValueError("the desk runs its own tools, and never calls a client's")
        return choice

    @field_validator("messages")
    @classmethod
    def _ends_with_a_request(cls, messages: list[Message]) -> list[Message]:
        roles = [message.role for message in messages if message.role not in ("system", "developer")]
        if roles[-1:] != ["user"]:
            raise ValueError('the last one must have the role "user", since it is the request')
        return messages

    def exchanges(self) -> list[Exchange]:
        """System messages are left out: one that tells the time would make a regenerated order look new."""
        digest = hashlib.sha256()
        exchanges: list[Exchange] = []
        for message in self.messages:
            if message.role not in ("user", "assistant"):
                continue
            files = [[part.file, part.image_url] for part in message.content if part.type not in TEXT_PARTS]
            digest.update(to_json([message.role, message.text.strip(), files]))
            if message.role == "user":
                exchanges.append(Exchange(message, digest.hexdigest()))
            elif exchanges:
                exchanges[-1].answers.append(message.text)
        return exchanges


def _decoded(name: str | None, data: str) -> SentFile:
    media_type = ""
    if data.startswith("data:"):
        header, _, data = data.partition(",")
        media_type = header.removeprefix("data:").partition(";")[0]
    name = name or f"attachment{mimetypes.guess_extension(media_type) or ''}"
    try:
        return SentFile(name, base64.b64decode("".join(data.split()), validate=True))
    except ValueError:
        raise Invalid(f'The file "{name[:80]}" is not in base64. Send it as data:TYPE;base64,DATA.') from None
