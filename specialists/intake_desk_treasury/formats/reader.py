"""Reading a bank statement. Its content decides the format; its name is only for messages."""

import re

from charset_normalizer import from_bytes

from intake_desk import ToolError
from intake_desk_treasury.formats import bank_csv, camt, mt940, norma43, ofx
from intake_desk_treasury.formats.faults import too_many, truncated, unsupported
from intake_desk_treasury.formats.statement import Conventions, Statement
from intake_desk_treasury.spelling import one_line

MAX_MEGABYTES = 32
MAX_LINES = 2_000_000
MAX_MOVEMENTS = 200_000
MAX_STATEMENTS = 20_000

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
# Counting these refuses most oversized files before any parsing.
_MOVEMENT_MARKERS = ("<Ntry>", "\n:61:", "<STMTTRN>", "\n22")
_OTHER_FILES = (
    (b"%PDF", "a PDF", "un PDF"),
    (
        b"PK\x03\x04",
        "an Excel workbook or a ZIP; save as CSV, or unpack",
        "un Excel o un ZIP; guarda como CSV o extrae",
    ),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook; save it as CSV", "un libro de Excel; guárdalo como CSV"),
    (b"\x1f\x8b", "a gzip archive; unpack it", "un archivo gzip; descomprímelo"),
    ((b"\x89PNG", b"\xff\xd8\xff"), "an image", "una imagen"),
)


def read(name: str, content: bytes, conventions: Conventions) -> tuple[str, list[Statement]]:
    """The format's name, and the statements as the file has them."""
    try:
        format_name, statements = _read(_text(content), conventions)
        if not statements:
            raise ToolError("The file holds no statement.", es="El archivo no contiene ningún extracto.")
        if len(statements) > MAX_STATEMENTS:
            raise too_many(MAX_STATEMENTS, "statements", "extractos")
        if sum(len(each.entries) for each in statements) > MAX_MOVEMENTS:
            raise too_many(MAX_MOVEMENTS, "movements", "movimientos")
    except ToolError as error:
        raise ToolError(f"{name}: {error.message}", es=f"{name}: {error.es}") from None
    for each in statements:
        each.account, each.holder = _short(each.account, 64), _short(each.holder, 200)
        each.currency = _short((each.currency or "").upper(), 3)
    return format_name, statements


def _text(content: bytes) -> str:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise too_many(MAX_MEGABYTES, "MB", "MB")
    for signature, what, que in _OTHER_FILES:
        if content.startswith(signature):
            raise unsupported(what, que)
    # Records of digits and codes look like noise to the detector, so no level of noise rules an encoding out.
    decoded = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100).best()
    if decoded is None:
        raise unsupported("it is not text", "no es texto")
    text = re.sub(r"\r+\n?", "\n", str(decoded)).strip("\ufeff\x00\x1a")
    if not text.strip():
        raise ToolError("The file is empty.", es="El archivo está vacío.")
    if text.count("\n") > MAX_LINES:
        raise too_many(MAX_LINES, "lines", "líneas")
    return text


def _read(text: str, conventions: Conventions) -> tuple[str, list[Statement]]:
    if max(map(text.count, _MOVEMENT_MARKERS)) > MAX_MOVEMENTS:
        raise too_many(MAX_MOVEMENTS, "movements", "movimientos")
    head = text[:20_000]
    for standard in (camt, ofx, norma43, mt940):
        if name := standard.recognise(head):
            return name, standard.read(text)
    if head.lstrip().startswith("<"):
        if "camt.05" in head and "</Document>" not in text:
            raise truncated("its XML ends before the document does", "su XML termina antes que el documento")
        raise unsupported("XML or HTML that is not a bank statement", "XML o HTML que no es un extracto bancario")
    if re.match(r'\s*[\[{]\s*[{"]', head):
        raise unsupported("JSON", "JSON")
    return "CSV", bank_csv.read(text, conventions)


def _short(text: str | None, length: int) -> str | None:
    return one_line((text or "")[:length]) or None
