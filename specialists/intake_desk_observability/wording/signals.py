"""Wording logs and metrics."""

from intake_desk import Language, Text
from intake_desk_observability.records import Level
from intake_desk_observability.results.basis import Basis
from intake_desk_observability.results.signals import LogPattern, Logs, Metrics, Reading
from intake_desk_observability.wording.voice import LOGS, METRICS, Voice, voice_for

LEVELS: dict[Level, Text] = {
    "debug": Text("debug", es="depuración"),
    "info": Text("info", es="información"),
    "warning": Text("warning", es="aviso"),
    "error": Text("error", es="error"),
    "fatal": Text("fatal", es="fatal"),
}


def logs(result: Logs, language: Language) -> str:
    say = voice_for(result, language)
    asked = say.of(result.service)
    if result.levels:
        levels = say(" or ", " o ").join(LEVELS[level][language] for level in result.levels)
        asked += say(f" at level {levels}", f" de nivel {levels}")
    if result.text:
        asked += say(f' with "{result.text}"', f' con "{result.text}"')
    if result.trace_id:
        asked += say(f" in trace {result.trace_id}", f" en la traza {result.trace_id}")
    if not result.total:
        return say.answer(result, [say(f"There are no log lines{asked}.", f"No hay líneas de log{asked}.")], LOGS)
    head = say(f"Found {say.lines(result.total)}{asked}", f"Hay {say.lines(result.total)}{asked}")
    if len(result.by_level) > 1:
        head += f" ({', '.join(f'{LEVELS[level][language]}: {say.number(n)}' for level, n in result.by_level.items())})"
    lines = [f"{head}:", *(pattern(say, each, result.basis, result.service) for each in result.patterns)]
    if more := result.pattern_count - len(result.patterns):
        lines.append(say(f"{say.number(more)} more patterns are not listed.", f"Hay {say.number(more)} patrones más."))
    if result.group_count > 1 or result.by != "service":
        counts = say.listed(f"{value} {say.number(count)}" for value, count in result.groups.items())
        lines += [
            say(f"By {result.by}: {counts}.", f"Por {result.by}: {counts}."),
            *say.more(result.group_count - len(result.groups)),
        ]
    return say.answer(result, lines, LOGS)


def pattern(say: Voice, found: LogPattern, basis: Basis | None, within: str | None = None) -> str:
    source = LEVELS[found.level][say.language] + ("" if found.service == within else f", {found.service}")
    when = ""
    if basis and found.first_seen and found.last_seen:
        when = f", {say.between(found.first_seen, found.last_seen, basis)}"
    see = say.see(found.trace_ids[:1]) if basis else ""
    return f'- {say.number(found.count)} × "{found.example}" ({source}){when}.{see}'


def metrics(result: Metrics, language: Language) -> str:
    say = voice_for(result, language)
    lines = [*(_reading(say, each, result) for each in result.readings), *say.more(result.omitted)]
    if not result.unknown or not result.available:
        return say.answer(result, lines, METRICS)
    names = ", ".join(result.available)
    if more := result.available_count - len(result.available):
        names += say(f" and {say.number(more)} more", f" y {say.number(more)} más")
    unknown = " ".join(
        [
            *(no_metric(say, each, result.service) for each in result.unknown),
            say(f"There are: {names}.", f"Hay estas: {names}."),
        ]
    )
    return (
        say.answer(result, [*lines, unknown], METRICS) if lines else "\n".join([unknown, *say.gaps(result.basis.gaps)])
    )


def no_metric(say: Voice, asked: str, service: str | None) -> str:
    return say(
        f'No metric{say.of(service)} is about "{asked}".', f'Ninguna métrica{say.of(service)} trata de "{asked}".'
    )


def _reading(say: Voice, reading: Reading, result: Metrics) -> str:
    labels = ", ".join(f"{key}={value}" for key, value in reading.labels.items())
    name = f"{reading.metric}{say.of(reading.service)}" + (f" ({labels})" if labels else "")
    median, low, peak, last = (
        say.quantity(each, reading.unit) for each in (reading.median, reading.low, reading.peak, reading.last)
    )
    if reading.low == reading.peak:
        return say(f"{name} stayed at {peak}.", f"{name} se mantuvo en {peak}.")
    at = say.clock(reading.peak_at, result.basis)
    return say(
        f"{name} peaked at {peak} at {at}. Median {median}, lowest {low}, latest {last}.",
        f"{name} llegó a un máximo de {peak} a las {at}. Mediana {median}, mínimo {low}, último valor {last}.",
    )
