"""How deep JSON from outside may go. Stored inside other values, it must stay under pydantic's 200 levels."""

from pydantic import JsonValue

MAX_DEPTH = 32


def too_deep(value: JsonValue, depth: int = MAX_DEPTH) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(too_deep(each, depth - 1) for each in inner)
