"""Ids, times and texts, as the various exporters spell them."""

import base64
import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from sys import intern
from typing import Any
from unicodedata import normalize

from intake_desk_observability import limits
from intake_desk_observability.span import Kind

Json = Any
"""Whatever the file holds. A reader that meets the wrong shape raises, and the file is refused as malformed."""

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_LATEST = 2**63
_BASE64_ID = re.compile(r"[\w+/-]{11}=|[\w+/-]{22}==", re.ASCII)
# JSON can spell NUL and half a surrogate pair, which cannot be stored, and codes that a terminal would obey.
_UNSAFE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_FRACTION = re.compile(r"\.(\d+)")
_KINDS: dict[str, Kind] = {
    "2": "server",
    "3": "client",
    "4": "producer",
    "5": "consumer",
    "server": "server",
    "client": "client",
    "producer": "producer",
    "consumer": "consumer",
}


def identifier(value: Json) -> str:
    """Lower-case hex with the leading zeros that some exporters drop. Empty for an id that is absent or all zeros."""
    if not value:
        return ""
    if isinstance(value, str) and len(value) == 16 and value.isalnum() and value[0] != "0":
        return value.lower()
    if not isinstance(value, (str, int)):
        raise ValueError("an id is not text")
    spelled = text(value)
    if spelled.endswith("=") and _BASE64_ID.fullmatch(spelled):
        spelled = base64.urlsafe_b64decode(spelled).hex()
    digits = spelled.lower().removeprefix("0x").lstrip("0")
    return digits and digits.zfill(16)


@lru_cache(maxsize=8192)
def trace_identifier(value: Json) -> str:
    """A 64-bit id is the same trace whether or not it was padded to 128 bits."""
    short = identifier(value)
    if not value:
        raise ValueError("a span has no trace id")
    return intern(short.zfill(32 if len(short) > 16 else 16))


def nanoseconds(value: Json, unit: int = 1) -> int:
    """A time or duration given as a number of `unit` nanoseconds, in digits or quotes, or as an RFC 3339 time."""
    if not value:
        return 0
    if isinstance(value, dict):
        # How JavaScript exporters write a 64-bit integer.
        count = ((int(value["high"]) << 32) + int(value["low"]) % 2**32) * unit
    elif isinstance(value, int) or (isinstance(value, str) and value.isdecimal()):
        count = int(value)
        if _LATEST <= count < 2 * _LATEST:
            return 0  # A negative duration, or Go's zero time, written as an unsigned integer.
        count *= unit
    elif isinstance(value, str) and ":" in value:
        count = _instant(value)
    elif abs(float(value)) < _LATEST:
        count = int(Decimal(str(value)) * unit)
    else:
        count = _LATEST
    if abs(count) >= _LATEST:
        raise ValueError(f"the time {text(value)[:40]} is out of range")
    return count


def _instant(spelled: str) -> int:
    moment = datetime.fromisoformat(spelled)
    seconds = (moment.replace(microsecond=0, tzinfo=moment.tzinfo or UTC) - EPOCH) // timedelta(seconds=1)
    fraction = _FRACTION.search(spelled)
    return seconds * 10**9 + (int(fraction[1][:9].ljust(9, "0")) if fraction else 0)


@lru_cache(maxsize=64)
def member(value: Json) -> str:
    """An enumeration's member with no prefix: "error" for STATUS_CODE_ERROR, and "2" for 2 or 2.0."""
    return re.split(r"[._]", str(value).lower().removesuffix(".0"))[-1]


def kind(value: Json) -> Kind:
    return _KINDS.get(member(value), "internal")


def text(value: Json, length: int = limits.ATTRIBUTE_LENGTH) -> str:
    """One line."""
    if isinstance(value, str) and value.isprintable():
        return value[:length]
    if isinstance(value, bool):
        return "true" if value else "false"
    spelled = "" if value is None else str(value)[:length]
    return _UNSAFE.sub("?", " ".join(as_shown(spelled).split()))


def as_shown(said: str) -> str:
    """Without a terminal's colours, or the no-break spaces of a log that was copied from a page."""
    return _COLOUR.sub("", said).replace("\xa0", " ")


def name(value: Json) -> str:
    """Text that many spans repeat, kept once."""
    spelled = "" if value is None else str(value)[: limits.NAME_LENGTH]
    return intern(normalize("NFC", spelled if spelled.isprintable() else _UNSAFE.sub("?", spelled)))


def capped(attributes: dict[str, str]) -> dict[str, str]:
    return attributes if len(attributes) <= limits.ATTRIBUTES else dict(list(attributes.items())[: limits.ATTRIBUTES])
