"""Why a file, or a part of one, cannot be read."""

from collections.abc import Collection
from json import JSONDecodeError

from intake_desk import Text, ToolError
from intake_desk_observability import limits
from intake_desk_observability.records import Signal
from intake_desk_observability.results.basis import Gap

_SHORTER = "Export a shorter period."
_MAS_CORTO = "Exporta un periodo más corto."
_KINDS: dict[Signal, tuple[Text, str]] = {
    "traces": (Text("trace", es="trazas"), "Jaeger JSON, OTLP JSON, Tempo, Zipkin v2"),
    "logs": (Text("log", es="logs"), "OTLP JSON, JSON Lines, Loki, .log"),
    "metrics": (Text("metrics", es="métricas"), "Prometheus JSON, OTLP JSON"),
}


class NotTelemetry(ToolError):
    """The file is something else, as opposed to telemetry with a fault."""


class Empty(NotTelemetry):
    """It has nothing but white space."""


class Truncated(ToolError):
    """The JSON stops short."""


def unsupported(name: str, wanted: Collection[Signal] = tuple(_KINDS), *, blank: bool = False) -> NotTelemetry:
    if blank:
        return Empty(f'"{name}" is empty.', es=f'"{name}" está vacío.')
    kinds = [_KINDS[signal][0] for signal in wanted]
    formats = ", ".join(dict.fromkeys(each for signal in wanted for each in _KINDS[signal][1].split(", ")))
    return NotTelemetry(
        f'"{name}" is not a supported {" or ".join(kind.en for kind in kinds)} file ({formats}).',
        es=f'"{name}" no es un archivo de {" o ".join(kind.es for kind in kinds)} admitido ({formats}).',
    )


def no_records(name: str) -> ToolError:
    return ToolError(
        f'"{name}" holds no spans, log lines or samples.', es=f'"{name}" no contiene ningún span, log ni muestra.'
    )


def skipped(name: str, lines: int, first: int) -> Gap:
    if lines == 1:
        return Gap(
            en=f'Line {first} of "{name}" is damaged, and what could not be read there was left out.',
            es=f'La línea {first} de "{name}" está dañada, y se omitió lo que no pudo leerse de ella.',
        )
    return Gap(
        en=f'{lines} lines of "{name}" are damaged and were left out. The first is line {first}.',
        es=f'Se omitieron {lines} líneas dañadas de "{name}". La primera es la {first}.',
    )


def too_damaged(name: str) -> ToolError:
    return ToolError(
        f'"{name}" is damaged in more than {limits.DAMAGED_STRETCHES:,} places. Export it again.',
        es=f'"{name}" está dañado en más de {limits.DAMAGED_STRETCHES} sitios. Vuelve a exportarlo.',
    )


def ambiguous_dates(name: str) -> Gap:
    return Gap(
        en=f'The dates in "{name}" do not show whether the day or the month comes first. They were read day first.',
        es=f'Las fechas de "{name}" no aclaran si va antes el día o el mes. Se leyeron con el día primero.',
    )


def zipkin_v1(name: str) -> ToolError:
    return ToolError(
        f'"{name}" is in the v1 format of Zipkin, which is not supported. Export it from /api/v2.',
        es=f'"{name}" está en el formato v1 de Zipkin, que no se admite. Expórtalo desde /api/v2.',
    )


def truncated(name: str, line: int) -> Truncated:
    return Truncated(
        f'"{name}" is truncated: its JSON stops short at line {line}. Export it again.',
        es=f'"{name}" está truncado: su JSON se corta en la línea {line}. Vuelve a exportarlo.',
    )


def damaged_gzip(name: str) -> ToolError:
    return ToolError(
        f'"{name}" is a truncated or damaged gzip file. Export it again.',
        es=f'"{name}" es un gzip truncado o dañado. Vuelve a exportarlo.',
    )


def not_unicode(name: str) -> ToolError:
    return ToolError(
        f'"{name}" is not in UTF-8, which JSON requires. Save it again as UTF-8.',
        es=f'"{name}" no está en UTF-8, como exige JSON. Vuelve a guardarlo como UTF-8.',
    )


def invalid_json(name: str, error: JSONDecodeError) -> ToolError:
    return ToolError(
        f'"{name}" is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}.',
        es=f'"{name}" no es JSON válido en la línea {error.lineno}, columna {error.colno}: {error.msg}.',
    )


def malformed(name: str, error: Exception) -> ToolError:
    if isinstance(error, KeyError):
        en, es = f"the field {error} is missing", f"falta el campo {error}"
    elif isinstance(error, ValueError):
        en = es = str(error)[:120]
    else:
        en, es = "a field has the wrong type", "un campo es de un tipo incorrecto"
    return ToolError(
        f'"{name}" has a malformed record: {en}. Export it again.',
        es=f'"{name}" tiene un registro mal formado: {es}. Vuelve a exportarlo.',
    )


def too_large(name: str) -> ToolError:
    megabytes, millions = limits.FILE_BYTES >> 20, limits.JSON_VALUES // 10**6
    return ToolError(
        f'"{name}" is over the limit of {megabytes} MB or {millions} million JSON values. {_SHORTER}',
        es=f'"{name}" supera el límite de {megabytes} MB o {millions} millones de valores. {_MAS_CORTO}',
    )


def too_many_records(name: str) -> ToolError:
    spans, lines, samples = limits.SPANS, limits.LOG_LINES, limits.SAMPLES
    return ToolError(
        f'"{name}" is over the limit of {spans:,} spans, {lines:,} log lines or {samples:,} samples. {_SHORTER}',
        es=f'"{name}" supera el límite de {spans} spans, {lines} líneas de log o {samples} muestras. {_MAS_CORTO}',
    )
