"""What the built-in model learns document requests from. The phrases, in `examples/`, are model-labelled."""

from importlib.resources import files

from intake_desk import Slot


def _examples(name: str) -> tuple[str, ...]:
    return tuple((files("intake_desk_documents") / "examples" / f"{name}.txt").read_text(encoding="utf-8").splitlines())


DOCUMENT = Slot(
    "file",
    ask={
        "en": "Which document do you mean? Attach it or give me its path in the inbox.",
        "es": "¿A qué documento te refieres? Adjúntalo o dime su ruta en la bandeja de entrada.",
    },
)

SPECIALIST = _examples("documents")
CLASSIFY_DOCUMENT = _examples("classify_document")
EXTRACT_FIELDS = _examples("extract_fields")
LIST_DOCUMENTS = _examples("list_documents")
READ_TEXT = _examples("read_text")
