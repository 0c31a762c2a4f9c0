"""A document's currency: what stands by its total, then what it declares, then what it mostly uses."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from babel.numbers import get_territory_currencies

from intake_desk_documents.document import Found
from intake_desk_documents.fields.conventions import Conventions
from intake_desk_documents.fields.labels import labels
from intake_desk_documents.layout import Cell, words

# Codes that are no common word or abbreviation; ALL, TOP, CUP and their like are left out.
CODES = re.compile(
    r"(?<![A-Za-z])(?:USD|EUR|GBP|CHF|MXN|PEN|ARS|CLP|COP|UYU|BOB|PYG|VES|CRC|DOP|GTQ|HNL|NIO|PAB|BRL|CAD|AUD|NZD|SGD|"
    r"HKD|JPY|CNY|INR|KRW|MYR|IDR|THB|PHP|VND|TWD|SEK|NOK|DKK|ISK|PLN|CZK|HUF|RON|BGN|TRY|UAH|RUB|ILS|AED|SAR|QAR|KWD|"
    r"EGP|MAD|ZAR|NGN|KES|PKR)(?![A-Za-z])"
)
WORDS = ("PEN", "BOB", "RON", "TRY", "MAD", "COP", "PHP", "CAD", "RUB")
WIDELY_USED = ("USD", "EUR", "GBP", "CHF", "MXN")
SIGNS: Mapping[str, re.Pattern[str]] = {
    code: re.compile(pattern)
    for code, pattern in {
        "USD": r"\bu\.?s\.? ?\$|\bu\$[sd]|\b(?:us|u\.s\.|united states) dollars?"
        r"|dolar(?:es)? (?:americano|estadounidense)",
        "EUR": r"€|(?<![a-z])(?:eur|euros?)(?![a-z])(?! ?[a-z]{4})|\beuros\b",
        "GBP": r"£|pounds? sterling",
        "PEN": r"(?<![a-z/])s/(?:\.|\s*(?:-?\d|$|\)))|\bsoles\b",
        "MXN": r"\bmx\$|pesos? mexicanos?|/100 m\.? ?n\b",
        "ARS": r"\bar\$|pesos? argentinos?",
        "CLP": r"pesos? chilenos?",
        "COP": r"\bcol\$|pesos? colombianos?",
        "DOP": r"\brd\$",
        "BRL": r"(?<![a-z])r\$|\breais\b",
        "CAD": r"\bca?\$|\$ ?ca\b|canadian dollars?|dollars? canadiens?",
        "AUD": r"\bau?\$|australian dollars?",
        "NZD": r"\bnz\$",
        "SGD": r"(?<![a-z.])sg?\$|singapore dollars?",
        "HKD": r"\bhk\$|hong kong dollars?",
        "INR": r"₹|\brs\.? ?\d|\brupees\b",
        "MYR": r"\brm ?\d+[.,]\d|\(rm\)|(?:^|\d[.,]\d\d ?|: ?|total )rm$",
        "JPY": r"円",
        "CRC": r"₡",
        "PYG": r"₲",
        "KRW": r"₩",
        "PHP": r"₱",
        "PLN": r"\d ?zł",
    }.items()
}
# Signs that several currencies share, which the country settles.
SHARED: Mapping[str, Sequence[str]] = {
    r"\$|\bdollars?\b": ("USD", "MXN", "ARS", "CLP", "COP", "UYU", "CAD", "AUD", "NZD", "SGD", "HKD", "DOP"),
    r"\bpesos\b": ("MXN", "ARS", "CLP", "COP", "UYU", "DOP", "PHP"),
    r"\bkr\b": ("SEK", "NOK", "DKK"),
    r"¥": ("JPY",),
}
DECLARATION = words(
    "currency|moneda|divisa|devise|wahrung|valuta|moeda|amounts? (?:are )?in|importes? (?:expresados )?en"
)


def currency(cells: Sequence[Cell], near_total: Sequence[Cell], conventions: Conventions) -> Found | None:
    declared = [place.cell for label in labels(cells, DECLARATION) for place in label.places()]
    for cell in (*near_total, *declared):
        for code in _named(cell):
            return Found(code, cell.source)
    # An exchange rate or a foreign purchase names currencies that are not the document's.
    named = [(code, cell) for cell in cells for code in _named(cell)]
    counts = Counter(code for code, _ in named).most_common()
    for sign, codes in SHARED.items():
        signed = [cell for cell in (*near_total, *cells) if re.search(sign, cell.folded)]
        if signed and (signed[0] in near_total or not counts or len(signed) > counts[0][1]):
            local = [code for country in conventions.countries for code in _legal_tender(country) if code in codes]
            stated = [code for code, _ in counts if code in codes]
            agreed = [code for code in local if code in stated] or stated[: len(stated) == 1] or local
            return Found(agreed[0], signed[0].source) if agreed else None
    if counts and (len(counts) == 1 or counts[0][1] >= 2 * counts[1][1]):
        return next(Found(code, cell.source) for code, cell in named if code == counts[0][0])
    # With no sign of any currency, a document that shows only one country is in that country's.
    home = {code for country in conventions.countries for code in _legal_tender(country)[:1]}
    return Found(home.pop(), near_total[0].source) if near_total and not counts and len(home) == 1 else None


def _legal_tender(country: str) -> list[str]:
    return get_territory_currencies(country)


def _named(cell: Cell) -> Iterator[str]:
    for match in CODES.finditer(cell.text):
        before, after = cell.text[: match.start()], cell.text[match.end() :]
        # "BALLPOINT PEN" and "BOB SMITH" name no currency.
        in_prose = re.search(r"[A-Za-z] $", before) or re.match(r" [A-Za-z]", after)
        in_a_name = re.search(r"[A-Za-z] $", before) and re.match(r" [A-Z]{2}", after) and match[0] not in WIDELY_USED
        if not (in_a_name or (in_prose and match[0] in WORDS)) or DECLARATION.search(cell.folded):
            yield match[0]
    yield from (code for code, sign in SIGNS.items() if sign.search(cell.folded))
