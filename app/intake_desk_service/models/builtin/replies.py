"""What the built-in model says in its own words, and the messages that carry it."""

import json
from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from intake_desk import Language
from intake_desk_service.domain.conversation import ASK_USER, DECLINE, AssistantMessage, ToolCall
from intake_desk_service.domain.language import language_of
from intake_desk_service.domain.profile import ToolProfile
from intake_desk_service.models.builtin.amounts import MICROS_IN_A_UNIT
from intake_desk_service.models.builtin.lexicon import synonyms
from intake_desk_service.models.builtin.parameters import Parameter
from intake_desk_service.models.builtin.text import words_of

MOST_ITEMS = 20
LONGEST_RESULT = 4000

_SENTENCES: Mapping[str, tuple[str, str]] = {
    "out_of_scope": ("None of the desk's specialists covers that.", "Ningún especialista de la mesa cubre eso."),
    "no_request": ("Tell me what you need.", "Dime qué necesitas."),
    "unavailable": (
        "That is a matter for {names}, which is not available to this request.",
        "Eso corresponde a {names}, que no está disponible para esta solicitud.",
    ),
    "left_out": ("I cannot help with this part: “{part}”", "No puedo ayudarte con esta parte: «{part}»"),
    "tool_withheld": (
        "That needs {tool}, which is not available to this request.",
        "Para eso hace falta {tool}, que no está disponible para esta solicitud.",
    ),
    "nothing_done": ("Understood. I have done nothing.", "Entendido. No he hecho nada."),
    "not_an_order": (
        "I did not take that as an order, so I have changed nothing. If you want it done, tell me so directly.",
        "No lo he tomado como una orden, así que no he cambiado nada. Si quieres que lo haga, pídemelo directamente.",
    ),
    "confirm": (
        "I am not sure that you want this done now: {action}. Shall I go ahead? Answer yes or no.",
        "No tengo claro que quieras hacer esto ahora: {action}. ¿Sigo adelante? Responde sí o no.",
    ),
    "one_at_a_time": (
        "I read more than one amount there, so I have done nothing. Send each order by itself, in full.",
        "Veo más de un importe, así que no he hecho nada. Envíame cada orden por separado y completa.",
    ),
    "which": ("Which {what} do you mean?", "Me falta un dato: {what}. ¿Cuál es?"),
    "which_of": ("Which one do you mean: {options}?", "¿A cuál te refieres: {options}?"),
    "which_file": (
        "Which file do you mean? Attach it or give me its path.",
        "¿A qué archivo te refieres? Adjúntalo o dime su ruta.",
    ),
    "how_much": (
        "What is the amount? Give it with its currency, or in µ.",
        "¿Cuál es el importe? Indícalo con su moneda, o en µ.",
    ),
    "unclear_amount": (
        "I cannot be sure what amount “{written}” is. Could you write it in figures, with no thousands separator and"
        " with its currency or µ?",
        "No sé con certeza qué importe es «{written}». ¿Puedes escribirlo en cifras, sin separador de miles y con su"
        " moneda o µ?",
    ),
    "bad_date": ("That date does not exist. Which one do you mean?", "Esa fecha no existe. ¿A cuál te refieres?"),
    "too_many": (
        "That is more than {most} look-ups. Which ones do you need first?",
        "Son más de {most} consultas. ¿Cuáles necesitas primero?",
    ),
    "empty": ("There is nothing to show.", "No hay nada que mostrar."),
    "done": ("Done.", "Hecho."),
    "more": ("and {count} more", "y {count} más"),
    "yes": ("yes", "sí"),
    "no": ("no", "no"),
}


def say(sentence: str, language: Language, **values: object) -> str:
    return _SENTENCES[sentence][language == "es"].format(**values)


def calling(calls: Sequence[tuple[str, Mapping[str, JsonValue]]], after: int = 0) -> AssistantMessage:
    """`after` is the number of calls made so far, which keeps ids apart."""
    return AssistantMessage(
        calls=tuple(
            ToolCall(id=f"call_{number}", name=name, arguments=dict(arguments))
            for number, (name, arguments) in enumerate(calls, after + 1)
        )
    )


def asking(question: str, after: int = 0) -> AssistantMessage:
    return calling([(ASK_USER, {"question": question})], after)


def declining(reason: str) -> AssistantMessage:
    return AssistantMessage(calls=(ToolCall(id="call_decline", name=DECLINE, arguments={"reason": reason}),))


def action(
    tool: ToolProfile, parameters: Sequence[Parameter], arguments: Mapping[str, JsonValue], language: Language
) -> str:
    """A call as a person can check it before it is made: "pay 5.00 USD from ops-main to prov-0042"."""
    verb, *rest = words_of(tool.name)
    spanish = [word for word in synonyms(verb) if language == "es" and word.endswith(("ar", "er", "ir"))]
    words, listed = [spanish[0] if spanish and not rest else " ".join([verb, *rest])], {}
    given = [(each, arguments[each.name]) for each in parameters if each.name in arguments]
    currency = next((str(value) for each, value in given if each.kind == "currency"), None)
    for parameter, value in given:
        cue = next((cue for cue in parameter.cues if language_of(cue, "es") == language), None)
        if parameter.kind == "micros" and isinstance(value, int):
            words.insert(1, _money(value, currency, language))
        elif parameter.kind == "name" and cue:
            words.append(f"{cue} {value}")
        elif parameter.kind != "currency" or not any(each.kind == "micros" for each, _ in given):
            listed[parameter.name] = value
    return " ".join(words) + (f" ({_inline(listed, language)})" if listed else "")


def _money(micros: int, currency: str | None, language: Language) -> str:
    units, fraction = divmod(micros, MICROS_IN_A_UNIT)
    written = f"{units:,}.{f'{fraction:06}'.rstrip('0'):0<2} {currency}" if currency else f"{micros:,}µ"
    return written.translate(str.maketrans(",.", ".,")) if language == "es" else written


def readable(result: str, language: Language) -> str:
    """The result of a tool that does not word its own. What is not JSON is passed on as it is."""
    try:
        worded = "\n".join(_lines(json.loads(result), language))
    except (ValueError, RecursionError):
        worded = result
    worded = worded.strip() or say("empty", language)
    return worded if len(worded) <= LONGEST_RESULT else worded[:LONGEST_RESULT] + "…"


def _lines(value: JsonValue, language: Language) -> list[str]:
    if value is None:
        return [say("done", language)]
    if isinstance(value, list):
        return [f"- {item}" for item in _items(value, language)]
    if not isinstance(value, dict):
        return [_inline(value, language)]
    if list(value) == ["result"]:
        return _lines(value["result"], language)
    lines = []
    for key, item in value.items():
        label = key.replace("_", " ")
        label = label[:1].upper() + label[1:]
        if isinstance(item, list) and any(isinstance(each, dict) for each in item):
            lines += [f"{label}:", *_lines(item, language)]
        elif item is not None:
            lines.append(f"{label}: {_inline(item, language)}")
    return lines


def _items(values: Sequence[JsonValue], language: Language) -> list[str]:
    more = [say("more", language, count=len(values) - MOST_ITEMS)] if len(values) > MOST_ITEMS else []
    return [*(_inline(value, language) for value in values[:MOST_ITEMS]), *more]


def _inline(value: JsonValue, language: Language) -> str:
    if isinstance(value, bool):
        return say("yes" if value else "no", language)
    if isinstance(value, dict):
        pairs = ((key.replace("_", " "), item) for key, item in value.items() if item is not None)
        return ", ".join(f"{key}: {_inline(item, language)}" for key, item in pairs)
    if isinstance(value, list):
        return ", ".join(_items(value, language)) or "—"
    return "—" if value is None else str(value)
