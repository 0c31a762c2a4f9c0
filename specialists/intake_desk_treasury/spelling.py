"""Comparing names and references however they were typed."""

import re
import unicodedata

_LEGAL_FORM = re.compile(
    r"[\s,]+(s\.?\s?a\.?(\s?[acsu]\.?)?(\s?de\s?c\.?\s?v\.?)?|s\.?\s?l\.?(\s?u\.?)?|s\.?\s?r\.?\s?l\.?|e\.?i\.?r\.?l\.?"
    r"|(ltda?|limited|inc|llc|plc|corp|gmbh|ag|b\.?v|sarl)\.?)$",
    re.IGNORECASE,
)
_LABEL = re.compile(r"^(?:(?:factura|fra|invoice|ref|reference|referencia|n[oº°]|nro|n[uú]m|number)[\s.:#]+)+", re.I)


def fold(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    return "".join(char for char in unicodedata.normalize("NFKD", text).casefold() if char.isalnum())


def one_line(text: str) -> str:
    """Without line breaks, control characters or direction marks, which could disguise a payment's summary."""
    if not text.isprintable():
        text = "".join(char if char.isprintable() else " " for char in text)
    return " ".join(text.split())


def trading_name(holder: str) -> str:
    """The holder without a legal form such as "S.A." or "GmbH"."""
    return _LEGAL_FORM.sub("", holder)


def without_label(reference: str) -> str:
    return _LABEL.sub("", reference) or reference


def reference_key(reference: str | None) -> str | None:
    """Equal for "Factura F001-123" and "f001 123"."""
    return (fold(without_label(reference)) or fold(reference) or reference) if reference else None


def is_iban(text: str) -> bool:
    compact = fold(text)
    if not re.fullmatch(r"[a-z]{2}[0-9]{2}[a-z0-9]{11,30}", compact):
        return False
    return int("".join(str(int(char, 36)) for char in compact[4:] + compact[:4])) % 97 == 1


def number_key(account: str) -> str:
    """Equal for a Spanish or German IBAN and the domestic number that Norma 43 or MT940 gives for it."""
    if german := re.fullmatch(r"([0-9]{8})/([0-9]{1,10})", account):
        return german[1] + german[2].zfill(10)
    compact = fold(account)
    if found := re.fullmatch(r"(?:es[0-9]{2})?([0-9]{8})[0-9]{2}([0-9]{10})|de[0-9]{2}([0-9]{18})", compact):
        return "".join(filter(None, found.groups()))
    return compact or account
