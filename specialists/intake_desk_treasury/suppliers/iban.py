"""IBANs."""

import re

from schwifty import IBAN
from schwifty.exceptions import SchwiftyException

from intake_desk_treasury.spelling import fold

MAX_LETTERS = 6
_NEWLY_IN_SEPA = ("AL", "MD", "ME", "MK", "RS")
"""The library's list lacks them."""
_WRITTEN = re.compile(r"\b(?=([A-Za-z]{2}[0-9]{2}(?:[ \u00a0.-]?[A-Za-z0-9]){11,30}))")


def compact(iban: str | None) -> str | None:
    return fold(iban or "").upper().removeprefix("IBAN") or None


def is_valid(iban: str) -> bool:
    return IBAN(iban, allow_invalid=True).is_valid


def in_sepa(iban: str) -> bool:
    return is_valid(iban) and (iban[:2] in _NEWLY_IN_SEPA or IBAN(iban).in_sepa_zone)


def masked(iban: str) -> str:
    return f"{iban[:4]}…{iban[-4:]}"


def ibans_in(text: str) -> list[str]:
    """A mistyped one counts too, if it has the length of its country's and is mostly digits."""
    found = []
    for written in _WRITTEN.findall(text):
        run = fold(written).upper()
        iban = run[: _length(run)]
        is_whole = 0 < len(iban) == _length(run)
        if is_whole and (is_valid(iban) or sum(char.isalpha() for char in iban) <= MAX_LETTERS):
            found.append(iban)
    return list(dict.fromkeys(found))


def _length(iban: str) -> int:
    """Of its country's IBANs, or 0 if it has none."""
    try:
        return IBAN(iban, allow_invalid=True).spec.iban_length
    except SchwiftyException:
        return 0
