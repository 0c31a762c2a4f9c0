"""The desk as a model, for OpenAI clients and chat front ends."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sse_starlette import EventSourceResponse

from intake_desk import Risk
from intake_desk_service.api.bodies import read_json
from intake_desk_service.api.protocols.openai.completions import Completion
from intake_desk_service.api.protocols.openai.errors import error_response
from intake_desk_service.api.protocols.openai.messages import MODELS, READS, ChatRequest
from intake_desk_service.api.protocols.openai.submitting import submit
from intake_desk_service.api.protocols.session import Session, checked
from intake_desk_service.api.public_url import public_url
from intake_desk_service.domain.refusal import Invalid

router = APIRouter(prefix="/v1", include_in_schema=False)


@router.get("/models")
async def list_models(http: Request) -> Response:
    may_write = Session.of(http.scope).caller.scope.max_risk > Risk.READ
    return JSONResponse({"object": "list", "data": [_model(name) for name in (MODELS if may_write else [READS])]})


@router.get("/models/{name}")
async def get_model(name: str) -> Response:
    return JSONResponse(_model(name)) if name in MODELS else _no_model(name)


@router.post("/chat/completions")
async def complete(http: Request) -> Response:
    session, body = Session.of(http.scope), await read_json(http)
    if not isinstance(body, dict):
        raise Invalid('The body must be a JSON object with "model" and "messages".')
    chat = checked(ChatRequest, body)
    if chat.model not in MODELS:
        return _no_model(chat.model)
    settings = session.desk.settings
    completion = Completion(session, chat, await submit(session, chat), public_url(http.scope, settings))
    if chat.stream:
        return EventSourceResponse(completion.chunks(), ping=settings.server.heartbeat_seconds, sep="\n")
    return await completion.whole()


def _model(name: str) -> dict[str, object]:
    return {"id": name, "object": "model", "created": 0, "owned_by": "intake-desk"}


def _no_model(name: str) -> Response:
    return error_response(404, f'No model "{name[:80]}". The models are: {", ".join(MODELS)}.', "model_not_found")
