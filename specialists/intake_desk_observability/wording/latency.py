"""Wording why something is slow."""

from intake_desk import Language
from intake_desk_observability.results.traces import Background, Cause, Latency, Pattern, Percentiles
from intake_desk_observability.wording.traffic import groups
from intake_desk_observability.wording.voice import Voice, step, voice_for

_WORTH_SAYING = 0.05
_DWARFS = 20
_REDONE = {
    "model": ("reloads the model", "recarga el modelo"),
    "configuration": ("reloads its configuration", "recarga su configuración"),
    "connection": ("opens a new connection", "abre una conexión nueva"),
    "other": ("repeats its set-up", "repite su inicialización"),
}


def explanation(result: Latency, language: Language) -> str:
    say = voice_for(result, language)
    latency = result.latency
    if latency is None:
        return say.answer(result, [])
    causes = [cause for cause in result.causes if cause.share >= _WORTH_SAYING] or result.causes[:1]
    patterns = list(result.patterns)
    lines = []
    if result.background and result.background.ms > _DWARFS * latency.max_ms:
        who, took = latency.service, say.duration(latency.max_ms)
        lines.append(say(f"{who} itself returns within {took}.", f"{who} responde en {took} como mucho."))
        causes, patterns = [], []
    # The pattern leads when it is the main cause; otherwise the main cause does.
    if patterns and causes and patterns[0].ms >= 0.9 * causes[0].ms:
        lead = patterns.pop(0)
        lines.append(_pattern(say, lead, latency))
        causes = [cause for cause in causes if (cause.service, cause.operation) != (lead.service, lead.operation)]
    elif causes:
        lines.append(_main_cause(say, causes.pop(0), latency))
    named = {(pattern.service, pattern.operation) for pattern in patterns if pattern.kind != "retries"}
    if causes := [cause for cause in causes if (cause.service, cause.operation) not in named]:
        rest = say.listed([f"{step(c.service, c.operation, latency.service)} {say.duration(c.ms)}" for c in causes])
        lines.append(say(f"Also on the critical path: {rest}.", f"También en el camino crítico: {rest}."))
    lines += [_pattern(say, pattern, latency) for pattern in patterns]
    if result.background:
        lines.append(_background(say, result.background, latency))
    lines.append(_figures(say, latency, result.slow_trace_ids))
    if others := [
        f"{step(o.service, o.operation, latency.service)} {say.duration(o.p95_ms)}" for o in result.other_operations
    ]:
        lines.append(
            say(
                f"Other operations, at p95: {say.listed(others[:3])}.",
                f"Otras operaciones, en p95: {say.listed(others[:3])}.",
            )
        )
    grouped = groups(say, result.by, result.groups, result.omitted)
    return say.answer(result, [*grouped, *lines], instead=True)


def _part(say: Voice, ms: float, latency: Percentiles, *, own: bool = True) -> str:
    part, whole = say.duration(ms), say.duration(latency.p95_ms)
    if latency.requests == 1:
        return say(f"{part} of the request's {whole}", f"{part} de los {whole} de la petición")
    if own:
        return say(f"{part} of its {whole} p95", f"{part} de sus {whole} de p95")
    return say(f"{part} of the {whole} p95", f"{part} de los {whole} de p95")


def _main_cause(say: Voice, cause: Cause, latency: Percentiles) -> str:
    where = step(cause.service, cause.operation, latency.service)
    # "POST" or "SELECT" alone says little; what made the call says more.
    if cause.called_by and cause.called_by not in (cause.operation, latency.operation):
        where += say(f", called from {cause.called_by}", f", llamado desde {cause.called_by}")
    who, part = latency.service or latency.operation, _part(say, cause.ms, latency)
    sentences = [
        say(
            f"{who} spends most time in {where}: {part} ({say.percent(cause.share)}).",
            f"Donde más tiempo pasa {who} es en {where}: {part} ({say.percent(cause.share)}).",
        )
    ]
    if cause.outside_children:
        sentences.append(
            say(
                "No child span covers that time: it is its own work, or a call that is not traced.",
                "Ningún span hijo cubre ese tiempo: es trabajo propio o una llamada sin trazar.",
            )
        )
    if cause.in_requests < latency.requests / 2:
        some, of = say.number(cause.in_requests), say.number(latency.requests)
        sentences.append(say(f"It runs in only {some} of {of} requests.", f"Solo ocurre en {some} de {of} peticiones."))
    if cause.detail:
        sentences.append(say(f'Its span says: "{cause.detail}".', f'Su span dice: "{cause.detail}".'))
    return " ".join(sentences)


def _pattern(say: Voice, pattern: Pattern, latency: Percentiles) -> str:
    name = step(pattern.service, pattern.operation, latency.service)
    part = _part(say, pattern.ms, latency, own=pattern.service == latency.service)
    if pattern.kind == "serial_calls":
        calls = say.number(pattern.calls)
        return say(
            f"{name} is called {calls} times in series (N+1), which takes {part}. Batch the calls or overlap them.",
            f"{name} se llama {calls} veces en serie (N+1), lo que suma {part}. Agrupa las llamadas o solápalas.",
        )
    if pattern.kind == "model_turns":
        return say(
            f"The model is called {pattern.calls} times in a row: {name} takes {part}.",
            f"Se llama al modelo {pattern.calls} veces seguidas: {name} se lleva {part}.",
        )
    if pattern.kind == "retries":
        retries = say.count(pattern.calls, "failed attempt", "reintento")
        return say(
            f"{name} is retried after {retries}, which costs {part}.",
            f"{name} falla y necesita {retries}, lo que cuesta {part}.",
        )
    redoes = say(*_REDONE[pattern.subject or "other"])
    some, of = say.number(pattern.in_requests), say.number(latency.requests)
    every = say("every", "cada") if pattern.in_requests == latency.requests else say("nearly every", "casi cada")
    return say(
        f"{pattern.service} {redoes} on {every} request: {pattern.operation} takes {part}, "
        f"and ran in {some} of {of} requests. Do it once and reuse the result.",
        f"{pattern.service} {redoes} en {every} petición: {pattern.operation} se lleva {part} "
        f"y se ejecutó en {some} de {of} peticiones. Conviene hacerlo una sola vez y reutilizarlo.",
    )


def _background(say: Voice, background: Background, latency: Percentiles) -> str:
    work = say.listed(
        [f"{step(s.service, s.operation, latency.service)} {say.duration(s.self_ms)}" for s in background.top_self_time]
    )
    return say(
        f"Work that it starts goes on for {say.duration(background.ms)} after it ends, mostly in {work}.",
        f"El trabajo que lanza sigue {say.duration(background.ms)} después de que termine, sobre todo en {work}.",
    )


def _figures(say: Voice, latency: Percentiles, trace_ids: list[str]) -> str:
    ids = ", ".join(trace_ids)
    if latency.requests == 1:
        return say(
            f"The request is {latency.operation}, trace {ids}.", f"La petición es {latency.operation}, traza {ids}."
        )
    figures = (
        f"p50 {say.duration(latency.p50_ms)}, p95 {say.duration(latency.p95_ms)}, p99 {say.duration(latency.p99_ms)}"
    )
    return f"{latency.operation}: {figures}. " + say(f"Slowest traces: {ids}.", f"Trazas más lentas: {ids}.")
