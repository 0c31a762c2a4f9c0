"""From an A2A message to what the desk is asked."""

import json
import mimetypes

from a2a import types
from a2a.utils import errors
from google.protobuf.json_format import MessageToDict  # type: ignore[import-untyped]

from intake_desk_service.api.protocols.session import SentFile, checked
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.domain.request import Submission

ID_CHARS = 255
OPTIONS = ("specialist", "budget", "language", "scope", "attachments")
"""The fields of `POST /requests` that the metadata of a message, or of its call, may set."""


def read_message(params: types.SendMessageRequest) -> tuple[Submission, list[SentFile]]:
    message = params.message
    if params.configuration.HasField("task_push_notification_config"):
        raise errors.PushNotificationNotSupportedError
    if message.role != types.Role.ROLE_USER:
        raise Invalid("The message's role must be ROLE_USER.")
    if len(message.message_id) > ID_CHARS or not message.message_id.isprintable():
        raise Invalid(f"A messageId has at most {ID_CHARS} printable characters.")
    if any(part.HasField("url") for part in message.parts):
        raise errors.ContentTypeNotSupportedError("The desk never fetches a URL. Send the file's bytes in a raw part.")
    try:
        metadata = MessageToDict(params.metadata) | MessageToDict(message.metadata)
        text = "\n".join(filter(None, map(_words, message.parts)))
    except ValueError:
        raise Invalid("The message holds a number that JSON cannot carry. Write it as a string.") from None
    options = {name: metadata[name] for name in OPTIONS if name in metadata}
    submission = checked(Submission, {"text": text, "thread_id": message.context_id or None, **options})
    return submission, [SentFile(_file_name(part), part.raw) for part in message.parts if part.HasField("raw")]


def _words(part: types.Part) -> str:
    return (
        json.dumps(MessageToDict(part.data), ensure_ascii=False, sort_keys=True) if part.HasField("data") else part.text
    )


def _file_name(part: types.Part) -> str:
    return part.filename or f"file{mimetypes.guess_extension(part.media_type) or ''}"
