"""Cutting what is too long, in a way that says so."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic import JsonValue, ValidationError
from pydantic_core import to_json

from intake_desk import Series
from intake_desk_service.domain.nesting import too_deep

RESULT_CHARS = 256_000
"""Of one result, as it is stored."""
SHORT_CHARS = 1000
LISTS = {"table": "rows", "series": "points"}


def excerpt(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[:limit]}\n[Truncated: these are the first {limit} of {len(text)} characters.]"


def one_line(text: str, limit: int) -> str:
    words = " ".join(text.split())
    return words if len(words) <= limit else f"{words[: limit - 1]}…"


def as_text(result: JsonValue) -> str:
    return result if isinstance(result, str) else to_json(result).decode()


def bounded(result: JsonValue, limit: int) -> JsonValue:
    """The result, with shorter tables and series if it is too long. If that is not enough, an excerpt of its JSON."""
    if too_deep(result):
        return excerpt(as_text(result), limit)
    most = max(map(len, _lists_in(result)), default=0)
    while len(whole := as_text(result)) > limit:
        if most == 0:
            return excerpt(whole, limit)
        most = min(most // 2, most * limit * 2 // len(whole))
        result = _cut(result, most)
    return result


def for_a_model(result: JsonValue, limit: int) -> str:
    """A long result goes without its null fields, and with only the ends and the extremes of each series."""
    is_long = len(as_text(result)) > SHORT_CHARS and not too_deep(result)
    return as_text(bounded(_lean(result) if is_long else result, limit))


def shown_in(result: JsonValue, kind: str) -> Iterator[dict[str, JsonValue]]:
    """Each table, series or file in a result."""
    if isinstance(result, dict) and result.get("type") == kind:
        yield result
    elif isinstance(result, dict | list):
        for each in result.values() if isinstance(result, dict) else result:
            yield from shown_in(each, kind)


def _lean(value: JsonValue) -> JsonValue:
    if isinstance(value, list):
        return [_lean(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") == "series":
        with suppress(ValidationError):
            value = _outline(Series.model_validate(value)).model_dump(mode="json")
    return {key: _lean(each) for key, each in value.items() if each is not None}


def _outline(series: Series) -> Series:
    known = [(at, value) for at, value in series.points if value is not None]
    by_value = sorted(known, key=lambda point: point[1])
    kept = sorted({*known[:1], *known[-1:], *by_value[:1], *by_value[-1:]})
    return series.model_copy(update={"points": kept, "omitted": series.omitted + len(series.points) - len(kept)})


def _lists_in(result: JsonValue) -> list[list[JsonValue]]:
    found = (each.get(name) for kind, name in LISTS.items() for each in shown_in(result, kind))
    return [each for each in found if isinstance(each, list)]


def _cut(value: JsonValue, most: int) -> JsonValue:
    if isinstance(value, list):
        return [_cut(each, most) for each in value]
    if not isinstance(value, dict):
        return value
    name = LISTS.get(str(value.get("type")), "")
    items, omitted = value.get(name), value.get("omitted")
    if isinstance(items, list) and isinstance(omitted, int):
        return value | {name: items[:most], "omitted": omitted + len(items[most:])}
    return {key: _cut(each, most) for key, each in value.items()}
