"""A reply's text, without the thinking that a server with no reasoning parser leaves at its start."""

import re
from collections.abc import Callable

_THOUGHT_START = re.compile(r"<(?:think|thinking|thought)>|\[THINK\]")
_THOUGHT_END = re.compile(r"</(?:think|thinking|thought)>|\[/THINK\]")
_TAG_CHARS = len("</thinking>")
_MARKUP = re.compile(r"<[a-zA-Z|｜/]|\{|\[[a-zA-Z_{]|```|^Action:", re.M)
"""What may turn out to be thinking or a tool call, and so is shown only once the reply is whole."""
_UNDECIDED = "<[`"


class ReplyText:
    def __init__(self, on_text: Callable[[str], None], *, starts_in_thought: bool = False) -> None:
        self.starts_in_thought = starts_in_thought
        """The chat template opens the thought, so the reply has only its closing tag."""
        self._on_text = on_text
        self._pieces: list[str] = []
        self._tail = ""
        self._shown: list[str] = []
        self._unshown = ""
        self._paused = starts_in_thought
        self._past_thought = False

    def add(self, piece: str) -> None:
        piece = piece.replace("\0", "")
        self._pieces.append(piece)
        recent = self._tail + piece
        self._tail = recent[-_TAG_CHARS:]
        if not self._past_thought and _THOUGHT_END.search(recent):
            self._past_thought = True
            if (rest := self._after_thought()) is not None:
                self._pieces, self._unshown, piece = [rest], "", rest
                # What was shown cannot be taken back, and the answer must not be appended to it.
                self._paused = bool(self._shown)
        if not self._paused:
            self._preview(piece)

    def whole(self) -> str:
        text = "".join(self._pieces).strip()
        while _THOUGHT_START.match(text):
            end = _THOUGHT_END.search(text)
            text = text[end.end() :].lstrip() if end else ""
        return text

    def show_the_rest(self, answer: str) -> None:
        shown = "".join(self._shown)
        if answer.startswith(shown) and answer != shown:
            self._on_text(answer[len(shown) :])

    def _after_thought(self) -> str | None:
        """None if the text only quotes the tags."""
        before, after = _THOUGHT_END.split("".join(self._pieces).lstrip(), maxsplit=1)
        if _THOUGHT_START.match(before):
            return after
        if _THOUGHT_START.search(before) or before.endswith(("`", '"', "'", "“", "«")):
            return None
        self.starts_in_thought = True
        return after

    def _preview(self, piece: str) -> None:
        text = self._unshown + piece
        if not self._shown:
            text = text.lstrip()
        markup = _MARKUP.search(text)
        self._paused = markup is not None
        plain = text[: markup.start()] if markup else text[:-2] + text[-2:].rstrip(_UNDECIDED)
        self._unshown = text[len(plain) :]
        if plain:
            self._shown.append(plain)
            self._on_text(plain)
