"""How requests about statements are worded."""

from intake_desk import Slot, Text


def is_statement(head: bytes) -> bool:
    from intake_desk_treasury.formats.reader import may_be_statement

    return may_be_statement(head)


FILE = Slot(
    "file",
    accepts=is_statement,
    ask=Text(
        "Which statement do you mean? Attach it or give me its path.", es="¿Qué extracto? Adjúntalo o dime su ruta."
    ),
)
