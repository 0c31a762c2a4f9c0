"""Where a text speaks of a time. `values.times` works out which."""

import re
from collections.abc import Iterator

from intake_desk_service.models.builtin.text.numbers import NUMBER_WORDS

MONTHS = {
    name: number
    for names in (
        "january february march april may june july august september october november december",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "ene feb mar abr may jun jul ago sept oct nov dic",
    )
    for number, name in enumerate(names.split(), 1)
}
WEEKDAYS = {
    name: number
    for names in (
        "monday tuesday wednesday thursday friday saturday sunday",
        "lunes martes miercoles jueves viernes sabado domingo",
    )
    for number, name in enumerate(names.split())
}
UNITS = {
    "minute": "minutes?|minutos?|mins?|m",
    "hour": "hours?|horas?|hrs?|h",
    "day": "days?|dias?|d",
    "week": "weeks?|semanas?",
    "month": "months?|mes(?:es)?",
    "quarter": "quarters?|trimestres?",
    "year": "years?|anos?",
}
COUNTS: dict[str, float] = {
    **NUMBER_WORDS,
    **{"a": 1, "an": 1, "few": 3, "couple of": 2, "par de": 2, "media": 0.5, "half": 0.5, "half an": 0.5},
}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "primer": 1, "segundo": 2, "tercer": 3, "cuarto": 4}
ZONES = {"utc": 0, "gmt": 0, "z": 0, "cet": 1, "cest": 2, "bst": 1, "est": -5, "edt": -4, "pst": -8, "pdt": -7}

_UNIT = "|".join(UNITS.values())
_LONG_UNIT = "week|semana|month|mes|quarter|trimestre|year|ano"
_MONTH = "|".join(MONTHS)
_COUNT = rf"\d{{1,4}}|{'|'.join(COUNTS)}"
_HOUR = rf"2[0-4]|[01]?\d|{'|'.join(word for word, value in NUMBER_WORDS.items() if 1 < value <= 12)}"
_NTH = "(?:st|nd|rd|th)"
_NO_MONEY = r"(?![.,]\d|\ ?(?:µ|usd|eur|€|\$|dolar|dollar))"
_THEN_A_DAY = r"\ (?:on|utc|today|yesterday|this|last|hoy|ayer|de[l\ ]\ ?(?:\d|hoy|ayer|la\ [mtn])|el\ \d)"
PART = re.compile(
    rf"""(?<![\w/.=\#])(?<![^\d\s]-)(?=\w)(?:
      (?P<iso>\d{{4}}[-/]\d\d[-/]\d\d)(?:t(?P<iso_clock>\d\d:\d\d)(?::\d\d(?:\.\d+)?)?(?P<offset>z|[+-]\d\d:\d\d)?)?
    | (?P<a>\d\d?)(?P<mark>[/.-])(?P<b>\d\d?)(?P=mark)(?P<c>20\d\d|(?<=/)\d\d)
    | (?:(?<=el\ )|(?<=on\ )|(?<=al\ ))(?P<short_a>[0-3]?\d)/(?P<short_b>[0-3]?\d)
    | (?:(?P<from_day>\d\d?){_NTH}?(?:\ (?:al|y\ el|y|to|and|hasta\ el)(?:\ the)?\ |-))?
        (?P<day>\d\d?){_NTH}?\ (?:de\ |of\ )?(?P<of>{_MONTH})(?:,?\ (?:del?\ )?(?P<year>20\d\d){_NO_MONEY})?
    | (?P<month_first>{_MONTH})\ (?:the\ )?(?P<day_after>\d\d?){_NTH}?(?!:){_NO_MONEY}
        (?:(?:\ (?:to|and|through)\ |-)(?P<to_day>\d\d?){_NTH}?(?!:))?(?:,?\ (?P<year_after>20\d\d))?
    | (?P<month>{_MONTH})(?:\ (?:del?\ |of\ )?(?P<month_year>20\d\d){_NO_MONEY})?
    | (?:q(?P<q>[1-4])|(?P<nth>{"|".join(ORDINALS)})\ (?:quarter|trimestre))(?:\ (?:del?\ |of\ )?(?P<q_year>20\d\d))?
    | (?:the\ last|past|ultim[oa]s?|last(?=\ (?:{_COUNT})\ ?(?:{_UNIT})\b|\ hour|\ minute))
        \ (?:(?P<count>{_COUNT})\ ?)?(?P<unit>{_UNIT})(?!\ (?:de|of)\ (?:{_MONTH}))
    | (?:next|proxim[oa]s|dentro\ de|in(?=\ \d+\ (?:day|week|month)))\ (?P<ahead>{_COUNT})\ ?(?P<ahead_unit>{_UNIT})
    | hace\ (?P<ago_es>{_COUNT})\ ?(?P<ago_es_unit>{_UNIT}) | (?P<ago>{_COUNT})\ ?(?P<ago_unit>{_UNIT})\ ago
    | (?:last|previous)\ (?P<previous>{_LONG_UNIT}) | (?P<pasado>{_LONG_UNIT})\ (?:pasad[oa]|anterior)
    | (?:next|proxim[oa])\ (?P<following>{_LONG_UNIT}) | (?P<que_viene>{_LONG_UNIT})\ (?:que\ viene|proxim[oa])
    | (?:(?:this|est[ae]|del|current|va\ de)\ |(?<=end\ of\ )(?:the\ )?|(?<=fin\ de\ )|(?<=final\ de\ ))
        (?P<current>{_LONG_UNIT})(?!\ (?:pas|ant|de\b|que\ v|prox))
    | (?P<weekend>weekend|fin\ de\ semana) | (?P<night>last\ night|anoche|overnight)
    | (?:(?P<this>this|esta)\ |la\ |(?<!good\ ))(?P<part>morning|afternoon|evening|madrugada|
        (?<=a\ )(?:manana|tarde|noche))
    | (?P<today>today|hoy|tonight) | (?P<two_days>anteayer|antes\ de\ ayer|day\ before\ yesterday)
    | (?P<yesterday>yesterday|ayer) | (?P<in_two_days>pasado\ manana) | (?P<tomorrow>tomorrow|manana)
    | (?:last\ |this\ |este\ |pasado\ |(?P<next>next|proximo)\ )?(?P<weekday>{"|".join(WEEKDAYS)})(?:\ pasado)?
    | (?:the\ (?=\d\d?{_NTH})|el\ dia\ )(?P<day_only>[0-3]?\d){_NTH}?(?!\ (?:de\ |of\ )?
        (?:{_MONTH})|\ (?:to|and|al|y)\ )
    | (?:(?<=\bin\ )|(?<=\ben\ )|(?<=\bde\ )|(?<=\bof\ )|(?<=for\ )|(?<=ing\ )|(?<=nce\ )|(?<=nte\ )|(?<=sde\ ))
        (?P<whole_year>20[0-4]\d){_NO_MONEY}
    | (?:las\ )?(?P<hour_from>{_HOUR})(?:\ (?:and|y|to|a)\ |-)(?=\d\d?(?::\d\d|\ ?[ap]m|h\b|{_THEN_A_DAY}))
        (?P<hour_to>\d\d?)(?::(?P<minute_to>\d\d))?(?:\ ?(?P<half_to>[ap])m|h)?
    | (?:(?<=\ba\ )|(?<=\by\ )|(?<=de\ )|(?<=tre\ )|(?<=sta\ )|(?<=bre\ )|(?<=cia\ ))las\ (?P<spoken>{_HOUR})(?!:)
        (?:\ y\ (?P<fraction>media|cuarto)|h|\ horas)?(?!\ [a-z]{{3,}}[ae]s\b)
    | (?P<hour>2[0-4]|[01]?\d)
        (?:[:h](?P<minute>[0-5]\d)(?::\d\d)?(?:\ ?h)?|(?=\ ?[ap]\.?m\b|\ o'clock|\ utc))
        (?:\ ?(?P<half>[ap])\.?m|\ o'clock)?
    | (?:(?<=\bat\ )|(?<=around\ )|(?<=since\ )|(?<=after\ )|(?<=before\ ))(?P<bare>{_HOUR})(?=$|[?!]|{_THEN_A_DAY})
    | (?P<noon>noon|midday|mediodia)(?!\ deploy) | (?P<midnight>midnight|medianoche)
    | (?P<zone>{"|".join(ZONES)})(?P<zone_hours>[+-]\d\d?)?
    )(?![\w/=]|[-.][a-z]|-\d+(?![\d:]))""",
    re.VERBOSE,
)
"""One day, period, clock time or zone."""

_ARTICLE = r"(?:(?:the|el|la|las|los|de|del|of|a|al|dia|mes de|month of) )*"
_RELATION = (
    r"before (?:and|vs|versus) after|antes y despues|since|desde|after|despues|tras|a partir|starting|until"
    r"|till|through"
    r"|up to|hasta|before|antes|prior to|between|entre|from|around|sobre|hacia|alrededor|as of|as at|by|at|on|in|en"
    r"|during|durante|over|within|(?:the )?(?:end|close|start|beginning) of|(?:a |al )?(?:fin|final|finales|cierre"
    r"|principios?|inicio) del?"
)
_OPENING = re.compile(rf"\b(?:(?:{_RELATION}) {_ARTICLE}){{1,3}}$")
_BETWEEN_PARTS = re.compile(rf"[ ,]*(?:(?:{_RELATION}|and|y|to|por|a|al|the|el|las?|del?|of|dia) |[-–] ?){{0,5}}")
_CLOSING = re.compile(r" (?:onwards?|en adelante)\b")
_BEFORE_A_SHORT_MONTH = re.compile(r"\b(in|en|de|since|for|of|during|until|from|to|and) $")


def parts_of(plain: str) -> Iterator[re.Match[str]]:
    latest = None
    for part in PART.finditer(plain):
        # "may", "mar" and "est" are also ordinary words.
        short = part["month"] and len(part["month"]) == 3 and not part["month_year"]
        if short and not _BEFORE_A_SHORT_MONTH.search(plain, max(part.start() - 8, 0), part.start()):
            continue
        if not part["zone"] or (latest is not None and part.start() - latest <= 2):
            latest = part.end()
            yield part


def time_spans(plain: str) -> list[tuple[int, int]]:
    """Each whole phrase, with the words that relate its parts: "between 8:00 and 9:00 on 3 May"."""
    spans: list[tuple[int, int]] = []
    for part in parts_of(plain):
        start, end = part.span()
        closing = _CLOSING.match(plain, end)
        end = closing.end() if closing else end
        floor = spans[-1][1] if spans else 0
        if spans and start - floor < 40 and _BETWEEN_PARTS.fullmatch(plain, floor, start):
            spans[-1] = (spans[-1][0], end)
        else:
            opening = _OPENING.search(plain, max(floor, start - 50), start)
            spans.append((opening.start() if opening else start, end))
    return spans
