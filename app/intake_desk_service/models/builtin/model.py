"""The built-in model behind the `Model` protocol."""

import asyncio
import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from zipfile import BadZipFile

import structlog

from intake_desk_service.domain.conversation import AssistantMessage, Message
from intake_desk_service.domain.profile import Profile
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.builtin.agents.fast_lane import sure_route
from intake_desk_service.models.builtin.agents.specialist import work
from intake_desk_service.models.builtin.agents.supervisor import supervise
from intake_desk_service.models.builtin.learning.classifier import Classifier
from intake_desk_service.models.builtin.learning.lessons import fingerprint, labels_of, lessons_for
from intake_desk_service.models.builtin.learning.training import train
from intake_desk_service.models.builtin.planning import SHORT_TEXT
from intake_desk_service.models.builtin.routing.router import Router
from intake_desk_service.models.builtin.routing.scorer import Scorer
from intake_desk_service.models.protocol import Prompt, Reply, Situation

KEPT_ROSTERS = 8
"""How many rosters' classifiers stay in memory, and on disk."""

log = structlog.get_logger()


class BuiltinModel:
    name = "builtin"

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._routers: dict[object, Router] = {}
        self._latest: tuple[Sequence[Profile], Router] | None = None
        self._learning = asyncio.Lock()

    def price(self, tokens: Tokens) -> Decimal:
        return Decimal(0)

    def input_bound(self, prompt: Prompt) -> int:
        return sum(map(_tokens_in, prompt.messages))

    async def warm(self, roster: Sequence[Profile]) -> None:
        """Learns the roster's phrases now, or loads what was learned, so that the first request does not wait."""
        await self._router(roster)

    async def sure_route(self, situation: Situation) -> list[tuple[str, str]] | None:
        """Each specialist with its question, if the request only reads, stands by itself and leaves no doubt."""
        if len(situation.question) > SHORT_TEXT:
            return None
        return sure_route(situation, await self._router(situation.roster))

    async def complete(self, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        router = await self._router(prompt.situation.roster)
        if prompt.situation.specialist is None:
            message = await supervise(prompt, router)
        else:
            message = await work(prompt, router)
        if message.text:
            on_text(message.text)
        return Reply(message, Tokens(input=self.input_bound(prompt), output=_tokens_in(message)), Decimal(0))

    async def _router(self, roster: Sequence[Profile]) -> Router:
        if self._latest and self._latest[0] == roster:
            return self._latest[1]
        router = await self._router_by_content(roster)
        self._latest = list(roster), router
        return router

    async def _router_by_content(self, roster: Sequence[Profile]) -> Router:
        roster = sorted(roster, key=lambda profile: profile.name)
        key = tuple(
            (
                each.name,
                each.kind,
                each.description,
                each.examples,
                *(
                    (t.name, t.description, t.risk, t.examples, each.kind == "python" or repr(t.parameters))
                    for t in each.tools
                ),
            )
            for each in roster
        )
        if router := self._routers.get(key):
            return router
        async with self._learning:
            if key not in self._routers:
                self._routers[key] = await asyncio.to_thread(lambda: Router(Scorer(roster, self._classifier(roster))))
                if len(self._routers) > KEPT_ROSTERS:
                    del self._routers[next(iter(self._routers))]
            return self._routers[key]

    def _classifier(self, roster: Sequence[Profile]) -> Classifier:
        path = self._cache / f"builtin-{fingerprint(roster)}.npz"
        # Marked as used, so that the roster of every day outlasts those that were tried once.
        with suppress(OSError):
            os.utime(path)
        try:
            return Classifier.load(path)
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            log.debug("builtin_model_training", reason=type(error).__name__)
        classifier = train(lessons_for(roster), len(labels_of(roster)))
        try:
            classifier.save(path)
            for stale in sorted(self._cache.glob("builtin-*.npz"), key=lambda each: each.stat().st_mtime)[
                :-KEPT_ROSTERS
            ]:
                stale.unlink(missing_ok=True)
        except OSError as error:
            log.warning("builtin_model_not_cached", path=str(path), error=str(error))
        return classifier


def _tokens_in(message: Message) -> int:
    """Its tokens are words, numbers and signs."""
    calls = message.calls if isinstance(message, AssistantMessage) else ()
    texts = [message.text, *(f"{call.name} {json.dumps(call.arguments, ensure_ascii=False)}" for call in calls)]
    return sum(len(re.findall(r"\w+|\S", text)) for text in texts)
