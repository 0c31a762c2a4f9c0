"""Reading a picture of a page, whichever way up it is, with the models that come inside the rapidocr package."""

import math
import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median

import numpy as np
from PIL import Image, ImageOps
from rapidocr import RapidOCR
from rapidocr.ch_ppocr_det import TextDetOutput
from rapidocr.utils.process_img import get_rotate_crop_image

from intake_desk_documents.formats.images import LONGEST_SIDE
from intake_desk_documents.layout import Area, Box, Page, enclosing

MOST_PIXELS = 3_200_000
# The detector takes about 200 MB for each million.
MOST_PIXELS_SEARCHED = 1_500_000
SHORTEST_SIDE = 736
SHORTEST_SEARCHED = 320
CLEAR = 0.9
LEGIBLE = 0.5
MAX_ALIGNED = 300
MAX_THREADS = 4
# The detector's boxes are about this much taller than the type inside them.
PADDING = 1.3
# The recogniser drops spaces, most of all in a till's fixed-width capitals: "FUELTOTAL", "SUMMEEUR", "InvoiceFA-17".
LOST_SPACE = re.compile(
    r"(?<=[a-z]{4})(?=[A-Z]+[-/]?\d)|(?<=[A-Z]{3})(?<!SUB)(?=TOTAL)|(?<=SUMME)(?=[A-Z]{3})"
    r"|(?<=\bTOTAL)(?=[A-Z]{3})|(?<=\bVISA)(?=[X*]{2})"
)
# An amount or a date with a digit taken for a letter: "1O.50", "l2/03/2026".
FIGURES = re.compile(r"(?<![^\s:$])(?=\S*\d\S*\d)[\dOolI]{1,4}(?:[.,][\dOo]{2}|([/-])[\dOolI]{2}\1[\dOolI]{2,4})(?!\S)")
DIGITS = str.maketrans("OolI", "0011")
# How far the rows may slope beyond what the boxes show: the detector draws a short or slightly tilted box level.
HIDDEN_SKEW = np.radians(np.arange(-12, 13) / 4)


@dataclass(frozen=True)
class Run:
    text: str
    score: float
    centre: complex
    along: complex
    """From the left edge to the right edge."""
    height: float
    area: Area


def page(number: int, image: Image.Image) -> Page:
    image = _fitted(image)
    turn, runs = 0, _runs(image, 0)
    if sum(run.height > 1.5 * abs(run.along) for run in runs) > len(runs) / 2:
        # The recogniser gave tall boxes a quarter turn to the left, so their scores tell which way the page lies.
        turn = 1 if _clarity(runs) >= CLEAR else 3
        runs = _runs(image, turn)
    if runs and _clarity(runs) < CLEAR:
        runs = max(runs, _runs(image, (turn + 2) % 4), key=_clarity)
    return Page(number, _levelled([run for run in runs if run.score >= LEGIBLE]), scanned=True, join=0.4)


@cache
def _engine() -> RapidOCR:
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.max_side_len": LONGEST_SIDE + 100,
            "Det.limit_side_len": SHORTEST_SEARCHED,
            # A batch is padded to its longest line, which costs time and hundreds of megabytes.
            "Rec.rec_batch_num": 1,
            # By default each model starts a thread for every core. They spin, and count against the memory cap.
            "EngineConfig.onnxruntime.intra_op_num_threads": min(MAX_THREADS, (os.cpu_count() or 1) // 2 or 1),
        }
    )


def _fitted(image: Image.Image) -> Image.Image:
    scale = min(math.sqrt(MOST_PIXELS / (image.width * image.height)), LONGEST_SIDE / max(image.size))
    scale = min(scale, max(1.0, min(2.0, SHORTEST_SIDE / min(image.size))))
    width, height = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize((width, height), Image.Resampling.LANCZOS)


def _runs(shown: Image.Image, turn: int) -> list[Run]:
    """The text of the picture after `turn` quarter turns to the left."""
    image = shown.rotate(90 * turn, expand=True)
    runs = []
    for corners, text, score in _recognised(image):
        a, b, c, d = (complex(x, y) for x, y in corners)
        points = [(float(x) / image.width, float(y) / image.height) for x, y in corners]
        for _ in range(turn):
            points = [(1 - y, x) for x, y in points]
        centre, along, height = (a + b + c + d) / 4, (b + c - a - d) / 2, abs(c + d - a - b) / 2
        runs.append(Run(_tidied(text), score, centre, along, height, enclosing(points)))
    return [run for run in runs if run.text]


def _recognised(image: Image.Image) -> list[tuple[np.ndarray, str, float]]:
    """Each line's corners, text and score. Lines are found on a smaller copy, and read at full size."""
    scale = min(1.0, math.sqrt(MOST_PIXELS_SEARCHED / (image.width * image.height)))
    small = ImageOps.scale(image, scale, Image.Resampling.LANCZOS)
    # The detector enlarges anything narrower, which for a thin strip would take gigabytes.
    margin = (0, 0, max(0, SHORTEST_SEARCHED - small.width), max(0, SHORTEST_SEARCHED - small.height))
    # The line classifier turns short upright lines over now and then; the page is turned as a whole instead.
    found = _engine()(_pixels(ImageOps.expand(small, margin, "white")), use_cls=False, use_rec=False)
    if not isinstance(found, TextDetOutput) or found.boxes is None:
        return []
    pixels, boxes = _pixels(image), (found.boxes / scale).astype(np.float32)
    read = _engine().recognize_txt([get_rotate_crop_image(pixels, corners) for corners in boxes])
    return list(zip(boxes, read.txts or (), read.scores, strict=True))


def _pixels(image: Image.Image) -> np.ndarray:
    return np.ascontiguousarray(np.asarray(image)[:, :, ::-1])


def _tidied(text: str) -> str:
    """The model also knows Chinese, and sometimes answers with its wide punctuation."""
    narrow = (unicodedata.normalize("NFKC", char) if "\uff00" <= char <= "\uffef" else char for char in text)
    text = " ".join("".join(narrow).split())
    text = LOST_SPACE.sub(" ", text)
    text = FIGURES.sub(lambda match: match[0].translate(DIGITS), text)
    text = re.sub(r"\b(S\.[ar.]{1,4})[I1]\b", r"\1l", text)  # The legal form S.r.l.
    # Faint print loses its decimal point first.
    text = re.sub(r"^(\d{1,4}) (\d\d)$", r"\1.\2", text)
    # It also adds a space by a decimal mark now and then: "14. 50".
    return re.sub(r"(?<=\d)(?: ([.,]) ?|([.,]) )(?=\d\d(?: ?[^\w\s])?$)", r"\1\2", text)


def _clarity(runs: Sequence[Run]) -> float:
    lengths = [max(abs(run.along), run.height) for run in runs]
    return sum(run.score * length for run, length in zip(runs, lengths, strict=True)) / (sum(lengths) or 1)


def _skew(runs: Sequence[Run]) -> float:
    """The slope of the long boxes, or one near it if that puts clearly more boxes in line with each other."""
    slopes = [math.atan2(run.along.imag, run.along.real) for run in runs if abs(run.along) > 4 * run.height]
    if not slopes:
        return 0.0
    centres = np.array([run.centre for run in runs[:MAX_ALIGNED]])
    slack = 0.25 * median(run.height for run in runs)

    def alignment(angle: float) -> float:
        heights = (centres * np.exp(-1j * angle)).imag
        return float(np.exp(-(((heights[:, None] - heights) / slack) ** 2)).sum()) - len(centres)

    shown = median(slopes)
    best = float(max(shown + HIDDEN_SKEW, key=alignment))
    return best if alignment(best) > 1.15 * alignment(shown) else shown


def _levelled(runs: Sequence[Run]) -> list[Box]:
    """Positions with the page's skew taken out, so that a label and its value share a row."""
    skew = _skew(runs)
    boxes = []
    for run in runs:
        centre, half = run.centre * complex(math.cos(skew), -math.sin(skew)), abs(run.along) / 2
        size = min(run.height, 3 * abs(run.along)) / PADDING
        boxes.append(Box(run.text, centre.real - half, centre.real + half, centre.imag, size, run.score, run.area))
    return boxes
