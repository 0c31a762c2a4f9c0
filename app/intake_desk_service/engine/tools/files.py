"""The files that tools read: a caller's uploads, and the inbox."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from intake_desk import Attachment, File, ToolError
from intake_desk_service.store import files
from intake_desk_service.store.store import Store

LISTED_UPLOADS = 50
LISTED_INBOX = 2000


@dataclass(frozen=True)
class Inbox:
    """Directories whose files are named by their path inside. Nothing outside is read, not even through a link."""

    roots: Sequence[Path]
    max_bytes: int

    def read(self, reference: str) -> File | None:
        found = self._at(reference) or self._named(reference)
        if found is None:
            return None
        listed, path = found
        if listed.size > self.max_bytes:
            raise ToolError(
                f"{listed.id} is over the limit of {self.max_bytes} bytes.",
                es=f"{listed.id} supera el límite de {self.max_bytes} bytes.",
            )
        try:
            return File(listed.id, listed.name, listed.size, path.read_bytes())
        except OSError as error:
            raise ToolError(
                f"{listed.id} cannot be read: {error.strerror}.", es=f"No se puede leer {listed.id}: {error.strerror}."
            ) from None

    def listing(self) -> list[Attachment]:
        return sorted((listed for listed, _ in self._walk()), key=lambda listed: listed.id)

    def _at(self, reference: str) -> tuple[Attachment, Path] | None:
        written = reference.replace("\\", "/")
        places = ((root, path) for root in self.roots for path in (root / written.lstrip("/"), root / written))
        return next(filter(None, (_inside(*place) for place in places)), None)

    def _named(self, name: str) -> tuple[Attachment, Path] | None:
        matches = [
            found for found in self._walk() if name.casefold() in (found[0].name.casefold(), found[0].id.casefold())
        ]
        if len(matches) > 1:
            paths = ", ".join(listed.id for listed, _ in matches[:5])
            raise ToolError(
                f'Several files are named "{name}": {paths}. Give the path.',
                es=f'Hay varios archivos llamados "{name}": {paths}. Indica la ruta.',
            )
        return matches[0] if matches else None

    def _walk(self) -> Iterator[tuple[Attachment, Path]]:
        found = (_inside(root, path) for root in self.roots for path in root.rglob("[!.]*"))
        return islice(filter(None, found), LISTED_INBOX)


def _inside(root: Path, path: Path) -> tuple[Attachment, Path] | None:
    try:
        real = path.resolve()
        relative = real.relative_to(root.resolve())
        return (Attachment(f"/{relative.as_posix()}", real.name, real.stat().st_size), real) if real.is_file() else None
    except (ValueError, OSError, RuntimeError):
        return None


@dataclass(frozen=True)
class FileStore:
    store: Store
    inbox: Inbox


@dataclass(frozen=True)
class CallerFiles:
    """`intake_desk.Files` for one caller and request."""

    file_store: FileStore
    caller: str
    attachments: Sequence[Attachment]

    async def read(self, reference: str) -> File:
        reference = reference.strip()
        if reference and reference.isprintable():
            if upload := await self._upload(reference):
                if (content := await self.file_store.store.read(files.content, upload.id)) is not None:
                    return File(upload.id, upload.name, upload.size, content)
            elif found := await asyncio.to_thread(self.file_store.inbox.read, reference):
                return found
        raise ToolError(
            f'No file "{reference}" among the uploads or in the inbox. Attach it, or check its name.',
            es=f'No hay ningún archivo "{reference}" entre los subidos ni en la bandeja. Adjúntalo o revisa su nombre.',
        )

    async def available(self) -> Sequence[Attachment]:
        uploads = await self.file_store.store.read(files.latest, self.caller, LISTED_UPLOADS)
        own = [Attachment(upload.id, upload.name, upload.size) for upload in uploads]
        return list(dict.fromkeys([*self.attachments, *own, *await asyncio.to_thread(self.file_store.inbox.listing)]))

    async def _upload(self, reference: str) -> Attachment | files.Upload | None:
        for attachment in self.attachments:
            if reference in (attachment.id, attachment.name):
                return attachment
        upload = await self.file_store.store.read(files.get, reference)
        if upload and upload.caller == self.caller:
            return upload
        return next(iter(await self.file_store.store.read(files.latest, self.caller, 1, reference)), None)
