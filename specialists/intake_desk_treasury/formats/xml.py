"""Reading XML piece by piece. No entity is declared or fetched."""

import io
import re
from collections.abc import Iterator

from lxml import etree

from intake_desk import ToolError
from intake_desk_treasury.formats.faults import truncated, unsupported


def elements(text: str, *tags: str) -> Iterator[etree._Element]:
    """The elements with these tags, each as soon as it closes."""
    if "<!ENTITY" in text or ("<!DOCTYPE" in text[:20_000] and re.search(r"&(?!(?:amp|lt|gt|quot|apos);|#)", text)):
        raise unsupported("XML that uses entities, which are never resolved", "XML con entidades, que no se resuelven")
    source = io.BytesIO(re.sub(r"^<\?xml[^>]*>", "", text.strip()).encode())
    options = {"resolve_entities": False, "no_network": True, "remove_comments": True, "remove_blank_text": True}
    try:
        for _, element in etree.iterparse(source, tag=tags, encoding="utf-8", **options):
            yield element
    except etree.XMLSyntaxError as error:
        if not re.search(r"(?:Document|Workbook)\s*>", text[-2_000:]):
            raise truncated("its XML ends before the document does", "su XML termina antes que el documento") from None
        raise ToolError(
            f"The XML is not well formed: {error.msg}.", es=f"El XML está mal formado: {error.msg}."
        ) from None
