"""Wording counts of requests, comparisons and dependencies."""

from collections.abc import Sequence

from intake_desk import Language
from intake_desk_observability.results.traffic import Call, Comparison, Dependencies, Difference, Figures, Side, Traffic
from intake_desk_observability.wording.voice import Voice, step, voice_for

_DIFFERS = 1.2


def traffic(result: Traffic, language: Language) -> str:
    say = voice_for(result, language)
    if result.total is None:
        return say.answer(result, [])
    lines = [f"{result.service or say('In all', 'En total')}: {figures(say, result.total)}."]
    if result.slower_than_ms is not None:
        some, limit = say.part(result.slow_requests, result.total.requests), say.duration(result.slower_than_ms)
        lines.insert(0, say(f"{some} requests took more than {limit}.", f"{some} peticiones tardaron más de {limit}."))
    return say.answer(result, [*lines, *groups(say, result.by, result.groups, result.omitted)])


def figures(say: Voice, counted: Figures) -> str:
    if not counted.requests:
        return say("no requests", "sin peticiones")
    said = say.requests(counted.requests)
    if counted.per_minute:
        per_second = counted.per_minute >= 60
        rate = say.figure(counted.per_minute / 60 if per_second else counted.per_minute)
        said += (
            say(f" ({rate} a second)", f" ({rate} por segundo)")
            if per_second
            else say(f" ({rate} a minute)", f" ({rate} por minuto)")
        )
    failed = f"{say.number(counted.errors)} {say('failed', 'con error')} ({say.percent(counted.error_rate, 1)})"
    failed = failed if counted.errors else say("none failed", "ninguna con error")
    return f"{said}, {failed}; p50 {say.duration(counted.p50_ms)}, p95 {say.duration(counted.p95_ms)}"


def groups(say: Voice, by: str | None, counted: Sequence[Figures], omitted: int) -> list[str]:
    if not counted:
        return []
    return [
        say(f"By {by}:", f"Por {by}:"),
        *(f"- {each.name}: {figures(say, each)}." for each in counted),
        *say.more(omitted),
    ]


def comparison(result: Comparison, language: Language) -> str:
    say = voice_for(result, language)
    measured = [side for side in result.sides if side.requests]
    if len(measured) < 2:
        verdict = say(
            "There are requests on only one side, so nothing is compared.",
            "Solo hay peticiones en un lado, así que no hay comparación.",
        )
    else:
        verdict = _verdict(say, result.service, measured[0], measured[-1])
    lines = [
        verdict,
        *(f"- {_named(say, side)}: {figures(say, side)}." for side in result.sides),
        *say.more(result.omitted),
    ]
    return say.answer(result, [*lines, *(_difference(say, each, result.service) for each in result.differences)])


def _named(say: Voice, side: Side) -> str:
    return f"{side.name} ({say.period(side.window.since, side.window.until)})" if side.window else side.name


def _verdict(say: Voice, service: str | None, first: Side, last: Side) -> str:
    one, other = (side.name.lower() if side.window else side.name for side in (first, last))
    p95s = f"{say.duration(first.p95_ms)} ({one}) → {say.duration(last.p95_ms)} ({other})"
    low, high = sorted((first.p95_ms, last.p95_ms))
    times = say.figure(high / low, 2) if low else "∞"
    if high <= _DIFFERS * low:
        change = say("about the same", "casi igual")
    elif last.p95_ms > first.p95_ms:
        change = say(f"{times} times as slow", f"{times} veces más lento")
    else:
        change = say(f"{times} times as fast", f"{times} veces más rápido")
    verdict = f"p95{say.of(service)}: {p95s}, {change}."
    if first.errors or last.errors:
        verdict += (
            f" {say('Errors', 'Errores')}: {say.percent(first.error_rate, 1)} → {say.percent(last.error_rate, 1)}."
        )
    return verdict


def _difference(say: Voice, found: Difference, service: str | None) -> str:
    name, before, after = (
        step(found.service, found.operation, service),
        say.duration(found.before_ms),
        say.duration(found.after_ms),
    )
    said = say(
        f"{name} goes from {before} to {after} of a mean request", f"{name} pasa de {before} a {after} por petición"
    )
    if abs(found.after_calls - found.before_calls) >= 0.5:
        before, after = say.figure(found.before_calls), say.figure(found.after_calls)
        said += say(f", and from {before} to {after} calls", f", y de {before} a {after} llamadas")
    return f"{said}."


def dependencies(result: Dependencies, language: Language) -> str:
    say, service = voice_for(result, language), result.service
    made = [call for call in result.calls if call.caller == service]
    taken = [call for call in result.calls if call.callee == service]
    lines = []
    if service:
        callees, callers = say.listed(call.callee for call in made), say.listed(call.caller for call in taken)
        lines = [
            say(f"{service} calls {callees}.", f"{service} llama a {callees}.")
            if made
            else say(f"{service} calls nothing that is traced.", f"{service} no llama a nada que se trace."),
            say(f"It is called by {callers}.", f"Recibe llamadas de {callers}.")
            if taken
            else say("No traced service calls it.", "Ningún servicio trazado lo llama."),
        ]
    elif not result.calls:
        lines = [say("No service calls another.", "Ningún servicio llama a otro.")]
    lines = [" ".join(lines)] if lines else [say("Who calls whom:", "Quién llama a quién:")]
    return say.answer(
        result, [*lines, *(_call(say, call) for call in result.calls), *say.more(result.omitted)], instead=True
    )


def _call(say: Voice, call: Call) -> str:
    failed = f", {say.number(call.errors)} {say('failed', 'con error')}" if call.errors else ""
    calls = say.count(call.calls, "call", "llamada")
    return f"- {call.caller} → {call.callee}: {calls}{failed}, p95 {say.duration(call.p95_ms)}."
