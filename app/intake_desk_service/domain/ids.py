"""Identifiers and the clock."""

import secrets
import time
from datetime import UTC, datetime

ID_PATTERN = r"^[A-Za-z0-9_.-]{1,80}$"


def new_id(prefix: str) -> str:
    """Ids sort by the time they were made, so a list's order and its cursor are the primary key."""
    return f"{prefix}_{time.time_ns() // 1000:014x}{secrets.token_hex(8)}"


def id_at(prefix: str, timestamp: float) -> str:
    """Sorts after every id that was made before that time, and before the rest."""
    return f"{prefix}_{min(max(round(timestamp * 1e6), 0), 2**55 - 1):014x}{0:016x}"


def now() -> datetime:
    return datetime.now(UTC)
