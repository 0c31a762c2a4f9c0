"""Parsing XML with no entities, and finding the business document in it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from bs4.dammit import EncodingDetector, UnicodeDammit
from lxml import etree

from intake_desk import ToolError
from intake_desk_documents.document import Document, together
from intake_desk_documents.formats import cfdi, cii, facturae, fatturapa, text, ubl
from intake_desk_documents.formats.element import Element
from intake_desk_documents.limits import Limits
from intake_desk_documents.signatures import is_xml

MAX_LINES = 20_000
MAX_LINE = 1_000

READERS: Mapping[str, Callable[[Element], Sequence[Document]]] = {
    **dict.fromkeys(ubl.KINDS, ubl.read),
    **dict.fromkeys(cii.ROOTS, cii.read),
    # ZUGFeRD's release candidate named its root as UBL does.
    "Invoice": lambda root: ubl.read(root) or cii.read(root),
    "Facturae": facturae.read,
    "Comprobante": cfdi.read,
    "Retenciones": cfdi.read_withholding,
    "FatturaElettronica": fatturapa.read,
    "FatturaElettronicaSemplificata": fatturapa.read,
}


def read(content: bytes, limits: Limits) -> Document:
    # UTF-8 goes before the declared encoding, which an editor leaves as it was when it saves the file in another.
    declared = EncodingDetector.find_declared_encoding(content) or "utf-8"
    root = _parsed(UnicodeDammit(content, user_encodings=["utf-8", declared, "windows-1252"]).unicode_markup or "")
    # Colombia's envelope carries the invoice as text.
    if root.name == "AttachedDocument":
        carrier = root.first("Attachment/ExternalReference/Description")
        if carrier and is_xml((inner := carrier.node.text or "").encode()):
            root = _parsed(inner)
    texts = text.parts("\n".join(islice(_lines(root), MAX_LINES))) or [""]
    if documents := list(islice(_documents(root), limits.max_pages + 1)):
        return replace(together(documents, limits), texts=texts)
    statement = root.first(".//BkToCstmrStmt", ".//STMTRS", ".//CCSTMTRS")
    return Document("other_xml", "bank_statement" if statement else "other", 1.0 if statement else 0.5, texts=texts)


def _documents(root: Element) -> Iterator[Document]:
    """They may lie inside an envelope, such as Peppol's, or a signature."""
    read: set[etree._Element] = set()
    for node in root.node.iter(*(f"{{*}}{name}" for name in READERS)):
        element = Element(node)
        if read.isdisjoint(node.iterancestors()) and (documents := READERS[element.name](element)):
            read.add(node)
            yield from documents


def _parsed(markup: str) -> Element:
    # huge_tree admits the attachments that e-invoices carry in base64; the file's size is limited already.
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, huge_tree=True
    )
    try:
        root = etree.fromstring(markup.strip("\ufeff\x1a \t\r\n").encode(), parser)
    except etree.XMLSyntaxError as error:
        raise ToolError(
            f"the XML is truncated or malformed: {error.msg[:200]}. Export it again.",
            es=f"el XML está truncado o mal formado: {error.msg[:200]}. Expórtalo de nuevo.",
        ) from None
    if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
        raise ToolError(
            "the XML has a DOCTYPE, and entities are never resolved. No e-invoice format uses one: remove it.",
            es="el XML tiene un DOCTYPE, y nunca se resuelven entidades. Ninguna factura electrónica lo usa: quítalo.",
        )
    return Element(root)


def _lines(root: Element) -> Iterator[str]:
    """The content without its markup, signatures or base64, which would only cost a model tokens."""
    for node in root.node.iter("{*}*"):
        if "xmldsig" in node.tag or "uri.etsi.org" in node.tag:
            continue
        values = [" ".join((node.text or "").split())]
        values += [f"{name!s}={value!s}" for name, value in node.attrib.items() if "}" not in str(name)]
        if said := ", ".join(value[:MAX_LINE] for value in values if value and not re.search(r"\S{200}", value[:400])):
            parent = node.getparent()
            yield f"{'' if parent is None else Element(parent).name + '/'}{Element(node).name}: {said}"
