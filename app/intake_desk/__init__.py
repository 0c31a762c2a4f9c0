"""What a specialist or a client imports. The only public Python package of intake-desk."""

from typing import TYPE_CHECKING

from intake_desk.context import Caller, ToolContext
from intake_desk.errors import DeskError, ToolError, ToolUnavailable
from intake_desk.files import Attachment, File, Files
from intake_desk.results import Column, Marker, Series, Table
from intake_desk.risk import Risk
from intake_desk.slot import Name, Slot
from intake_desk.specialist import Demo, Specialist, Startup
from intake_desk.text import Language, Locale, Text
from intake_desk.tools import Prepared, Remark, Tool, tool
from intake_desk.workers import WorkerError, Workers

if TYPE_CHECKING:
    from intake_desk.client import AsyncClient, Client

__all__ = [
    "AsyncClient",
    "Attachment",
    "Caller",
    "Client",
    "Column",
    "Demo",
    "DeskError",
    "File",
    "Files",
    "Language",
    "Locale",
    "Marker",
    "Name",
    "Prepared",
    "Remark",
    "Risk",
    "Series",
    "Slot",
    "Specialist",
    "Startup",
    "Table",
    "Text",
    "Tool",
    "ToolContext",
    "ToolError",
    "ToolUnavailable",
    "WorkerError",
    "Workers",
    "tool",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        # Every worker process imports this package, and has no use for an HTTP library.
        if name not in ("AsyncClient", "Client"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from intake_desk import client

        return getattr(client, name)
