"""Comparing invoice numbers and payment references, however they are written."""

import re
import unicodedata

from intake_desk import ToolError
from intake_desk_treasury.spelling import one_line, reference_key, without_label

MAX_LENGTH = 140


def checked_reference(reference: str | None) -> str | None:
    reference = one_line(reference or "")
    if len(reference) > MAX_LENGTH:
        raise ToolError(
            f"The reference is longer than {MAX_LENGTH} characters. Use the invoice number alone.",
            es=f"La referencia supera los {MAX_LENGTH} caracteres. Usa solo el número de factura.",
        )
    return reference or None


def invoice_key(number: str | None) -> str | None:
    """Its runs of letters and of digits, without leading zeros: "-f-1-87-" for "Fra. F001/000087" and "f1 87"."""
    plain = unicodedata.normalize("NFKD", without_label(number or "")).casefold()
    runs = re.findall(r"[^\W\d_]+|[0-9]+", re.sub("[\u0300-\u036f]", "", plain))
    return f"-{'-'.join(run.lstrip('0') or '0' for run in runs)}-" if runs else None


def is_same(one: str | None, other: str | None) -> bool:
    if not one or not other:
        return False
    key = invoice_key(one)
    return reference_key(one) == reference_key(other) or (key is not None and key == invoice_key(other))


def is_bare(reference: str) -> bool:
    """Whether it has digits and no letters, and so may be a number without its series."""
    return re.fullmatch(r"[-0-9]+", invoice_key(reference) or "") is not None


def is_short_for(reference: str, number: str | None) -> bool:
    """As "0412" is for "PN-0412"."""
    return is_bare(reference) and (invoice_key(number) or "").endswith(invoice_key(reference) or " ")


def codes_in(text: str) -> list[str]:
    """The words that could be an invoice's number: letters with digits, or digits joined by a dash or a slash."""
    words = (word.strip(".,;:!?¿¡()[]\"'«»#") for word in text.split())
    return [word for word in words if re.search(r"[0-9]", word) and re.search(r"[^\W\d]|[0-9][-/][0-9]", word)]


def refers_to(reference: str | None, number: str | None) -> bool:
    """Whether the reference is that number, its last part, or a phrase with it."""
    if not reference:
        return False
    return is_short_for(reference, number) or any(is_same(each, number) for each in (reference, *codes_in(reference)))


def overlap(one: str | None, other: str | None) -> bool:
    """Whether one of two keys is a part of the other, and that part has a digit."""
    shorter, longer = sorted((one or "", other or ""), key=len)
    return shorter in longer and any(char.isdigit() for char in shorter)
