"""Uploads. They live in the database, where every replica sees them."""

from pydantic import BaseModel
from sqlalchemy import Connection, insert, select

from intake_desk_service.domain.ids import now
from intake_desk_service.store.tables import files

_ABOUT = select(files.c.id, files.c.name, files.c.size, files.c.sha256, files.c.caller)


class Upload(BaseModel, frozen=True):
    id: str
    name: str
    size: int
    sha256: str
    caller: str


def add(connection: Connection, upload: Upload, content: bytes) -> None:
    connection.execute(insert(files), {**dict(upload), "content": content, "created_at": now()})


def get(connection: Connection, file_id: str) -> Upload | None:
    row = connection.execute(_ABOUT.filter_by(id=file_id)).first()
    return Upload(**row._asdict()) if row else None


def latest(connection: Connection, caller: str, limit: int, name: str | None = None) -> list[Upload]:
    query = _ABOUT.filter_by(caller=caller).order_by(files.c.id.desc()).limit(limit)
    return [Upload(**row._asdict()) for row in connection.execute(query.filter_by(name=name) if name else query)]


def content(connection: Connection, file_id: str) -> bytes | None:
    found: bytes | None = connection.scalar(select(files.c.content).filter_by(id=file_id))
    return found
