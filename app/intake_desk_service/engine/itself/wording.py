"""The words for what the desk's own tools return."""

from datetime import datetime
from zoneinfo import ZoneInfo

from intake_desk import Language, Locale, Text
from intake_desk_service.domain.answer import EXAMPLE, OFFER
from intake_desk_service.domain.report import Effect
from intake_desk_service.domain.usage import Usage
from intake_desk_service.engine.itself.results import Abilities, Cancelled, Spending, Waiting

LISTED = 20
NEEDS_APPROVAL = Text("A person must approve: {tools}.", es="Una persona debe aprobar: {tools}.")
ITSELF = Text(
    "It can also tell what waits for approval and what you have spent, and cancel a request of yours.",
    es="También puede decir qué espera aprobación y cuánto has gastado, y cancelar una solicitud tuya.",
)
NONE_WAITS = Text("Nothing is waiting for approval.", es="No hay nada pendiente de aprobación.")
ONE_WAITS = Text("approval is pending", es="aprobación pendiente")
MANY_WAIT = Text("approvals are pending", es="aprobaciones pendientes")
MORE_THAN = Text("More than ", es="Más de ")
ASKED_BY = Text("- {id}: {summary} (asked by {by})", es="- {id}: {summary} (la pidió {by})")
NEWEST = Text("These are the newest {count}.", es="Estas son las {count} más recientes.")
SPENT = Text("{of} spent {usage} on model calls{period}.", es="{of} gastó {usage} en llamadas al modelo{period}.")
USAGE = Text("{usd} USD ({tokens} tokens, {calls} calls)", es="{usd} USD ({tokens} tokens, {calls} llamadas)")
UNKNOWN = Text("an unknown amount of", es="un importe desconocido en")
SINCE = Text(" from {time}", es=" desde {time}")
UNTIL = Text(" until {time}", es=" hasta {time}")
EVER = Text(" in all", es=" en total")
CANCELLED = Text('Cancelled: "{text}".', es="Cancelada: «{text}».")
NOTHING_DONE = Text("Nothing was carried out.", es="No se ejecutó nada.")
STANDS = Text("This was already done, and stands: {summary}", es="Esto ya se había hecho, y se mantiene: {summary}")
IN_DOUBT = Text("This may have been done: {summary}", es="Puede que esto se hiciera: {summary}")


def abilities(result: Abilities, language: Language) -> str:
    lines = [OFFER[language]]
    for each in result.specialists:
        examples = [f"({EXAMPLE[language].format(example=example)})" for example in each.examples[:1]]
        gated = NEEDS_APPROVAL[language].format(tools=", ".join(each.waits_for_approval))
        lines.append(
            " ".join(
                [f"- {each.specialist}: {each.about}", *examples, gated if each.waits_for_approval else ""]
            ).strip()
        )
    return "\n".join([*lines, ITSELF[language]])


def waiting(result: Waiting, language: Language) -> str:
    rows = result.approvals.rows
    if not rows:
        return NONE_WAITS[language]
    count = Locale(language).count(len(rows), ONE_WAITS, MANY_WAIT)
    lines = [ASKED_BY[language].format(id=id, summary=summary, by=by) for id, summary, by, *_ in rows[:LISTED]]
    rest = [NEWEST[language].format(count=LISTED)] if len(rows) > LISTED else []
    return "\n".join([f"{MORE_THAN[language] if result.there_are_more else ''}{count}:", *lines, *rest])


def spending(result: Spending, language: Language) -> str:
    ends = [(SINCE, result.since), (UNTIL, result.until)]
    period = "".join(words[language].format(time=_time(time, result.timezone)) for words, time in ends if time)
    period = f"{period} ({result.timezone})" if period else EVER[language]
    return SPENT[language].format(of=result.of, usage=_usage(result.total, language), period=period)


def cancelled(result: Cancelled, language: Language) -> str:
    return f"{CANCELLED[language].format(text=result.text.rstrip('.'))} {writes(result.effects, language)}"


def writes(effects: tuple[Effect, ...], language: Language) -> str:
    """What a request has done for good."""
    sentences = {"done": STANDS, "uncertain": IN_DOUBT}
    said = [
        sentences[each.status][language].format(summary=each.summary) for each in effects if each.status in sentences
    ]
    return " ".join(said) or NOTHING_DONE[language]


def _usage(usage: Usage, language: Language) -> str:
    number = Locale(language).number
    usd = UNKNOWN[language] if usage.usd is None else number(usage.usd)
    return USAGE[language].format(usd=usd, tokens=number(usage.tokens), calls=number(usage.model_calls))


def _time(time: datetime, zone: str) -> str:
    return f"{time.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M}"
