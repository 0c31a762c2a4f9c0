"""Whether two spellings are one document number, or one party."""

import re

from intake_desk_documents.fields.names import LEGAL_FORM, name_key, same_name
from intake_desk_documents.layout import fold
from intake_desk_documents.results import Fields

NumberKey = tuple[str, ...]


def number_key(number: str) -> NumberKey:
    """Its runs of letters and of digits, so that "FA/0042" is "fa-42"."""
    return tuple(run.lstrip("0") for run in re.findall(r"[^\W\d_]+|\d+", fold(number)))


def full_number(document: Fields) -> str | None:
    if document.number and document.series and not fold(document.number).startswith(fold(document.series)):
        return f"{document.series}-{document.number}"
    return document.number


def has_number(document: Fields, number: str, *, ending: bool = False) -> bool:
    """With `ending`, bare digits also match the end of a longer number."""
    own = [each for each in (document.number, full_number(document)) if each]
    if ending and number.isdecimal():
        return any(number_key(each)[-1:] == number_key(number) for each in own)
    return any(same_number(each, number) for each in own)


def same_number(one: str, other: str) -> bool:
    return number_key(one) == number_key(other) or compact(one) == compact(other)


def is_called(name: str | None, tax_id: str | None, wanted: str) -> bool:
    """Whether a party has this tax id, or all of these words in its name."""
    if tax_id and same_tax_id(tax_id, wanted):
        return True
    own, asked = (set(re.findall(r"\w+", LEGAL_FORM.sub("", fold(each)))) for each in (name or "", wanted))
    return bool(name and asked and (asked <= own or name_key(name) == name_key(wanted)))


def shown_name(document: Fields) -> str:
    """How a person would find its file."""
    name = document.file if document.file.startswith("/") else document.document
    return f"{name} ({document.attachment})" if document.attachment else name


def compact(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def same_party(one: str, other: str) -> bool:
    return same_name(name_key(one), name_key(other))


def same_tax_id(one: str, other: str) -> bool:
    """With or without the country's prefix."""
    short, long = sorted((compact(one), compact(other)), key=len)
    return short == long or (short == long[2:] and long[:2].isalpha())


def same_issuer(one: Fields, other: Fields) -> bool | None:
    """None if either does not say."""
    if one.tax_id and other.tax_id and same_tax_id(one.tax_id, other.tax_id):
        return True
    if one.issuer and other.issuer and one.tax_id and other.tax_id:
        return name_key(one.issuer) == name_key(other.issuer)
    if one.issuer and other.issuer:
        return same_party(one.issuer, other.issuer)
    return False if one.tax_id and other.tax_id else None
