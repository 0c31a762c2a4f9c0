"""Every error, as RFC 9457 `application/problem+json`."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Scope

from intake_desk import Language
from intake_desk_service.domain.refusal import Refusal

MEDIA_TYPE = "application/problem+json"
FAULTS_SHOWN = 5


class Problem(BaseModel):
    """An error, as in RFC 9457."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="The cause, and what to do.")


class Failed(Refusal):
    status = 500


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    detail = detail.encode(errors="replace").decode()
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def language_wanted(scope: Scope) -> Language:
    return "es" if Headers(scope=scope).get("accept-language", "").lower().startswith("es") else "en"


def refused(refusal: Refusal, scope: Scope) -> Response:
    passing = refusal.retry_after or refusal.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
    headers = {"Retry-After": str(refusal.retry_after or 1)} if passing else {}
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    if refusal.es and language_wanted(scope) == "es":
        return problem(refusal.status, refusal.es, headers | {"Content-Language": "es"})
    return problem(refusal.status, refusal.detail, headers)


def faults(errors: Iterable[Mapping[str, Any]]) -> str:
    """Validation errors, as sentences that name each field."""
    sentences = []
    for error in list(errors)[:FAULTS_SHOWN]:
        place = ".".join(str(part)[:80] for part in error["loc"] if part not in ("body", "query", "path", "header"))
        if error["type"] == "extra_forbidden":
            sentences.append(f'"{place}" is not a field; /openapi.json lists them.')
        else:
            sentences.append(f"{place or 'The body'}: {error['msg'].removeprefix('Value error, ')}.")
    return " ".join(sentences)


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def on_refusal(request: Request, refusal: Refusal) -> Response:
        return refused(refusal, request.scope)

    @app.exception_handler(RequestValidationError)
    async def on_invalid(_: Request, error: RequestValidationError) -> Response:
        # An id that cannot exist is answered as one that does not.
        if any(fault["loc"][0] == "path" for fault in error.errors()):
            return problem(404, "Nothing has that id or name. Use one that the desk returned.")
        return problem(422, faults(error.errors()))

    @app.exception_handler(HTTPException)
    async def on_http(request: Request, error: HTTPException) -> Response:
        unrouted = f"There is no route {request.method} {request.scope['path'][:200]}. /openapi.json lists them."
        return problem(error.status_code, unrouted if error.status_code in (404, 405) else error.detail, error.headers)

    @app.exception_handler(Exception)
    async def on_fault(request: Request, error: Exception) -> Response:
        name = type(error).__name__
        fault = Failed(
            f"The desk failed with {name}. Its log has the details.",
            es=f"El servicio falló con {name}. Su registro tiene los detalles.",
        )
        return refused(fault, request.scope)
