"""A remote desk's `read` tools, for this desk's tools to call as checks."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from intake_desk import Language, Risk, Slot, ToolContext, ToolError, ToolUnavailable
from intake_desk_service.domain.access import Scope
from intake_desk_service.engine.adapter import Arguments
from intake_desk_service.remote.desk.api import DeskApi
from intake_desk_service.remote.faults import Fault, Refused


@dataclass(frozen=True)
class RemoteReadTool:
    name: str
    specialist: str
    """Its name at the remote."""
    api: DeskApi
    features: Sequence[str]
    risk: Risk = Risk.READ
    idempotent: bool = True

    @property
    def yields(self) -> Mapping[str, Slot]:
        return {}

    def validate(self, arguments: Arguments) -> dict[str, JsonValue]:
        """The remote checks them."""
        return dict(arguments)

    async def run(self, arguments: Arguments, context: ToolContext) -> JsonValue:
        headers = {"Accept-Language": context.language, "Desk-Path": " ".join(context.host.desks)}
        if only := context.caller.only:
            if "tool_scope" not in self.features:
                raise ToolUnavailable(
                    f"The desk of {self.specialist} is too old to keep this caller's limits.",
                    es=f"La mesa de {self.specialist} es demasiado antigua para respetar los límites de este usuario.",
                )
            headers["Desk-Scope"] = json.dumps(Scope.model_validate({"only": only}).model_dump(include={"only"}))
        own_ids: dict[str, str] = {}
        try:
            sent = await self._with_uploads(dict(arguments), context, own_ids)
            result = await self.api.call_tool(self.specialist, self.name, sent, context.caller.id, headers)
        except Fault as fault:
            refused = isinstance(fault, Refused) and fault.status == 422
            raise (ToolError if refused else ToolUnavailable)(f"{self.specialist}: {fault}") from fault
        return _replaced(result, own_ids)

    async def authorize(self, arguments: Arguments, context: ToolContext) -> None:
        return None

    async def prepare(self, arguments: Arguments, context: ToolContext) -> None:
        return None

    async def release(self, arguments: Arguments, context: ToolContext) -> None:
        return None

    def render(self, result: JsonValue, language: Language) -> None:
        return None

    async def _with_uploads(self, value: JsonValue, context: ToolContext, own_ids: dict[str, str]) -> JsonValue:
        """Uploads each file of this desk that the value names. Any other path may be in the remote's own inbox."""
        if isinstance(value, dict):
            return {name: await self._with_uploads(each, context, own_ids) for name, each in value.items()}
        if isinstance(value, list):
            return [await self._with_uploads(each, context, own_ids) for each in value]
        attached = {each.name for each in context.attachments}
        if not isinstance(value, str) or not (value in attached or value.startswith(("file_", "/"))):
            return value
        try:
            file = await context.files.read(value)
        except ToolError:
            return value
        remote_id = await self.api.upload(file.name, file.content, context.caller.id)
        own_ids[remote_id] = file.id
        return remote_id


def _replaced(value: JsonValue, ids: Mapping[str, str]) -> JsonValue:
    if isinstance(value, dict):
        return {name: _replaced(each, ids) for name, each in value.items()}
    if isinstance(value, list):
        return [_replaced(each, ids) for each in value]
    return ids.get(value, value) if isinstance(value, str) else value
