"""A specialist's tool schemas in as few tokens as say the same, since every model call pays for all of them.

Limits on length and unknown arguments are left to validation, which explains them to a model that breaks one.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.models.protocol import ToolSpec

LENGTHS = ("maxLength", "minLength", "maxItems")
SHARED_FROM = 3
SHARED = "Where a tool does not describe one of these parameters, it means:"

Json = Mapping[str, Any]


def shortened(tools: Sequence[ToolProfile]) -> tuple[list[ToolSpec], str]:
    """The tools, and a note for the instructions with the descriptions that many of their parameters share."""
    schemas: list[Json] = [tool.parameters for tool in tools]
    shared = _shared_meanings(schemas)
    specs = [
        ToolSpec(tool.name, tool.description, _schema(schema, shared))
        for tool, schema in zip(tools, schemas, strict=True)
    ]
    return specs, "\n".join([SHARED, *(f"{name}: {meaning}" for name, meaning in shared.items())]) if shared else ""


def _shared_meanings(schemas: Sequence[Json]) -> dict[str, str]:
    meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for schema in schemas:
        for name, parameter in schema["properties"].items():
            meanings[name][parameter.get("description", "")] += 1
    commonest = {name: counts.most_common(1)[0] for name, counts in meanings.items() if "" not in counts}
    return {name: meaning for name, (meaning, tools) in commonest.items() if tools >= SHARED_FROM}


def _schema(schema: Json, shared: Mapping[str, str]) -> dict[str, Any]:
    properties = {name: _parameter(each, shared.get(name)) for name, each in schema["properties"].items()}
    return {**_without(schema, "additionalProperties"), "properties": properties}


def _parameter(schema: Json, shared: str | None) -> dict[str, Any]:
    kinds = [kind for kind in schema.get("anyOf", ()) if kind != {"type": "null"}]
    if len(kinds) == 1 and schema.get("default", ...) is None:
        # Leaving it out says the same as null.
        schema = {**kinds[0], **_without(schema, "anyOf", "default")}
    if isinstance(items := schema.get("items"), Mapping):
        schema = {**schema, "items": _without(items, *LENGTHS)}
    said_once = ["description"] if schema.get("description") == shared else []
    return _without(schema, *LENGTHS, *said_once)


def _without(schema: Json, *keywords: str) -> dict[str, Any]:
    return {keyword: value for keyword, value in schema.items() if keyword not in keywords}
