"""Check digits of IBANs and tax ids."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import cycle

_LENGTHS = (
    "AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DK18 DO28 EE20 EG29 ES24 FI18 "
    "FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HN28 HR21 HU28 IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 "
    "LT20 LU20 LV21 MC27 MD24 ME22 MK19 MR27 MT31 MU30 NI28 NL18 NO15 OM23 PK24 PL28 PS29 PT25 QA29 RO24 RS22 SA24 "
    "SC31 SE24 SI19 SK24 SM27 SV28 TN24 TR26 UA29 VA22 VG24 XK20"
)
IBAN_LENGTHS: Mapping[str, int] = {entry[:2]: int(entry[2:]) for entry in _LENGTHS.split()}


def is_iban(compact: str) -> bool:
    if not re.fullmatch(r"[A-Z]{2}[0-9]{2}[A-Z0-9]+", compact) or len(compact) != IBAN_LENGTHS.get(compact[:2]):
        return False
    return int("".join(str(int(char, 36)) for char in compact[4:] + compact[:4])) % 97 == 1


def tax_id_holds(compact: str, country: str | None) -> bool | None:
    """Whether its check digit is right; None when the scheme is not known here or has none."""
    if compact[:2] in SCHEMES:
        country, compact = compact[:2], compact[2:]
    shape, check = SCHEMES.get(country or "", (None, None))
    return check(compact) if shape and check and re.fullmatch(shape, compact, re.ASCII) else None


def _weighted(digits: str, weights: Iterable[int]) -> int:
    return sum(int(digit) * weight for digit, weight in zip(digits, weights, strict=False))


def _luhn(digits: str) -> bool:
    return sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(digits[::-1])) % 10 == 0


def _eleven(number: str) -> int:
    """The modulo 11 digit that Peru, Argentina and Chile share; each spells 10 and 11 in its own way."""
    return 11 - _weighted(number[-2::-1], cycle(range(2, 8))) % 11


def _spain(number: str) -> bool:
    if number[0] in "0123456789XYZ":
        return number[8] == "TRWAGMYFPDXBNJZSQVHLCKE"[int(number[:8].translate(str.maketrans("XYZ", "012"))) % 23]
    return _luhn(number[1:].translate(str.maketrans("JABCDEFGHI", "0123456789"))) if number[8] <= "J" else False


def _germany(number: str) -> bool:
    product = 10
    for digit in number[:8]:
        product = ((int(digit) + product) % 10 or 10) * 2 % 11
    return (11 - product) % 10 == int(number[8])


def _brazil(number: str) -> bool:
    return all(
        _weighted(number[end - 1 :: -1], cycle(range(2, 10))) * 10 % 11 % 10 == int(number[end]) for end in (12, 13)
    )


SCHEMES: Mapping[str, tuple[str, Callable[[str], bool]]] = {
    "ES": (r"[0-9A-HJNP-SU-Z]\d{7}[0-9A-Z]", _spain),
    "PE": (r"\d{11}", lambda number: _eleven(number) % 10 == int(number[-1])),
    "AR": (r"\d{11}", lambda number: "-12345678990"[_eleven(number)] == number[-1]),
    "CL": (r"\d{7,8}[\dK]", lambda number: "-123456789K0"[_eleven(number)] == number[-1]),
    "BR": (r"\d{14}", _brazil),
    "DE": (r"\d{9}", _germany),
    "FR": (r"\d{11}", lambda number: int(number[:2]) == (12 + 3 * (int(number[2:]) % 97)) % 97),
    "IT": (r"\d{11}", _luhn),
    "BE": (r"\d{10}", lambda number: 97 - int(number[:8]) % 97 == int(number[8:])),
    "PT": (r"\d{9}", lambda number: _weighted(number, range(9, 1, -1)) * 10 % 11 % 10 == int(number[8])),
}
