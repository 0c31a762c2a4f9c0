"""Plain text, laid out as if it were printed in a fixed-width font."""

import re
import unicodedata

from bs4 import UnicodeDammit

from intake_desk import ToolError
from intake_desk_documents.layout import Box, Page
from intake_desk_documents.limits import Limits, too_much_text

RUN = re.compile(r"[^\s|;]+(?: [^\s|;]+)*")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff\xad\x1a]")
WIDTH = 0.6
LEADING = 1.2
PAGE_CHARACTERS = 6_000


def pages(content: bytes, limits: Limits) -> list[Page]:
    if len(content) > 4 * limits.max_characters:
        raise too_much_text(limits)
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or CONTROL.search(text):
        raise unsupported("binary data of an unknown kind", "un archivo binario de tipo desconocido")
    if len(text) > limits.max_characters:
        raise too_much_text(limits)
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    sheets = [part for sheet in text.split("\f") if sheet.strip() for part in parts(sheet)]
    if not sheets:
        raise empty()
    return [Page(number, _boxes(sheet)) for number, sheet in enumerate(sheets, 1)]


def parts(text: str) -> list[str]:
    """Cut at line ends into pieces that one `read_text` call can return."""
    piece = rf".{{1,{PAGE_CHARACTERS}}}(?:\Z|[\n\r])|.{{1,{PAGE_CHARACTERS}}}"
    return re.findall(piece, text, re.DOTALL)


def _boxes(sheet: str) -> list[Box]:
    return [
        Box(run[0], run.start() * WIDTH, run.end() * WIDTH, number * LEADING, 1.0)
        for number, line in enumerate(sheet.replace("\r\r\n", "\n").splitlines())
        for run in RUN.finditer(re.sub(r"[|;]", "  ", re.sub(r"\s", " ", line.replace("\t", " \t").expandtabs())))
    ]


def empty() -> ToolError:
    return ToolError("the file is empty.", es="el archivo está vacío.")


def unsupported(what: str, es: str) -> ToolError:
    return ToolError(
        f"it is {what}, which is not supported. Send a PDF, an image, e-invoice XML, an e-mail or plain text.",
        es=f"es {es}, y no se admite. Envía un PDF, una imagen, un XML de factura, un correo o texto plano.",
    )
