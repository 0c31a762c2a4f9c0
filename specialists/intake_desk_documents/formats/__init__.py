"""Reading a file of any format. Runs in a worker process."""

from dataclasses import replace

from intake_desk import ToolError
from intake_desk_documents.document import Document, each_in, together
from intake_desk_documents.fields import interpret
from intake_desk_documents.formats import envelopes, printed, text, xml
from intake_desk_documents.limits import Limits
from intake_desk_documents.results import Kind
from intake_desk_documents.signatures import format_of, is_document, unsupported

MAX_ENVELOPES = 5


def examine(content: bytes, limits: Limits, depth: int = 0) -> Document:
    """`depth` is the number of envelopes that the content was in."""
    if not content.strip():
        raise text.empty()
    if name := unsupported(content):
        raise text.unsupported(name.en, name.es)
    if depth > MAX_ENVELOPES:
        raise ToolError(
            f"it is inside more than {MAX_ENVELOPES} e-mails or signatures. Send the document itself.",
            es=f"está dentro de más de {MAX_ENVELOPES} correos o firmas. Envía el documento en sí.",
        )
    match format_of(content):
        case "image":
            return printed.read_image(content, limits)
        case "pdf":
            return printed.read_pdf(content, limits)
        case "xml":
            return xml.read(content, limits)
        case "signed":
            return examine(envelopes.signed_content(content), limits, depth + 1)
        case "email":
            return _email(envelopes.mail(content), limits, depth + 1)
        case "text":
            pages = text.pages(content, limits)
            return interpret(pages, "text", count=len(pages))
        case data:
            texts = [page.text for page in text.pages(content, limits)]
            kind: Kind = "bank_statement" if data == "bank_data" else "other"
            return Document("text", kind, 1.0 if data == "bank_data" else 0.5, texts=texts, pages=len(texts))


def _email(mail: envelopes.Mail, limits: Limits, depth: int) -> Document:
    """Its attachments, or its own text if it has none."""
    if not mail.attachments:
        pages = text.pages(mail.body.encode(), limits)
        return interpret(pages, "text", count=len(pages))
    documents: list[Document] = []
    refusals: list[ToolError] = []
    for name, content in mail.attachments:
        try:
            read = examine(content, limits, depth)
        except ToolError as error:
            refusals.append(ToolError(f"in its attachment {name}, {error}", es=f"en su adjunto {name}, {error.es}"))
            continue
        if is_document(content):
            documents += [replace(each, attachment=each.attachment or name) for each in each_in(read)]
    if not documents:
        raise refusals[0] if refusals else text.unsupported("an e-mail with only data attached", "un correo con datos")
    documents = envelopes.without_printouts(documents)
    # Terms and conditions often come along, and sometimes first.
    documents.sort(key=lambda each: each.kind in ("contract", "other"))
    first = together(documents, limits)
    texts = [page for each in documents for page in each.texts]
    return replace(first, texts=texts, notes=[*first.notes, "attachment_skipped"] if refusals else first.notes)
