"""How requests about statements are worded."""

from intake_desk import Slot

FILE = Slot(
    "file",
    ask={
        "en": "Which statement do you mean? Attach it or give me its path.",
        "es": "¿Qué extracto? Adjúntalo o dime su ruta.",
    },
)
