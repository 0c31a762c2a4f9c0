"""What the built-in model says in its own words."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from pydantic import JsonValue

from intake_desk import Language, Locale, Text
from intake_desk_service.domain.excerpts import as_text, one_line
from intake_desk_service.domain.language import language_of
from intake_desk_service.models.builtin.reading.parameters import Parameter
from intake_desk_service.models.builtin.text.lexicon import synonyms
from intake_desk_service.models.builtin.text.tokens import words_of
from intake_desk_service.models.builtin.values.amounts import MICROS_IN_A_UNIT

LONGEST_QUOTE = 200

OUT_OF_SCOPE = Text("None of the desk's specialists covers that.", es="Ningún especialista de la mesa cubre eso.")
NO_REQUEST = Text("Tell me what you need.", es="Dime qué necesitas.")
UNAVAILABLE = Text(
    "That is a matter for {}, which is not available to this request.",
    es="Eso corresponde a {}, que no está disponible para esta solicitud.",
)
TOOL_WITHHELD = Text(
    "That needs {}, which is not available to this request.",
    es="Para eso hace falta {}, que no está disponible para esta solicitud.",
)
NOTHING_DONE = Text("Understood. I have done nothing.", es="Entendido. No he hecho nada.")
NOT_AN_ORDER = Text(
    "I did not take that as an order, so I have changed nothing. If you want it done, tell me so directly.",
    es="No lo he tomado como una orden, así que no he cambiado nada. Si quieres que lo haga, pídemelo directamente.",
)
TOO_MANY = Text(
    "That is more than {} calls. Ask for less at a time.", es="Son más de {} llamadas. Pide menos cosas a la vez."
)
TOO_LONG = Text(
    "That is too long to read as one request. Ask for it in fewer words.",
    es="Es demasiado largo para leerlo como una sola petición. Pídelo con menos palabras.",
)
NOT_GIVEN = Text(
    "It needs one value for {}, which the step before it did not give.",
    es="Hace falta un único valor para {}, y el paso anterior no lo dio.",
)
NO_TOOL_DOES_IT = Text(
    "This desk has no tool that does that.", es="Esta mesa no tiene ninguna herramienta que haga eso."
)
FILE_UNUSED = Text("This file was not used.", es="Este archivo no se ha usado.")
NOT_APPLIED = Text(
    "I could not apply this, so the answer does not take it into account.",
    es="No he podido aplicarlo, así que la respuesta no lo tiene en cuenta.",
)
WENT_AHEAD = Text("You told me to go ahead without it.", es="Me dijiste que siguiera sin ello.")

CANNOT_APPLY = Text("I cannot apply {}.", es="No puedo aplicar {}.")
CONFIRM = Text(
    "Before I go on, check that this is what you want done now: {}. Shall I go ahead? Answer yes or no.",
    es="Antes de seguir, comprueba que esto es lo que quieres hacer ahora: {}. ¿Sigo adelante? Responde sí o no.",
)
CONFIRM_WITHOUT = Text(
    "Without that, I would do this now: {}. Shall I go ahead? Answer yes or no.",
    es="Sin eso, haría esto ahora: {}. ¿Sigo adelante? Responde sí o no.",
)
NO_SUCH_DATE = Text("That date does not exist. Which one do you mean?", es="Esa fecha no existe. ¿A cuál te refieres?")
UNCLEAR_AMOUNT = Text(
    "I cannot be sure what amount “{}” is. Could you write it in figures, with no thousands separator and with its "
    "currency or µ?",
    es="No sé con certeza qué importe es «{}». ¿Puedes escribirlo en cifras, sin separador de miles y con su moneda "
    "o µ?",
)
_WHICH = Text("Which {} do you mean?", es="Me falta un dato: {}. ¿Cuál es?")
_WHICH_OF = Text("Which one do you mean: {}?", es="¿A cuál te refieres: {}?")
_BY_KIND = {
    "file": Text(
        "Which file do you mean? Attach it or give me its path.",
        es="¿A qué archivo te refieres? Adjúntalo o dime su ruta.",
    ),
    "micros": Text(
        "What is the amount? Give it with its currency, or in µ.",
        es="¿Cuál es el importe? Indícalo con su moneda, o en µ.",
    ),
}
_QUOTED = Text("“{}”", es="«{}»")

LIKE_ITS_EXAMPLES = Text(
    "{words} is like the examples of {tool} ({percent}%).",
    es="{words} se parece a los ejemplos de {tool} ({percent} %).",
)
READS_THE_FILE = Text("{tool} reads the attached file.", es="{tool} lee el archivo adjunto.")
FOLLOWS_UP = Text("{words} follows up on the request before.", es="{words} continúa la solicitud anterior.")
IS_A_REPLY = Text("It is the reply to its question.", es="Es la respuesta a su pregunta.")


def quoted(words: str, language: Language) -> str:
    return _QUOTED[language].format(one_line(words, LONGEST_QUOTE))


def which_of(options: Sequence[str], language: Language) -> str:
    return _WHICH_OF[language].format(", ".join(options))


def question_about(parameter: Parameter, language: Language) -> str:
    ask = parameter.slot.ask
    own = ask[language] if isinstance(ask, Text) else ask.get(language) or next(iter(ask.values()), None)
    if own or parameter.kind in _BY_KIND:
        return own or _BY_KIND[parameter.kind][language]
    listed = list(dict.fromkeys(str(each) for each in parameter.choices.values() if isinstance(each, str)))
    options = f" ({', '.join(listed)})" if listed else ""
    return _WHICH[language].format(" ".join(words_of(parameter.name)) + options)


def call(tool: str, parameters: Sequence[Parameter], arguments: Mapping[str, JsonValue], language: Language) -> str:
    """As a person can check it before it is made: "pay 5.00 USD from ops-main to prov-0042"."""
    verb, *rest = words_of(tool)
    spanish = [word for word in synonyms(verb) if language == "es" and word.endswith(("ar", "er", "ir"))]
    words, listed = [spanish[0] if spanish and not rest else " ".join([verb, *rest])], []
    given = [(each, arguments[each.name]) for each in parameters if each.name in arguments]
    currency = next((str(value) for each, value in given if each.kind == "currency"), None)
    for parameter, value in given:
        cue = next((cue for cue in parameter.slot.cues if language_of(cue, "es") == language), None)
        if parameter.kind == "micros" and isinstance(value, int):
            words.insert(1, _money(value, currency, Locale(language)))
        elif parameter.kind == "name" and cue:
            words.append(f"{cue} {value}")
        elif parameter.kind != "currency" or not any(each.kind == "micros" for each, _ in given):
            listed.append(f"{' '.join(words_of(parameter.name))}: {as_text(value)}")
    return " ".join(words) + (f" ({', '.join(listed)})" if listed else "")


def _money(micros: int, currency: str | None, locale: Locale) -> str:
    return locale.money(Decimal(micros) / MICROS_IN_A_UNIT, currency) if currency else f"{locale.number(micros)}µ"
