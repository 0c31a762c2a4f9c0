"""Where a document comes from, and so how it writes dates and amounts and what "$" means in it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from intake_desk_documents.fields.amounts import Mark, decimal_mark
from intake_desk_documents.fields.dates import LANGUAGES, Order, dates, order_by_terms, shown_order, without_dates
from intake_desk_documents.layout import Cell, fold, words

STATES = (
    "AL|AK|AZ|AR|CA|CO|CT|DE|DC|FL|GA|HI|ID|IL|IN|IA|KS|KY|LA|ME|MD|MA|MI|MN|MS|MO|MT|NE|NV|NH|NJ|NM|NY|NC|ND|OH|OK|OR|"
    "PA|RI|SC|SD|TN|TX|UT|VT|VA|WA|WV|WI|WY"
)
STATE_NAMES = (
    "alabama|alaska|arizona|arkansas|california|colorado|connecticut|delaware|florida|georgia|hawaii|idaho|illinois|"
    "indiana|iowa|kansas|kentucky|louisiana|maine|maryland|massachusetts|michigan|minnesota|mississippi|missouri|"
    "montana|nebraska|nevada|hampshire|jersey|new mexico|new york|carolina|dakota|ohio|oklahoma|oregon|pennsylvania|"
    "rhode island|tennessee|texas|utah|vermont|virginia|washington|wisconsin|wyoming"
)
# These are matched in the text as written, because capitals are part of the shape.
POSTCODES: Mapping[str, re.Pattern[str]] = {
    "US": re.compile(
        rf"(?:[a-z]|[A-Z]{{3}})[,. ]+(?:(?!ID)(?:{STATES})[,. ]*\d{{5}}(?!\d))|[a-z], ?(?:{STATES})$"
        rf"|^(?:{STATES}),? \d{{5}}$"
        rf"|(?i:{STATE_NAMES})[, ]+\d{{5}}\b|\bU\.?S\.?A\b"
    ),
    "CA": re.compile(r"\b[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d\b"),
    "GB": re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}\b|\bUK\b"),
    "AU": re.compile(r"\b(?:NSW|VIC|QLD|TAS|ACT|WA|NT),? \d{4}\b"),
    "NL": re.compile(r"\b\d{4} ?[A-Z]{2},? +[A-Z][a-z]{3}"),
}
INSTITUTIONS: Mapping[str, re.Pattern[str]] = {
    "US": words("fdic|fica|medicare|federal (?:income|tax|withholding)|routing (?:number|no)"),
    "MX": words(r"r\.?f\.?c|cfdi|clabe|curp|imss|s\.?a\.? de c\.?v|cdmx"),
    "PE": words(r"i\.?g\.?v|sunat|essalud|soles|lima"),
    "AR": words(r"c\.?u\.?i\.?[tl]|afip|ingresos brutos|responsable inscripto|monotributo|buenos aires"),
    "CL": words(r"s\.?i\.?i|isapre|fonasa|(?<![\d.])\d\d?\.\d{3}\.\d{3}-[\dk]"),
    "CO": words("dian|cufe|nit(?=\\W+[89]\\d\\d)|bogota|medellin|retefuente"),
    "EC": words("sri|clave de acceso|quito|guayaquil"),
    "UY": words("montevideo"),
    "ES": words(r"c\.?i\.?f|irpf|registro mercantil|madrid|barcelona|sevilla|s\.l\.?u?"),
    "FR": words("siret|siren|rcs|urssaf|cedex"),
    "DE": words(r"ust\.?-? id(?:nr)?|steuernummer|amtsgericht|hrb"),
    "NL": words("kvk"),
    "IT": words(r"partita iva|p\. iva|codice fiscale"),
    "PT": words("nipc|atcud|contribuinte"),
    "BR": words("cnpj|icms"),
    "GB": words("sort code|national insurance|hmrc"),
    "CA": words("hst|qst|tps|tvq|ontario|quebec"),
    "AU": words("abn|bsb|pty"),
    "IN": words("gstin|[cs]gst|ifsc|pvt"),
    "SG": words("uen|pte|sdic"),
    "CH": words(r"che-\d{3}"),
}
DIALLING: Mapping[str, str] = {
    entry[:2]: entry[2:]
    for entry in (
        *("ES34", "MX52", "PE51", "AR54", "CL56", "CO57", "EC593", "UY598", "BR55", "PT351", "FR33", "DE49", "NL31"),
        *("BE32", "IT39", "CH41", "AT43", "GB44", "IE353", "AU61", "NZ64", "IN91", "SG65", "HK852", "ZA27"),
    )
}
COUNTRIES = (*DIALLING, "US", "CA", "BO", "PY", "VE", "CR", "PA", "GT", "DO", "SE", "NO", "DK", "PL", "JP", "MY", "PH")
COMMON_WORDS: Mapping[str, re.Pattern[str]] = {
    "en": words("the|and|of|to|for|invoice|amount|due|tax|price|payment|receipt|pay|balance|thank|qty|order"),
    "es": words("el|los|del|y|por|fecha|factura|importe|cantidad|precio|pago|gracias|cliente|saldo|cuenta|recibo"),
    "fr": words("le|les|des|du|et|facture|montant|prix|tva|ttc|quantite|paiement|solde|compte"),
    "de": words("der|die|das|und|fur|rechnung|betrag|menge|preis|mwst|ust|summe|vom"),
    "nl": words("het|een|van|voor|factuur|bedrag|aantal|prijs|btw|totaal"),
    "it": words("il|di|della|fattura|importo|quantita|prezzo|totale|imponibile"),
    "pt": words("da|dos|em|fatura|quantidade|preco|pagamento|emissao|descricao"),
}
NORTH_AMERICAN_PHONE = re.compile(r"(?<![\d-])(?:\([2-9]\d\d\) ?|(?:1-)?[2-9]\d\d[-.])\d{3}[-.]\d{4}(?![\d-])")
OTHER_MONEY = re.compile(
    r"[€£₹]|(?<![a-z])(?:eur|gbp|inr|chf|myr|sgd|idr|thb|aed|zar)(?![a-z])|(?<![a-z])(?:rm|rp|rs)\.? ?\d+[.,]\d\d"
    r"|\((?:rm|rp|rs)\)"
)
# A tax on goods and services, a trunk prefix, a dialling code, a postcode before its town, a private limited company.
OUTSIDE_NORTH_AMERICA = [
    re.compile(sign, re.MULTILINE)
    for sign in (
        r"(?<![a-z])[gs]st(?![a-z])|tax invoice",
        r"(?:^|(?:tel|phone|fax|\bt)[a-z]*\W*(?:no\W*)?)\(?0[1-9]\d{0,3}\)?(?: ?- ?| )?\d{3,4}[ -]?\d{3,4}(?!\d)",
        r"\+ ?[2-9][\d ()-]{8}",
        r"(?:^|, ?)\d{5},? ?[a-z]{4,}(?![a-z ]* (?:st|street|rd|road|ave|avenue|blvd|dr|drive|hwy|way|ln"
        r"|pkwy)\b)[a-z ,.]*$",
        r"\b(?:pty|pte|pvt|sdn|bhd|plc)\b",
    )
]
SHOWN_ORDER = re.compile(r"(?P<day>(?:dd|jj|tt)[/.-]mm[/.-][yaj]{2})|mm[/.-]dd[/.-]yy")


@dataclass(frozen=True)
class Conventions:
    countries: Sequence[str]
    """Those that it shows, the best supported first."""
    order: Order | None
    mark: Mark | None

    @property
    def country(self) -> str | None:
        return self.countries[0] if self.countries else None


def conventions(cells: Sequence[Cell]) -> Conventions:
    text = "\n".join(cell.folded for cell in cells)
    counts = {language: len(set(pattern.findall(text))) for language, pattern in COMMON_WORDS.items()}
    language = max(counts, key=lambda each: counts[each]) if any(counts.values()) else None
    countries = _countries(cells, text)
    mark = decimal_mark(without_dates(cell.folded) for cell in cells) or _usual_mark(language, countries)
    return Conventions(countries, _order(cells, text, language, countries), mark)


def _countries(cells: Sequence[Cell], text: str) -> list[str]:
    votes: Counter[str] = Counter()
    for country, pattern in POSTCODES.items():
        votes[country] += 2 * any(pattern.search(cell.text) for cell in cells)
    for country, pattern in INSTITUTIONS.items():
        votes[country] += 2 * len(set(pattern.findall(text)))
    for country, pattern in _names().items():
        votes[country] += 2 * bool(pattern.search(text))
    for country, code in DIALLING.items():
        domain = "uk" if country == "GB" else country.lower()
        votes[country] += bool(re.search(rf"\+ ?{code}[ )(.-]?\d|\+{code} \(", text))
        votes[country] += country != "CO" and bool(re.search(rf"(?:@|www\.)[\w.-]+\.{domain}(?![\w.])", text))
    votes["PE"] += bool(re.search(r"(?<![a-z])r\.?u\.?c\W{0,6}(?:n°\W*)?[12]0\d{9}\b", text)) * 2
    return [country for country, count in votes.most_common() if count]


@cache
def _names() -> Mapping[str, re.Pattern[str]]:
    return {
        country: words(
            *{
                f"(?<!new\\s){re.escape(fold(Locale(each).territories[country]))}".replace("\\ ", " ")
                for each in LANGUAGES
            }
        )
        for country in COUNTRIES
    }


def _order(cells: Sequence[Cell], text: str, language: str | None, countries: Sequence[str]) -> Order | None:
    written = [each for cell in cells for each in dates(cell.folded)]
    if order := shown_order(written):
        return order
    if stated := SHOWN_ORDER.search(text):
        return "day" if stated["day"] else "month"
    if language not in ("en", None):
        return "day"
    if order := order_by_terms(written):
        return order
    home = countries[0] if countries else None
    if home in ("CA", "PH"):
        return None  # Both orders are in use.
    if home == "US":
        # A code can look like a state and a ZIP code, but a till there prints no other currency.
        return None if OTHER_MONEY.search(text) and not re.search(r"\$|usd", text) else "month"
    if home or OTHER_MONEY.search(text) or re.search(r"\b(?:vat|iban)\b|\d\d\.\d\d\.\d{4}", text):
        return "day"
    abroad = sum(bool(sign.search(text)) for sign in OUTSIDE_NORTH_AMERICA)
    american = bool(NORTH_AMERICAN_PHONE.search(text)) + ("sales tax" in text)
    if abroad > american + ("$" in text):
        return "day"
    return "month" if american and not abroad else None


def _usual_mark(language: str | None, countries: Sequence[str]) -> Mark | None:
    if not countries:
        # Spanish is written with a point in half of its countries and a comma in the rest.
        return None if language in ("es", None) else "." if language == "en" else ","
    try:
        return "," if get_decimal_symbol(Locale.parse(f"und_{countries[0]}")) == "," else "."
    except UnknownLocaleError:
        return None
