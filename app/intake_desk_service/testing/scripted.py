"""A whole desk in this process, on a model that follows a script."""

import json
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from intake_desk_service.domain.access import OPERATOR
from intake_desk_service.domain.approval import Choice, Decision
from intake_desk_service.domain.conversation import AssistantMessage, ToolCall
from intake_desk_service.domain.request import Origin, Submission
from intake_desk_service.domain.usage import Tokens
from intake_desk_service.engine.desk import Desk
from intake_desk_service.models.protocol import ModelError, Prompt, Reply
from intake_desk_service.settings.load import settings_from
from intake_desk_service.wiring import open_desk

Turn = str | Mapping[str, Any] | Sequence[Mapping[str, Any]]
"""A reply: text, `{"tool": arguments}` for one call or more, or a list of those."""
Script = Mapping[str, Sequence[Turn]]
"""The replies of "supervisor" and of each specialist, in order."""

WAIT_SECONDS = 60
ALL_EVENTS = 10_000


class ScriptedModel:
    name = "scripted"

    def __init__(self, script: Script) -> None:
        self._turns = {agent: deque(turns) for agent, turns in script.items()}
        self._unexpected: list[str] = []

    def price(self, tokens: Tokens) -> Decimal:
        return Decimal(0)

    def input_bound(self, prompt: Prompt) -> int:
        return 100

    async def complete(self, prompt: Prompt, on_text: Callable[[str], None]) -> Reply:
        agent = prompt.situation.specialist or "supervisor"
        if not self._turns.get(agent):
            self._unexpected.append(agent)
            raise ModelError(f"The script has no more turns for {agent}.")
        turn = self._turns[agent].popleft()
        if isinstance(turn, str):
            message = AssistantMessage(text=turn)
        else:
            asked = [call for calls in ([turn] if isinstance(turn, Mapping) else turn) for call in calls.items()]
            calls = (
                ToolCall(id=f"call_{index}", name=name, arguments=given) for index, (name, given) in enumerate(asked)
            )
            message = AssistantMessage(calls=tuple(calls))
        return Reply(message, Tokens(input=100, output=20), Decimal(0))

    def check_followed(self) -> None:
        if self._unexpected:
            raise AssertionError(f"The model was called past the end of its script, as: {', '.join(self._unexpected)}")
        if unused := [agent for agent, turns in self._turns.items() if turns]:
            raise AssertionError(f"The script has turns that were never asked for, of: {', '.join(unused)}")


class InProcessDesk:
    """Returns what the HTTP API would, as plain JSON values."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    async def ask(self, text: str, files: Mapping[str, bytes] | None = None, **fields: Any) -> Any:
        """The request, once it has ended or awaits approval."""
        uploads = [await self._desk.upload(name, content, OPERATOR) for name, content in (files or {}).items()]
        submission = Submission(text=text, attachments=tuple(upload.id for upload in uploads), **fields)
        return await self._settled(await self._desk.submit(submission, OPERATOR, Origin()))

    async def decide(self, approval: Mapping[str, Any], decision: Choice = "approve", reason: str | None = None) -> Any:
        """The approval's request, once it has ended or awaits another."""
        await self._desk.decide(approval["id"], Decision(decision=decision, reason=reason), OPERATOR)
        return await self._settled(approval["request_id"])

    async def cancel(self, request: Mapping[str, Any]) -> Any:
        return (await self._desk.cancel(request["id"], OPERATOR)).model_dump(mode="json")

    async def events(self, request: Mapping[str, Any]) -> list[Any]:
        return [json.loads(event.data) for event in await self._desk.events(request["id"], OPERATOR, 0, ALL_EVENTS)]

    async def _settled(self, request_id: str) -> Any:
        return (await self._desk.settled(request_id, OPERATOR, WAIT_SECONDS)).model_dump(mode="json")


@asynccontextmanager
async def open_scripted(
    directory: Path, config: Mapping[str, Any], script: Script | None
) -> AsyncIterator[InProcessDesk]:
    """`config` has the shape of desk.toml. With no script, the configured or built-in model answers."""
    model = None if script is None else ScriptedModel(script)
    async with open_desk(settings_from({"data_dir": directory, **config}, "the test's config"), model=model) as desk:
        yield InProcessDesk(desk)
    if model:
        model.check_followed()
