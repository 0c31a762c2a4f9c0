"""Telling what a file is from its first bytes. It imports no parser, since the server calls it too."""

import csv
import re
from collections.abc import Sequence
from typing import Literal

from intake_desk import Text

Format = Literal["image", "pdf", "xml", "email", "signed", "text", "bank_data", "data"]

HEAD_BYTES = 64 * 1024
SAMPLED_LINES = 200

IMAGE = re.compile(rb"\x89PNG|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
XML = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)*[\s\0]*<\0?(?:[?!]|[A-Za-z_][\w:.\0-]*[\s>/])")
# A CMS envelope opens with the object id of PKCS #7, which in base64 has three spellings.
SIGNED = re.compile(
    rb"\x30.{1,5}\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07|\s*-----BEGIN (?:PKCS7|CMS)-----"
    rb"|\s*M[\w+/]{3,8}(?:JKoZIhvcNAQc|CSqGSIb3DQEH|kqhkiG9w0BB)",
    re.DOTALL,
)
MAIL_HEADER = re.compile(r"(?im)^(?:mime-version|received|message-id|content-type|return-path):")
UNSUPPORTED = {
    rb"PK\x03\x04": Text("a ZIP archive or an Office file", es="un ZIP o un archivo de Office"),
    rb"\xd0\xcf\x11\xe0": Text("an old or encrypted Office file", es="un archivo de Office antiguo o cifrado"),
    rb"\x1f\x8b|Rar!|7z\xbc\xaf": Text("a compressed archive", es="un archivo comprimido"),
    rb"....ftyp(?:hei|mif|avif)": Text("a HEIC or AVIF photo", es="una foto HEIC o AVIF"),
    rb"\{\\rtf": Text("RTF", es="RTF"),
    rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)": Text("a web page", es="una página web"),
}
# Unsupported, but meant for this specialist, whose refusal says what to send instead.
UNSUPPORTED_DOCUMENT = re.compile(rb"....ftyp(?:hei|mif|avif)|\{\\rtf|PK\x03\x04.*word/", re.DOTALL)
BANK_DATA = re.compile(
    r"OFXHEADER|<OFX>|<(?:\w+:)?BkToCstmr|<(?:\w+:)?CstmrCdtTrfInitn|^:6[02][FM]:[CD]\d{6}|^!Type:"
    r"|\A\s*(?:00.*\n)?11\d{30}[12]\d{14}",
    re.MULTILINE,
)
JSON_OR_METRICS = re.compile(r'\A\s*(?:\[\s*)*(?:\{\s*["}]|\]\s*\Z)|^# (?:HELP|TYPE) \w|^\w+\{\w+=".*\} \S', re.M)
LOG_ENTRY = re.compile(
    r"\d\d:\d\d:\d\d.{0,60}\b(?:DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b|\blevel=\w|HTTP/[\d.]+\" \d{3}"
)
CLOCK = re.compile(r"\d\d:\d\d:\d\d")
DATE_CELL = re.compile(r"(?:\d{1,4}[-/. ](?:\d\d?|[A-Za-z]{3,4}\.?)[-/. ]\d{1,4}|20\d{6})(?:[ T][\d:.+Z-]+)?")
TITLE = re.compile(r"(?i)\b(?:invoice|receipt|order|factur[ae]|fattura|rechnung|factuur|recibo|pedido|orden)\b")
CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")


def is_xml(content: bytes) -> bool:
    return bool(XML.match(content[:1024]))


def unsupported(content: bytes) -> Text | None:
    return next((name for start, name in UNSUPPORTED.items() if re.match(start, content[:1024], re.DOTALL)), None)


def format_of(content: bytes) -> Format:
    if IMAGE.match(content):
        return "image"
    if SIGNED.match(content):
        return "signed"
    if is_xml(content):
        return "xml"
    head = _ascii(content)
    if _is_email(head):
        return "email"
    if re.search(rb"%PDF-\d", content[:1024]):
        return "pdf"
    if BANK_DATA.search(head):
        return "bank_data"
    lines = [line for line in head.splitlines() if line.strip()][:SAMPLED_LINES]
    if JSON_OR_METRICS.search(head) or _is_log(lines) or any(_is_table(lines, mark) for mark in ",;\t|"):
        return "data"
    return "text"


def is_document(content: bytes) -> bool:
    """Whether it is for this specialist, and not a bank's data, a spreadsheet, a trace or a log."""
    if unsupported(content):
        return bool(UNSUPPORTED_DOCUMENT.match(content[:HEAD_BYTES]))
    match format_of(content):
        case "xml":
            return not BANK_DATA.search(_ascii(content)) and b"office:spreadsheet" not in content[:HEAD_BYTES]
        case "text":
            return not CONTROL.search(_ascii(content))
        case other:
            return other not in ("bank_data", "data")


def _ascii(content: bytes) -> str:
    """Every signature is ASCII, so this serves for any encoding."""
    return content[:HEAD_BYTES].replace(b"\0", b"").decode("ascii", errors="ignore")


def _is_email(head: str) -> bool:
    headers = re.split(r"\r?\n\r?\n", head.lstrip(), maxsplit=1)[0]
    return bool(re.match(r"From |[\w-]+:", headers) and MAIL_HEADER.search(headers))


def _is_log(lines: Sequence[str]) -> bool:
    timed = sum(bool(CLOCK.search(line)) for line in lines)
    return timed > len(lines) / 2 or any(LOG_ENTRY.search(line) for line in lines[:5])


def _is_table(lines: Sequence[str], delimiter: str) -> bool:
    """Records under a header, or dated ones under no document's title, as banks export them."""
    rows = [next(csv.reader([line], delimiter=delimiter)) for line in lines]
    # The last line of a file's head may be cut.
    if len(rows) >= 4 and len(rows[0]) >= 4 and all(len(row) == len(rows[0]) for row in rows[:-1]) and all(rows[0]):
        return True
    dated = [len(row) >= 3 and any(DATE_CELL.fullmatch(cell.strip()) for cell in row) for row in rows]
    if sum(dated) < min(3, len(lines) / 3) or not any(dated):
        return False
    above_header = lines[: max(0, dated.index(True) - 1)]
    return not any(TITLE.search(line) for line in above_header)
