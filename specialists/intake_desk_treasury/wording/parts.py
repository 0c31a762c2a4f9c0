"""Parts that several answers share."""

from collections.abc import Callable
from datetime import date

from babel.dates import format_date

from intake_desk import Language, Text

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


def day_text(day: date) -> Text:
    return in_each_language(lambda language: on_day(day, language))


def in_each_language(words: Callable[[Language], str]) -> Text:
    return Text(words("en"), es=words("es"))


def by_whom(requested_by: str, approved_by: str | None, *, decided: bool = True) -> Text:
    asked = Text(f"asked for by {requested_by}", es=f"lo pidió {requested_by}")
    if approved_by:
        return Text(f"{asked.en} and approved by {approved_by}", es=f"{asked.es} y lo aprobó {approved_by}")
    return Text(f"{asked.en}, with no approval", es=f"{asked.es}, sin aprobación") if decided else asked
