"""Messages in both languages, and figures as each language writes them."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from babel.lists import format_list
from babel.numbers import format_decimal, get_currency_precision

Language = Literal["es", "en"]


@dataclass(frozen=True)
class Text:
    """A message for a person: `Text("Paid.", es="Pagado.")[language]`."""

    en: str
    es: str

    def __getitem__(self, language: str) -> str:
        return self.es if language == "es" else self.en


@dataclass(frozen=True)
class Locale:
    language: Language

    def number(self, value: float | Decimal, places: int | None = None) -> str:
        """With exactly `places` decimals, or else all that it has."""
        if places is None:
            return format_decimal(value, locale=self.language, decimal_quantization=False)
        return format_decimal(value, f"#,##0.{'0' * places}".rstrip("."), locale=self.language)

    def money(self, amount: Decimal, currency: str | None = None) -> str:
        """With the currency's usual decimals, and more only where the amount has them."""
        usual = get_currency_precision(currency) if currency else 2
        decimals = len(f"{amount:f}".partition(".")[2].rstrip("0"))
        return f"{self.number(amount, max(usual, decimals))} {currency or ''}".rstrip()

    def count(self, value: int, one: Text, many: Text) -> str:
        return f"{self.number(value)} {(one if value == 1 else many)[self.language]}"

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self.language)
