"""Why a file cannot be read, and the limits on one."""

from json import JSONDecodeError

from intake_desk import ToolError

MAX_BYTES = 128 * 2**20
MAX_SPANS = 500_000
MAX_VALUES = 16_000_000
_FORMATS = "Jaeger JSON, OTLP JSON, Tempo, Zipkin v2"
_SHORTER = "Export a shorter period."
_MAS_CORTO = "Exporta un periodo más corto."


class NotTraces(ToolError):
    """The file is something else, as opposed to a trace file with a fault."""


class Truncated(ToolError):
    """The JSON stops short."""


def unsupported(name: str) -> NotTraces:
    return NotTraces(
        f'"{name}" is not a supported trace file ({_FORMATS}).',
        es=f'"{name}" no es un archivo de trazas admitido ({_FORMATS}).',
    )


def empty(name: str) -> NotTraces:
    return NotTraces(f'"{name}" is empty.', es=f'"{name}" está vacío.')


def no_spans(name: str) -> ToolError:
    return ToolError(f'"{name}" holds no spans.', es=f'"{name}" no contiene ningún span.')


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
        f'"{name}" has a malformed span: {en}. Export it again.',
        es=f'"{name}" tiene un span mal formado: {es}. Vuelve a exportarlo.',
    )


def too_large(name: str) -> ToolError:
    return ToolError(
        f'"{name}" is over the limit of {MAX_BYTES >> 20} MB or {MAX_VALUES // 10**6} million JSON values. {_SHORTER}',
        es=f'"{name}" supera el límite de {MAX_BYTES >> 20} MB o {MAX_VALUES // 10**6} millones de valores. '
        + _MAS_CORTO,
    )


def too_many_spans(name: str) -> ToolError:
    return ToolError(
        f'"{name}" is over the limit of {MAX_SPANS:,} spans. {_SHORTER}',
        es=f'"{name}" supera el límite de {MAX_SPANS} spans. {_MAS_CORTO}',
    )


def too_slow(name: str, seconds: float) -> ToolError:
    return ToolError(
        f'Reading "{name}" took over the limit of {seconds:g} s. {_SHORTER}',
        es=f'Leer "{name}" superó el límite de {seconds:g} s. {_MAS_CORTO}',
    )


def reader_died(name: str) -> ToolError:
    return ToolError(
        f'The process that was reading "{name}" died, probably for lack of memory. {_SHORTER}',
        es=f'El proceso que leía "{name}" murió, seguramente por falta de memoria. {_MAS_CORTO}',
    )
