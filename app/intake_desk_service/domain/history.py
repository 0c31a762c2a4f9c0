"""The turns before a request: those of a stored thread, or those that a chat client keeps and sends."""

from collections.abc import Sequence
from dataclasses import dataclass

from intake_desk_service.domain.request import Request

THREAD_TURNS = 6


@dataclass(frozen=True)
class ToldTurn:
    text: str
    answer: str
    request: Request | None
    """The caller's own request that gave this answer, if one did."""


@dataclass(frozen=True)
class History:
    turns: Sequence[ToldTurn]
    file_ids: Sequence[str] = ()
    """The files that the conversation is about."""

    @classmethod
    def of(cls, thread: Sequence[Request]) -> "History":
        turns = [ToldTurn(request.text, request.answer or "", request) for request in thread]
        return cls(turns, thread[-1].attachments if thread else ())

    @property
    def last(self) -> Request | None:
        return self.turns[-1].request if self.turns else None

    @property
    def may_be_asking(self) -> bool:
        """Whether the next message could be read as a yes: to a question, or to words that the desk never said."""
        has_unknown_turn = any(turn.request is None for turn in self.turns)
        return has_unknown_turn or (self.last is not None and self.last.outcome == "needs_input")
