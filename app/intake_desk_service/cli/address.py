"""How a command finds the server that runs on its data directory."""

import asyncio
import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from intake_desk_service.settings import Settings

POLL_SECONDS = 0.1
POLLS = 300


class Address(BaseModel, frozen=True):
    url: str
    token: str = Field(repr=False)
    """Makes its bearer the operator while the process lives. Whoever can read it could read the data too."""


def new_token() -> str:
    return secrets.token_urlsafe(32)


@contextmanager
def published(settings: Settings, address: Address) -> Iterator[None]:
    """The lock says that the server is alive, which a file left by a crash would not."""
    path = _path(settings)
    lock = FileLock(path.with_suffix(".lock"))
    try:
        lock.acquire(timeout=1)
    except Timeout:
        yield  # Another replica with this data directory is the one that commands use.
        return
    try:
        draft = path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        draft.write_text(address.model_dump_json())
        draft.replace(path)
        yield
    finally:
        path.unlink(missing_ok=True)
        lock.release()


async def find(settings: Settings, *, patiently: bool) -> Address | None:
    """`patiently` waits while the embedded database is owned by a server that is still starting, or by a command."""
    path = _path(settings)
    for _ in range(POLLS):
        if path.exists() and _is_locked(path):
            return Address.model_validate_json(path.read_bytes())
        if not (patiently and settings.embedded and settings.embedded.exists() and _is_locked(settings.embedded)):
            break
        await asyncio.sleep(POLL_SECONDS)
    return None


def _is_locked(path: Path) -> bool:
    try:
        with FileLock(path.with_suffix(".lock"), timeout=0):
            return False
    except Timeout:
        return True


def _path(settings: Settings) -> Path:
    database = str(settings.embedded.resolve()) if settings.embedded else settings.database
    return settings.data_dir / f"server-{hashlib.sha256(database.encode()).hexdigest()[:12]}.json"
