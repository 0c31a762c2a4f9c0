"""A question that stands by itself: the request, and under it, in labelled lines, what the thread adds to it.

Any model can read it, here or in a remote desk, and the built-in one can take it apart again.
"""

import re
import unicodedata
from dataclasses import dataclass

from intake_desk import Language

MOST_EARLIER = 3
LONGEST_EARLIER = 400

_LABELS = {
    "replies": {"en": "Reply to your question", "es": "Respuesta a tu pregunta"},
    "earlier": {"en": "Asked earlier", "es": "Pregunta anterior"},
    "files": {"en": "File attached", "es": "Archivo adjunto"},
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in labels.values()}
_LINE = re.compile(rf"\n({'|'.join(_FIELDS)}): (.*)")


@dataclass(frozen=True)
class Question:
    text: str
    replies: tuple[str, ...] = ()
    """To what the specialist asked about it, oldest first."""
    earlier: tuple[str, ...] = ()
    """The requests that it follows from, latest first."""
    files: tuple[str, ...] = ()
    """The names of the files attached to it, or else to those."""

    @classmethod
    def parse(cls, written: str) -> "Question":
        written = unicodedata.normalize("NFC", written)
        lines = [(_FIELDS[label], value) for label, value in _LINE.findall(written)]
        fields = (tuple(value for name, value in lines if name == field) for field in _LABELS)
        return cls(_LINE.sub("", written).strip(), *fields)

    def write(self, language: Language) -> str:
        lines = [
            f"{labels[language]}: {' '.join(value.split())}"
            for field, labels in _LABELS.items()
            for value in getattr(self, field)
        ]
        return "\n".join([self.text, *lines])

    def answered(self, reply: str, files: tuple[str, ...] = ()) -> "Question":
        return Question(self.text, (*self.replies, reply), self.earlier, files or self.files)

    def following(self, previous: "Question") -> "Question":
        said = " ".join([previous.text[:LONGEST_EARLIER], *previous.replies])
        return Question(self.text, self.replies, (said, *previous.earlier)[:MOST_EARLIER], self.files or previous.files)
