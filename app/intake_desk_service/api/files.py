"""Uploads, and the files that tools produce."""

import asyncio
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from intake_desk_service.api import forms
from intake_desk_service.api.openapi import FILE
from intake_desk_service.api.parameters import Caller, Desk, Id
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.store.files import Upload

router = APIRouter(tags=["files"])

BYTES = "application/octet-stream"
PIECE_BYTES = 256 * 1024
FORM = {"type": "object", "required": ["file"], "properties": {"file": FILE}}


@router.post(
    "/files",
    status_code=201,
    openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": FORM}}}},
)
async def upload(http: Request, desk: Desk, caller: Caller) -> Upload:
    """Stores one file. Its `id` goes in a request's `attachments`, or in a tool's arguments."""
    async with forms.read_form(http, caller, max_files=1) as form:
        uploads = await forms.store_files(http, form, desk, caller)
    if not uploads:
        raise Invalid('The form has no "file" part. With curl, write -F file=@PATH.')
    return uploads[0]


@router.get("/files/{file_id}")
async def get_file(file_id: Id, desk: Desk, caller: Caller) -> Upload:
    """A file's name, size and digest."""
    return await desk.file(file_id, caller)


@router.get("/files/{file_id}/content", response_class=Response, responses={200: {"content": {BYTES: {}}}})
async def download(file_id: Id, http: Request, desk: Desk, caller: Caller) -> Response:
    """Always as a download, so that an uploaded page never runs on the desk's origin."""
    upload = await desk.file(file_id, caller)
    async with forms.file_turn(http, upload.size):
        content = await desk.content(upload)
        spooled = await asyncio.to_thread(_spooled, content)
    disposition = f"attachment; filename*=UTF-8''{quote(upload.name, safe='')}"
    headers = {"Content-Disposition": disposition, "Content-Length": str(len(content))}
    return StreamingResponse(_pieces(spooled), headers=headers, media_type=BYTES)


def _spooled(content: bytes) -> IO[bytes]:
    """On disk, a large file takes no memory however slowly it is read."""
    spooled = SpooledTemporaryFile(PIECE_BYTES)  # noqa: SIM115
    if len(content) > PIECE_BYTES:
        spooled.rollover()
    spooled.write(content)
    spooled.seek(0)
    return spooled


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while piece := file.read(PIECE_BYTES):
            yield piece
