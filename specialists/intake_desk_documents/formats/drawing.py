"""A document's page as a picture for a screen."""

import io
from collections.abc import Iterator

from intake_desk import ToolError
from intake_desk_documents.document import Picture
from intake_desk_documents.formats import MAX_ENVELOPES, envelopes, images, pdf
from intake_desk_documents.limits import Limits
from intake_desk_documents.signatures import format_of

LONGEST_SIDE = 1600


def draw(content: bytes, page: int, attachment: str | None, limits: Limits) -> Picture:
    printed = next((each for name, each in _printed(content, None, 0) if attachment in (None, name)), None)
    if printed is None:
        raise ToolError(
            "it is not a PDF or an image, so it has no page to show. Ask for its text.",
            es="no es un PDF ni una imagen, así que no tiene página que mostrar. Pide su texto.",
        )
    if format_of(printed) == "pdf":
        with pdf.opened(printed) as opened:
            pages = _reaching(page, len(opened))
            image = pdf.picture(opened, page - 1, limits).convert("RGB")
    else:
        pages = _reaching(page, images.page_count(printed))
        image = images.picture(printed, page - 1, limits)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    with io.BytesIO() as out:
        image.save(out, "JPEG", quality=85)
        return Picture(out.getvalue(), image.width, image.height, pages)


def _printed(content: bytes, name: str | None, depth: int) -> Iterator[tuple[str | None, bytes]]:
    """The PDFs and images in a file, each with its name inside an e-mail."""
    match format_of(content):
        case "pdf" | "image":
            yield name, content
        case "signed" if depth < MAX_ENVELOPES:
            yield from _printed(envelopes.signed_content(content), name, depth + 1)
        case "email" if depth < MAX_ENVELOPES:
            for inner_name, inner in envelopes.mail(content).attachments:
                yield from _printed(inner, inner_name, depth + 1)


def _reaching(page: int, pages: int) -> int:
    if page > pages:
        raise ToolError(
            f"it has no page {page}; its last is {pages}.", es=f"no tiene página {page}; la última es la {pages}."
        )
    return pages
