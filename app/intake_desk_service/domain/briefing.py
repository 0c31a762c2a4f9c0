"""What the built-in model tells itself between levels and between turns. Stored as JSON: only add fields."""

from pydantic import BaseModel, JsonValue

from intake_desk import Attachment


class Need(BaseModel, frozen=True):
    """An argument that another step's result is to give."""

    parameter: str
    specialist: str
    field: str | None = None
    """Of that result. None for its wording."""
    required: bool = True
    longest: int | None = None


class Step(BaseModel, frozen=True):
    specialist: str
    tool: str | None = None
    """None for a specialist that reads the words itself, as a remote one does."""
    arguments: dict[str, JsonValue] = {}
    needs: tuple[Need, ...] = ()
    words: str = ""
    """The part of the request that it is for."""
    quiet: bool = False
    """Its result only feeds another step."""

    def is_same_call(self, other: "Step") -> bool:
        own, others = ((each.specialist, each.tool, each.arguments, each.needs) for each in (self, other))
        return own == others and (self.tool is not None or self.words == other.words)


class Omission(BaseModel, frozen=True):
    specialist: str | None
    """Who reports it. None for a part that is no specialist's."""
    text: str
    reason: str


class Question(BaseModel, frozen=True):
    specialist: str
    tool: str
    text: str
    proposed: tuple[Step, ...] = ()
    """The writes that it spells out, and that a yes confirms."""
    wants_text: bool = False


class Reply(BaseModel, frozen=True):
    text: str
    proposed: tuple[Step, ...] = ()
    """Those of the question that it answers."""


class Briefing(BaseModel, frozen=True):
    """A plan. The engine carries it and never reads it. Nothing that a person or a real model writes becomes one."""

    request: str = ""
    files: tuple[Attachment, ...] = ()
    replies: tuple[Reply, ...] = ()
    """To the questions that were put about the request, oldest first."""
    steps: tuple[Step, ...] = ()
    omissions: tuple[Omission, ...] = ()
    question: Question | None = None
    remarks: dict[str, str] = {}
    """By specialist, what it says in place of a call."""
    parts: dict[str, str] = {}
    """By specialist, the question that it is put."""
    reasons: dict[str, str] = {}
    """By specialist, why it was chosen."""
