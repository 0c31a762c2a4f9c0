"""The specialist's settings."""

from pydantic import PositiveFloat, PositiveInt

from intake_desk_documents.limits import Limits


class Settings(Limits):
    workers: PositiveInt = 2
    """How many of the desk's workers may be reading documents at once."""
    max_waiting: PositiveInt = 64
    """Documents that may be queued for a worker or in one."""
    max_files: PositiveInt = 2000
    """Files that one question may read."""
    stack_seconds: PositiveFloat = 200
    """After this long a question starts on no more files, so that it answers before its tool call is stopped."""
