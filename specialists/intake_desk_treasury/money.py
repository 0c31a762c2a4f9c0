"""Micro-units, and how amounts are written in each language."""

import re
from decimal import Decimal

from intake_desk import Language, Locale, ToolError

MICROS = 1_000_000
CENT = MICROS // 100
MAX_MICROS = 10**15
"""The largest payment or deposit: a billion units, which JavaScript clients still read exactly."""


def to_micros(amount: Decimal) -> int:
    return int(amount * MICROS)


def from_micros(amount_micros: int) -> Decimal:
    return Decimal(amount_micros) / MICROS


def in_units(amount: Decimal, currency: str | None, language: Language) -> str:
    return Locale(language).money(amount, currency)


def in_micros(amount_micros: int, language: Language) -> str:
    return f"{Locale(language).number(amount_micros)}µ"


def in_both(amount_micros: int, currency: str | None, language: Language) -> str:
    return f"{in_micros(amount_micros, language)} ({in_units(from_micros(amount_micros), currency, language)})"


def is_small(amount_micros: int) -> bool:
    """Whether it reads better in µ: under one unit, or under a hundred with a fraction of a cent."""
    size = abs(amount_micros)
    return 0 < size < MICROS or (size < 100 * MICROS and size % CENT != 0)


def mentions_micros(text: str) -> bool:
    return re.search(r"[µμ]|\bmicros?\b|\bmicro-?uni|[0-9] ?u\b", text, re.IGNORECASE) is not None


def in_words(amount_micros: int, currency: str | None, language: Language, *, micros: bool = False) -> str:
    """In ordinary units. A small amount, or any when `micros` is set, is in µ as well."""
    if micros or is_small(amount_micros):
        return in_both(amount_micros, currency, language)
    return in_units(from_micros(amount_micros), currency, language)


def check_amount(amount_micros: int) -> None:
    if amount_micros <= 0:
        raise ToolError("The amount must be more than zero.", es="El importe debe ser mayor que cero.")
    if amount_micros > MAX_MICROS:
        raise ToolError(
            f"The amount is over the limit of {in_micros(MAX_MICROS, 'en')}. One unit is 1,000,000µ.",
            es=f"El importe supera el límite de {in_micros(MAX_MICROS, 'es')}. Una unidad son 1.000.000µ.",
        )
