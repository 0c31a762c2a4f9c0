"""One turn of a model: reserved, attempted, retried, handed to a fallback, and settled."""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import structlog

from intake_desk import Text
from intake_desk_service.domain.conversation import AssistantMessage
from intake_desk_service.domain.event import ModelCalled
from intake_desk_service.domain.usage import NOTHING, Tokens, Usage
from intake_desk_service.engine.runs import spending
from intake_desk_service.engine.runs.errors import Halt
from intake_desk_service.engine.runs.journal import Place
from intake_desk_service.engine.runs.run import Run
from intake_desk_service.models.protocol import Model, ModelError, Prompt
from intake_desk_service.settings import Settings

FIRST_BACKOFF_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 60
"""A server that asks for more than this is treated as down."""

log = structlog.get_logger()


@dataclass(frozen=True)
class Candidate:
    """A model, in an agent's ordered list of them."""

    model: Model
    max_output_tokens: int
    attempts: int = 1
    may_invent: bool = False
    """A real model can state facts that no tool gave it. The built-in one and a script cannot."""


@dataclass(frozen=True)
class ModelCall:
    run: Run
    place: Place
    key: str
    settings: Settings
    previews: bool
    """Its text may become the request's answer, so readers see it as it arrives."""

    async def make(self, candidates: Sequence[Candidate], prompt: Prompt) -> tuple[AssistantMessage, Candidate]:
        """Stages the cost and its event. The caller stages the reply's checkpoint before it next awaits."""
        daily = self.settings.budgets.daily(self.run.intake.principal)
        in_usd = any(budget.usd is not None for budget in (self.run.intake.budget, *(each.budget for each in daily)))
        problems = []
        for candidate in candidates:
            if in_usd and not spending.is_priced(candidate.model):
                problems.append(f"{candidate.model.name} has no known price, so a USD budget cannot hold it.")
                continue
            try:
                capped = replace(prompt, max_output_tokens=candidate.max_output_tokens)
                return await self._with_retries(candidate, capped), candidate
            except ModelError as error:
                problems.append(str(error))
        raise Halt("model_unavailable", " ".join(problems))

    async def _with_retries(self, candidate: Candidate, prompt: Prompt) -> AssistantMessage:
        for retry in range(candidate.attempts - 1):
            try:
                return await self._attempt(candidate.model, prompt)
            except ModelError as error:
                backoff = FIRST_BACKOFF_SECONDS * 2 ** min(retry, 5) * random.uniform(1, 1.5)
                wait = max(error.retry_after or 0, backoff)
                if not error.retryable or wait > LONGEST_WAIT_SECONDS:
                    raise
            await asyncio.sleep(wait)
        return await self._attempt(candidate.model, prompt)

    async def _attempt(self, model: Model, prompt: Prompt) -> AssistantMessage:
        run, limit = self.run, self.settings.limits.model_calls
        run.branches.step_ahead()
        if sum(row.usage.model_calls for row in run.journal.spent.values()) >= limit:
            en = f"The request reached its limit of {limit} model calls. Ask for less at a time."
            es = f"La solicitud llegó a su límite de {limit} llamadas al modelo. Pide menos cosas a la vez."
            raise Halt("step_limit", Text(en, es))
        daily = self.settings.budgets.daily(run.intake.principal)
        row, cap = await spending.reserve(run, self.place, self.key, model, prompt, daily)
        usage, problem, started, preview = NOTHING, None, time.perf_counter(), ""

        def show(text: str) -> None:
            nonlocal preview
            if self.previews:
                preview += text
                run.store.preview(run.intake.id, preview)

        def usage_of(tokens: Tokens | None) -> Usage:
            return Usage.of_call(tokens, model.price(tokens)) if tokens else row.usage

        try:
            await run.journal.flush()
            usage, problem, started = row.usage, "The call was stopped before it ended.", time.perf_counter()
            reply = await model.complete(replace(prompt, max_output_tokens=cap), show)
            usage, problem = Usage.of_call(reply.tokens, reply.usd) if reply.tokens else row.usage, None
            return reply.message
        except ModelError as error:
            log.warning("model_attempt_failed", model=model.name, error=str(error))
            usage, problem = usage_of(error.tokens) if error.billable or error.tokens else NOTHING, str(error)
            if cap < prompt.max_output_tokens and usage.output_tokens >= cap:
                raise spending.exhausted(run) from error
            raise
        finally:
            spending.settle(run, row, usage)
            if usage != NOTHING:
                took = milliseconds_since(started)
                run.journal.emit(
                    ModelCalled(model=model.name, usage=usage, duration_ms=took, error=problem), self.place
                )


def milliseconds_since(started: float) -> float:
    return round((time.perf_counter() - started) * 1000, 1)
