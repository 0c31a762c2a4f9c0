"""What a specialist author imports. The only public Python package of intake-desk."""

from intake_desk.context import Caller, ToolContext
from intake_desk.errors import ToolError, ToolUnavailable
from intake_desk.files import Attachment, File, Files
from intake_desk.results import Column, Marker, Series, Table
from intake_desk.risk import Risk
from intake_desk.slot import Name, Slot
from intake_desk.specialist import Demo, Specialist, Startup
from intake_desk.text import Language, Locale, Text
from intake_desk.tools import Prepared, Remark, Tool, tool
from intake_desk.workers import WorkerError, Workers

__all__ = [
    "Attachment",
    "Caller",
    "Column",
    "Demo",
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
