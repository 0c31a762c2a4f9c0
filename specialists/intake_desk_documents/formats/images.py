"""Photos and scans, as upright RGB pictures."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageOps

from intake_desk import ToolError
from intake_desk_documents.limits import Limits, check_pixels

FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP")
LONGEST_SIDE = 4000


def page_count(content: bytes) -> int:
    """Only a TIFF's frames are pages; a JPEG's are previews and a GIF's an animation."""
    with _opened(content) as image:
        return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def picture(content: bytes, index: int, limits: Limits) -> Image.Image:
    with _opened(content) as image:
        image.seek(index)
        check_pixels(image.width, image.height, limits)
        deep = image.mode.startswith("I;16")
        if not deep:
            # Each step below makes a copy, and a phone's photo is hundreds of megabytes at full size.
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1.0)
        upright = ImageOps.exif_transpose(image)
        if deep:
            upright = upright.point(lambda level: level / 256)
        if upright.has_transparency_data:
            # Converted directly, a transparent background turns black and hides black text.
            upright = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright.convert("RGBA"))
        return upright.convert("RGB")


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    # The configured limit is checked for each frame, before it is decoded.
    Image.MAX_IMAGE_PIXELS = None
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as image:
            yield image
    except (OSError, SyntaxError, EOFError, TypeError, ValueError, KeyError):  # Pillow's decoders raise all of these.
        raise ToolError(
            "the image is truncated or damaged. Save or send it again.",
            es="la imagen está truncada o dañada. Guárdala o envíala de nuevo.",
        ) from None
