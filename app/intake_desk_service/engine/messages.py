"""What the engine itself tells a person."""

from intake_desk import Text

TOO_RISKY = Text(
    "{tool} is {risk}, and this request may go no further than {limit}.",
    es="{tool} es {risk}, y esta solicitud no puede pasar de {limit}.",
)
REJECTED = Text("{by} rejected it, so {tool} was not carried out.", es="{by} lo rechazó, así que {tool} no se ejecutó.")
EDITED = Text("{by} changed {tool} to {arguments}.", es="{by} cambió {tool} a {arguments}.")
REASON = Text("Reason: {reason}", es="Motivo: {reason}")
EXPIRED = Text(
    "The approval expired, so {tool} was not carried out.", es="La aprobación caducó, así que {tool} no se ejecutó."
)
STOPPED = Text("{tool} was stopped and not carried out.", es="{tool} se detuvo y no se ejecutó.")
DOUBT = Text(
    "{tool} was cut off and may or may not have happened.", es="{tool} se interrumpió y puede haberse ejecutado o no."
)
MARKED_DONE = Text("{by} confirmed that {tool} happened.", es="{by} confirmó que {tool} se ejecutó.")
CARRIED_OUT = Text("{tool} was carried out:", es="{tool} se ejecutó:")
NOT_RELEASED = Text(
    "What it had reserved could not be released; give an operator the key {key}.",
    es="No se pudo liberar lo que había reservado; da a un operador la clave {key}.",
)
WARNING = Text("Warning: {message}", es="Aviso: {message}")
NO_ANSWER = Text("It gave no answer.", es="No dio ninguna respuesta.")
NO_TOOL_USED = Text(
    "{specialist} answered without using any of its tools, so its answer was not passed on.",
    es="{specialist} respondió sin usar ninguna de sus herramientas, así que su respuesta no se ha transmitido.",
)
MAYBE_UNFINISHED = Text(
    "The work stopped after that write, so anything else that was asked may not have been done. Do not order the "
    "write again.",
    es="El trabajo se detuvo tras esa operación, así que puede faltar cualquier otra cosa que se pidiera. No vuelvas "
    "a ordenarla.",
)
FILE_TOO_LARGE = Text(
    "The file is over the limit of {limit} bytes. Ask for a smaller part.",
    es="El archivo supera el límite de {limit} bytes. Pide una parte más pequeña.",
)
