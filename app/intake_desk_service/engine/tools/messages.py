"""What the engine itself tells a person about a call, in each language."""

from intake_desk import Language

SENTENCES: dict[str, dict[Language, str]] = {
    "too_risky": {
        "en": "{tool} is {risk}, and this request may go no further than {limit}.",
        "es": "{tool} es {risk}, y esta solicitud no puede pasar de {limit}.",
    },
    "rejected": {
        "en": "{by} rejected it, so {tool} was not carried out.",
        "es": "{by} lo rechazó, así que {tool} no se ejecutó.",
    },
    "reason": {"en": "Reason: {reason}", "es": "Motivo: {reason}"},
    "expired": {
        "en": "The approval expired, so {tool} was not carried out.",
        "es": "La aprobación caducó, así que {tool} no se ejecutó.",
    },
    "stopped": {"en": "{tool} was stopped and not carried out.", "es": "{tool} se detuvo y no se ejecutó."},
    "doubt": {
        "en": "{tool} was cut off and may or may not have happened.",
        "es": "{tool} se interrumpió y puede haberse ejecutado o no.",
    },
    "marked_done": {"en": "{by} confirmed that {tool} happened.", "es": "{by} confirmó que {tool} se ejecutó."},
    "carried_out": {"en": "{tool} was carried out:", "es": "{tool} se ejecutó:"},
    "not_released": {
        "en": "What it had reserved could not be released; give an operator the key {key}.",
        "es": "No se pudo liberar lo que había reservado; da a un operador la clave {key}.",
    },
    "no_answer": {"en": "It gave no answer.", "es": "No dio ninguna respuesta."},
}


def say(sentence: str, language: Language, **values: object) -> str:
    return SENTENCES[sentence][language].format(**values)
