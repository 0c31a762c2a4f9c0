"""Amounts of money as people type them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from intake_desk import Language
from intake_desk_service.models.builtin.text.numbers import MAX_DIGITS, NUMBER_WORDS, number_of
from intake_desk_service.models.builtin.text.tokens import Token, word_set

MICROS_IN_A_UNIT = 1_000_000

_MICROS = word_set("µ u micro micros microunidad microunidades microunit microunits micro-units micro-unidades")
_CODES = word_set("usd eur gbp mxn chf jpy cad aud ars clp cop brl cny inr sek nok dkk pln nzd uyu")
_CURRENCIES = {
    **{code: code.upper() for code in _CODES},
    **dict.fromkeys(("$", "dolar", "dolares", "dollar", "dollars", "bucks"), "USD"),
    **dict.fromkeys(("€", "euro", "euros"), "EUR"),
    **dict.fromkeys(("£", "libra", "libras", "pound", "pounds", "quid"), "GBP"),
    **dict.fromkeys(("soles", "pen"), "PEN"),
}
_UNITS = word_set("unit units unidad unidades")
_CENTS = word_set("cent cents centavo centavos centimo centimos")
_FRACTIONS = word_set("medio media half cuarto quarter")
_SCALES = {
    **dict.fromkeys(("k", "mil", "thousand"), 1000),
    **dict.fromkeys(("millon", "millones", "million", "millions"), 1_000_000),
}


@dataclass(frozen=True)
class Amount:
    first: int
    last: int
    """The positions of its first and last token."""
    micros: int | None
    """None when it can be read in two ways, has no unit, or is finer than a micro-unit."""
    currency: str | None
    has_unit: bool


def amounts_in(tokens: Sequence[Token], language: Language) -> list[Amount]:
    amounts: list[Amount] = []
    index = 0
    while index < len(tokens):
        amount = _amount_at(tokens, index, language)
        amounts += [amount] if amount else []
        index = amount.last + 1 if amount else index + 1
    return amounts


def currency_of(token: Token) -> str | None:
    return _CURRENCIES.get(token.plain)


def _amount_at(tokens: Sequence[Token], first: int, language: Language) -> Amount | None:
    def word(index: int) -> str:
        return tokens[index].plain if 0 <= index < len(tokens) else ""

    last, scale, written, spelt = first, 1, word(first), None
    if tokens[first].kind == "number" and not re.search("[/:x]|-.*-", written):
        while re.fullmatch(r"\d{3}([.,]\d+)?", word(last + 1)) and re.fullmatch(r"\d{1,3}", word(last)):
            last += 1
            written += " " + word(last)
        while word(last + 1) in _SCALES:
            last += 1
            scale *= _SCALES[word(last)]
    else:
        spelt, last = _spelt(tokens, first)
        if spelt is None:
            return None
    unit_at = last + 1 + (word(last + 1) in ("de", "us"))
    unit = word(unit_at)
    currencies = {_CURRENCIES.get(unit), _CURRENCIES.get(word(first - 1))} - {None}
    if unit in _MICROS | _UNITS | _CENTS or unit in _CURRENCIES:
        last = unit_at
        if word(last + 1) in _CODES:
            last += 1
            currencies.add(word(last).upper())
    elif not currencies:
        return None if spelt is not None else Amount(first, last, None, None, has_unit=False)
    if len(currencies) > 1 and "$" in (unit, word(first - 1)):
        currencies.discard("USD")
    value = Decimal(spelt) if spelt is not None else number_of(written, language, unit in _MICROS and scale == 1)
    first -= word(first - 1) in _CURRENCIES
    signed = word(first - 1) in ("-", ".", ",") and tokens[first - 1].end == tokens[first].start
    signed = signed and (first < 2 or tokens[first - 2].end < tokens[first - 1].start or word(first - 2) == "$")
    continued = word(last + 1) in ("con", "y", "and") and (word(last + 2).isdigit() or word(last + 2) in NUMBER_WORDS)
    continued = continued and word(last + 3) not in _CURRENCIES and word(last + 3) not in _MICROS
    partial = word(first - 1) in ("con", "coma", "point", "punto") and (
        word(first - 2).isdigit() or word(first - 2) in NUMBER_WORDS
    )
    partial = partial or word(first - 1) in _FRACTIONS or (spelt is not None and word(first - 1) in NUMBER_WORDS)
    unknown_scale = word(last + 1) in ("m", "mm", "b", "bn", "billion", "billones", "grand", "hundred", "pesos")
    unknown_scale = unknown_scale or scale >= 10**MAX_DIGITS
    if value is None or signed or continued or partial or unknown_scale or len(currencies) > 1:
        return Amount(first, last, None, None, has_unit=True)
    micros = value * scale * (1 if unit in _MICROS else 10_000 if unit in _CENTS else MICROS_IN_A_UNIT)
    return Amount(first, last, int(micros) if micros == int(micros) else None, next(iter(currencies), None), True)


def _spelt(tokens: Sequence[Token], first: int) -> tuple[int | None, int]:
    """A number in words, and the position of the last one."""
    total, group, last = 0, 0, None
    for index in range(first, min(first + 12, len(tokens))):
        parts = tokens[index].plain.split("-")
        if all(part in NUMBER_WORDS for part in parts):
            value = sum(NUMBER_WORDS[part] for part in parts)
            if group and group % 10 ** len(str(value)):
                return None, first
            group += value
        elif parts == ["hundred"]:
            group = (group or 1) * 100
        elif parts[0] in _SCALES and parts != ["k"]:
            total, group = total + (group or 1) * _SCALES[parts[0]], 0
        elif last == index - 1 and parts[0] in ("y", "and"):
            continue
        else:
            break
        last = index
    return (None, first) if last is None else (total + group, last)
