"""Micro-units, and how amounts are written in each language."""

from decimal import Decimal

from babel.numbers import format_decimal

from intake_desk import Language, ToolError

MICROS = 1_000_000
MAX_MICROS = 10**15
"""The largest payment or deposit: a billion units, which JavaScript clients still read exactly."""


def to_micros(amount: Decimal) -> int:
    return int(amount * MICROS)


def from_micros(amount_micros: int) -> Decimal:
    return Decimal(amount_micros) / MICROS


def in_units(amount: Decimal, currency: str | None, language: Language) -> str:
    number = format_decimal(amount, "#,##0.00####", locale=language)
    return f"{number} {currency}" if currency else number


def in_micros(amount_micros: int, language: Language) -> str:
    return f"{format_decimal(amount_micros, '#,##0', locale=language)}µ"


def in_both(amount_micros: int, currency: str | None, language: Language) -> str:
    return f"{in_micros(amount_micros, language)} ({in_units(from_micros(amount_micros), currency, language)})"


def check_amount(amount_micros: int) -> None:
    if amount_micros <= 0:
        raise ToolError("The amount must be more than zero.", es="El importe debe ser mayor que cero.")
    if amount_micros > MAX_MICROS:
        raise ToolError(
            f"The amount is over the limit of {in_micros(MAX_MICROS, 'en')}. One unit is 1,000,000µ.",
            es=f"El importe supera el límite de {in_micros(MAX_MICROS, 'es')}. Una unidad son 1.000.000µ.",
        )
