"""A page as rows of cells. A cell is a run of words with no wide gap in it; y grows downward."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

from rapidfuzz.distance import Hamming

from intake_desk_documents.results import Source

Area = tuple[float, float, float, float]
"""Two opposite corners, as fractions of the page as it is shown."""

MAX_QUOTED = 120
WORD_END = r"(?:(?![a-z])|(?<![a-z]))"
KEY_WORDS = ("total", "subtotal", "net pay", "invoice", "receipt", "balance", "amount", "number", "fecha", "importe")
LOOK_ALIKES = {"e": "eoc", "o": "o0a", "l": "l1i", "i": "il1", "t": "tf", "a": "ao", "c": "ce", "m": "mn", "n": "nm"}
# So long that a word which differs from one of them in one letter is that word, misread.
LONG_WORDS = (
    *("total", "subtotal", "amount", "payable", "inclusive", "including", "exclusive", "excluding", "rounding"),
    *("discount", "summary", "invoice", "cashier", "change", "charge"),
)
AMOUNT_ALONE = re.compile(r"\D{0,4}\d[\d.,]*[.,]\d\d\D{0,4}")
SPACED_OUT = re.compile(r"(?:[^\W\d] ){3,}[^\W\d]")


@dataclass(frozen=True)
class Box:
    """A word of a PDF, or a run of words from OCR or plain text."""

    text: str
    left: float
    right: float
    middle: float
    size: float
    legibility: float = 1.0
    area: Area | None = None


@dataclass(frozen=True, eq=False)
class Cell:
    text: str
    left: float
    right: float
    middle: float
    size: float
    legibility: float
    page: "Page"
    row: int
    boxes: Sequence[Box]

    @cached_property
    def folded(self) -> str:
        return _corrected(fold(self.text)) if self.page.scanned else fold(self.text)

    @property
    def source(self) -> Source:
        row = "  ".join(cell.text for cell in self.page.rows[self.row])
        text = row if len(row) <= MAX_QUOTED else self.text[:MAX_QUOTED]
        corners = [corner for box in self.boxes if box.area for corner in (box.area[:2], box.area[2:])]
        return Source(page=self.page.number, text=text, box=enclosing(corners) if corners else None)

    @property
    def depth(self) -> float:
        """How far down the page's text it stands, from 0 to 1."""
        top, bottom = self.page.rows[0][0].middle, self.page.rows[-1][0].middle
        return (self.middle - top) / max(bottom - top, 30 * self.size)

    def after(self) -> list["Cell"]:
        return [cell for cell in self.page.rows[self.row] if cell.left > self.left]

    def before(self) -> list["Cell"]:
        """The cells to its left, nearest first."""
        return [cell for cell in reversed(self.page.rows[self.row]) if cell.left < self.left]

    def span(self, start: int, end: int) -> tuple[float, float]:
        """About where these characters of it begin and end."""
        step = (self.right - self.left) / len(self.text)
        return self.left + start * step, self.left + end * step

    def below(self, reach: float = 3.0, span: tuple[float, float] | None = None) -> "Cell | None":
        """The next cell down in its column, within `reach` line heights."""
        return self._in_column(self.page.rows[self.row + 1 : self.row + 9], reach, span)

    def above(self, reach: float = 3.0) -> "Cell | None":
        return self._in_column(self.page.rows[max(0, self.row - 8) : self.row][::-1], reach, None)

    def column(self, reach: float = 2.2, most: int = 8) -> Iterator["Cell"]:
        """The block of lines that follows it."""
        cell = self.below(reach + 1)
        for _ in range(most):
            if cell is None:
                return
            yield cell
            cell = cell.below(reach)

    def _in_column(
        self, rows: Sequence[Sequence["Cell"]], reach: float, span: tuple[float, float] | None
    ) -> "Cell | None":
        left, right = span or (self.left, self.right)
        for row in rows:
            cell = max(row, key=lambda each: min(each.right, right) - max(each.left, left))
            if min(cell.right, right) > max(cell.left, left):
                return cell if abs(cell.middle - self.middle) <= reach * max(self.size, cell.size) else None
        return None


class Page:
    def __init__(self, number: int, boxes: Iterable[Box], *, scanned: bool = False, join: float = 0.8) -> None:
        """Boxes closer than `join` line heights become one cell."""
        self.number = number
        self.scanned = scanned
        self._join = join
        rows = _rejoined(_rows(boxes)) if scanned else _rows(boxes)
        self.rows = [list(self._cells(row, index, join)) for index, row in enumerate(rows)]
        self.cells = [cell for row in self.rows for cell in row]

    @cached_property
    def text(self) -> str:
        return "\n".join("  ".join(cell.text for cell in row) for row in self.rows)

    def part(self, rows: Sequence[Sequence[Cell]]) -> "Page":
        """A page with only these of its rows."""
        if len(rows) == len(self.rows):
            return self
        boxes = [box for row in rows for cell in row for box in cell.boxes]
        return Page(self.number, boxes, scanned=self.scanned, join=self._join)

    def _cells(self, row: Sequence[Box], index: int, join: float) -> Iterator[Cell]:
        runs: list[list[Box]] = []
        for box in sorted(row, key=lambda each: each.left):
            last = runs[-1][-1] if runs else None
            if last and box.text == last.text and box.left - last.left < 0.3 * box.size:
                continue  # Printed twice, to look bold.
            if last and box.left - last.right < join * min(box.size, last.size):
                runs[-1].append(box)
            else:
                runs.append([box])
        for run in runs:
            text = run[0].text
            for last, box in pairwise(run):
                touching = not self.scanned and abs(box.left - last.right) < 0.08 * box.size
                text += box.text if touching else f" {box.text}"
            if SPACED_OUT.fullmatch(text):
                text = text.replace(" ", "")
            widest = max(run, key=lambda each: each.right - each.left)
            legibility = min(box.legibility for box in run)
            yield Cell(text, run[0].left, run[-1].right, widest.middle, widest.size, legibility, self, index, run)


def _rows(boxes: Iterable[Box]) -> list[list[Box]]:
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda each: each.middle):
        if rows and box.middle - rows[-1][0].middle <= 0.5 * min(box.size, rows[-1][0].size):
            rows[-1].append(box)
        else:
            rows.append([box])
    return rows


def _rejoined(rows: Sequence[list[Box]]) -> list[list[Box]]:
    """With each amount that curled paper has shifted off its label's row put back on it."""
    joined = list(rows)
    for index, row in enumerate(joined):
        if not row or not all(AMOUNT_ALONE.fullmatch(box.text) for box in row):
            continue
        first = min(row, key=lambda box: box.left)
        labels = [
            other
            for other in joined[max(0, index - 1) : index + 2]
            if other and all(box.right <= first.left for box in other)
            if not AMOUNT_ALONE.fullmatch(max(other, key=lambda box: box.left).text)
        ]
        nearest = min(labels, key=lambda other: abs(other[-1].middle - first.middle), default=None)
        if nearest and abs(nearest[-1].middle - first.middle) < 0.9 * max(first.size, nearest[-1].size):
            nearest += row
            joined[index] = []
    return [row for row in joined if row]


def rows_of(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The rows that these cells stand in, each once."""
    return list({(cell.page, cell.row): cell.page.rows[cell.row] for cell in cells}.values())


def enclosing(points: Iterable[tuple[float, float]]) -> Area:
    """The part of the page that holds these points."""
    across, down = zip(*points, strict=True)
    left, top, right, bottom = (
        round(min(1.0, max(0.0, edge)), 4) for edge in (min(across), min(down), max(across), max(down))
    )
    return left, top, right, bottom


def fold(text: str) -> str:
    """Lower case without accents, character for character, so that a match's offsets also hold in the original."""
    return text.lower() if text.isascii() else "".join(map(_plain, text))


@cache
def _plain(char: str) -> str:
    if char in "°º˚":
        return "°"
    if char in "’`´":
        return "'"
    if char in "–—−‐‑":
        return "-"
    return unicodedata.normalize("NFKD", char)[0].lower()[0]


def _corrected(folded: str) -> str:
    """With the words that fields hang on put right where OCR took a letter for its look-alike: "t0tal"."""
    folded = _misreadings().sub(lambda match: KEY_WORDS[(match.lastindex or 0) - 1], folded)
    return re.sub(r"[a-z][a-z0-9]{3,7}[a-z]", lambda match: _nearest_word(match[0]), folded)


def _nearest_word(word: str) -> str:
    near = [known for known in LONG_WORDS if len(known) == len(word) and Hamming.distance(known, word) <= 1]
    return near[0] if len(near) == 1 else word


@cache
def _misreadings() -> re.Pattern[str]:
    spellings = ("".join(f"[{LOOK_ALIKES.get(letter, letter)}]" for letter in word) for word in KEY_WORDS)
    return re.compile(rf"(?<![a-z0-9])(?:({')|('.join(spellings)}))(?![a-z])")


@cache
def words(*alternatives: str) -> re.Pattern[str]:
    """A pattern for folded text that matches whole words. A space in it is optional, because OCR drops some."""
    body = re.sub(r"\\.|\[[^]]*]| ", lambda part: r"\s{0,2}" if part[0] == " " else part[0], "|".join(alternatives))
    return re.compile(rf"(?<![a-z])(?:{body}){WORD_END}")
