"""Bounds on a quantity: "over 100 EUR", "slower than 2 s", "entre 5 y 10"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from intake_desk import Language
from intake_desk_service.models.builtin.text.numbers import NUMBER_WORDS, number_of
from intake_desk_service.models.builtin.text.tokens import Token
from intake_desk_service.models.builtin.values.amounts import MICROS_IN_A_UNIT, Amount

MILLISECONDS = {
    word: length
    for words, length in {
        "ms millisecond milliseconds milisegundos": 1,
        "s sec secs seg second seconds segundo segundos": 1000,
        "min mins minute minutes minuto minutos": 60_000,
        "h hour hours hora horas": 3_600_000,
        "d day days dia dias": 86_400_000,
        "week weeks semana semanas": 604_800_000,
        "month months mes meses": 2_592_000_000,
    }.items()
    for word in words.split()
}
_LESS = r"less|fewer|smaller|lower|faster|shorter|cheaper|newer|younger|lighter"
_BEFORE = re.compile(
    rf"""(?:^|\ )(?:
      (?P<at_least>at\ least|al\ menos|como\ minimo|minimo|no\ less\ than|>=)
    | (?P<at_most>at\ most|up\ to|hasta|como\ mucho|como\ maximo|no\ more\ than|no\ mas\ de|<=)
    | (?P<below>(?:{_LESS})\ than|under|below|menos\ de|(?:menor|inferior)(?:es)?\ (?:de|a|que)
        |por\ debajo\ de(?:\ los)?|<)
    | (?P<above>(?:more|\w+er)\ than|over|above|exceed(?:s|ing)?|mas\ (?:\w+\ )?(?:de|que)|supera?[en]*n?(?:\ los)?
        |(?:mayor|superior)(?:es)?\ (?:de|a|que)|por\ encima\ de(?:\ los)?|pas[ae]n?\ de|>)
    | (?P<between>between|entre)
    )$""",
    re.VERBOSE,
)
_AFTER = {"more": "above", "mas": "above", "less": "below", "menos": "below"}


@dataclass(frozen=True)
class Comparison:
    side: Literal["above", "below"]
    first: int
    last: int
    value: Decimal | None
    """In milliseconds for a duration, and in ordinary units for money. None if it can be read in two ways."""
    measure: Literal["money", "duration", "number"]
    currency: str | None = None
    inclusive: bool = False

    def in_unit(self, unit: str | None) -> int | float | None:
        """As a strict bound in "micros", a unit of time or none. None if it measures something else."""
        duration = MILLISECONDS.get(unit or "")
        if self.value is None or (self.measure == "duration") != bool(duration):
            return None
        value = self.value * MICROS_IN_A_UNIT if unit == "micros" else self.value / (duration or 1)
        if self.inclusive:
            step = 1 if unit == "micros" or (self.measure == "number" and value == int(value)) else Decimal("0.000001")
            value += -step if self.side == "above" else step
        return int(value) if value == int(value) else float(value)


def comparisons_in(tokens: Sequence[Token], amounts: Sequence[Amount], language: Language) -> list[Comparison]:
    spelt = [Amount(at, at, None, None, False) for at, token in enumerate(tokens) if token.plain in NUMBER_WORDS]
    quantities = {each.first: each for each in (*spelt, *amounts)}
    found: list[Comparison] = []
    for first in sorted(quantities):
        if found and first <= found[-1].last:
            continue
        bound = _quantity(tokens, quantities[first], language)
        before = _BEFORE.search(" ".join(token.plain for token in tokens[max(first - 4, 0) : first]))
        after = [token.plain for token in tokens[bound.last + 1 : bound.last + 3]]
        if before and before["between"] and (upper := quantities.get(bound.last + 2)):
            high = replace(_quantity(tokens, upper, language), side="below", first=first - 1, inclusive=True)
            scale = MILLISECONDS.get(tokens[high.last].plain, 1) if bound.measure == "number" else 1
            found += [replace(high, side="above", value=bound.value and bound.value * scale), high]
        elif before and not before["between"]:
            side: Literal["above", "below"] = "above" if before["above"] or before["at_least"] else "below"
            inclusive = bool(before["at_least"] or before["at_most"])
            found.append(replace(bound, side=side, first=first - len(before[0].split()), inclusive=inclusive))
        elif len(after) == 2 and after[0] in ("or", "o") and after[1] in _AFTER:
            side = "above" if _AFTER[after[1]] == "above" else "below"
            found.append(replace(bound, side=side, last=bound.last + 2, inclusive=True))
    return found


def _quantity(tokens: Sequence[Token], amount: Amount, language: Language) -> Comparison:
    first, last = amount.first, amount.last
    if amount.has_unit:
        units = None if amount.micros is None else Decimal(amount.micros) / MICROS_IN_A_UNIT
        return Comparison("above", first, last, units, "money", amount.currency)
    word = tokens[first].plain
    value = Decimal(NUMBER_WORDS[word]) if word in NUMBER_WORDS else number_of(word, language)
    if last > first:
        value = value * 1000 if value and tokens[last].plain in ("k", "mil", "thousand") else None
    if last + 1 < len(tokens) and (length := MILLISECONDS.get(tokens[last + 1].plain)):
        return Comparison("above", first, last + 1, value and value * length, "duration")
    return Comparison("above", first, last, value, "number")
