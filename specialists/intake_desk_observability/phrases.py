"""What the built-in model learns observability requests from. The phrases, in `examples/`, are model-labelled."""

from importlib.resources import files

from intake_desk import Slot


def _examples(name: str) -> tuple[str, ...]:
    file = files("intake_desk_observability") / "examples" / f"{name}.txt"
    return tuple(file.read_text(encoding="utf-8").splitlines())


SERVICE = Slot(names="services")
SINCE = Slot("since")
UNTIL = Slot("until")
FILE = Slot(
    "file",
    ask={
        "en": "Which trace file do you mean? Attach it or give me its path.",
        "es": "¿Qué archivo de trazas? Adjúntalo o dime su ruta.",
    },
)
QUERY = Slot("text", ask={"en": "What should I look for in the spans?", "es": "¿Qué busco en los spans?"})
TRACE_ID = Slot(
    pattern=r"[0-9a-fA-F]{12,32}", ask={"en": "What is the trace's id?", "es": "¿Cuál es el id de la traza?"}
)

SPECIALIST = _examples("observability")
EXPLAIN_LATENCY = _examples("explain_latency")
FIND_ERRORS = _examples("find_errors")
SEARCH_SPANS = _examples("search_spans")
GET_TRACE = _examples("get_trace")
LIST_SERVICES = _examples("list_services")
SUMMARIZE_TRACES = _examples("summarize_traces")
