"""How the built-in model fills the tools' arguments. The phrases that it learns from are model-labelled."""

from pathlib import Path

from intake_desk import Slot, Text
from intake_desk_observability.formats.content import is_logs, is_metrics, is_telemetry, is_traces, is_traces_or_logs

_BASELINE_CUES = ("with", "vs", "versus", "against", "than", "con", "contra", "frente a", "respecto a")

SERVICE = Slot(names="services")
WHERE = Slot(names="attributes", pattern=r"[A-Za-z_][\w.-]*=[^\s,;?]+")
BY = Slot(names="attribute keys", cues=("by", "per", "which", "what", "each", "por", "qué", "cada"))
METRICS = Slot(names="metrics", pattern=r"[a-z][a-z0-9]*(?:[_:][a-z0-9]+)+")
SINCE = Slot("since")
UNTIL = Slot("until")
AT = Slot("at")
BASELINE_SINCE = Slot("since", cues=_BASELINE_CUES)
BASELINE_UNTIL = Slot("until", cues=_BASELINE_CUES)
SLOWER_THAN = Slot("above", names="ms")
ALERT = Slot("request", pattern=r"(?i)\[(firing|resolved|alerting)(:\d+)?\]|\b(alertname|startsat)\W{0,2}[=:]")
LEVEL = Slot(
    "choice",
    choices={
        "error": ["error", "errors", "errores", "exceptions", "excepciones", "failures", "fallos"],
        "info": ["info"],
        "debug": ["debug"],
        "warning": ["warn", "warning", "warnings", "aviso", "avisos", "advertencias"],
        "fatal": ["fatal", "critical", "fatales", "críticos"],
    },
)
ABOUT = Slot(
    "choice",
    choices={
        "deploys": [
            "deploy",
            "deployed",
            "deployment",
            "release",
            "released",
            "rollout",
            "ship",
            "shipped",
            "version",
            "despliegue",
            "desplegó",
            "desplegado",
            "versión",
        ],
        "latency": ["slow", "slowdown", "slowness", "slower", "latency", "lento", "lenta", "lentitud", "latencia"],
        "errors": ["errors", "failing", "fail", "failures", "errores", "fallar", "fallos", "fallando"],
    },
)
_SAYING = ("containing", "mentioning", "mention", "matching", "saying", "word", "contengan", "mencionen", "palabra")
LOG_TEXT = Slot(
    "text",
    cues=(
        *_SAYING,
        "logs for",
        "grep",
        "grep for",
        "search for",
        "look for",
        "times does",
        "times did",
        "busca",
        "veces sale",
        "veces aparece",
        "veces salió",
    ),
    trailing_cues=("in the", "in logs", "show up", "appear", "occur", "come up", "en los", "en el", "en logs"),
)
ERROR_TEXT = Slot(
    "text",
    cues=(*_SAYING, "affected by", "hit by", "afectados por", "afectadas por"),
    trailing_cues=("errors", "error", "failures"),
)
QUERY = Slot("text", ask=Text("What should I look for in the spans?", es="¿Qué busco en los spans?"))
TRACE_ID = Slot(pattern=r"[0-9a-fA-F]{12,32}", ask=Text("What is the trace's id?", es="¿Cuál es el id de la traza?"))
TRACE_FILE = Slot(
    "file",
    accepts=is_traces,
    ask=Text(
        "Which trace file do you mean? Attach it or give me its path.",
        es="¿Qué archivo de trazas? Adjúntalo o dime su ruta.",
    ),
)
ERROR_FILE = Slot("file", accepts=is_traces_or_logs)
LOG_FILE = Slot("file", accepts=is_logs)
METRIC_FILE = Slot("file", accepts=is_metrics)
ANY_FILE = Slot("file", accepts=is_telemetry)


def examples(name: str) -> Path:
    return Path(__file__).parent / "examples" / f"{name}.txt"
