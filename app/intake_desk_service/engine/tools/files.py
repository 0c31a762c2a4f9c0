"""The files that tools read: a caller's uploads, and the inbox."""

import asyncio
import hashlib
import mimetypes
from collections.abc import Sequence
from dataclasses import dataclass

from intake_desk import Attachment, File, ToolError
from intake_desk_service.domain.report import ProducedFile
from intake_desk_service.engine.tools.inbox import Inbox
from intake_desk_service.store import files
from intake_desk_service.store.store import Store, patiently

LISTED_UPLOADS = 50
HEAD_BYTES = 64 * 1024


@dataclass(frozen=True)
class FileStore:
    store: Store
    inbox: Inbox

    async def add(self, file: File, caller: str, request_id: str | None) -> ProducedFile:
        """Stores one that a tool produced."""
        digest = await asyncio.to_thread(hashlib.sha256, file.content)
        produced = ProducedFile(
            id=file.id,
            name=files.plain_name(file.name),
            size=len(file.content),
            sha256=digest.hexdigest(),
            media_type=file.media_type or mimetypes.guess_type(file.name)[0] or "application/octet-stream",
        )
        stored = files.Upload(**dict(produced), caller=caller, request_id=request_id)
        await patiently(lambda: self.store.write_alone(files.add, stored, file.content))
        return produced


@dataclass(frozen=True)
class CallerFiles:
    """`intake_desk.Files` for one caller and request."""

    file_store: FileStore
    caller: str
    attachments: Sequence[Attachment]

    async def read(self, reference: str) -> File:
        if file := await self._found(reference.strip(), None):
            return file
        raise ToolError(
            f'No file "{reference}" among the uploads or in the inbox. Attach it, or check its name.',
            es=f'No hay ningún archivo "{reference}" entre los subidos ni en la bandeja. Adjúntalo o revisa su nombre.',
        )

    async def head(self, reference: str) -> bytes | None:
        try:
            file = await self._found(reference.strip(), HEAD_BYTES)
        except ToolError:
            return None
        return file.content if file else None

    async def available(self) -> Sequence[Attachment]:
        uploads = await self.file_store.store.read(files.latest, self.caller, LISTED_UPLOADS)
        own = [Attachment(upload.id, upload.name, upload.size) for upload in uploads]
        return list(dict.fromkeys([*self.attachments, *own, *await asyncio.to_thread(self.file_store.inbox.listing)]))

    async def _found(self, reference: str, most: int | None) -> File | None:
        if not reference or not reference.isprintable():
            return None
        upload = await self._upload(reference)
        if upload is None:
            return await asyncio.to_thread(self.file_store.inbox.read, reference, most)
        content = await self.file_store.store.read(files.content, upload.id, most)
        return None if content is None else File(upload.id, upload.name, upload.size, content)

    async def _upload(self, reference: str) -> Attachment | files.Upload | None:
        for attachment in self.attachments:
            if reference in (attachment.id, attachment.name):
                return attachment
        upload = await self.file_store.store.read(files.get, reference)
        if upload and upload.caller == self.caller:
            return upload
        return next(iter(await self.file_store.store.read(files.latest, self.caller, 1, reference)), None)
