"""Time zones, by their IANA names."""

from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, Field


def _is_known(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError("is not a time zone; write its IANA name, such as Europe/Madrid or UTC") from None
    return name


Timezone = Annotated[str, Field(max_length=64, examples=["Europe/Madrid"]), AfterValidator(_is_known)]
