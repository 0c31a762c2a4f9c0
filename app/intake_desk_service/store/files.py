"""Uploads, and the files that tools produce. They live in the database, where every replica sees them."""

from pydantic import BaseModel, Field
from sqlalchemy import Connection, LargeBinary, func, select

from intake_desk_service.domain.ids import now
from intake_desk_service.store import sql
from intake_desk_service.store.database import in_binary
from intake_desk_service.store.tables import files

NAME_CHARS = 200
LARGE_BYTES = 2**20

_ABOUT = select(
    files.c.id, files.c.name, files.c.size, files.c.sha256, files.c.caller, files.c.media_type, files.c.request_id
)


class Upload(BaseModel, frozen=True):
    id: str
    name: str
    size: int
    sha256: str
    caller: str
    media_type: str | None = Field(default=None, description="Only of a file that a tool produced.")
    request_id: str | None = Field(default=None, description="The request that produced it.")


def plain_name(name: str) -> str:
    """With no folder and no control character."""
    return "".join(filter(str.isprintable, name.replace("\\", "/").rpartition("/")[2]))[-NAME_CHARS:] or "file"


def add(connection: Connection, upload: Upload, content: bytes) -> None:
    connection.execute(sql.insert_new(connection, files), {**dict(upload), "content": content, "created_at": now()})
    _retire_after(connection, content)


def get(connection: Connection, file_id: str) -> Upload | None:
    row = connection.execute(_ABOUT.filter_by(id=file_id)).first()
    return Upload(**row._asdict()) if row else None


def latest(connection: Connection, caller: str, limit: int, name: str | None = None) -> list[Upload]:
    query = _ABOUT.filter_by(caller=caller, media_type=None).order_by(files.c.id.desc()).limit(limit)
    return [Upload(**row._asdict()) for row in connection.execute(query.filter_by(name=name) if name else query)]


def content(connection: Connection, file_id: str, most: int | None = None) -> bytes | None:
    """All of it, or the first `most` bytes."""
    wanted = files.c.content if most is None else func.substr(files.c.content, 1, most, type_=LargeBinary)
    in_binary(connection)
    found: bytes | None = connection.scalar(select(wanted).where(files.c.id == file_id))
    _retire_after(connection, found or b"")
    return found


def _retire_after(connection: Connection, carried: bytes) -> None:
    """Postgres's client keeps buffers as large as the largest value that it carried, until the connection closes."""
    if len(carried) > LARGE_BYTES:
        connection.detach()
