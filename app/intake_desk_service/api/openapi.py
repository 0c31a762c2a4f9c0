"""The OpenAPI document, with what FastAPI cannot see from the routes."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from intake_desk_service.api.guard.middleware import is_public
from intake_desk_service.api.problems import MEDIA_TYPE, Problem
from intake_desk_service.api.specialists import ToolReply
from intake_desk_service.domain.event import AnswerDelta, ToolCalled, ToolReturned
from intake_desk_service.settings import Settings

Json = dict[str, Any]

SCHEMAS = "#/components/schemas/"
FILE = {"type": "string", "format": "binary", "minLength": 1}
BODIES: list[type[BaseModel]] = []
"""Those that routes read themselves, as `json_content` meets them."""
SOMETIMES_ABSENT = {
    (model.__name__, name)
    for model in (ToolCalled, ToolReturned, ToolReply)
    for name, each in model.model_fields.items()
    if each.exclude_if
}

TAGS = {
    "requests": "Ask, follow each step, and read the answer with its cost.",
    "approvals": "Risky actions wait here for a person.",
    "schedules": "Requests that repeat.",
    "files": "Documents, statements and traces to ask about.",
    "specialists": "Who can answer, with which tools and at what risk.",
    "costs": "What was spent, from every stored model call.",
    "identity": "Who is calling.",
    "operations": "Probes and metrics.",
}
BEARER = {
    "type": "http",
    "scheme": "bearer",
    "description": "An API key from `desk keys create`, or a JWT. A desk on loopback with no identity needs none.",
}
ON_BEHALF_OF = {
    "On-Behalf-Of": "The person whom a key made with `--on-behalf-of` speaks for.",
    "On-Behalf-Of-Groups": "That person's groups, separated by commas.",
}
REFUSALS = {
    "401": "Credentials are missing, wrong, expired or revoked.",
    "403": "The caller's roles or limits do not allow it, or it came from another site's page.",
    "404": "It does not exist, or it is someone else's.",
    "413": "The body, the text or a file is over its limit.",
    "422": "A parameter or the body is not valid.",
    "429": "The caller is over a limit. Wait for `Retry-After`.",
    "4XX": "Refused. `detail` says why and what to do.",
    "503": "The desk is full, or cannot reach what it needs. Wait for `Retry-After`.",
}


def json_content(model: type[BaseModel], examples: Mapping[str, object]) -> Json:
    BODIES.append(model)
    shown = {name: {"value": value} for name, value in examples.items()}
    return {"application/json": {"schema": {"$ref": SCHEMAS + model.__name__}, "examples": shown}}


def header(description: str, kind: str = "string") -> Json:
    return {"description": description, "schema": {"type": kind}}


def document(app: FastAPI, settings: Settings) -> Json:
    tags = [{"name": name, "description": text} for name, text in TAGS.items()]
    described = get_openapi(
        title=app.title, version=app.version, description=app.description, routes=app.routes, tags=tags
    )
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            _complete(operation, path, public=is_public(method.upper(), path, settings))
    returned = _definitions("serialization", Problem, AnswerDelta) | described["components"]["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):
        returned.pop(unused, None)
    for name, schema in returned.items():
        # Pydantic takes a field with a default for optional, but a reply always has it.
        if "properties" in schema:
            schema["required"] = [field for field in schema["properties"] if (name, field) not in SOMETIMES_ABSENT]
    described["components"] = {
        "schemas": dict(sorted((_bodies(returned) | returned).items())),
        "securitySchemes": {"bearer": BEARER},
        "parameters": {name: {"name": name, "in": "header", **header(text)} for name, text in ON_BEHALF_OF.items()},
    }
    return described


def _complete(operation: Json, path: str, *, public: bool) -> None:
    statuses = {"4XX", "503"} if public else {"401", "403", "429", "4XX", "503"}
    statuses |= {"404"} if "{" in path else set()
    statuses |= {"413", "422"} if "requestBody" in operation else {"422"} & operation["responses"].keys()
    responses = operation["responses"] | {status: {"description": REFUSALS[status]} for status in statuses}
    for status, response in responses.items():
        if status >= "4":
            response["content"] = {MEDIA_TYPE: {"schema": {"$ref": SCHEMAS + "Problem"}}}
        if status in ("429", "503"):
            response["headers"] = {"Retry-After": header("Seconds.", "integer") | {"required": True}}
    operation["responses"] = dict(sorted(responses.items()))
    operation["security"] = [] if public else [{"bearer": []}]
    if not public:
        shared = [{"$ref": f"#/components/parameters/{name}"} for name in ON_BEHALF_OF]
        operation["parameters"] = [*operation.get("parameters", ()), *shared]


def _bodies(returned: Json) -> Json:
    """An object that is both sent and returned, such as a budget, is described once each way."""
    sent = _definitions("validation", *BODIES)
    text = json.dumps(sent)
    names = {name: f"{name}Input" if name in returned and "properties" in sent[name] else name for name in sent}
    for name, distinct in names.items():
        text = text.replace(f'"{SCHEMAS}{name}"', f'"{SCHEMAS}{distinct}"')
    return {names[name]: schema for name, schema in json.loads(text).items()}


def _definitions(mode: JsonSchemaMode, *models: type[BaseModel]) -> Json:
    found: Json = models_json_schema([(model, mode) for model in models], ref_template=SCHEMAS + "{model}")[1]["$defs"]
    return found
