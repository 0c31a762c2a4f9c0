"""A tool call's id and arguments, however the call arrived."""

import json
import secrets

from pydantic import JsonValue
from pydantic_core import from_json

from intake_desk_service.domain.conversation import ToolCall
from intake_desk_service.domain.nesting import MAX_DEPTH, too_deep
from intake_desk_service.models.http.failures import BadReply

MAX_CALLS = 128


def require_few_calls(count: int) -> None:
    if count > MAX_CALLS:
        raise BadReply(f"asked for more than {MAX_CALLS} tool calls in one reply", retryable=False)


def tool_call(name: str, arguments: str, given_id: str | None, taken_ids: set[str]) -> ToolCall:
    """Its id is added to `taken_ids`."""
    # Nine letters and digits is the one form of id that every server accepts.
    call_id = given_id if given_id and given_id not in taken_ids else secrets.token_hex(5)[:9]
    taken_ids.add(call_id)
    values, problem = read_arguments(arguments)
    name = name.strip().removeprefix("functions.") or "unnamed"
    return ToolCall(id=call_id, name=name, arguments=values, problem=problem)


def read_arguments(text: str) -> tuple[dict[str, JsonValue], str | None]:
    """The arguments, or why there are none. Broken JSON is never repaired: a guess could change an amount."""
    try:
        value = from_json(text, allow_inf_nan=False) if text.strip() else None
        if isinstance(value, str):
            value = from_json(value, allow_inf_nan=False) if value.strip() else None
        # A number such as 1e999 parses as infinity, which could not be sent back.
        json.dumps(value, allow_nan=False)
    except ValueError as error:
        return {}, f"The arguments are not valid JSON ({error}). Call the tool again with one JSON object."
    if value is None or value == []:
        return {}, None
    if not isinstance(value, dict):
        return {}, "The arguments must be a JSON object. Call the tool again with one."
    if too_deep(value):
        return {}, f"The arguments are nested more than {MAX_DEPTH} deep. Call the tool again with flatter ones."
    return value, None
