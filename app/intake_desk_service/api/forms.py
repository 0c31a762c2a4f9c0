"""Files that come in a multipart form."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

import structlog
from fastapi import Request
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.refusal import Invalid, TooLarge, Unavailable
from intake_desk_service.engine.desk import Desk
from intake_desk_service.store.files import LARGE_BYTES, Upload

MAX_FIELDS = 50

log = structlog.get_logger()


class _Parser(MultiPartParser):
    """Starlette's drops a part that was cut short, and so would run a request without its file."""

    ended = False

    def on_end(self) -> None:
        self.ended = True


def is_form(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


@asynccontextmanager
async def read_form(request: Request, caller: Principal, max_files: int) -> AsyncIterator[FormData]:
    caller.require("requester")
    if not is_form(request):
        raise Invalid('Send a multipart form with a "file" part; with curl, -F file=@PATH.')
    parser = _Parser(request.headers, request.stream(), max_files=max_files, max_fields=MAX_FIELDS)
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise Invalid(f"The form cannot be read. {error.message}") from None
    except OSError as error:
        log.error("upload_not_kept", error=error.strerror)
        raise Unavailable(f"The desk cannot keep the file in its temporary directory: {error.strerror}.", 30) from None
    try:
        if not parser.ended:
            raise Invalid("The form stops before its closing boundary. Send it again.")
        if any(isinstance(part, str) and part for part in form.getlist("file")):
            raise Invalid('"file" came as text, not as a file. With curl, write -F file=@PATH.')
        yield form
    finally:
        await form.close()


def file_turn(request: Request, size: int) -> AbstractAsyncContextManager[None]:
    """Large files pass to or from the database one at a time, and wait on disk. A small one never waits for them."""
    return request.app.state.large_file if size > LARGE_BYTES else nullcontext()


async def store_files(request: Request, form: FormData, desk: Desk, caller: Principal) -> list[Upload]:
    # A browser sends a nameless, empty part when no file was chosen.
    parts = [part for part in form.getlist("file") if isinstance(part, UploadFile) and (part.filename or part.size)]
    if (size := sum(part.size or 0 for part in parts)) > (limit := desk.settings.limits.file_bytes):
        raise TooLarge(
            f"The files have {size} bytes; the limit is {limit}. Send smaller ones.",
            es=f"Los archivos tienen {size} bytes; el límite es {limit}. Envía otros más pequeños.",
        )
    async with file_turn(request, size):
        return [await desk.upload(part.filename or "", await part.read(), caller) for part in parts]
