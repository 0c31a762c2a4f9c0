"""API keys. Only a digest of each secret is stored."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Column, Connection, Table, Text, func, select, update

from intake_desk_service.domain.access import OPERATOR, Grant, Role
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.store import sql
from intake_desk_service.store.tables import Instant, metadata

PREFIX = "desk_"
POLL_SECONDS = 0.5
"""How often each replica looks for new and revoked keys."""

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("revoked_at", Instant),
    Column("data", Text, nullable=False),
)


class Key(BaseModel, frozen=True):
    id: str = Field(default_factory=lambda: new_id("key"))
    name: str
    """The caller's id. Keys that share it are one caller, which is how a key is rotated."""
    holder: Literal["person", "service", "operator"]
    """A person is the same caller however they come in. Nobody else can take a service's name."""
    grant: Grant
    on_behalf_of: bool = False
    vouches_for: frozenset[Role] = frozenset()
    """Roles that everyone it speaks for has."""
    created_at: datetime = Field(default_factory=now)
    revoked_at: datetime | None = None
    expires_at: datetime | None = None

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= now()

    @property
    def valid(self) -> bool:
        return not self.revoked_at and not self.expired


def new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """A secret is 256 random bits, so a slow hash would add nothing but time to every call."""
    return hashlib.sha256(secret.encode()).hexdigest()


def add(connection: Connection, key: Key, secret: str) -> None:
    row = {"id": key.id, "digest": digest(secret), "data": key.model_dump_json(exclude={"revoked_at"})}
    connection.execute(sql.insert_new(connection, api_keys), row)


def add_operator(connection: Connection, secret: str) -> bool:
    """Makes the operator's key unless it, or any other, exists. True for the one replica whose secret stands."""
    sql.lock(connection, "operator_key")
    others = {
        each: key for each, key in by_digest(connection).items() if key.holder != "operator" or not key.revoked_at
    }
    if not others:
        add(connection, Key(name=OPERATOR.id, holder="operator", grant=Grant(roles=OPERATOR.roles)), secret)
    return not others or digest(secret) in others


def revoke(connection: Connection, ids: Sequence[str]) -> None:
    live = update(api_keys).where(api_keys.c.id.in_(ids), api_keys.c.revoked_at.is_(None))
    connection.execute(live.values(revoked_at=now()))


def by_digest(connection: Connection) -> dict[str, Key]:
    """Every key, oldest first, the revoked ones too."""
    return {
        row.digest: Key.model_validate_json(row.data).model_copy(update={"revoked_at": row.revoked_at})
        for row in connection.execute(select(api_keys).order_by(api_keys.c.id))
    }


def edition(connection: Connection) -> int:
    """Grows with every change, because a key is only ever added or revoked."""
    return connection.scalar(select(func.count() + func.count(api_keys.c.revoked_at)).select_from(api_keys)) or 0
