"""Words for the result of a tool that has no renderer of its own."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from intake_desk import Language, Locale, Text
from intake_desk_service.domain.excerpts import as_text, one_line

SHOWN_ITEMS = 20
VALUE_CHARS = 2000
NOTHING = Text("Nothing was found.", es="No se encontró nada.")
YES = Text("yes", es="sí")
NO = Text("no", es="no")
DONE = Text("Done.", es="Hecho.")
MORE = Text("… and {more} more, {total} in all.", es="… y {more} más, {total} en total.")
FILE = Text("the file {name} is attached", es="se adjunta el archivo {name}")
SERIES = Text("{title}: {count} points, from {low} to {high}", es="{title}: {count} puntos, de {low} a {high}")


def worded(result: JsonValue, language: Language) -> str:
    """A long list says how long it is. The request's `results` hold the rest."""
    if isinstance(result, dict) and list(result) == ["result"]:
        result = result["result"]
    if isinstance(result, str):
        return result
    if result is None:
        return DONE[language]
    return "\n".join(_lines(result, language)) or NOTHING[language]


def _lines(value: JsonValue, language: Language) -> Iterator[str]:
    match value:
        case {"type": "table", "columns": list(columns), "rows": list(rows), "omitted": int(omitted)}:
            if isinstance(value, dict) and (title := value.get("title")):
                yield f"{title}:"
            titles = [str(each.get("title") if isinstance(each, dict) else each) for each in columns]
            shown: list[JsonValue] = [dict(zip(titles, row, strict=False)) for row in rows if isinstance(row, list)]
            yield from _items(shown, len(rows) + omitted, language)
        case {"type": "file" | "series"}:
            yield _inline(value, language)
        case dict():
            for name, each in value.items():
                label = _label(name[:1].upper() + name[1:])
                if _is_long(each):
                    yield f"{label}:"
                    yield from _lines(each, language)
                elif each is not None:
                    yield f"{label}: {_inline(each, language)}"
        case list():
            yield from _items(value, len(value), language)
        case _:
            yield _inline(value, language)


def _items(items: Sequence[JsonValue], total: int, language: Language) -> Iterator[str]:
    for each in items[:SHOWN_ITEMS]:
        yield f"- {_inline(each, language)}"
    if (more := total - len(items[:SHOWN_ITEMS])) > 0:
        number = Locale(language).number
        yield MORE[language].format(more=number(more), total=number(total))


def _inline(value: JsonValue, language: Language) -> str:
    match value:
        case {"type": "file", "name": str(name)}:
            return FILE[language].format(name=name)
        case {"type": "series", "title": str(title), "points": list(points)}:
            figures = [each[1] for each in points if isinstance(each, list) and isinstance(each[1], int | float)]
            low, high = min(figures, default="-"), max(figures, default="-")
            return SERIES[language].format(title=title, count=len(points), low=low, high=high)
        case bool():
            return (YES if value else NO)[language]
        case dict():
            text = ", ".join(
                f"{_label(name)}: {_inline(each, language)}" for name, each in value.items() if each is not None
            )
        case list():
            text = ", ".join(_inline(each, language) for each in value)
        case _:
            return as_text(value)
    return one_line(text, VALUE_CHARS) or "—"


def _is_long(value: JsonValue) -> bool:
    if isinstance(value, list):
        return len(value) > SHOWN_ITEMS or any(isinstance(each, dict | list) for each in value)
    return isinstance(value, dict) and value.get("type") == "table"


def _label(name: str) -> str:
    return name.replace("_", " ")
