"""Reading a bank statement. Its content decides the format; its name is only for messages."""

import re

from bs4.dammit import UnicodeDammit

from intake_desk import ToolError
from intake_desk_treasury.formats import bank_csv, camt, mt940, norma43, ofx, pdf, sheets
from intake_desk_treasury.formats.faults import check_counts, too_many, truncated, unsupported
from intake_desk_treasury.formats.statement import Conventions, Statement
from intake_desk_treasury.spelling import one_line

MAX_MEGABYTES = 32
MAX_LINES = 2_000_000

# Counting these refuses most oversized files before any parsing.
_MOVEMENT_MARKERS = ("<Ntry>", "\n:61:", "<STMTTRN>", "\n22")
_STATEMENT_MARKERS = ("<Stmt>", "\n:60F:", "<STMTRS>", "<CCSTMTRS>")
_OTHER_FILES = (
    (sheets.ZIP, "a ZIP archive or a document that is not Excel; unpack it", "un ZIP o un documento que no es Excel"),
    (b"\x1f\x8b", "a gzip archive; unpack it", "un archivo gzip; descomprímelo"),
    ((b"\x89PNG", b"\xff\xd8\xff"), "an image", "una imagen"),
)
_JSON = re.compile(r'\s*[\[{]\s*[{"]')


def read(name: str, content: bytes, conventions: Conventions) -> tuple[str, list[Statement]]:
    """The format's name, and the statements as the file has them."""
    try:
        format_name, statements = _read(content, conventions)
        if not statements:
            raise ToolError("The file holds no statement.", es="El archivo no contiene ningún extracto.")
        check_counts(len(statements), sum(len(each.entries) for each in statements))
    except ToolError as error:
        raise ToolError(f"{name}: {error.message}", es=f"{name}: {error.es}") from None
    for each in statements:
        each.account, each.holder = _short(each.account, 64), _short(each.holder, 200)
        each.currency = _short((each.currency or "").upper(), 3)
    return format_name, statements


def is_compressed(content: bytes) -> bool:
    """Whether its size says little about the work of reading it."""
    return content.startswith((sheets.ZIP, sheets.COMPOUND)) or pdf.is_pdf(content)


def may_be_statement(head: bytes) -> bool:
    """By a file's first bytes. A workbook or a PDF may still turn out to be something else."""
    if pdf.is_pdf(head):
        return not pdf.is_plainly_something_else(head)
    if head.startswith(sheets.ZIP):
        return sheets.is_workbook(head) or (b"[Content_Types].xml" in head and not re.search(b"word/|ppt/", head))
    if head.startswith(sheets.COMPOUND):
        return True
    try:
        text = _text(head[:20_000])
        if any(each.recognise(text) for each in (camt, ofx, norma43, mt940)):
            return True
        if text.lstrip().startswith("<"):
            return sheets.is_markup(text) and re.search("(?i)balance|saldo|solde|debit|fecha valor", text) is not None
        whole_lines = text.rpartition("\n")[0] if len(head) > 20_000 else text
        return not _JSON.match(text) and bank_csv.has_table(whole_lines)
    except ToolError:
        return False


def _read(content: bytes, conventions: Conventions) -> tuple[str, list[Statement]]:
    if len(content) > MAX_MEGABYTES * 2**20:
        raise too_many(MAX_MEGABYTES, "MB", "MB")
    if pdf.is_pdf(content):
        return "PDF", pdf.read(content, conventions)
    if sheets.is_workbook(content):
        return "Excel", sheets.read_workbook(content, conventions)
    text = _text(content)
    check_counts(max(map(text.count, _STATEMENT_MARKERS)), max(map(text.count, _MOVEMENT_MARKERS)))
    head = text[:20_000]
    if name := camt.recognise(head):
        return name, camt.read(text)
    if name := ofx.recognise(head):
        return name, ofx.read(text, conventions)
    for standard in (norma43, mt940):
        if name := standard.recognise(head):
            return name, standard.read(text)
    if head.lstrip().startswith("<"):
        if sheets.is_markup(head):
            return "Excel", sheets.read_markup(text, conventions)
        if "camt.05" in head and "</Document>" not in text:
            raise truncated("its XML ends before the document does", "su XML termina antes que el documento")
        raise unsupported("XML that is not a bank statement", "XML que no es un extracto bancario")
    if _JSON.match(head):
        raise unsupported("JSON", "JSON")
    return "CSV", bank_csv.read(text, conventions)


def _text(content: bytes) -> str:
    for signature, what, que in _OTHER_FILES:
        if content.startswith(signature):
            raise unsupported(what, que)
    decoded = UnicodeDammit(content or b" ", user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
    text = re.sub(r"\r+\n?", "\n", decoded.replace("\x00", "")).strip("\ufeff\x1a")
    if not text.strip():
        raise ToolError("The file is empty.", es="El archivo está vacío.")
    if text.count("\n") > MAX_LINES:
        raise too_many(MAX_LINES, "lines", "líneas")
    return text


def _short(text: str | None, length: int) -> str | None:
    return one_line((text or "")[:length]) or None
