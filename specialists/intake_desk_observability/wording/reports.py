"""Wording failures, searches, traces and counts."""

from intake_desk import Language
from intake_desk_observability.results.basis import Basis
from intake_desk_observability.results.traces import Failure, Failures, Matches, Services, Summary, TraceView
from intake_desk_observability.wording.signals import pattern
from intake_desk_observability.wording.voice import Voice, step, voice_for

_MAX_INDENT = 12


def failures(result: Failures, language: Language) -> str:
    say = voice_for(result, language)
    of = say.of(result.service)
    saying = say(f' with "{result.text}"', f' con "{result.text}"') if result.text else ""
    lines = []
    if result.failures:
        failed, traces = say.number(result.failed_traces), say.count(result.basis.trace_count, "trace", "traza")
        share = say.percent(result.failed_traces / result.basis.trace_count, 1)
        lines = [
            say(
                f"There are errors{saying} in {failed} of {traces}{of} ({share}). They begin in:",
                f"Hay errores{saying} en {failed} de {traces}{of} ({share}). Se originan en:",
            ),
            *(failure(say, each, result.basis) for each in result.failures),
        ]
    elif result.basis.trace_count:
        lines = [say(f"No errors{saying} in the traces{of}.", f"No hay errores{saying} en las trazas{of}.")]
    if result.failing_operations > len(result.failures):
        total = say.number(result.failing_operations)
        lines.append(say(f"In all, {total} operations fail.", f"En total fallan {total} operaciones."))
    if result.groups:
        affected = say.listed(f"{each.name} ({say.part(each.errors, each.requests)})" for each in result.groups)
        lines += [
            say(f"Affected, by {result.by}: {affected}.", f"Afectados, por {result.by}: {affected}."),
            *say.more(result.omitted),
        ]
    if result.logs:
        errors = say(
            say.count(result.logged_errors, "error", ""),
            f"{say.number(result.logged_errors)} error{'es' * (result.logged_errors > 1)}",
        )
        shown = sum(each.count for each in result.logs)
        end = say(". The commonest:", ". Los más frecuentes:") if shown < result.logged_errors else ":"
        lines.append(say(f"The logs{of} have {errors}{saying}", f"Los logs{of} tienen {errors}{saying}") + end)
        lines += (pattern(say, each, result.basis, result.service) for each in result.logs)
    elif not lines:
        lines = [say(f"No errors{saying} in the logs{of}.", f"No hay errores{saying} en los logs{of}.")]
    return say.answer(result, lines, instead=True)


def failure(say: Voice, failure: Failure, basis: Basis) -> str:
    calls = say.count(failure.calls, "call", "llamada")
    line = f"- {step(failure.service, failure.operation)}: {say.number(failure.count)} {say('of', 'de')} {calls}"
    said = []
    for each in failure.by_message:
        count = f"{say.number(each.count)}, " if each.count < failure.count else ""
        said.append(f'"{each.text}" ({count}{say.between(each.first_seen, each.last_seen, basis)})')
    if failure.other_messages:
        said.append(
            say(
                f"{say.number(failure.other_messages)} other messages",
                f"otros {say.number(failure.other_messages)} mensajes",
            )
        )
    if said:
        line += say(", with ", ", con ") + say.listed(said)
    elif failure.first_seen:
        line += f", {say.between(failure.first_seen, failure.last_seen, basis)}"
    if failure.surfaces_in:
        callers = say.listed(failure.surfaces_in)
        line += say(f". The failure reaches {callers}", f". El fallo llega hasta {callers}")
    return f"{line}. {say('See', 'Ver')} {', '.join(failure.trace_ids)}."


def matches(result: Matches, language: Language) -> str:
    say = voice_for(result, language)
    if not result.total:
        return say.answer(
            result,
            [say(f'No span matches "{result.query}".', f'Ningún span coincide con "{result.query}".')],
            instead=True,
        )
    found = say.count(result.total, "span", "span")
    head = say(f'Found {found} for "{result.query}"', f'Encontré {found} para "{result.query}"')
    if result.ignored:
        words = ", ".join(result.ignored)
        head += say(f" (leaving out {words}, which no span has)", f" (sin contar {words}, que no está en ninguno)")
    lines = [head + (say(". The longest:", ". Los más largos:") if result.total > len(result.spans) else ":")]
    for span in result.spans:
        error = f", error{f' ({span.message})' if span.message else ''}" if span.error else ""
        trace = f"{say('trace', 'traza')} {span.trace_id}"
        lines.append(f"- {step(span.service, span.operation)}: {say.duration(span.duration_ms)}{error}, {trace}")
    return say.answer(result, lines, instead=True)


def trace(result: TraceView, language: Language) -> str:
    say = Voice(language, result.timezone)
    when, took = say.period(result.start, result.start), say.duration(result.duration_ms)
    spans, errors = say.count(result.span_count, "span", "span"), say.number(result.error_spans)
    lines = [
        say(
            f"Trace {result.trace_id}, {when}, took {took}: {spans}, {errors} with an error.",
            f"La traza {result.trace_id}, {when}, duró {took}: {spans}, {errors} con error.",
        )
    ]
    for row in result.spans:
        own = f" ({say.duration(row.self_ms)} {say('its own', 'propios')})" if row.self_ms != row.duration_ms else ""
        error = f" [{row.error}]" if row.error else ""
        indent = "  " * min(row.depth, _MAX_INDENT)
        lines.append(f"{indent}- {step(row.service, row.operation)}: {say.duration(row.duration_ms)}{own}{error}")
    if len(result.spans) < result.span_count:
        lines.append(say("The shortest spans are left out.", "Se omiten los spans más cortos."))
    if result.logs:
        count = say.lines(result.log_lines)
        lines += [
            say(f"It has {count}, the worst first:", f"Tiene {count}, de más a menos grave:"),
            *(pattern(say, each, None) for each in result.logs),
        ]
        lines += say.more(result.log_lines - sum(each.count for each in result.logs))
    return "\n".join([*lines, *say.gaps(result.gaps)])


def services(result: Services, language: Language) -> str:
    say = Voice(language)
    names = []
    for service in (each for each in result.services if each.name not in result.untraced):
        counts = [say.count(service.spans, "span", "span")] if service.spans else []
        if service.error_spans:
            counts.append(f"{say.number(service.error_spans)} {say('with an error', 'con error')}")
        names.append(f"{service.name} ({', '.join(counts)})" if counts else service.name)
    if names:
        line = say(f"There are traces of {say.listed(names)}.", f"Hay trazas de {say.listed(names)}.")
    else:
        line = say(
            "There are no traces yet. You can attach a trace file.", "Aún no hay trazas. Puedes adjuntar un archivo."
        )
    if result.untraced:
        others = say.listed(result.untraced)
        line = (f"{line} " if names else "") + say(
            f"There are only logs or metrics of {others}.", f"Solo hay logs o métricas de {others}."
        )
    return "\n".join([line, *say.gaps(result.gaps)])


def summary(result: Summary, language: Language) -> str:
    say = Voice(language, result.timezone)
    traces, spans = say.count(result.trace_count, "trace", "traza"), say.count(result.span_count, "span", "span")
    period, errors = say.period(result.since, result.until), say.number(result.error_spans)
    top = say.listed([f"{step(s.service, s.operation)} {say.duration(s.self_ms)}" for s in result.top_self_time[:3]])
    longest = f"{result.longest_trace_id} ({say.duration(result.longest_trace_ms)})"
    lines = [
        say(
            f"The file holds {traces} {period}: {spans}, {errors} with an error.",
            f"El archivo contiene {traces} {period}: {spans}, {errors} con error.",
        ),
        f"{say('Services', 'Servicios')}: {say.listed(result.services) or '-'}.",
        say(f"Most self time: {top}.", f"Más tiempo propio: {top}."),
        say(f"Longest trace: {longest}.", f"Traza más larga: {longest}."),
        *say.repairs(result.skewed_calls, result.missing_parents),
    ]
    if result.duplicate_spans:
        repeats = say.count(result.duplicate_spans, "repeated record", "duplicado")
        lines.append(say(f"These figures include {repeats}.", f"Estas cifras incluyen {repeats}."))
    return "\n".join([*lines, *say.gaps(result.gaps)])
