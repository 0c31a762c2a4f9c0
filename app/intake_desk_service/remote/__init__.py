"""Specialists in other processes. Each kind is imported only where it is configured, to keep the start quick."""

from contextlib import AsyncExitStack

from intake_desk.tools import checked_name
from intake_desk_service.engine.adapter import SpecialistAdapter
from intake_desk_service.settings import Settings, SettingsError
from intake_desk_service.settings.specialists import A2aSettings, DeskSettings, HttpSettings, McpSettings
from intake_desk_service.store.store import Store


async def open_remote(name: str, settings: Settings, store: Store, stack: AsyncExitStack) -> SpecialistAdapter:
    try:
        checked_name(name, "specialist")
    except ValueError as error:
        raise SettingsError(f"specialists.{name}: {error}") from None
    match entry := settings.specialists[name]:
        case DeskSettings():
            from intake_desk_service.remote.desk import open_desk

            return await open_desk(name, entry, store, stack)
        case HttpSettings():
            from intake_desk_service.remote.http import open_http

            return await open_http(name, entry, store, stack)
        case McpSettings():
            from intake_desk_service.remote.mcp import open_mcp

            return await open_mcp(name, entry, settings, store, stack)
        case A2aSettings():
            from intake_desk_service.remote.a2a import open_a2a

            return await open_a2a(name, entry, store, stack)
    raise ValueError(f"{name} is not a remote specialist.")
