"""Finds the figures in an answer that nothing it was written from supports.

It checks that a figure appears, not that it is used well: a sum is listed, and two swapped amounts are not.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import product

MAX_CHARS = 64_000
MAX_MISSES = 300
"""Figures that are listed, and those that take a search through the sources."""
NOT_CHECKED = "…"

# Each unit's kind and its size in that kind's base: seconds, currency units, a whole, bytes.
_UNITS = {
    name: (kind, size)
    for kind, size, names in (
        ("time", 1e-9, "ns nanos nanosecond nanoseconds nanosegundo nanosegundos"),
        ("time", 1e-6, "μs us microsecond microseconds microsegundo microsegundos"),
        ("time", 1e-3, "ms msec millis millisecond milliseconds milisegundo milisegundos"),
        ("time", 1, "s sec secs seg second seconds segundo segundos"),
        ("time", 60, "min mins minute minutes minuto minutos"),
        ("time", 3600, "h hr hrs hour hours hora horas"),
        ("time", 86400, "d day days día días dia dias"),
        ("money", 1e-6, "μ μusd micro micros micro-units microunits microunidades micro-unidades"),
        ("money", 1e-2, "¢ cent cents centavos céntimos centimos"),
        ("money", 1, "$ € £ usd eur gbp mxn pen dollar dollars dólar dólares euro euros pesos soles units unidades"),
        ("share", 1e-2, "% pct percent porciento"),
        ("size", 1, "bytes"),
        ("size", 1e3, "kb"),
        ("size", 1e6, "mb"),
        ("size", 1e9, "gb"),
        ("size", 2**10, "kib"),
        ("size", 2**20, "mib"),
        ("size", 2**30, "gib"),
    )
    for name in names.split()
} | {"por ciento": ("share", 1e-2), "per cent": ("share", 1e-2)}
# What a number with no unit may have been counted in.
_USUAL = {"time": (1, 1e-3), "money": (1, 1e-6), "share": (1, 1e-2), "size": (1,)}
_TIMES = {
    name: times
    for times, names in (
        (1e3, "k mil thousand"),
        (1e6, "m mm mn million millions millón millon millones"),
        (1e9, "b bn billion billions"),
    )
    for name in names.split()
} | {"mil millones": 1e9}
_WORDS = {
    word: value
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
    )
    for value, word in enumerate(words.split(), 1)
}
_MONTHS = {
    name: month
    for names in (
        "january february march april may june july august september october november december",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    )
    for month, whole in enumerate(names.split(), 1)
    for name in (whole, whole[:3])
} | {"sept": 9, "setiembre": 9}


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_EDGE = r"(?![^\W_])"
_DIGITS = r"\d{1,3}(?:[ '’]\d{3}(?!\d)){1,6}(?:[.,]\d+)?|\d++(?:[.,]\d++){0,12}+(?:e[+-]\d\d?)?"
_AMOUNT = (
    rf"(?P<sign>(?:[$€£]|s/\.?|usd|eur|gbp) ?)?(?P<digits>{_DIGITS})"
    rf"(?: ?(?P<times>{_any_of(_TIMES)})(?:(?=μ)|{_EDGE}))?(?:(?: de | |-)?(?P<unit>{_any_of(_UNITS)})|x)?{_EDGE}"
)
_MONTH = rf"(?:{_any_of(_MONTHS)})\b"
_DAY = r"\d\d?(?:st|nd|rd|th|º)?"
_YEAR = r"(?:\.?,? (?:del? )?|[-/])(?:19|20)\d\d"
_DATE = (
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?(?:/\d\d?/|-\d\d?-)(?:\d\d)?\d\d|\d\d?\.\d\d?\.(?:19|20)\d\d"
    rf"|(?:19|20)\d\d-[01]\d|[01]\d/(?:19|20)\d\d|{_DAY}(?: de | of |[-/ ]){_MONTH}(?:{_YEAR})?"
    rf"|{_MONTH}(?:{_YEAR}|\.? {_DAY}(?:{_YEAR})?))(?![.,]?\d)"
)
_CLOCK = r"[0-2]?\d:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?: ?[ap]\.? ?m\b)?"
_LABEL = (
    r"p\d\d(?:\.?9)?|percentile? \d\d|\d\d(?:th)? percentile|top[- ]\d+|[1-5]xx|\d\d?(?:st|nd|rd|th|er|\.?[ºª])"
    r"|(?:step|paso|option|opción) \d|utc[+-]\d\d?(?::\d\d)?"
)
_NUMBERING = r"^[ \t>#*_-]{0,12}\d\d?(?:\.\d\d?){0,3}[.)][*_]*(?=\s)|(?<=[\s:;])\(?\d\)(?= \w)"
_CODE = r"[a-z]{2}\d\d(?: \d{4}| [a-z]{4}(?= \d))(?: \d{4}){1,6}(?: \d{1,3})?|[0-9a-f]{8}(?:-[0-9a-f]{4,12}){4}|\d{16,}"
_NAME = r"[^\W_]++(?:[-_.@][^\W_]++)*+"
_FIGURE = re.compile(
    rf"(?P<numbering>{_NUMBERING})|(?<![^\W_])(?:(?P<label>{_LABEL}){_EDGE}(?![.,]\d| (?:de |of )?{_MONTH})"
    rf"|(?P<date>{_DATE})(?:t(?P<time>{_CLOCK})(?:z|[+-]\d\d:?\d\d)?)?|(?P<clock>{_CLOCK})(?!\d)(?:z\b)?"
    rf"|(?P<code>{_CODE}){_EDGE}|{_AMOUNT}(?!\.[a-z]{{3,4}}\b)|(?P<name>{_NAME}))",
    re.MULTILINE,
)
_HEDGE = re.compile(
    r"(?:[~≈]|\b(?:about|around|roughly|approx\w*\.?|nearly|almost|over|under|than|some"
    r"|un[oa]s|casi|aprox\w*\.?|(?:cerca|alrededor|más|menos) del?|torno al?))[ *]*$"
)
_SOURCE_AMOUNT = re.compile(rf"(?<![^\W_])(?=[\d$€£sueg]){_AMOUNT}")
_KEYED = re.compile(rf'_({_any_of(_UNITS)})": ?"?-?(\d+(?:\.\d+)?(?:e[+-]\d\d?)?)(?=[,}}\s"])(?!,\d)')
_JSON_NUMBER = re.compile(r'": ?-?(\d+(?:\.\d+)?(?:e[+-]\d\d?)?)(?=[}\n]|, ?")')
_TIMESTAMP = re.compile(r"-\d\d-\d\d(?:[t ]\d\d:\d\d[\d:.]*(?:z|[+-]\d\d:\d\d)?|(?!\d))")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|[nrt])")
_GROUPED = re.compile(r"([1-9]\d{0,2}([., '’])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?")
_SAME = {"µ": "μ", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "\u2011": "-", "\u2010": "-", "İ": "i"}

_Date = tuple[int | None, int, int | None]


def unverified_figures(answer: str, sources: Iterable[str]) -> list[str]:
    """The numbers, dates and identifiers in `answer` that no source has, as written, in order and once each.

    The list ends with `NOT_CHECKED` if the check reached one of its limits before the answer's end.
    """
    known = _Sources(sources)
    checked = answer if len(answer) <= MAX_CHARS else answer[:MAX_CHARS].rpartition(" ")[0]
    seen: set[str] = set()
    listed: list[str] = []
    for figure in _FIGURE.finditer(_folded(checked)):
        written = answer[figure.start() : figure.end()]
        if figure["numbering"] or figure["label"] or written in seen:
            continue
        if len(listed) + known.searches >= MAX_MISSES:
            return [*listed, NOT_CHECKED]
        seen.add(written)
        if not _is_supported(figure, known):
            listed.append(written)
    return listed if checked == answer else [*listed, NOT_CHECKED]


def _folded(text: str) -> str:
    """Lower case with one form of each look-alike, and every character where it was."""
    for variant, usual in _SAME.items():
        text = text.replace(variant, usual)
    return text.lower()


def _is_supported(figure: re.Match[str], known: "_Sources") -> bool:
    if figure["date"] or figure["clock"]:
        day, clock = figure["date"], figure["time"] or figure["clock"]
        is_known_day = not day or not known.dates.isdisjoint(_dates(day)) or known.has_name(day)
        return is_known_day and (not clock or _clock(clock) in known.clocks)
    if figure["digits"]:
        hedged = _HEDGE.search(figure.string, max(0, figure.start() - 24), figure.start()) is not None
        unit = _UNITS.get(figure["unit"] or ("$" if figure["sign"] else ""))
        times = _TIMES.get(figure["times"] or "", 1)

        def is_known(digits: str) -> bool:
            return any(known.has_amount(value, slack, times, unit) for value, slack in _rounded(digits, hedged))

        # "412 150" and "1,2,3" may be several numbers, and "1.2.3" is a version.
        parts = re.split("[ ,]", figure["digits"])
        is_list = len(parts) > 1 and (" " in figure["digits"] or not _readings(figure["digits"]))
        return is_known(figure["digits"]) or (is_list and all(map(is_known, parts))) or known.has_name(figure[0])
    name = figure["code"] or figure["name"]
    if not re.search(r"[\d@]|\.(?:pdf|png|jpe?g|json|csv|xml|ofx)$", name):
        # "ops-spare" is an identifier where the sources have "ops-main"; "read-only" is a word.
        family, hyphen, _ = name.partition("-")
        if not hyphen or f'"{family}-' not in known.text:
            return True
    shortened = figure.string.startswith(("…", "..."), figure.end()) or re.fullmatch(r"[0-9a-f]{7,}", name)
    return known.has_name(name) or bool(shortened and name in known.text and not name.isdigit())


def _readings(digits: str) -> list[tuple[str, str]]:
    """The whole and decimal parts that a spelling can mean: "4.812" has two readings."""
    readings = []
    if plain := re.fullmatch(r"(\d+)(?:[.,](\d+))?", digits):
        readings.append((plain[1], plain[2] or ""))
    if grouped := _GROUPED.fullmatch(digits):
        readings.append((grouped[1].replace(grouped[2], ""), grouped[3] or ""))
    return readings


def _rounded(digits: str, hedged: bool = False) -> list[tuple[float, float]]:
    """Each value that the digits can mean, with how far from it a number that rounds to them can be."""
    mantissa, _, exponent = digits.partition("e")
    scale = 10.0 ** int(exponent or 0)
    values = []
    for whole, decimals in _readings(mantissa):
        # Trailing zeros are rounding, but 5.000.000 stands for 4.812.400 only after a word such as "about".
        kept = max(len(whole.rstrip("0")), 1 if hedged else 2)
        place = -len(decimals) if decimals else max(0, len(whole) - kept)
        values.append((float(f"{whole}.{decimals}") * scale, 10.0 ** min(place, 30) / 2 * scale))
    return values


def _dates(text: str) -> list[_Date]:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    year = next((number for number in numbers if number > 99), None)
    rest = [number for number in numbers if number <= 99]
    if named := re.search(rf"\b{_MONTH}", text):
        return [(year, _MONTHS[named[0]], rest[0] if rest else None)]
    if len(rest) < 2:
        return [(year, rest[0], None)]
    if year == numbers[0]:
        return [(year, rest[0], rest[1])]
    year = year or 2000 + rest[2]
    return [(year, rest[1], rest[0]), (year, rest[0], rest[1])]


def _clock(text: str) -> tuple[int, ...]:
    hour, *rest = (int(digits) for digits in re.findall(r"\d+", text)[:3])
    return (hour % 12 + 12 * ("p" in text) if "m" in text else hour, *rest)


class _Sources:
    """Each index is built when the answer first needs it."""

    def __init__(self, sources: Iterable[str]) -> None:
        self.searches = 0
        self._sources = sources

    @cached_property
    def text(self) -> str:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[0][2:] or "a", 16)), "\n\n".join(self._sources))
        return _folded(text)

    @cached_property
    def _names(self) -> set[str]:
        return set(re.findall(rf"(?<![^\W_])(?<!\d[.,]){_NAME}(?!,\d)", self.text))

    def has_name(self, name: str) -> bool:
        """Whether it is there whole, give or take separators: agt-774 is not in agt-7741."""
        if name.replace(",", "").replace(".", "").isdigit() and _readings(name) and len(name) < 16:
            return False
        if name in self._names:
            return True
        self.searches += 1
        characters = re.sub(r"[-_ /]", "", name)
        if len(characters) > 200:
            return name in self.text
        first, *rest = map(re.escape, characters)
        # The first character comes before the look-behind so that the search can skip ahead to it.
        pattern = rf"{first}(?<![^\W_].)(?<!\d[.,]\d)" + "".join(f"[-_ /]?{character}" for character in rest)
        return re.search(rf"{pattern}{_EDGE}(?![.,]\d)", self.text) is not None

    @cached_property
    def dates(self) -> set[_Date]:
        written = set(re.findall(rf"(?<![^\W_]){_DATE}", self.text))
        return {
            (some_year, month, some_day)
            for text in written
            for year, month, day in _dates(text)
            for some_year, some_day in product((year, None), (day, None))
        }

    @cached_property
    def clocks(self) -> set[tuple[int, ...]]:
        clocks = {_clock(text) for text in set(re.findall(rf"(?<!\d)(?<!\d:){_CLOCK}", self.text))}
        return clocks | {clock[:2] for clock in clocks} | {(*clock, 0) for clock in clocks}

    @cached_property
    def _amounts(self) -> dict[tuple[str, float] | None, list[float]]:
        """The values by their unit, which in JSON is the end of the key, as in `held_micros`."""
        found: dict[tuple[str, float] | None, set[float]] = {None: set()}
        for name, digits in set(_KEYED.findall(self.text)):
            found.setdefault(_UNITS[name], set()).add(float(digits))
        text = _KEYED.sub(" ", self.text)
        found[None].update(map(float, _JSON_NUMBER.findall(text)))
        # The parts of a timestamp would vouch for every number below 60.
        text = _TIMESTAMP.sub(" ", _JSON_NUMBER.sub(" ", text))
        for sign, digits, times, name in set(_SOURCE_AMOUNT.findall(text)):
            spellings = {digits, *digits.split(" "), *(() if _readings(digits) else digits.split(","))}
            values = {value for spelling in spellings for value, _ in _rounded(spelling)}
            unit = _UNITS.get(name or ("$" if sign else ""))
            found.setdefault(unit, set()).update(values, (value * _TIMES.get(times, 1) for value in values))
        for items in re.findall(r"\[([-\d.,]+)\]", text):
            found[None].update(value for item in items.split(",") for value, _ in _rounded(item.lstrip("-")))
        found[None].update(_WORDS[word] for word in _WORDS.keys() & set(text.split()))
        return {unit: sorted(values) for unit, values in found.items()}

    def has_amount(self, value: float, slack: float, times: float, unit: tuple[str, float] | None) -> bool:
        is_count = unit is None and times == 1 and slack == 0.5 and value < 100
        for theirs, values in self._amounts.items():
            if _near(values, value * times, 0):
                return True
            for factor in () if is_count else _conversions(unit, theirs):
                if _near(values, value * times * factor, slack * times * factor):
                    return True
        return False


def _conversions(ours: tuple[str, float] | None, theirs: tuple[str, float] | None) -> list[float]:
    """The factors that may turn a number in our unit into one in theirs."""
    if ours and theirs:
        if ours[0] != theirs[0]:
            return []
        # "kB" and "MB" often mean powers of 1,024.
        binary = {1e3: 2**10, 1e6: 2**20, 1e9: 2**30}.get(ours[1], ours[1])
        return [ours[1] / theirs[1], binary / theirs[1]]
    if ours:
        return [1, *(ours[1] / size for size in _USUAL[ours[0]])]
    return [1, *(size / theirs[1] for size in _USUAL[theirs[0]])] if theirs else [1]


def _near(values: list[float], value: float, slack: float) -> bool:
    slack += value * 4e-16 + slack * 1e-9
    at = bisect_left(values, value - slack)
    return at < len(values) and values[at] <= value + slack
