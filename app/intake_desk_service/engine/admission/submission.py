"""Checking a submission and storing it as a request."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from intake_desk import Attachment, Language
from intake_desk_service.domain.access import Principal
from intake_desk_service.domain.budget import Budget
from intake_desk_service.domain.conversation import PastDelegation, Turn
from intake_desk_service.domain.excerpts import excerpt
from intake_desk_service.domain.history import THREAD_TURNS, History, ToldTurn
from intake_desk_service.domain.ids import new_id, now
from intake_desk_service.domain.language import language_of
from intake_desk_service.domain.refusal import Conflict, Forbidden, Invalid, NotFound, TooLarge, TooMany, Unavailable
from intake_desk_service.domain.request import ENDED, Briefings, Intake, Origin, Request, Submission
from intake_desk_service.engine.components import Components
from intake_desk_service.engine.runs.spending import is_priced
from intake_desk_service.store import approvals, files, requests
from intake_desk_service.store.requests import Earlier, RequestFilter
from intake_desk_service.store.store import Store

TURN_CHARS = 4000


@dataclass(frozen=True)
class Submissions:
    components: Components
    store: Store

    async def accept(
        self, submission: Submission, caller: Principal, origin: Origin, history: History | None = None
    ) -> tuple[str, bool]:
        """The request's id, and whether it is new or the one that the idempotency key already names."""
        caller.require("requester")
        key, fingerprint = origin.idempotency_key, ""
        if key:
            fingerprint = await self._fingerprint(submission, caller)
            if earlier := await self.store.read(requests.with_key, caller.id, key):
                return _same(earlier, fingerprint), False
        intake = await self._intake(submission, caller, origin, history)
        if earlier := await self.store.write(self._admit, intake, fingerprint):
            return _same(earlier, fingerprint), False
        return intake.id, True

    async def check(self, submission: Submission, caller: Principal) -> None:
        """Refuses what `accept` would, and stores nothing."""
        await self._intake(submission, caller, Origin(), None)

    async def _intake(
        self, submission: Submission, caller: Principal, origin: Origin, history: History | None
    ) -> Intake:
        settings = self.components.settings
        if len(submission.text) > settings.limits.text_chars:
            raise TooLarge(
                f"The text has {len(submission.text)} characters; the limit is {settings.limits.text_chars}. "
                "Send long content as a file.",
                es=f"El texto tiene {len(submission.text)} caracteres; el límite es {settings.limits.text_chars}. "
                "Manda el contenido largo como archivo.",
            )
        if submission.scope:
            caller = caller.model_copy(update={"scope": caller.scope.within(submission.scope)})
        self._check_route(submission.specialist, caller, origin)
        budget = (submission.budget or Budget()).or_else(settings.budgets.request)
        self._check_priced(submission.specialist, [budget, *(each.budget for each in settings.budgets.daily(caller))])
        if history is None:
            history = History.of(await self._thread(submission.thread_id, caller))
        elif history.may_be_asking:
            origin = origin.model_copy(update={"gates_writes": True})
        last = history.last
        if submission.attachments or not submission.carry_attachments:
            uploads = await self._uploads(submission.attachments, caller)
            attachments = [_attachment(upload, carried=origin.carried) for upload in uploads]
        else:
            # "And its total?" is about the file that the conversation is about.
            carried = [await self.store.read(files.get, file_id) for file_id in history.file_ids]
            attachments = [
                _attachment(upload, carried=True) for upload in carried if upload and upload.caller == caller.id
            ]
        known = [turn.request.id for turn in history.turns if turn.request]
        briefings = await self.store.read(requests.briefings, known) if known else {}
        return Intake(
            id=new_id("req"),
            thread_id=last.thread_id if last else new_id("thr"),
            text=submission.text,
            language=submission.language or self._language(submission.text, last, origin),
            attachments=tuple(attachments),
            specialist=submission.specialist,
            budget=budget,
            metadata=submission.metadata,
            principal=caller,
            origin=origin,
            thread=tuple(_turn(each, briefings) for each in history.turns),
            continuations={
                each.specialist: each.continuation for each in (last.delegations if last else ()) if each.continuation
            },
            created_at=now(),
            timezone=submission.timezone or settings.timezone,
        )

    def _language(self, text: str, last: Request | None, origin: Origin) -> Language:
        if last:
            return language_of(text, last.language)
        examples = (example for profile in self.components.roster for example in profile.all_examples())
        return language_of(text, origin.language, examples)

    def _admit(self, connection: Connection, intake: Intake, fingerprint: str) -> Earlier | None:
        limits, caller = self.components.settings.limits, intake.principal.id
        if requests.count_queued(connection) >= limits.queued_requests:
            raise Unavailable(
                f"{limits.queued_requests} requests are already queued. Try again shortly.",
                retry_after=2,
                es=f"Ya hay {limits.queued_requests} solicitudes en cola. Inténtalo en un momento.",
            )
        if approvals.count_pending(connection, caller) >= limits.pending_approvals:
            raise TooMany(
                f"{caller} already has {limits.pending_approvals} approvals pending. Decide or cancel some.",
                retry_after=60,
                es=f"{caller} ya tiene {limits.pending_approvals} aprobaciones pendientes. Decide o cancela alguna.",
            )
        if requests.add(connection, intake, fingerprint) or not intake.origin.idempotency_key:
            return None
        return requests.with_key(connection, caller, intake.origin.idempotency_key)

    def _check_route(self, specialist: str | None, caller: Principal, origin: Origin) -> None:
        if self.components.desk_id in origin.desks:
            raise Conflict("This request has already passed through this desk, so delegating it here is a cycle.")
        if len(origin.desks) >= (depth := self.components.settings.limits.depth):
            raise Conflict(f"This request has passed through {len(origin.desks)} desks; the limit is {depth}.")
        if specialist is None:
            return
        offered = [profile.name for profile in self.components.offered(caller.scope)]
        if specialist not in self.components.adapters:
            raise Invalid(
                f'No specialist "{specialist}". The specialists are: {", ".join(offered)}.',
                es=f'No existe el especialista "{specialist}". Los que hay son: {", ".join(offered)}.',
            )
        if specialist not in offered:
            raise Forbidden(
                f"{caller.id} may not use {specialist}. Ask an operator for access.",
                es=f"{caller.id} no puede usar {specialist}. Pide acceso a un operador.",
            )

    def _check_priced(self, specialist: str | None, budgets: Sequence[Budget]) -> None:
        if all(budget.usd is None for budget in budgets):
            return
        for agent, (first, *_) in self.components.models.items():
            if specialist in (None, agent) and not is_priced(first.model):
                raise Invalid(
                    f'A USD budget cannot be kept, because the model "{first.model.name}" has no known price. '
                    f"Set [prices.{first.model.name}] in the configuration, or give the budget in tokens.",
                    es=f'No se puede respetar un presupuesto en USD, porque el modelo "{first.model.name}" no tiene '
                    "precio conocido. Da el presupuesto en tokens, o pide a un operador que configure el precio.",
                )

    async def _thread(self, thread_id: str | None, caller: Principal) -> list[Request]:
        if thread_id is None:
            return []
        wanted = RequestFilter(caller=caller.id, thread_id=thread_id)
        found = await self.store.read(requests.page, wanted, THREAD_TURNS, None) if thread_id.isprintable() else None
        if not found or not found.items:
            raise NotFound(
                f'No thread "{thread_id[:80]}". Use the thread_id of one of your requests, or leave it out.',
                es="Esa conversación no es tuya o ya no se conserva. Empieza otra.",
            )
        return found.items[::-1]

    async def _uploads(self, file_ids: Sequence[str], caller: Principal) -> list[files.Upload]:
        uploads = []
        for file_id in dict.fromkeys(file_ids):
            upload = await self.store.read(files.get, file_id) if file_id.isprintable() else None
            if upload is None or upload.caller != caller.id:
                raise NotFound(
                    f'No file "{file_id[:80]}". Upload it with POST /files and send the id that comes back.',
                    es="Uno de los archivos no es tuyo o ya no se conserva. Adjúntalo otra vez.",
                )
            uploads.append(upload)
        return uploads

    async def _fingerprint(self, submission: Submission, caller: Principal) -> str:
        """Files count by content, because a multipart request that is sent again uploads them again."""
        contents = [upload.sha256 for upload in await self._uploads(submission.attachments, caller)]
        body = submission.model_dump(mode="json", exclude_defaults=True) | {"attachments": contents}
        return hashlib.sha256(json.dumps(body, sort_keys=True).encode()).hexdigest()


def _same(earlier: Earlier, fingerprint: str) -> str:
    if earlier.fingerprint != fingerprint:
        raise Invalid("This Idempotency-Key was already used with a different body. Use a new key for a new request.")
    return earlier.id


def _attachment(upload: files.Upload, *, carried: bool) -> Attachment:
    return Attachment(upload.id, upload.name, upload.size, carried=carried)


def _turn(told: ToldTurn, by_request: Mapping[str, Briefings]) -> Turn:
    if (request := told.request) is None:
        return Turn(text=excerpt(told.text, TURN_CHARS), answer=excerpt(told.answer, TURN_CHARS), outcome=None)
    briefings = by_request.get(request.id, Briefings())
    unanswered = (
        f"[{request.status}]" if request.status in ENDED else f"[Still {request.status}; do not start it again.]"
    )
    return Turn(
        text=excerpt(request.text, TURN_CHARS),
        answer=excerpt(request.answer or unanswered, TURN_CHARS),
        outcome=request.outcome,
        briefing=briefings.supervisor,
        delegations=tuple(
            PastDelegation(
                specialist=each.specialist,
                question=excerpt(each.question, TURN_CHARS),
                status=each.status,
                briefing=briefings.by_delegation.get(each.id),
            )
            for each in request.delegations
        ),
    )
