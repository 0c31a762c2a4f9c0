"""Tool calls that a model wrote in its text, because its server has no parser for them or the parser missed."""

import ast
import json
import re
from collections.abc import Sequence

from pydantic import JsonValue

from intake_desk_service.domain.conversation import AssistantMessage
from intake_desk_service.models.http.calls import require_few_calls, tool_call
from intake_desk_service.models.http.chat import Chat
from intake_desk_service.models.http.failures import BadReply
from intake_desk_service.models.protocol import ToolSpec

MAX_CHARS = 200_000
"""Of the calls in one reply."""

_NAME_KEYS = ("name", "tool", "tool_name", "function", "action")
_ARGUMENT_KEYS = ("arguments", "parameters", "args", "input", "tool_input", "action_input")
_WRAPPER_KEYS = ("tool_calls", "tool_call", "function_call", "function")

_TAG = r"</?(?:\w+:)?(?:tool_?calls?|function_calls?|tool_use|tool_code)>|\[/?(?:END_)?TOOL_(?:CALLS|REQUEST)\]"
_MARKER = re.compile(
    rf"{_TAG}|<[|｜][^<>\n]{{0,20}}(?:tool|function|python_tag|invoke)"
    r"|<function[= ]|<start_function_call>|<(?:\w+:)?invoke name="
    r"|(?:<\|start\|>assistant ?)?(?:<\|channel\|>\w+ )?\bto=functions\.|```tool_(?:code|call)"
    r"|^Action: ?\w+\s+Action Input:",
    re.I | re.M,
)
_JSON_START = re.compile(r"```|<tools>|(?:functools)?\[\s*\{|\{")
_FILLER = re.compile(
    rf"(?:[\s,;]|{_TAG}|</?tools>|</function>|```(?:json|python|xml|tool_code|tool_call)?|functools|Action(?: Input)?:"
    r"|\[ARGS\]|<\|start\|>assistant|<\|channel\|>\w+|to=|function(?=<｜)|json(?=\s*[<{])|<[|｜][^<>\n]{1,40}>)*+",
    re.I,
)
"""What the chat templates put around a call, and between its name and its arguments."""
_NAME = re.compile(r"<function=([\w.-]+)>|([\w.-]+)(?::\d+)?")
_ELEMENT = re.compile(r'<(?:function=|invoke name=")([\w.-]+)"?>\s*((?:<parameter.*?)?)</(?:function|invoke)>', re.S)
_PARAMETER = re.compile(r'<parameter(?:=| name=")([\w.-]+)"?>\n?(.*?)\n?</parameter>\s*', re.S)

_Written = tuple[str, JsonValue]
"""A tool's name and its arguments."""


def with_written_calls(message: AssistantMessage, chat: Chat) -> AssistantMessage:
    """Calls that end the text are run. Any other is the model's fault, and never an answer."""
    start = None if message.calls else _start_of_calls(message.text, chat.tools)
    if start is None:
        return message
    written = message.text[start:]
    try:
        found = _read_calls(written, chat.tools)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        found = []
    if not found or _is_quoted(written, chat):
        raise BadReply(
            "wrote a tool call as text, in a form that cannot be run; turn on the server's tool call parser "
            "for this model, or use another model"
        )
    require_few_calls(len(found))
    taken_ids = chat.call_ids()
    calls = tuple(tool_call(name, json.dumps(arguments), None, taken_ids) for name, arguments in found)
    return AssistantMessage(text=message.text[:start].strip(), calls=calls)


def _start_of_calls(text: str, tools: Sequence[ToolSpec]) -> int | None:
    offered = rf"(?:functions\.|default_api\.)?(?:{'|'.join(re.escape(tool.name) for tool in tools) or '(?!)'})"
    # Only on a line of its own: an answer may well say which call it rests on.
    code = rf"^(?:```\w*\n)?(?:\[|print\()?{offered}(?:\((?:.*[)\],])?| ?\{{.*)$"
    starts = [_MARKER.search(text), re.search(code, text, re.M)]
    named = rf"""["'](?:{"|".join(_NAME_KEYS)})["']: ?["']"""
    has_arguments = re.search(rf"""["'](?:{"|".join(_ARGUMENT_KEYS)})["']:""", text)
    names_a_tool = re.search(rf"""{named}{offered}["']""", text)
    is_bare_call = re.search(rf"""\{{\s*{named}(?:{offered}["']\s*\}}|[\w.-]+["'],\s*["']arguments["']:)""", text)
    if (names_a_tool and has_arguments) or is_bare_call:
        starts.append(_JSON_START.search(text))
    return min((found.start() for found in starts if found), default=None)


def _is_quoted(written: str, chat: Chat) -> bool:
    """A model that repeats a call from a document or a result has not decided to make it."""

    def letters(text: str) -> str:
        return re.sub(r"\\[nrt]|\W", "", text)

    call = letters(written)
    return any(call in letters(each.text) for each in chat.messages if not isinstance(each, AssistantMessage))


def _read_calls(text: str, tools: Sequence[ToolSpec]) -> list[_Written]:
    """Raises `ValueError` unless the text holds nothing but calls."""
    if len(text) > MAX_CHARS:
        raise ValueError
    found: list[_Written] = []
    while text := _without_filler(text):
        if element := _ELEMENT.match(text):
            found.append((element[1], _parameters(element[1], element[2], tools)))
            text = text[element.end() :]
        elif re.match(r"\[?[\w.]+\(", text):
            code, text = re.split(r"(?=```|</tool|<\|)|$", text, maxsplit=1)
            found += _from_python(code)
        elif name := _NAME.match(text):
            arguments, text = _json_at_start(_without_filler(text[name.end() :]))
            found.append((name[1] or name[2], arguments))
        else:
            value, text = _json_at_start(text)
            found += _from_json(value)
    return found


def _without_filler(text: str) -> str:
    return _FILLER.sub("", text, count=1)


def _json_at_start(text: str) -> tuple[JsonValue, str]:
    value, end = json.JSONDecoder().raw_decode(text)
    return value, text[end:]


def _from_json(value: JsonValue) -> list[_Written]:
    if isinstance(value, list):
        return [call for item in value for call in _from_json(item)]
    if not isinstance(value, dict):
        raise ValueError
    for key in _WRAPPER_KEYS:
        if isinstance(value.get(key), list | dict):
            return _from_json(value[key])
    (name,) = (value[key] for key in _NAME_KEYS if key in value)
    # An argument written beside the name would be lost.
    if not isinstance(name, str) or value.keys() - {*_NAME_KEYS, *_ARGUMENT_KEYS, "id", "type"}:
        raise ValueError
    return [(name, next((value[key] for key in _ARGUMENT_KEYS if key in value), None))]


def _from_python(code: str) -> list[_Written]:
    """The code is parsed, never run: only literals can be arguments."""
    found: list[_Written] = []
    nodes: list[ast.AST] = list(ast.parse(code.strip()).body)
    while nodes:
        match nodes.pop(0):
            case ast.Expr(value=inner) | ast.Call(func=ast.Name(id="print"), args=[inner]):
                nodes.insert(0, inner)
            case ast.List(elts=items):
                nodes[:0] = items
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[], keywords=keywords):
                arguments = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                found.append((name, json.loads(json.dumps(arguments))))
            case _:
                raise ValueError
    return found


def _parameters(tool: str, body: str, tools: Sequence[ToolSpec]) -> JsonValue:
    """Every value is written as text, so the schema tells "0042" from 42."""
    properties = next((each.parameters.get("properties") for each in tools if each.name == tool), None)
    schemas = properties if isinstance(properties, dict) else {}
    arguments: dict[str, JsonValue] = {}
    while body:
        if not (parameter := _PARAMETER.match(body)):
            raise ValueError
        name, value = parameter.groups()
        arguments[name] = value if _takes_text(schemas.get(name)) else _json_or_text(value)
        body = body[parameter.end() :]
    return arguments


def _takes_text(schema: JsonValue) -> bool:
    if not isinstance(schema, dict):
        return False
    options = schema.get("anyOf")
    return "string" in str(schema.get("type")) or (isinstance(options, list) and any(map(_takes_text, options)))


def _json_or_text(text: str) -> JsonValue:
    try:
        value: JsonValue = json.loads(text)
    except ValueError:
        return text
    return value
