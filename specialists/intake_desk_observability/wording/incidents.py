"""Wording what changed, and who is to blame."""

from intake_desk import Language
from intake_desk_observability.results.basis import Basis
from intake_desk_observability.results.incidents import Alert, Changes, Deploy, Episode, Evidence, Investigation
from intake_desk_observability.wording.reports import failure
from intake_desk_observability.wording.signals import pattern
from intake_desk_observability.wording.traffic import figures
from intake_desk_observability.wording.voice import DATA, LOGS, METRICS, TRACES, Voice, step, voice_for

_SIGNALS = {"traces": TRACES, "logs": LOGS, "metrics": METRICS}
_OPENINGS = ("it", "its", "version", "su", "la", "registró", "dejó")
_WEAK = 0.5
_OTHERS_SAID = 2


def changes(result: Changes, language: Language) -> str:
    say = voice_for(result, language)
    of = say.of(result.service)
    only_deploys = set(result.about) == {"deploys"}
    told = list(result.deploys) if only_deploys else []
    found = []
    for each in result.episodes:
        found.append(
            episode(say, each.model_copy(update={"deploy": None}) if each.deploy in told else each, result.basis)
        )
        told += [each.deploy] if each.deploy else []
    deploys = [f"{_deploy(say, each, result.basis)}." for each in result.deploys if only_deploys or each not in told]
    if not found and not only_deploys:
        what = {"latency": say("latency", "la latencia"), "errors": say("errors", "los errores")}
        asked = say(" or ", " ni en ").join(
            said for kind, said in what.items() if kind in result.about or not result.about
        )
        found = [say(f"No change shows in the {asked}{of}.", f"No se ve ningún cambio en {asked}{of}.")]
    if not result.deploys and not told:
        versions = (
            say(f" It ran {say.listed(result.versions)}.", f" Estuvo en {say.listed(result.versions)}.")
            if result.versions
            else ""
        )
        deploys = [
            say(f"No deploy{of} shows.", f"No se ve ningún despliegue{of}.") + versions
            if result.versioned
            else no_versions(say, result.service)
        ]
    return say.answer(
        result, [*(deploys + found if only_deploys else found + deploys), *say.more(result.omitted)], DATA
    )


def no_versions(say: Voice, service: str | None) -> str:
    return say(
        f"The telemetry{say.of(service)} has no service.version, so a deploy would not show.",
        f"La telemetría{say.of(service)} no lleva service.version, así que un despliegue no se vería.",
    )


def episode(say: Voice, found: Episode, basis: Basis) -> str:
    since, until, who = say.clock(found.since, basis), say.clock(found.until, basis), found.service
    when = say(f"From {since}", f"Desde las {since}")
    if not found.began:
        when += say(" or earlier", " o antes")
    when += (
        say(f" to {until}", f" hasta las {until}")
        if found.ended
        else say(" to the end of the data", " hasta el final de los datos")
    )
    normal, observed = (say.quantity(each, found.unit) for each in (found.normal, found.observed))
    if found.kind == "latency":
        what = say(
            f"{who} was slow: {found.subject} took {observed}, against the usual {normal}",
            f"{who} fue lento: {found.subject} tardó {observed}, frente a los {normal} habituales",
        )
    elif found.kind == "errors":
        share, usual = say.percent(found.observed), say.percent(found.normal, 1)
        what = say(
            f"{who} failed {say.requests(found.count)} ({share} of {found.subject}, against the usual {usual})",
            f"{who} falló en {say.requests(found.count)} (el {share} de {found.subject}, frente al {usual} habitual)",
        )
        what += say(f', with "{found.detail}"', f', con "{found.detail}"') if found.detail else ""
    elif found.kind == "logs":
        count = say.number(found.count)
        what = say(f'{who} logged "{found.subject}" {count} times', f'{who} registró "{found.subject}" {count} veces')
    else:
        what = say(
            f"{found.subject} of {who} was at {observed}, against the usual {normal}",
            f"{found.subject} de {who} estuvo en {observed}, frente a un valor habitual de {normal}",
        )
    if found.follows:
        what += say(f", like {found.follows}, which it depends on", f", igual que {found.follows}, del que depende")
    return f"{when}, {what}." + (f" {_deploy(say, found.deploy, basis)}." if found.deploy else "")


def _deploy(say: Voice, deploy: Deploy, basis: Basis) -> str:
    at = say.clock(deploy.at, basis)
    return say(
        f"{deploy.service} {deploy.version} was deployed at {at}, after {deploy.previous}",
        f"{deploy.service} {deploy.version} se desplegó a las {at}, tras la {deploy.previous}",
    )


def investigation(result: Investigation, language: Language) -> str:
    say = voice_for(result, language)
    lines = _blame(say, result) if result.suspects else _no_blame(say, result)
    if result.missing:
        lacking = say(" or ", " ni ").join(_SIGNALS[signal][language] for signal in result.missing)
        lines.append(say(f"There were no {lacking} to look at.", f"No había {lacking} que mirar."))
    said = say.answer(result, lines, DATA)
    return "\n".join([said, *_about_the_alert(say, result.alert, result.basis)]) if result.alert else said


def _blame(say: Voice, result: Investigation) -> list[str]:
    first, *others = result.suspects
    if first.score >= _WEAK:
        lines = [say(f"The likeliest cause is {first.service}:", f"La causa más probable es {first.service}:")]
    else:
        lines = [
            say(
                f"The evidence is weak, but points to {first.service}:",
                f"Los indicios son débiles, pero apuntan a {first.service}:",
            )
        ]
    lines += [
        f"- {_capital(evidence(say, each, result.basis))}.{say.see(each.trace_ids[:1])}" for each in first.evidence
    ]
    if result.service and result.during and result.normally:
        now, before = figures(say, result.during), figures(say, result.normally)
        lines.append(
            say(
                f"{result.service} then: {now}. Normally: {before}.",
                f"{result.service} entonces: {now}. Normalmente: {before}.",
            )
        )
    for other in others[:_OTHERS_SAID]:
        lead = (
            say("Also suspect", "También es sospechoso")
            if other.score >= _WEAK
            else say("Less likely", "Menos probable")
        )
        lines.append(f"{lead}, {other.service}: {evidence(say, other.evidence[0], result.basis)}.")
    if rest := [each.service for each in others[_OTHERS_SAID:]]:
        lines.append(say(f"Then {say.listed(rest)}.", f"Después, {say.listed(rest)}."))
    lines += say.more(result.omitted)
    if result.other_episodes:
        lines += [
            say("Besides:", "Además:"),
            *(f"- {episode(say, each, result.basis)}" for each in result.other_episodes),
        ]
    return [*lines, *say.more(result.episodes_omitted)]


def _no_blame(say: Voice, result: Investigation) -> list[str]:
    if result.compared and (result.failures or result.logged_errors):
        lines = [
            say(
                "No change stands out, so no service is blamed for one, but there are errors.",
                "No destaca ningún cambio que achacar a un servicio, pero hay errores.",
            )
        ]
    elif result.compared:
        where = (
            say(f" in {result.service} or what it calls", f" en {result.service} ni en lo que llama")
            if result.service
            else ""
        )
        lines = [
            say(
                f"Nothing differs from the normal{where}, so no service is blamed.",
                f"Nada se aparta de lo normal{where}, así que no culpo a ningún servicio.",
            )
        ]
    else:
        lines = [
            say(
                "There is too little data to tell what is normal, so no service is blamed.",
                "Hay muy pocos datos para saber qué es lo normal, así que no culpo a ningún servicio.",
            )
        ]
    if result.during:
        lines.append(f"{result.service or say('In all', 'En total')}: {figures(say, result.during)}.")
    if cause := result.steady_cause:
        name, took = step(cause.service, cause.operation, result.service), say.duration(cause.ms)
        lines.append(
            say(
                f"Its slow requests spend most time in {name}: {took}.",
                f"Sus peticiones lentas pasan más tiempo en {name}: {took}.",
            )
        )
    if result.failures:
        lines += [
            say("The failures begin in:", "Los fallos se originan en:"),
            *(failure(say, each, result.basis) for each in result.failures),
        ]
    if result.logged_errors:
        lines += [
            say("The commonest errors that were logged:", "Los errores más registrados:"),
            *(pattern(say, each, result.basis) for each in result.logged_errors),
        ]
    return lines


def evidence(say: Voice, found: Evidence, basis: Basis) -> str:
    """A clause about the suspect, which it does not name."""
    subject, detail, some = found.subject, found.detail, say.part(found.count, found.of)
    normal, observed = (
        say.percent(each, 1) if found.unit == "share" else say.quantity(each, found.unit)
        for each in (found.normal, found.observed)
    )
    usual = normal if found.normal or found.unit == "ms" else say("never", "nunca")
    usually = say(f"normally {usual}", f"normalmente, {usual}")
    before, after = (say.figure(each) for each in found.calls or (0, 0))
    match found.kind:
        case "own_time":
            said = say(
                f"its own time in {subject} rose from {normal} to {observed}, in {some} requests",
                f"su tiempo propio en {subject} subió de {normal} a {observed}, en {some} peticiones",
            )
            said += say(f", mostly in {detail}", f", sobre todo en {detail}") if detail else ""
            if found.calls and found.calls[1] >= found.calls[0] + 0.5:
                said += say(
                    f", which went from {before} to {after} calls a request",
                    f", que pasó de {before} a {after} llamadas por petición",
                )
            return said
        case "more_calls":
            return say(
                f"{subject} went from {before} to {after} calls of {detail}, which take {observed}, in {some} requests",
                f"{subject} pasó de {before} a {after} llamadas a {detail}, que suman {observed}, en {some} peticiones",
            )
        case "network" if detail:
            return say(
                f"{detail}, called by {subject}, went from {normal} to {observed} in {some} calls. It records no spans",
                f"{detail}, llamado por {subject}, pasó de {normal} a {observed} en {some} llamadas. No registra spans",
            )
        case "network":
            return say(
                f"{some} calls between it and {subject} lost {observed} in the network or a queue ({usually})",
                f"{some} llamadas con {subject} perdieron {observed} en la red o en una cola ({usually})",
            )
        case "errors" | "unanswered":
            said = say(
                f"{subject} failed in {some} calls ({usually})", f"{subject} falló en {some} llamadas ({usually})"
            )
            said += say(f', with "{detail}"', f', con "{detail}"') if detail else ""
            return said + (
                say(", and none of its spans answered", ", y ningún span suyo respondió")
                if found.kind == "unanswered"
                else ""
            )
        case "new_log" if found.of:
            return say(
                f'it logged "{subject}" in {some} requests ({usually})',
                f'registró "{subject}" en {some} peticiones ({usually})',
            )
        case "new_log":
            count = say.number(found.count)
            return say(
                f'it logged "{subject}" {count} times ({usually})', f'registró "{subject}" {count} veces ({usually})'
            )
        case "stopped":
            what = (
                say(f'log "{subject}"', f'registrar "{subject}"')
                if detail == "line"
                else say(f"call {subject}", f"llamar a {subject}")
            )
            return say(
                f"it did not {what} in {some} requests ({usually})", f"dejó de {what} en {some} peticiones ({usually})"
            )
    at = say.clock(found.at, basis) if found.at else "?"
    if found.kind == "deploy":
        return say(
            f"version {subject} replaced {detail} at {at}", f"la versión {subject} sustituyó a la {detail} a las {at}"
        )
    return say(
        f"its {subject} went from {normal} to {observed} by {at}",
        f"su {subject} pasó de {normal} a {observed} hacia las {at}",
    )


def _about_the_alert(say: Voice, alert: Alert, basis: Basis) -> list[str]:
    notes = []
    if alert.starts_at:
        name, at = alert.name or say("The alert", "La alerta"), say.clock(alert.starts_at, basis)
        notes.append(say(f"{name} began at {at}.", f"{name} empezó a las {at}."))
    else:
        notes.append(
            say(
                "The alert gives no start time, so all the recent data was searched.",
                "La alerta no dice cuándo empezó, así que busqué en todos los datos recientes.",
            )
        )
    if alert.resolved:
        notes.append(say("It is resolved.", "Ya está resuelta."))
    return [" ".join([*notes, *(reason for _, reason in left_of(say, alert))])]


def left_of(say: Voice, alert: Alert) -> list[tuple[str, str]]:
    """What of an alert was not investigated, and why."""
    left = []
    if name := alert.unknown_service:
        left.append(
            (
                name,
                say(
                    f"There is no telemetry of {name}, so this is about the other services.",
                    f"No hay telemetría de {name}, así que esto trata de los demás servicios.",
                ),
            )
        )
    if alert.others:
        count = say.number(alert.others)
        left.append(
            (
                say("the other alerts", "las demás alertas"),
                say(
                    f"Only the first alert was investigated. Send the other {count} one at a time.",
                    f"Solo investigué la primera alerta. Envía las otras ({count}) de una en una.",
                ),
            )
        )
    return left


def _capital(clause: str) -> str:
    """Unless it starts with an operation's name, whose case matters."""
    return clause[0].upper() + clause[1:] if clause.split()[0] in _OPENINGS else clause
