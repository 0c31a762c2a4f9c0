"""A question that stands by itself: the request, and under it, in labelled lines, what the thread adds to it.

It is for a specialist that gets no briefing: a remote one, or one with a real model. Anyone can type such lines, so
they supply values and never confirm a write.
"""

import re
import unicodedata
from dataclasses import dataclass

from intake_desk import Language, Text

MOST_EARLIER = 3
LONGEST_EARLIER = 400

_LABELS = {
    "replies": Text("Reply to your question", es="Respuesta a tu pregunta"),
    "earlier": Text("Asked earlier", es="Pregunta anterior"),
    "files": Text("File attached", es="Archivo adjunto"),
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in (labels.en, labels.es)}
_LINE = re.compile(rf"\n({'|'.join(_FIELDS)}): (.*)")


@dataclass(frozen=True)
class Lines:
    text: str
    replies: tuple[str, ...] = ()
    """To what the specialist asked about it, oldest first."""
    earlier: tuple[str, ...] = ()
    """The requests that it follows from, latest first."""
    files: tuple[str, ...] = ()
    """The names of the files attached to those."""

    @classmethod
    def parse(cls, written: str) -> "Lines":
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

    @property
    def as_earlier(self) -> tuple[str, ...]:
        """The `earlier` of a question that follows it."""
        return (" ".join([self.text[:LONGEST_EARLIER], *self.replies]), *self.earlier)[:MOST_EARLIER]
