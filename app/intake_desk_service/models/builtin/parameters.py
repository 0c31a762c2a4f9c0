"""What each parameter of a tool takes: from its `Slot`, or else from its name, description and JSON Schema."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from pydantic import JsonValue

from intake_desk import Text
from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.models.builtin.text import tokenize, word_set, words_of

_KINDS_BY_WORD = (
    ("micros", word_set("micros")),
    ("file", word_set("file document attachment filename archivo fichero documento")),
    ("currency", word_set("currency moneda divisa")),
    ("since", word_set("since desde")),
    ("until", word_set("until hasta")),
    ("date", word_set("date day fecha dia")),
    ("link", word_set("email url uri link correo")),
    (
        "text",
        word_set(
            "query q question text prompt message search keyword keywords term terms topic title subject summary body"
            " content description note comment reason consulta pregunta texto mensaje titulo asunto"
            " input request"
        ),
    ),
)
_QUESTIONS = word_set("question prompt pregunta")
_MESSAGES = word_set("text message texto mensaje input request user")
_STARTS = word_set("from start begin after source origin src origen inicio")
_ENDS = word_set("to end before destination target dest dst recipient destino fin")
_FROM = ("from", "de", "desde")
_TO = ("to", "into", "a", "al", "para", "hacia")


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    """A `Slot`'s kind, or one of: choice, integer, number, boolean, date, link, unknown."""
    required: bool
    declared: bool = False
    """Whether it has a `Slot`."""
    names: str | None = None
    pattern: str | None = None
    cues: Sequence[str] = ()
    ask: Mapping[str, str] = field(default_factory=dict)
    description: str = ""
    choices: Sequence[JsonValue] = ()
    is_list: bool = False
    day_only: bool = False
    verbatim: bool = False
    """Whether it takes the request as it was written."""


def parameters_of(tool: ToolProfile) -> list[Parameter]:
    properties, required = _object(tool.parameters.get("properties")), tool.parameters.get("required")
    parameters = [
        _parameter(tool, name, _resolved(schema, tool.parameters), isinstance(required, list) and name in required)
        for name, schema in properties.items()
    ]
    alone = sum(each.required for each in parameters) == 1
    return [replace(each, verbatim=_is_verbatim(each, alone)) for each in parameters]


def _is_verbatim(parameter: Parameter, alone: bool) -> bool:
    """Beside a required recipient or language, a text or a message is only a part of the request."""
    words = set(words_of(parameter.name))
    whole = words & _QUESTIONS or (alone and words <= _MESSAGES)
    return bool(whole) and parameter.kind == "text" and parameter.required and not parameter.cues


def _parameter(tool: ToolProfile, name: str, schema: Mapping[str, JsonValue], required: bool) -> Parameter:
    description = str(schema.get("description") or "")
    is_list = schema.get("type") == "array"
    if is_list:
        schema = _resolved(schema.get("items"), tool.parameters)
    day_only = schema.get("format") == "date"
    if slot := tool.slots.get(name):
        return Parameter(
            name,
            slot.kind,
            required,
            True,
            slot.names,
            slot.pattern,
            slot.cues,
            vars(slot.ask) if isinstance(slot.ask, Text) else slot.ask,
            description,
            (),
            is_list,
            day_only,
        )
    words = set(words_of(name))
    choices = schema.get("enum")
    kind = "choice" if isinstance(choices, list) else _kind(words, schema)
    return Parameter(
        name,
        kind,
        required,
        pattern=_shape_of_example(description) if kind == "name" else None,
        cues=_FROM if words & _STARTS else _TO if words & _ENDS else (),
        description=description,
        choices=choices if isinstance(choices, list) else (),
        is_list=is_list,
        day_only=day_only or kind == "date" or "date" in words,
    )


def _kind(words: set[str], schema: Mapping[str, JsonValue]) -> str:
    type_, format_ = schema.get("type", "string"), schema.get("format")
    if type_ in ("integer", "number", "boolean"):
        return "micros" if "micros" in words else str(type_)
    if type_ != "string":
        return "unknown"
    if format_ in ("date", "date-time") or words & {"date", "time", "fecha"}:
        return "since" if words & {"since", *_STARTS} else "until" if words & {"until", *_ENDS} else "date"
    if format_ in ("email", "uri"):
        return "link"
    return "name" if "id" in words else next((kind for kind, hints in _KINDS_BY_WORD if words & hints), "name")


def _shape_of_example(description: str) -> str | None:
    """From "Employee id, such as emp-104", a pattern for other such ids."""
    example = next((each for each in tokenize(description) if each.kind == "id" and each.plain[-1].isdigit()), None)
    return re.sub(r"\d+", r"\\d+", re.escape(example.written)) if example else None


def _resolved(schema: JsonValue, root: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """Without the wrapping that an optional or a referenced type has."""
    found = _object(schema)
    options = found.get("anyOf") or found.get("oneOf") or found.get("allOf")
    if isinstance(options, list):
        found = next((each for each in map(_object, options) if each.get("type") != "null"), {}) | found
    if isinstance(reference := found.get("$ref"), str):
        found = _object(_object(root.get("$defs") or root.get("definitions")).get(reference.rpartition("/")[2])) | found
    if isinstance(types := found.get("type"), list):
        found = found | {"type": next((each for each in types if each != "null"), "string")}
    return found


def _object(value: JsonValue) -> dict[str, JsonValue]:
    return value if isinstance(value, dict) else {}
