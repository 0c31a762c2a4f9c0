"""Reading the body of `POST /requests`, which is JSON or a form with files."""

from fastapi import Request
from starlette.datastructures import FormData

from intake_desk_service.api import forms
from intake_desk_service.api.bodies import parse_json, read_json, validated
from intake_desk_service.api.openapi import FILE, json_content
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.domain.request import MAX_ATTACHMENTS, Submission
from intake_desk_service.engine.desk import Desk

JSON_FIELDS = ("budget", "metadata", "scope")

EXAMPLES = {
    "A question": {"text": "¿Por qué va lento el gateway de inferencia y cuánto saldo le queda al agente agt-7741?"},
    "A payment, which waits for approval": {"text": "Pay 50,000µ from agt-7741 to prov-0042"},
    "One specialist, with a budget": {
        "text": "What is ops-main's balance?",
        "specialist": "treasury",
        "budget": {"tokens": 20000},
        "metadata": {"ticket": "OPS-12"},
    },
}
FORM = {
    "type": "object",
    "required": ["text"],
    "properties": {
        "text": {"type": "string", "minLength": 1},
        "file": {"type": "array", "items": FILE, "maxItems": MAX_ATTACHMENTS},
        "attachments": {"type": "array", "items": {"type": "string"}, "description": "Ids from `POST /files`."},
        **{name: {"type": "string"} for name in ("thread_id", "specialist", "language", "timezone")},
        **{name: {"type": "string", "description": "As JSON."} for name in JSON_FIELDS},
    },
}
BODY = {"required": True, "content": json_content(Submission, EXAMPLES) | {"multipart/form-data": {"schema": FORM}}}


async def read_submission(request: Request, desk: Desk, caller: Principal) -> Submission:
    if not forms.is_form(request):
        return validated(Submission, await read_json(request))
    async with forms.read_form(request, caller, MAX_ATTACHMENTS) as form:
        submission = validated(Submission, _fields(form))
        if len(submission.attachments) + len(form.getlist("file")) > MAX_ATTACHMENTS:
            raise Invalid(f"A request takes at most {MAX_ATTACHMENTS} files. Split it.")
        uploads = await forms.store_files(request, form, desk, caller)
    return submission.model_copy(update={"attachments": (*submission.attachments, *(each.id for each in uploads))})


def _fields(form: FormData) -> dict[str, object]:
    fields: dict[str, object] = {name: value for name, value in form.items() if name != "file" and value != ""}
    fields["attachments"] = [each for each in form.getlist("attachments") if each != ""]
    for name in fields.keys() & JSON_FIELDS:
        fields[name] = parse_json(str(fields[name]).encode(), f'The form\'s "{name}"')
    return fields
