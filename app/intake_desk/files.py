"""The files that a tool may read: the caller's uploads and the inbox."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Attachment:
    """A file that can be read. Its `id` is an upload's id, or a path in the inbox."""

    id: str
    name: str
    size: int


@dataclass(frozen=True)
class File(Attachment):
    content: bytes = field(repr=False)


class Files(Protocol):
    async def read(self, reference: str) -> File:
        """The file with this upload id, upload name or inbox path. Raises `ToolError` if there is none."""
        ...

    async def available(self) -> Sequence[Attachment]:
        """The request's attachments, then the caller's latest uploads, then the inbox."""
        ...
