"""Identifiers and the clock."""

import secrets
import time
from datetime import UTC, datetime

ID_PATTERN = r"^[A-Za-z0-9_.-]{1,80}$"


def new_id(prefix: str) -> str:
    """Ids sort by the time they were made, so a list's order and its cursor are the primary key."""
    return f"{prefix}_{time.time_ns() // 1000:014x}{secrets.token_hex(8)}"


def now() -> datetime:
    return datetime.now(UTC)
