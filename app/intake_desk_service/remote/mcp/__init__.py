"""An MCP server's tools as a specialist that this desk's own loop runs."""

import ssl
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack

import httpx2
from mcp import Client
from mcp.types import Tool as ListedTool

from intake_desk import Risk
from intake_desk_service.domain.finding import Finding
from intake_desk_service.domain.profile import Profile, ToolProfile
from intake_desk_service.engine.adapter import Halt, Subtask, Toolbox
from intake_desk_service.remote import link
from intake_desk_service.remote.discovery import DESCRIPTION_CHARS, START_SECONDS, Discovery
from intake_desk_service.remote.faults import Fault, Refused, Unusable
from intake_desk_service.remote.mcp.connection import Connection
from intake_desk_service.remote.mcp.tools import McpTool, listed, profiles
from intake_desk_service.settings import Settings
from intake_desk_service.settings.specialists import McpSettings
from intake_desk_service.store.store import Store

COMMAND_START_SECONDS = 8
"""A command that cannot work fails at once; one that is silent is most likely still starting."""


async def open_mcp(
    name: str, entry: McpSettings, settings: Settings, store: Store, stack: AsyncExitStack
) -> "McpServer":
    server = McpServer(name, entry, settings, store)
    stack.push_async_callback(server.shared.aclose)
    await server.discovery.watch(stack, COMMAND_START_SECONDS if entry.command else START_SECONDS)
    return server


class McpServer:
    """Over HTTP each delegation has a session of its own. A command is one process, which all of them share."""

    def __init__(self, name: str, entry: McpSettings, settings: Settings, store: Store) -> None:
        self.settings = entry
        self._name = name
        self._desk = settings
        self._tools: Mapping[str, ToolProfile] = {}
        self._tls = tls if isinstance(tls := entry.tls(), ssl.SSLContext) else httpx2.create_ssl_context()
        self.shared = Connection(entry, self._tls, {})
        description = entry.description or f"The tools of {name}."
        worst = Profile(name=name, description=description, kind="mcp", risk=Risk.DESTRUCTIVE, examples=entry.examples)
        self.discovery = Discovery(worst, entry, store, self._discover)

    @property
    def profile(self) -> Profile:
        return self.discovery.profile

    @property
    def toolbox(self) -> Toolbox:
        return self._toolbox(self._tools, self.shared, None)

    async def answer(self, subtask: Subtask) -> Finding:
        connection = Connection(self.settings, self._tls, link.lineage(subtask)) if self.settings.url else self.shared
        try:
            try:
                if not subtask.has_begun_a_write:
                    await self.discovery.admit()
            except Fault as fault:
                raise Halt("unavailable", str(fault)) from fault
            try:
                # Listed anew, so that a server which died meanwhile is found out before a write is in doubt.
                profile, tools = await self._read(connection)
            except Fault as fault:
                self.discovery.failed(fault)
                raise Halt("unavailable", str(fault)) from fault
            return await subtask.work_with(profile, self._toolbox(tools, connection, subtask))
        finally:
            if connection is not self.shared:
                connection.retire()

    async def abandon(self, subtask: Subtask) -> Sequence[str]:
        self.discovery.abandoned(subtask)
        return await subtask.abandon_calls(self.toolbox)

    async def _discover(self) -> Profile:
        profile, self._tools = await self._read(self.shared)
        return profile

    async def _read(self, connection: Connection) -> tuple[Profile, Mapping[str, ToolProfile]]:
        async def ask(client: Client) -> tuple[str | None, list[ListedTool]]:
            return client.instructions, await listed(client)

        was_open = connection.is_open
        try:
            instructions, offered = await connection.call(ask)
        except Fault as fault:
            if not was_open or isinstance(fault, Refused | Unusable):
                raise
            instructions, offered = await connection.call(ask)
        entry, tools = self.settings, profiles(offered, self.settings)
        summary = " ".join(f"{each.name}: {each.description.strip().partition(chr(10))[0]}" for each in tools.values())
        profile = Profile(
            name=self._name,
            description=entry.description or (instructions or summary)[:DESCRIPTION_CHARS],
            kind="mcp",
            risk=max(each.risk for each in tools.values()),
            tools=tuple(tools.values()),
            examples=entry.examples,
        )
        return profile, tools

    def _toolbox(self, tools: Mapping[str, ToolProfile], connection: Connection, subtask: Subtask | None) -> Toolbox:
        entry = self.settings
        return Toolbox(
            tools={
                each.name: McpTool(name, each, connection, self.discovery, entry.reply_bytes, subtask)
                for name, each in tools.items()
            },
            threshold=entry.approval or self._desk.approvals.threshold,
            seconds=min(self._desk.limits.tool_seconds, entry.timeout or self._desk.limits.tool_seconds),
            tool_thresholds={
                tools[name].name: each.approval for name, each in entry.tools.items() if each.approval and name in tools
            },
            instructions=entry.instructions,
        )
