"""Parts that several answers share."""

from datetime import date

from babel.dates import format_date

from intake_desk import Language

MAX_LINES = 20


def listing(head: str, lines: list[str], total: int, language: Language) -> str:
    shown = lines[:MAX_LINES]
    if (rest := total - len(shown)) > 0:
        shown.append(f"y {rest} más" if language == "es" else f"and {rest} more")
    return "\n- ".join([head, *shown])


def with_reference(reference: str | None, language: Language) -> str:
    return f', {"referencia" if language == "es" else "reference"} "{reference}"' if reference else ""


def titled(account: str, holder: str | None) -> str:
    return f"{account} ({holder})" if holder else account


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def on_day(day: date, language: Language) -> str:
    return format_date(day, "d MMM y", locale=language)
