"""What the built-in model tells itself between levels and between turns. Stored as JSON: only add fields."""

from pydantic import BaseModel


class Briefing(BaseModel, frozen=True):
    """The engine carries it and never reads it. Nothing that a person types or a real model writes becomes one."""
