"""What each parameter of a tool takes: from its `Slot`, or else from its name, description and JSON Schema."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import JsonValue

from intake_desk import Slot
from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.models.builtin.text.lexicon import FUNCTION_WORDS, meanings_of, uninflected
from intake_desk_service.models.builtin.text.tokens import tokenize, word_set, words_of
from intake_desk_service.models.builtin.values.comparisons import MILLISECONDS

_DAYS = word_set("date day fecha dia")
_FLAG_WORDS = word_set("is only include with show")
_KINDS_BY_WORD = (
    ("micros", word_set("micros")),
    ("file", word_set("file document attachment filename archivo fichero documento")),
    ("currency", word_set("currency moneda divisa")),
    ("since", word_set("since desde")),
    ("until", word_set("until hasta")),
    ("at", _DAYS),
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


Phrase = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Parameter:
    name: str
    kind: str
    """A `Slot`'s kind, or one of: integer, number, boolean, link, unknown."""
    required: bool
    slot: Slot
    """Its own, or what stands in for one."""
    declared: bool
    """Whether the slot is its own."""
    description: str = ""
    is_list: bool = False
    day_only: bool = False
    longest: int | None = None
    choices: Mapping[Phrase, JsonValue] = field(default_factory=dict)
    """By the uninflected words of each phrase."""

    @cached_property
    def cues(self) -> frozenset[Phrase]:
        """Its own name is always one."""
        return _phrases([*self.slot.cues, " ".join(words_of(self.name))])

    @cached_property
    def trailing_cues(self) -> frozenset[Phrase]:
        return _phrases(self.slot.trailing_cues)

    @cached_property
    def nouns(self) -> set[str]:
        """The meanings of the words for what it takes: "account"."""
        return meanings_of(self.slot.names or self.name)

    @cached_property
    def nouns_of_name(self) -> set[str]:
        return meanings_of(self.name) or {self.name}

    @property
    def is_needed(self) -> bool:
        return self.required or bool(self.slot.required_unless)

    @property
    def unit(self) -> str | None:
        """Of a comparison."""
        words = words_of(self.name)
        return self.slot.names or next((word for word in words if word == "micros" or word in MILLISECONDS), None)

    def has_shape(self, written: str) -> bool:
        return bool(self.slot.pattern and re.fullmatch(self.slot.pattern, written, re.IGNORECASE))

    def cased(self, written: str) -> str:
        spellings = (written, written.lower(), written.upper())
        return next((each for each in spellings if re.fullmatch(self.slot.pattern or "", each)), written)


def parameters_of(tool: ToolProfile) -> list[Parameter]:
    properties, listed = _object(tool.parameters.get("properties")), tool.parameters.get("required")
    required = listed if isinstance(listed, list) else []
    return [_parameter(tool, name, _resolved(schema, tool.parameters), required) for name, schema in properties.items()]


def _parameter(
    tool: ToolProfile, name: str, schema: Mapping[str, JsonValue], all_required: Sequence[JsonValue]
) -> Parameter:
    description = str(schema.get("description") or "")
    is_list, required = schema.get("type") == "array", name in all_required
    if is_list:
        schema = _resolved(schema.get("items"), tool.parameters)
    words, listed, longest = set(words_of(name)), schema.get("enum"), schema.get("maxLength")
    options = listed if isinstance(listed, list) else []
    kind = "choice" if options else _kind(words, schema)
    if kind == "text" and required and (words & _QUESTIONS or (len(all_required) == 1 and words <= _MESSAGES)):
        # Beside a required recipient or language, a text or a message is only a part of the request.
        kind = "request"
    slot = tool.slots.get(name) or Slot(
        pattern=_shape_of_example(description) if kind == "name" else None,
        cues=() if kind != "name" else _FROM if words & _STARTS else _TO if words & _ENDS else (),
    )
    declared = name in tool.slots
    choices: dict[Phrase, JsonValue] = {_uninflected(" ".join(words_of(str(each)))): each for each in options}
    choices |= {_uninflected(str(each)): each for each in options}
    choices = {
        phrase: value for phrase, value in choices.items() if not (slot.choices and FUNCTION_WORDS.issuperset(phrase))
    }
    if kind == "boolean" and not slot.choices:
        choices[_uninflected(" ".join(word for word in words_of(name) if word not in _FLAG_WORDS))] = True
    choices |= {_uninflected(phrase): value for value, phrases in slot.choices.items() for phrase in phrases}
    return Parameter(
        name,
        slot.kind if declared else kind,
        required,
        slot,
        declared,
        description,
        is_list,
        day_only=schema.get("format") == "date" or (not declared and "format" not in schema and bool(words & _DAYS)),
        longest=longest if isinstance(longest, int) else None,
        choices=choices,
    )


def _phrases(texts: Sequence[str]) -> frozenset[Phrase]:
    return frozenset(tuple(token.plain for token in tokenize(text)) for text in texts)


def _uninflected(phrase: str) -> Phrase:
    return tuple(uninflected(token.plain) for token in tokenize(phrase))


def _kind(words: set[str], schema: Mapping[str, JsonValue]) -> str:
    type_, format_ = schema.get("type", "string"), schema.get("format")
    if type_ in ("integer", "number", "boolean"):
        return "micros" if "micros" in words else str(type_)
    if type_ != "string":
        return "unknown"
    if format_ in ("date", "date-time") or words & {"date", "time", "fecha"}:
        return "since" if words & {"since", *_STARTS} else "until" if words & {"until", *_ENDS} else "at"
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
