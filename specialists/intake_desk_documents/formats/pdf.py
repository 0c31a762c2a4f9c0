"""A PDF's words with their positions, its scanned pages and its attachments."""

import ctypes
import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]
from PIL import Image

from intake_desk import ToolError
from intake_desk_documents.formats.text_layer import makes_sense
from intake_desk_documents.layout import Area, Box, Page
from intake_desk_documents.limits import Limits, check_pixels, too_much_text

Corner = tuple[float, float]
Placing = Callable[[Corner, Corner], Area]

MAX_ATTACHMENTS = 20
OCR_SIDE = 2000
FEW_CHARACTERS = 25
STAMP_CHARACTERS = 250


@contextmanager
def opened(content: bytes) -> Iterator[pdfium.PdfDocument]:
    # pdfium repairs what it can, and would read half an invoice without a word. Some writers pad the end.
    ending = content.rstrip(b"\0 \t\r\n")
    if b"%%EOF" not in ending[-4096:]:
        raise ToolError(
            "the PDF is truncated: its end is missing. Download or export it again.",
            es="el PDF está truncado: le falta el final. Descárgalo o expórtalo de nuevo.",
        )
    try:
        with pdfium.PdfDocument(content) as pdf:
            pdf.init_forms()
            yield pdf
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ToolError(
                "the PDF is encrypted. Send a copy without the password.",
                es="el PDF está cifrado. Envía una copia sin contraseña.",
            ) from None
        raise ToolError(
            "the PDF is damaged. Download or export it again.",
            es="el PDF está dañado. Descárgalo o expórtalo de nuevo.",
        ) from None


def attachments(pdf: pdfium.PdfDocument, most_bytes: int) -> Iterator[bytes]:
    for index in range(min(pdf.count_attachments(), MAX_ATTACHMENTS)):
        attachment, size = pdf.get_attachment(index), ctypes.c_ulong()
        if raw.FPDFAttachment_GetFile(attachment, None, 0, size) and 0 < size.value <= most_bytes:
            yield bytes(attachment.get_data())


def native_page(pdf: pdfium.PdfDocument, index: int, limits: Limits) -> Page | None:
    """The page's own text, or None if it has to be read by OCR."""
    page = pdf[index]
    if pdf.formenv and page.flatten() == raw.FLATTEN_SUCCESS:
        # What was typed into a form is page text only once flattened and loaded again.
        page.close()
        page = pdf[index]
    try:
        letters = page.get_textpage()
        if letters.count_chars() > limits.max_characters:
            raise too_much_text(limits)
        boxes = _upright(letters, _placing(page))
        words = [box.text for box in boxes]
        characters = sum(map(len, words))
        if not makes_sense(words) or (characters < STAMP_CHARACTERS and _is_picture(page, characters)):
            return None
        return Page(index + 1, boxes)
    finally:
        page.close()


def picture(pdf: pdfium.PdfDocument, index: int, limits: Limits) -> Image.Image:
    page = pdf[index]
    for item in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = item.get_px_size()
        check_pixels(width, height, limits)
    image: Image.Image = page.render(scale=OCR_SIDE / max(*page.get_size(), 1)).to_pil()
    return image


def _is_picture(page: pdfium.PdfPage, characters: int) -> bool:
    """Whether a page with little text is a scan, perhaps under a stamp, or has its letters drawn as shapes."""
    shapes, covered = 0, 0.0
    for item in page.get_objects():
        if item.type == raw.FPDF_PAGEOBJ_IMAGE:
            if characters < FEW_CHARACTERS:
                return True
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
        shapes += item.type == raw.FPDF_PAGEOBJ_PATH
    return bool(covered > 0.5 * math.prod(page.get_size())) or (characters < FEW_CHARACTERS and shapes > 20)


def _placing(page: pdfium.PdfPage) -> Placing:
    left, bottom, right, top = page.get_bbox()
    width, height, quarters = max(right - left, 1), max(top - bottom, 1), page.get_rotation() // 90

    def place(first: Corner, last: Corner) -> Area:
        corners = [((x - left) / width, (top - y) / height) for x, y in (first, last)]
        for _ in range(quarters):
            corners = [(1 - y, x) for x, y in corners]
        return (*corners[0], *corners[1])

    return place


def _upright(text: pdfium.PdfTextPage, place: Placing) -> list[Box]:
    """Words turned so that they read left to right. Those along a margin go below the rest."""
    turns: defaultdict[int, list[Box]] = defaultdict(list)
    for turn, box in _words(text, place):
        turns[turn].append(box)
    boxes: list[Box] = []
    for group in sorted(turns.values(), key=len, reverse=True):
        shift = max(box.middle for box in boxes) + 40 - min(box.middle for box in group) if boxes else 0
        boxes += [replace(box, middle=box.middle + shift) for box in group] if shift else group
    return boxes


def _words(text: pdfium.PdfTextPage, place: Placing) -> Iterator[tuple[int, Box]]:
    handle, rect, matrix = text.raw, raw.FS_RECTF(), raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    letters = ""
    turn, start, end, baseline, size = 0, 0.0, 0.0, 0.0, 0.0
    for index in range(text.count_chars() + 1):
        code = raw.FPDFText_GetUnicode(handle, index)
        # pdfium marks a hyphen at the end of a line with U+0002.
        char = "-" if code in (2, 0xAD) else chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0xFFFE else " "
        if not char.isspace():
            raw.FPDFText_GetLooseCharBox(handle, index, rect)
            raw.FPDFText_GetCharOrigin(handle, index, x, y)
            left, right, down = _turned(rect, x.value, y.value, turn)
            if letters and abs(down - baseline) < 0.3 * size and start - 0.01 <= left < end + 0.25 * size:
                letters, end = letters + char, max(end, right)
                continue
        if letters:
            area = place(_unturned(start, baseline - 0.9 * size, turn), _unturned(end, baseline + 0.25 * size, turn))
            yield turn, Box(_composed(letters), start, end, baseline - 0.35 * size, size, area=area)
            letters = ""
        if char.isspace():
            continue
        raw.FPDFText_GetMatrix(handle, index, matrix)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if abs(quarters - round(quarters)) > 0.12:
            continue  # A diagonal watermark.
        turn = round(quarters) % 4
        start, end, baseline = _turned(rect, x.value, y.value, turn)
        height = abs(rect.right - rect.left if turn % 2 else rect.top - rect.bottom)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        if not 0.3 * height < size < 3 * height:
            size = max(height, 1.0)  # Type 3 fonts state a size that means nothing.
        letters = char


def _turned(rect: raw.FS_RECTF, x: float, y: float, turn: int) -> tuple[float, float, float]:
    if turn == 0:
        return rect.left, rect.right, -y
    if turn == 1:
        return rect.bottom, rect.top, x
    return (-rect.right, -rect.left, y) if turn == 2 else (-rect.top, -rect.bottom, -x)


def _unturned(along: float, down: float, turn: int) -> Corner:
    return ((along, -down), (down, along), (-along, down), (-down, -along))[turn]


def _composed(word: str) -> str:
    """Ligatures spelled out and accents joined to their letters. NFKC alone would also turn "Nº" into "No"."""
    if word.isascii():
        return word
    spelled = (unicodedata.normalize("NFKC", char) if "\ufb00" <= char <= "\ufb06" else char for char in word)
    return unicodedata.normalize("NFC", "".join(spelled))
