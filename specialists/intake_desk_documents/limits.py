"""How much one document may cost."""

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt

from intake_desk import ToolError


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    max_megabytes: PositiveInt = 64
    max_pages: PositiveInt = 500
    max_ocr_pages: PositiveInt = 6
    """A longer scan has its first pages and its last read, and the result says so."""
    max_megapixels: PositiveInt = 120
    max_characters: PositiveInt = 3_000_000
    timeout_seconds: PositiveFloat = 90


def too_much_text(limits: Limits) -> ToolError:
    return ToolError(
        f"it holds more than the limit of {limits.max_characters} characters. Send only the part that matters.",
        es=f"supera el límite de {limits.max_characters} caracteres. Envía solo la parte que importa.",
    )


def check_pixels(width: int, height: int, limits: Limits) -> None:
    if width * height > limits.max_megapixels * 10**6:
        raise ToolError(
            f"it has an image over the limit of {limits.max_megapixels} megapixels. Scan it at 300 dpi.",
            es=f"tiene una imagen de más de {limits.max_megapixels} megapíxeles, el límite. Escanéalo a 300 ppp.",
        )
