"""A file's JSON values: one, one a line, or one after another. A damaged stretch costs only itself."""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from intake_desk import ToolError
from intake_desk_observability.formats import refusals
from intake_desk_observability.formats.values import Json

SHAPE_ERRORS = (AttributeError, KeyError, TypeError, ValueError, ArithmeticError)
"""What a reader raises when it meets the wrong shape."""
_BETWEEN = re.compile(r"[\s,\ufeff\x1a\x1e]*")
_NEXT_START = re.compile(r"[\n\0](?=[{\[])")
_UNDECODED = re.compile(r"[\udc80-\udcff]")
_TELEMETRY_KEY = re.compile(r'trace_?id|"(resource_?(logs|metrics)|resultType|metric|stream)"', re.IGNORECASE)


class Document(NamedTuple):
    start: int
    end: int
    value: Json = None
    fault: ToolError | None = None


def documents(text: str, name: str, hook: Callable[[Json], Json]) -> Iterator[Document]:
    """`hook` sees each object as it is parsed. Bytes that were not decoded are in `text` as lone surrogates."""
    decoder = json.JSONDecoder(strict=False, object_hook=hook)
    undecoded = not text.isascii() and bool(_UNDECODED.search(text))
    position = _skip(text, 0)
    while position < len(text):
        document = _read(decoder, text, position, name)
        if undecoded and not document.fault and _UNDECODED.search(text, position, document.end):
            document = Document(position, document.end, fault=refusals.not_unicode(name))
        yield document
        position = _skip(text, document.end)


def _read(decoder: json.JSONDecoder, text: str, start: int, name: str) -> Document:
    fault: ToolError = refusals.unsupported(name)
    try:
        if text[start] in "[{":
            value, end = decoder.raw_decode(text, start)
            return Document(start, end, value)
    except json.JSONDecodeError as error:
        if error.msg.startswith("Unterminated") or not re.compile(r'[]},"]').search(text, error.pos):
            fault = refusals.truncated(name, error.lineno)
        elif _TELEMETRY_KEY.search(text, start, error.pos + 4096):
            fault = refusals.invalid_json(name, error)
    except RecursionError:
        fault = refusals.unsupported(name)
    except SHAPE_ERRORS as error:
        fault = refusals.malformed(name, error)
    resumed = _NEXT_START.search(text, start)
    return Document(start, resumed.end() if resumed else len(text), fault=fault)


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN.match(text, position)
    return gap.end() if gap else position
