"""Reading a body as JSON, within limits that let whatever is accepted be stored and read back."""

import codecs
import math
from typing import TypeVar

from fastapi import Request
from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import from_json

from intake_desk_service.api.problems import faults
from intake_desk_service.domain.refusal import Invalid

DEPTH = 32

Model = TypeVar("Model", bound=BaseModel)


async def read_json(request: Request) -> JsonValue:
    """None for no body. The content type is not looked at, so that a bare `curl -d` works."""
    body = (await request.body()).removeprefix(codecs.BOM_UTF8)
    if body and (coding := request.headers.get("content-encoding", "identity")) != "identity":
        raise Invalid(f"The body is encoded as {coding[:40]}. Send it uncompressed.")
    return parse_json(body, "The body") if body else None


def parse_json(source: bytes, subject: str) -> JsonValue:
    try:
        value: JsonValue = from_json(source.decode(), allow_inf_nan=False)
    except UnicodeDecodeError as error:
        raise Invalid(f"{subject} is not UTF-8, at byte {error.start}. Send JSON as UTF-8.") from None
    except ValueError as error:
        raise Invalid(f"{subject} is not valid JSON: {error}.") from None
    level = [value]
    for _ in range(DEPTH + 1):
        if any(isinstance(each, float) and math.isinf(each) for each in level):
            raise Invalid(f"{subject} holds a number that is too large. Write it as a string.")
        lists = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        if not (level := [inner for each in lists for inner in each]):
            return value
    raise Invalid(f"{subject} is nested more than {DEPTH} levels deep. Flatten it.")


def validated(model: type[Model], value: object) -> Model:
    if not isinstance(value, dict):
        raise Invalid("The body must be a JSON object; /openapi.json describes it.")
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Invalid(faults(error.errors())) from None
