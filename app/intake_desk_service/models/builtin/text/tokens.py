"""Words, and the things in a text that are not words: files, identifiers, numbers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, cast

from intake_desk_service.models.builtin.text.time_phrases import time_spans

Kind = Literal["word", "file", "link", "quote", "pair", "time", "hex", "id", "number", "sign"]

_EXTENSIONS = (
    "pdf|png|jpe?g|tiff?|gif|webp|heic|bmp|xml|xsig|jsonl?|ndjson|csv|tsv|txt|log|md|html?|ya?ml|docx?|xlsx?|odt|ods"
    "|zip|gz|bz2|zst|eml|ofx|qfx|sta|mt940|940|n43|q43|aeb|dat"
)
_TOKEN = re.compile(
    rf"""
      (?P<link>https?://[^\s<>"]*[\w/]|(?<![\w.+-])[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)
    | (?P<file>(?<![\w./~-])(?:[\w./~-]{{1,200}}\.(?!940)|[a-z_/][\w./-]{{0,200}}\.)(?:{_EXTENSIONS})(?!\w))
    | (?P<quote>(?<!\w)(?:["“«`][^"“”«»`\n]{{1,500}}["”»`]|['‘][^'‘\n]{{1,200}}')(?!\w))
    | (?P<pair>[a-z_][\w.-]{{0,80}}=(?:"[^"\n]{{0,200}}"|[^\s,;?=>]*[^\s,;?.=>)]))
    | (?P<grouped>[a-z]{{2}}\d\d\ [a-z0-9]{{4}}(?:\ (?=[a-z]{{0,3}}\d)[a-z0-9]{{4}}){{1,6}}(?:\ \d{{1,3}})?
        (?!\w|[.,]\d|\ ?(?:eur|usd|[€$£µ])))
    | (?P<hex>(?=[a-f]*\d)(?![a-f]{{2}}\d{{18,29}}\b|[a-f]\d+\b)[0-9a-f]{{12,64}}(?![\wµ-]))
    | (?P<number>[1-5]xx\b|\d+(?:[.,'/:-]\d+)*(?![\d]|[-_/][a-z]))
    | (?P<id>(?=[\w/-]{{0,40}}\d)[a-z0-9]+(?:[-_/][a-z0-9]+)+(?:\.\d+)* | [a-z0-9]+(?:[-_][a-z0-9]+|\.[a-z][a-z0-9]+)+
        | [a-z]{3, 8}\.0\d\d\b | (?!(?:usd|eur|gbp|mxn)\d)[a-z]+\d[a-z0-9]*(?:\.\d+)*)
    | (?P<word>[^\W\d_]+(?:'[a-z]{{1,2}}\b)?)
    | (?P<sign>[-=]{{1,3}}>|[<>]=|(?P<repeated>\S)(?P=repeated)*|\n)
    """,
    re.VERBOSE,
)
_QUOTED_FILE = re.compile(rf".*\.(?:{_EXTENSIONS}).")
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
    """A quotation is one token, without its marks, and so is a whole phrase of time."""
    plain = fold(text)
    tokens = [_token(match, text) for match in _TOKEN.finditer(plain)]
    for token in tokens:
        if token.kind in ("link", "file", "quote", "pair"):
            plain = plain[: token.start] + "_" * (token.end - token.start) + plain[token.end :]
    spans = time_spans(plain)
    if not spans:
        return tokens
    timed = {position for start, end in spans for position in range(start, end)}
    times = [Token("time", plain[start:end], text[start:end], start, end) for start, end in spans]
    return sorted([*(token for token in tokens if token.start not in timed), *times], key=lambda token: token.start)


def _token(match: re.Match[str], text: str) -> Token:
    plain, written = match[0], text[match.start() : match.end()]
    match match.lastgroup:
        case "quote":
            return Token(
                "file" if _QUOTED_FILE.fullmatch(plain) else "quote", plain[1:-1], written[1:-1], *match.span()
            )
        case "grouped":
            return Token("id", plain.replace(" ", ""), "".join(written.split()), *match.span())
        case kind:
            return Token(cast("Kind", kind), match["repeated"] or plain, written, *match.span())


def spoken(tokens: Sequence[Token]) -> str:
    """The plain words alone, with a space for an apostrophe."""
    return " ".join(token.plain.replace("'", " ") for token in tokens if token.kind != "sign")


def written(text: str, tokens: Sequence[Token]) -> str:
    """The stretch of the text that they cover, without the punctuation around it."""
    inner = [token for token in tokens if token.kind != "sign" or token.plain in "$€£%#<>"] or tokens
    return " ".join(text[inner[0].start : inner[-1].end].split()) if inner else ""


def words_of(text: str) -> list[str]:
    """The plain words of a text, with identifiers such as `listOpen_items` taken apart."""
    return re.findall(r"[a-z]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
