"""Why a file cannot be read. `reader.read` puts the file's name in front."""

from intake_desk import ToolError
from intake_desk_treasury.spelling import one_line

MAX_MOVEMENTS = 200_000
MAX_STATEMENTS = 20_000

_FIELDS = {
    "amount": "un importe válido",
    "balance": "un saldo válido",
    "date": "una fecha válida",
    "movement": "un movimiento válido",
    "record": "un registro válido",
    "debit or credit mark": "una marca válida de debe o haber",
}


def truncated(missing: str, falta: str) -> ToolError:
    return ToolError(
        f"The file is truncated: {missing}. Download it from the bank again.",
        es=f"El archivo está incompleto: {falta}. Descárgalo de nuevo del banco.",
    )


def unsupported(what: str, que: str) -> ToolError:
    return ToolError(
        f"Unsupported file: {what}. Statements are read from camt.053, MT940, OFX, Norma 43, CSV, Excel and PDF.",
        es=f"Archivo no admitido: {que}. Se leen extractos en camt.053, MT940, OFX, Norma 43, CSV, Excel y PDF.",
    )


def invalid(line: int | None, value: str, field: str) -> ToolError:
    shown = one_line(value[:60])
    return ToolError(
        f'{f"Line {line}: " if line else ""}"{shown}" is not a valid {field}. Correct it, or export the file again.',
        es=f'{f"Línea {line}: " if line else ""}"{shown}" no es {_FIELDS[field]}. Corrígelo o exporta de nuevo.',
    )


def no_table() -> ToolError:
    return unsupported(
        "no table with a date column and an amount column (or debit and credit columns) was found in it",
        "no contiene una tabla con columnas de fecha e importe (o de cargo y abono)",
    )


def locked() -> ToolError:
    return ToolError(
        "The file has a password. Save a copy without it.", es="El archivo tiene contraseña. Guarda una copia sin ella."
    )


def damaged(kind: str) -> ToolError:
    return ToolError(
        f"The {kind} file is damaged or truncated. Download it from the bank again.",
        es=f"El archivo {kind} está dañado o incompleto. Descárgalo de nuevo del banco.",
    )


def check_counts(statements: int, movements: int) -> None:
    if statements > MAX_STATEMENTS:
        raise too_many(MAX_STATEMENTS, "statements", "extractos")
    if movements > MAX_MOVEMENTS:
        raise too_many(MAX_MOVEMENTS, "movements", "movimientos")


def too_many(limit: int, things: str, cosas: str) -> ToolError:
    return ToolError(
        f"The file is over the limit of {limit:,} {things}. Export it in smaller parts.",
        es=f"El archivo supera el límite de {limit} {cosas}. Expórtalo en partes más pequeñas.",
    )
