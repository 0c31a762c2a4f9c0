"""JSON Schemas cut down to what every server accepts. The desk still validates arguments against the full one."""

from collections.abc import Mapping

from pydantic import JsonValue

_KEPT = ("type", "description", "required", "minimum", "maximum", "minItems", "maxItems")
_TOLD_IN_WORDS = ("format", "pattern", "default", "exclusiveMinimum", "exclusiveMaximum")
_MAX_REFERENCES = 4
"""How deep references are followed, which ends a recursive schema."""


def plain_schema(schema: dict[str, JsonValue]) -> dict[str, JsonValue]:
    definitions = schema.get("$defs") or schema.get("definitions")
    return _plain(schema, definitions if isinstance(definitions, dict) else {}, _MAX_REFERENCES)


def _plain(schema: JsonValue, definitions: Mapping[str, JsonValue], references: int) -> dict[str, JsonValue]:
    if not isinstance(schema, dict):
        return {"type": "string"}
    if isinstance(reference := schema.get("$ref"), str):
        target = definitions.get(reference.rpartition("/")[2])
        if not references or not isinstance(target, dict):
            return {"type": "object"}
        return _plain(target | _without(schema, "$ref"), definitions, references - 1)
    for keyword in ("anyOf", "oneOf", "allOf"):
        if isinstance(options := schema.get(keyword), list):
            first = next((one for one in options if isinstance(one, dict) and one.get("type") != "null"), {})
            return _plain(first | _without(schema, keyword), definitions, references)

    plain = {keyword: schema[keyword] for keyword in _KEPT if keyword in schema}
    if isinstance(types := plain.get("type"), list):
        plain["type"] = next((name for name in types if name != "null"), "string")
    plain.setdefault("type", "object" if "properties" in schema else "string")
    notes = [f"{keyword}: {schema[keyword]}" for keyword in _TOLD_IN_WORDS if schema.get(keyword) is not None]
    values = [schema["const"]] if "const" in schema else schema.get("enum")
    if isinstance(values, list):
        if all(isinstance(value, str) for value in values):
            plain["enum"] = values
        else:
            notes.append(f"one of: {values}")
    if notes:
        plain["description"] = f"{plain.get('description', '')} ({'; '.join(notes)})".strip()
    if isinstance(properties := schema.get("properties"), dict):
        plain["properties"] = {name: _plain(one, definitions, references) for name, one in properties.items()}
    if plain["type"] == "array":
        plain["items"] = _plain(schema.get("items"), definitions, references)
    return plain


def _without(schema: dict[str, JsonValue], keyword: str) -> dict[str, JsonValue]:
    return {name: value for name, value in schema.items() if name != keyword}
