"""A PDF's text, as lines of cells with their places on the page."""

import math
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from intake_desk_treasury.formats.faults import damaged, locked, too_many

if TYPE_CHECKING:
    from pypdfium2 import PdfTextPage  # type: ignore[import-untyped]

MAX_PAGES = 500
MAX_CHARACTERS = 3_000_000
CELL_GAP = 0.65
"""In line heights. A space is narrower, even in a fixed-width font."""


class Cell(NamedTuple):
    left: float
    right: float
    text: str


class TextLine(NamedTuple):
    page: int
    cells: list[Cell]
    words: list[Cell]
    gap: float
    """From the line above, in line heights."""

    @property
    def close(self) -> bool:
        return self.gap < 2.2

    @property
    def texts(self) -> list[str]:
        return [each.text for each in self.cells]


@dataclass(slots=True)
class _Word:
    left: float
    right: float
    middle: float
    height: float
    text: str


def lines_of(content: bytes) -> list[TextLine]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > MAX_PAGES:
                raise too_many(MAX_PAGES, "pages", "páginas")
            lines, characters = list[TextLine](), 0
            for number, page in enumerate(document, 1):
                text = page.get_textpage()
                if (characters := characters + text.count_chars()) > MAX_CHARACTERS:
                    raise too_many(MAX_CHARACTERS, "characters", "caracteres")
                lines += _lines(number, list(_words(text)))
                page.close()
            return lines
    except pypdfium2.PdfiumError as error:
        raise (locked() if "password" in str(error).lower() else damaged("PDF")) from None


def glimpse(head: bytes) -> bytes:
    """The strings that a file's first bytes show without opening it. Fonts with codes of their own give nonsense."""
    streams = [head]
    for start in list(re.finditer(rb"stream\r?\n(?=x)", head))[:20]:
        with suppress(zlib.error):
            streams.append(zlib.decompressobj().decompress(head[start.end() :], 100_000))
    return b"".join(piece for each in streams for piece in re.findall(rb"\(([^()]{1,200})\)", each))


def _words(text: "PdfTextPage") -> Iterator[_Word]:
    from pypdfium2 import raw

    count = text.count_chars()
    angles = [round(raw.FPDFText_GetCharAngle(text, at) / (math.pi / 2)) % 4 for at in range(0, count, 7)]
    quarter_turns = max(set(angles), key=angles.count, default=0)
    word = None
    for at in range(count):
        char = chr(min(raw.FPDFText_GetUnicode(text, at), 0x10FFFF)).replace("\x02", "-")
        if char.isspace() or not char.isprintable():
            if word:
                yield word
            word = None
            continue
        left, bottom, right, top = text.get_charbox(at, loose=True)
        for _ in range(quarter_turns):
            left, bottom, right, top = -top, left, -bottom, right
        middle, height = (top + bottom) / 2, top - bottom
        if word and abs(middle - word.middle) < height / 2 and -height < left - word.right < height / 4:
            word.right, word.text = right, word.text + char
            continue
        if word:
            yield word
        word = _Word(left, right, middle, height, char)
    if word:
        yield word


def _lines(page: int, words: list[_Word]) -> Iterator[TextLine]:
    rows: list[list[_Word]] = []
    for word in sorted(words, key=lambda each: -each.middle):
        if rows and rows[-1][0].middle - word.middle < 0.45 * min(word.height, rows[-1][0].height):
            rows[-1].append(word)
        else:
            rows.append([word])
    above = math.inf
    for row in rows:
        row.sort(key=lambda each: each.left)
        cells: list[Cell] = []
        for word in row:
            if cells and word.left - cells[-1].right < CELL_GAP * word.height:
                cells[-1] = Cell(cells[-1].left, word.right, f"{cells[-1].text} {word.text}")
            else:
                cells.append(Cell(word.left, word.right, word.text))
        gap = (above - row[0].middle) / max(row[0].height, 1)
        yield TextLine(page, cells, [Cell(each.left, each.right, each.text) for each in row], gap)
        above = row[0].middle
