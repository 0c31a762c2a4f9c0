"""Tool calls, put together from their pieces."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from pydantic import JsonValue
from pydantic_core import to_json

from intake_desk_service.domain.conversation import ToolCall
from intake_desk_service.models.http.calls import read_arguments, tool_call
from intake_desk_service.models.openai_compatible.wire import CallDelta, Function


@dataclass
class _Draft:
    index: int | None
    id: str | None
    name: str = ""
    pieces: list[str] = field(default_factory=list)
    echo: dict[str, JsonValue] = field(default_factory=dict)

    def is_whole(self) -> bool:
        """Whether its arguments so far are a complete JSON object."""
        if not self.pieces or not self.pieces[-1].rstrip().endswith("}"):
            return False
        return read_arguments("".join(self.pieces))[1] is None

    def add(self, piece: str) -> None:
        # Some servers open with "{}" as a placeholder, or end by repeating the arguments in full.
        if piece.lstrip().startswith("{") and self.is_whole():
            so_far = read_arguments("".join(self.pieces))
            if read_arguments(piece) in (so_far, ({}, None)):
                return
            if not so_far[0]:
                self.pieces.clear()
        self.pieces.append(piece)


class Calls:
    """Neither `index` nor `id` can be trusted alone: servers omit, repeat and regenerate both."""

    def __init__(self, tools: Collection[str]) -> None:
        self._tools = tools
        self._drafts: list[_Draft] = []

    def __len__(self) -> int:
        return len(self._drafts)

    def add(self, delta: CallDelta, *, whole: bool) -> None:
        function = delta.function or Function()
        arguments = function.arguments
        piece = "" if arguments is None else arguments if isinstance(arguments, str) else to_json(arguments).decode()
        draft = None if whole else self._continued(delta, function.name, piece)
        if draft is None:
            draft = _Draft(delta.index, delta.id)
            self._drafts.append(draft)
        draft.id = draft.id or delta.id
        if function.name and function.name != draft.name:
            draft.name += function.name
        if piece:
            draft.add(piece)
        if delta.extra_content:
            draft.echo["extra_content"] = delta.extra_content
        if delta.provider_specific_fields:
            draft.echo["provider_specific_fields"] = delta.provider_specific_fields

    def _continued(self, delta: CallDelta, name: str | None, piece: str) -> _Draft | None:
        """The call that this piece belongs to, or None if it starts one."""
        here = [draft for draft in reversed(self._drafts) if delta.index in (None, draft.index)]
        same_id = [draft for draft in here if delta.id and draft.id == delta.id]
        if not name:
            # A piece with a new index and nothing but arguments can only belong to the last call.
            strays = self._drafts[-1:] if piece and not delta.id else []
            return next(iter(same_id or here or strays), None)
        if not here:
            return None
        draft = (same_id or here)[0]
        if not draft.name:
            return draft
        if delta.id and draft.id and not same_id:
            unfinished = name == draft.name and draft.pieces and not draft.is_whole()
            return draft if unfinished and not piece.startswith('{"') else None
        if name != draft.name:
            joined = draft.name + name
            is_rest_of_name = not draft.pieces and any(tool.startswith(joined) for tool in self._tools)
            return draft if is_rest_of_name and draft.name not in self._tools else None
        if not draft.is_whole():
            return draft
        if not piece:
            return draft if same_id else None
        so_far = "".join(draft.pieces)
        repeated = bool(same_id) and (so_far.strip() == "{}" or read_arguments(so_far) == read_arguments(piece))
        return draft if repeated else None

    def finish(self, model: str, taken_ids: set[str]) -> tuple[ToolCall, ...]:
        calls = []
        for before, draft in pairwise([_Draft(None, None), *self._drafts]):
            is_last_ones_tail = not draft.id and (draft.index, draft.name) == (before.index, before.name)
            if not draft.pieces and (not draft.name or is_last_ones_tail):
                continue
            call = tool_call(draft.name, "".join(draft.pieces), draft.id, taken_ids)
            calls.append(call.model_copy(update={"echo": {model: draft.echo}}) if draft.echo else call)
        return tuple(calls)
