"""The files that a tool may read, which are the caller's uploads and the inbox, and those that it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

import pydantic


@dataclass(frozen=True)
class Attachment:
    """A file that can be read. Its `id` is an upload's id, or a path in the inbox."""

    id: str
    name: str
    size: int
    carried: bool = field(default=False, kw_only=True, compare=False)
    """It came with an earlier request of the thread, so this one may not be about it."""


@pydantic.dataclasses.dataclass(frozen=True)
class File(Attachment):
    """One that is anywhere in a tool's result reaches the request's `files`, and only its description the model."""

    content: bytes = field(default=b"", repr=False)
    media_type: str | None = None
    """By default, the one that its name suggests."""

    @classmethod
    def of(cls, name: str, content: bytes, media_type: str | None = None) -> Self:
        """A new file, for a tool to return."""
        return cls("", name, len(content), content, media_type)

    @pydantic.model_serializer(mode="wrap")
    def _described(self, default: pydantic.SerializerFunctionWrapHandler, info: pydantic.SerializationInfo) -> Any:
        keep = info.context.get("keep_file") if isinstance(info.context, dict) else None
        if keep is None:
            return default(self)
        return {"type": "file", "id": keep(self), "name": self.name, "size": len(self.content)}


class Files(Protocol):
    async def read(self, reference: str) -> File:
        """The file with this upload id, upload name or inbox path. Raises `ToolError` if there is none."""
        ...

    async def available(self) -> Sequence[Attachment]:
        """The request's attachments, then the caller's latest uploads, then the whole inbox."""
        ...
