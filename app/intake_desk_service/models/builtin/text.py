"""Words, and the things in a text that are not words: files, identifiers, numbers."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

Kind = Literal["word", "file", "link", "hex", "id", "number", "sign"]

_EXTENSIONS = (
    "pdf|png|jpe?g|tiff?|gif|webp|heic|bmp|xml|xsig|jsonl?|ndjson|csv|tsv|txt|log|md|html?|ya?ml|docx?|xlsx?|odt|ods"
    "|zip|gz|eml|ofx|qfx|sta|mt940|940|n43|q43|aeb|dat"
)
_TOKEN = re.compile(
    rf"""
      (?P<link>https?://[^\s<>"]*[\w/]|[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)
    | (?P<file>(?<=["“«`])[^\W_][^"“”«»`\n]{{0,120}}\.(?:{_EXTENSIONS})(?=["”»`])
        | (?:[\w./~-]{{1,200}}\.(?!940)|[a-z_/][\w./-]{{0,200}}\.)(?:{_EXTENSIONS})(?!\w))
    | (?P<hex>(?=[a-f]*\d)[0-9a-f]{{12,64}}(?![\wµ-]))
    | (?P<number>[1-5]xx\b|\d+(?:[.,'/:-]\d+)*(?![\d]|[-_][a-z]))
    | (?P<id>[a-z0-9]+(?:[-_][a-z0-9]+|\.[a-z][a-z0-9]+)+|(?!(?:usd|eur|gbp|mxn)\d)[a-z]+\d[a-z0-9]*)
    | (?P<word>[^\W\d_]+(?:'[a-z]{{1,2}}\b)?)
    | (?P<sign>[-=]+>|\S|\n)
    """,
    re.VERBOSE,
)
_LOOKALIKES = {"μ": "µ", "’": "'", "´": "'", "\u00a0": " ", "\u202f": " ", "\u2011": "-", "\u2212": "-", "\r": " "}


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    plain: str
    """In lower case and without accents."""
    written: str
    start: int
    end: int


@lru_cache(maxsize=1024)
def _fold_character(character: str) -> str:
    lower = character.lower()[0]
    return _LOOKALIKES.get(lower) or unicodedata.normalize("NFD", lower)[0]


def fold(text: str) -> str:
    """The text in lower case and without accents. Each character keeps its position."""
    return text.lower().replace("\r", " ") if text.isascii() else "".join(map(_fold_character, text))


def tokenize(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(fold(text)):
        kind: Kind = match.lastgroup  # type: ignore[assignment]
        tokens.append(Token(kind, match[0], text[match.start() : match.end()], *match.span()))
    return tokens


def words_of(text: str) -> list[str]:
    """The plain words of a text, with identifiers such as `listOpen_items` taken apart."""
    return re.findall(r"[a-z]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
