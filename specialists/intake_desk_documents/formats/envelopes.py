"""Taking documents out of e-mails (.eml) and signed files (.p7m)."""

import base64
import email
import email.policy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from email.message import EmailMessage

from asn1crypto import cms  # type: ignore[import-untyped]
from bs4 import BeautifulSoup

from intake_desk import ToolError
from intake_desk_documents.document import Document
from intake_desk_documents.identity import number_key

MAX_ATTACHMENTS = 50
# What mail programs and Italy's certified mail add to a message.
TRANSPORT_PARTS = re.compile(r"(?i)smime\.p7s|signature\.asc|daticert\.xml|.*\.(?:vcf|ics)")


@dataclass(frozen=True)
class Mail:
    body: str
    attachments: Sequence[tuple[str, bytes]]


def signed_content(envelope: bytes) -> bytes:
    """The signature is not verified."""
    try:
        if not envelope.startswith(b"\x30"):
            envelope = base64.b64decode(re.sub(rb"-----.*?-----", b"", envelope))
        info = cms.ContentInfo.load(envelope)
        if info["content_type"].native != "signed_data":
            raise ToolError("it is encrypted. Send a decrypted copy.", es="está cifrado. Envía una copia descifrada.")
        content = info["content"]["encap_content_info"]["content"].native
    except (ValueError, TypeError, KeyError):
        raise ToolError(
            "its signature envelope is truncated or damaged. Download it again.",
            es="su sobre de firma está truncado o dañado. Descárgalo de nuevo.",
        ) from None
    if not isinstance(content, bytes):
        raise ToolError(
            "it is a signature without its document. Send the file that was signed.",
            es="es una firma sin su documento. Envía el archivo que se firmó.",
        )
    return content


def mail(content: bytes) -> Mail:
    message = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
    if any(isinstance(defect, email.errors.CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise ToolError(
            "the e-mail is truncated: its end is missing. Save it again.",
            es="el correo está truncado: le falta el final. Guárdalo de nuevo.",
        )
    attachments = list(_attachments(message))
    if len(attachments) > MAX_ATTACHMENTS:
        raise ToolError(
            f"the e-mail has more than the limit of {MAX_ATTACHMENTS} attachments. Send them as files.",
            es=f"el correo tiene más de {MAX_ATTACHMENTS} adjuntos, que es el límite. Envíalos como archivos.",
        )
    return Mail("" if attachments else _body(message), attachments)


def without_printouts(documents: Sequence[Document]) -> list[Document]:
    """An e-invoice often travels with its own printout. The XML rules, and says so if the printout differs."""
    kept = list(documents)
    structured = [each for each in documents if each.form.endswith("_xml") and "number" in each.fields]
    for document in structured:
        for printout in [each for each in kept if not each.form.endswith("_xml") and _same_number(each, document)]:
            kept.remove(printout)
            if _differs(printout, document) and document in kept:
                kept[kept.index(document)] = replace(document, notes=[*document.notes, "attachment_differs"])
    return kept


def _same_number(printout: Document, document: Document) -> bool:
    number, series = document.fields["number"].value, document.fields.get("series")
    spellings = {number_key(number), number_key(f"{series.value if series else ''} {number}")}
    printed = printout.fields.get("number")
    return printed is not None and printout.kind == document.kind and number_key(printed.value) in spellings


def _differs(printout: Document, document: Document) -> bool:
    amounts = [found.value for name, found in document.fields.items() if name in ("total", "amount_due")]
    total, iban, own_iban = printout.fields.get("total"), printout.fields.get("iban"), document.fields.get("iban")
    return bool(total and total.value not in amounts) or bool(iban and own_iban and iban.value != own_iban.value)


def _attachments(message: EmailMessage) -> Iterator[tuple[str, bytes]]:
    """Those of forwarded messages too, but not the pictures of a letterhead or signature."""
    for part in message.walk():
        name, attached = part.get_filename(), part.get_content_disposition() == "attachment"
        is_body = part.get_content_maintype() == "text" and not name and not attached
        is_decoration = part.get_content_maintype() == "image" and "content-id" in part and not attached
        if is_body or is_decoration or TRANSPORT_PARTS.fullmatch(name or ""):
            continue
        if isinstance(content := part.get_payload(decode=True), bytes):
            yield " ".join((name or part.get_content_type()).split())[:200], content


def _body(message: EmailMessage) -> str:
    if (part := message.get_body(("plain", "html"))) is None:
        return ""
    try:
        written: str = part.get_content()
    except LookupError:
        raise ToolError("its character set is unknown.", es="su juego de caracteres es desconocido.") from None
    if part.get_content_subtype() != "html":
        return written
    page = BeautifulSoup(re.sub(r"\s+", " ", written), "html.parser")
    for tag in page.find_all(["td", "th", "tr", "p", "div", "br", "li", "h1", "h2", "h3"]):
        tag.insert_after("\t" if tag.name in ("td", "th") else "\n")
    return page.get_text()
