"""What a specialist author imports. The only public Python package of intake-desk."""

from intake_desk.context import Caller, Language, ToolContext
from intake_desk.errors import ToolError
from intake_desk.files import Attachment, File, Files
from intake_desk.risk import Risk
from intake_desk.slot import Name, Slot
from intake_desk.specialist import Demo, Specialist, Startup
from intake_desk.tools import Prepared, Tool, tool

__all__ = [
    "Attachment",
    "Caller",
    "Demo",
    "File",
    "Files",
    "Language",
    "Name",
    "Prepared",
    "Risk",
    "Slot",
    "Specialist",
    "Startup",
    "Tool",
    "ToolContext",
    "ToolError",
    "tool",
]
