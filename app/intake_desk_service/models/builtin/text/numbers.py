"""Numbers, in figures and in words."""

import re
from decimal import Decimal

from intake_desk import Language

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen",
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete"
    " dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis veintisiete"
    " veintiocho veintinueve",
)
_TENS = (
    "twenty thirty forty fifty sixty seventy eighty ninety",
    "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
)
_HUNDREDS = "ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos"
NUMBER_WORDS = {
    **{word: value for words in _COUNTING for value, word in enumerate(words.split())},
    **{word: 10 * value for words in _TENS for value, word in enumerate(words.split(), 2)},
    **{word: 100 * value for value, word in enumerate(_HUNDREDS.split(), 1)},
    **{"un": 1, "una": 1, "veintiun": 21, "cien": 100},
}
MAX_DIGITS = 30
"""So long a run of digits is no quantity."""


def number_of(written: str, language: Language, whole: bool = False) -> Decimal | None:
    """None for "1.250" in English and "1,250" in Spanish, unless the number is known to be `whole`."""
    if len(written) >= MAX_DIGITS:
        return None
    if written.isdigit():
        return Decimal(written)
    grouped = re.fullmatch(r"([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", written)
    if grouped:
        lone = grouped[1].count(grouped[2]) == 1 and not grouped[3]
        if lone and not whole and grouped[2] == ("," if language == "es" else "."):
            return None
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return Decimal(written.replace(",", ".")) if re.fullmatch(r"\d+[.,]\d+", written) else None
