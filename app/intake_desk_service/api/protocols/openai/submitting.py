"""From a conversation that the client keeps, to a request.

A request's idempotency key starts with the digest of its conversation. That finds an order that is being regenerated,
and the requests behind the earlier messages, with no table of conversations.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from intake_desk import Risk
from intake_desk_service.api.protocols.openai.markdown import inert
from intake_desk_service.api.protocols.openai.messages import MODELS, READS, WRITES, ChatRequest, Exchange
from intake_desk_service.api.protocols.session import SentFile, Session, checked
from intake_desk_service.domain.access import Scope
from intake_desk_service.domain.history import THREAD_TURNS, History, ToldTurn
from intake_desk_service.domain.ids import new_id
from intake_desk_service.domain.refusal import Invalid
from intake_desk_service.domain.request import ENDED, MAX_ATTACHMENTS, Request, Submission


@dataclass(frozen=True)
class Submitted:
    request_id: str
    repeated: bool = False


async def submit(session: Session, chat: ChatRequest) -> Submitted:
    session.caller.require("requester")
    *earlier, latest = chat.exchanges()
    key = _key_prefix(chat.model, latest)
    if chat.model == READS:
        key += _sortable(new_id("chat"))
    elif (before := await _latest(session, key)) is None:
        key += "0"
    elif before.effects or before.status not in ENDED:
        return Submitted(before.id, repeated=True)
    else:
        # It ordered nothing, so it is asked afresh. Two calls that race choose the same key.
        key += _sortable(before.id)
    attached = [part.attachment() for part in latest.file_parts]
    fields = {
        "text": latest.message.text,
        "attachments": [each for each in attached if isinstance(each, str)],
        "scope": Scope(max_risk=Risk.READ) if chat.model == READS else None,
        **chat.model_dump(include={"specialist", "budget", "language", "timezone"}),
    }
    submission = checked(Submission, fields)
    history = await _history(session, earlier, carry_files=not attached)
    files = [each for each in attached if isinstance(each, SentFile)]
    return Submitted(await session.submit(submission, files, key, history=history))


async def _history(session: Session, earlier: Sequence[Exchange], *, carry_files: bool) -> History:
    turns = [
        ToldTurn(each.message.text, "\n".join(each.answers), await _behind(session, each))
        for each in earlier[-THREAD_TURNS:]
    ]
    if not turns or not carry_files:
        return History(turns)
    if last := turns[-1].request:
        return History(turns, last.attachments)
    with_files = [each for each in earlier if each.file_parts]
    return History(turns, await _upload_again(session, with_files[-1]) if with_files else ())


async def _behind(session: Session, exchange: Exchange) -> Request | None:
    """The request that gave this answer, if the desk did give it."""
    told = " ".join(" ".join(exchange.answers).split())
    for model in reversed(MODELS):
        if request := await _latest(session, _key_prefix(model, exchange)):
            marks = [inert(request.answer or request.id), request.id, *(approval.id for approval in request.approvals)]
            if any(" ".join(mark.split()) in told for mark in marks):
                return request
    return None


async def _upload_again(session: Session, exchange: Exchange) -> list[str]:
    file_ids = []
    for part in exchange.file_parts[:MAX_ATTACHMENTS]:
        # A part that was refused in its own turn stays in the client's history, and must not fail each later one.
        with suppress(Invalid):
            file = part.attachment()
            if isinstance(file, SentFile):
                file = (await session.desk.upload(file.name, file.content, session.caller)).id
            file_ids.append(file)
    return file_ids


async def _latest(session: Session, key_prefix: str) -> Request | None:
    return await session.desk.latest_with_key(key_prefix, session.caller)


def _key_prefix(model: str, exchange: Exchange) -> str:
    """Letters and digits only, which every collation sorts alike."""
    return f"chat{'w' if model == WRITES else 'r'}{exchange.digest}"


def _sortable(identifier: str) -> str:
    return identifier.partition("_")[2]
