"""An MCP server's tools, as tools of this desk's own loop."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.validators import validator_for
from mcp import Client
from mcp.types import (
    CallToolResult,
    ContentBlock,
    EmbeddedResource,
    RequestParamsMeta,
    ResourceLink,
    TextContent,
    TextResourceContents,
)
from mcp.types import Tool as ListedTool
from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import to_json
from referencing import Registry
from referencing.exceptions import Unresolvable

from intake_desk import Language, Risk, Slot, ToolContext, ToolError
from intake_desk.tools import RESERVED
from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.domain.report import Unhandled
from intake_desk_service.domain.usage import Usage
from intake_desk_service.engine.adapter import Arguments, Broken, Subtask, keys
from intake_desk_service.remote import link, metering
from intake_desk_service.remote.discovery import DESCRIPTION_CHARS, Discovery
from intake_desk_service.remote.faults import Fault, Refused, Unreached, Unusable
from intake_desk_service.remote.mcp.connection import Connection
from intake_desk_service.settings.specialists import McpSettings, McpToolSettings

MOST_TOOLS = 126
"""With `ask_user` and `decline`, the 128 that model servers accept in one call."""
MOST_PAGES = 100
FAULTS_SHOWN = 5


async def listed(client: Client) -> list[ListedTool]:
    tools: list[ListedTool] = []
    cursor = None
    for _ in range(MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


def profiles(tools: Sequence[ListedTool], entry: McpSettings) -> dict[str, ToolProfile]:
    """The tools that the configuration allows, by the server's name for each."""
    offered = {tool.name: tool for tool in tools}
    for setting, names in (("only", entry.only or ()), ("tools", entry.tools)):
        if unknown := [name for name in names if name not in offered]:
            known = ", ".join(offered)[:500]
            raise Unusable(f'Its "{setting}" setting names "{unknown[0]}", but its tools are: {known}.')
    allowed = [tool for tool in offered.values() if entry.only is None or tool.name in entry.only]
    if not 0 < len(allowed) <= MOST_TOOLS:
        raise Unusable(f"It has {len(allowed)} tools, and a specialist has 1 to {MOST_TOOLS}. Choose some with only.")
    found: dict[str, ToolProfile] = {}
    for tool in allowed:
        own = entry.tools.get(tool.name, McpToolSettings())
        risk = own.risk or _risk(tool, entry.risk)
        declared = bool(tool.annotations and (tool.annotations.idempotent_hint or tool.annotations.read_only_hint))
        found[tool.name] = ToolProfile(
            name=_function_name(tool.name, {*offered, *(each.name for each in found.values())}),
            description=(tool.description or tool.title or tool.name)[:DESCRIPTION_CHARS],
            risk=risk,
            idempotent=(declared or risk is Risk.READ) if own.idempotent is None else own.idempotent,
            parameters={"type": "object", "properties": {}, **tool.input_schema},
            examples=own.examples,
        )
    return found


def _risk(tool: ListedTool, configured: Risk | None) -> Risk:
    """A hint that is missing has the specification's default: it writes, destroys and reaches the outside world."""
    hints = tool.annotations
    if hints is None or (hints.read_only_hint is None and hints.destructive_hint is None):
        return configured or Risk.DESTRUCTIVE
    if hints.read_only_hint:
        hinted = Risk.READ
    elif hints.destructive_hint is False:
        hinted = Risk.SOFT_WRITE if hints.open_world_hint is False else Risk.HARD_WRITE
    else:
        hinted = Risk.DESTRUCTIVE
    return max(hinted, configured or Risk.READ)


def _function_name(name: str, taken: set[str]) -> str:
    """MCP allows names, such as `files.read`, that a model's wire does not."""
    legal = re.sub(r"[^A-Za-z0-9_-]", "_", name)
    legal = legal if legal[:1].isalpha() and legal not in RESERVED else f"tool_{legal}"
    if len(legal) > 64 or (legal != name and legal in taken):
        return f"{legal[:55]}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"
    return legal


@dataclass(frozen=True)
class McpTool:
    remote_name: str
    profile: ToolProfile
    connection: Connection
    discovery: Discovery
    reply_bytes: int
    subtask: Subtask | None
    """None for a call made outside any request."""

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def risk(self) -> Risk:
        return self.profile.risk

    @property
    def idempotent(self) -> bool:
        return self.profile.idempotent

    @property
    def yields(self) -> Mapping[str, Slot]:
        return {}

    def validate(self, arguments: Arguments) -> dict[str, JsonValue]:
        schema = self.profile.parameters
        try:
            dialect = validator_for(schema, Draft202012Validator)
            dialect.check_schema(schema)
            # An empty registry, or a `$ref` would make the desk fetch an address of the server's choosing.
            errors = list(islice(dialect(schema, registry=Registry()).iter_errors(dict(arguments)), FAULTS_SHOWN))
        except (SchemaError, Unresolvable, RecursionError, re.error):
            # The server checks its own arguments, by a schema that only it can read.
            return dict(arguments)
        if faults := "; ".join(
            f"{'.'.join(map(str, each.path))}: {each.message[:200]}".lstrip(": ") for each in errors
        ):
            raise ToolError(
                f"Invalid arguments for {self.name}. {faults}.", es=f"Argumentos no válidos para {self.name}. {faults}."
            )
        return dict(arguments)

    async def authorize(self, arguments: Arguments, context: ToolContext) -> None:
        return None

    async def prepare(self, arguments: Arguments, context: ToolContext) -> None:
        return None

    async def run(self, arguments: Arguments, context: ToolContext) -> JsonValue:
        async def call(client: Client) -> CallToolResult:
            meta: RequestParamsMeta = {"intake-desk/idempotency-key": context.idempotency_key}  # type: ignore[typeddict-unknown-key]
            if self.subtask:
                meta["traceparent"] = link.lineage(self.subtask)["traceparent"]  # type: ignore[typeddict-unknown-key]
            return await client.call_tool(self.remote_name, dict(arguments), meta=meta)

        try:
            result = await self.connection.call(call)
        except Refused as fault:
            raise ToolError(str(fault)) from fault
        except Fault as fault:
            self.discovery.failed(fault)
            # A tool that is tried again may have been reached by an earlier try.
            if isinstance(fault, Unreached) and self.risk is not Risk.READ and not self.idempotent:
                raise ToolError(f"{self.name} was not sent. {fault}") from fault
            raise Broken(f"{self.name} failed. {fault}") from fault
        self.discovery.breaker.worked()
        self._count(result)
        if result.is_error:
            raise ToolError(_text(result.content) or f"{self.name} failed and did not say why.")
        value = _value(result)
        if len(to_json(value)) > self.reply_bytes:
            raise Broken(str(link.too_large(self.reply_bytes)))
        if report := _desk_report(value):
            if report.outcome == "declined":
                raise ToolError(report.answer)
            for part in report.unhandled:
                context.report_unhandled(part.text, part.reason)
        return value

    def _count(self, result: CallToolResult) -> None:
        """Another desk's results say what their request has cost so far."""
        match result.structured_content:
            case {"request_id": str(request_id), "cost": {"total": {"model_calls": _} as total}} if self.subtask:
                try:
                    usage = metering.believed(Usage.model_validate(total))
                except ValidationError:
                    usage = metering.UNMETERED
                name = keys.mcp_spend(hashlib.sha256(request_id.encode()).hexdigest()[:16])
                self.subtask.meter.count(name, f"mcp:{self.subtask.specialist}", usage)

    async def release(self, arguments: Arguments, context: ToolContext) -> None:
        return None

    def render(self, result: JsonValue, language: Language) -> str | None:
        if report := _desk_report(result):
            return report.answer
        return result if isinstance(result, str) else None


class _DeskReport(BaseModel):
    """What this desk heeds of another desk's result."""

    request_id: str
    thread_id: str
    outcome: str | None
    answer: str
    unhandled: tuple[Unhandled, ...] = ()


def _desk_report(result: JsonValue) -> _DeskReport | None:
    try:
        return _DeskReport.model_validate(result)
    except ValidationError:
        return None


def _value(result: CallToolResult) -> JsonValue:
    structured: JsonValue = result.structured_content
    # Servers wrap a plain value like this, because structured content had to be an object.
    if isinstance(structured, Mapping) and structured.keys() == {"result"}:
        return structured["result"]
    return _text(result.content) if structured is None else structured


def _text(content: Sequence[ContentBlock]) -> str:
    return "\n".join(map(_block_text, content))


def _block_text(block: ContentBlock) -> str:
    match block:
        case TextContent(text=text) | EmbeddedResource(resource=TextResourceContents(text=text)):
            return text
        case ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out]"
