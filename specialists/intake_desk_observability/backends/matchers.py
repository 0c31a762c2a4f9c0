"""Text as a value in PromQL and LogQL, never as their syntax."""

import json
import re
from collections.abc import Iterable


def quoted(text: str) -> str:
    """Both read a string as Go does, which takes JSON's escapes."""
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)


def literal(text: str) -> str:
    """A pattern for exactly this text. RE2 refuses some of the escapes that Python's `re.escape` writes."""
    return re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", text)


def any_of(texts: Iterable[str]) -> str:
    return "|".join(map(literal, sorted(texts)))
