"""How requests about statements are worded."""

from dataclasses import replace

from intake_desk import Slot, Text


def is_statement(head: bytes) -> bool:
    from intake_desk_treasury.formats.reader import may_be_statement

    return may_be_statement(head)


_WHICH = Text(
    "Which statement do you mean? Attach it or give me its path.", es="¿Qué extracto? Adjúntalo o dime su ruta."
)

FILE = Slot("file", accepts=is_statement, ask=_WHICH)
FILE_UNLESS_IMPORTED = replace(FILE, required_unless=("account",))
LEDGER_ACCOUNT = Slot(names="accounts")
DATE_ORDER = Slot(
    "choice",
    choices={
        "day_first": ("day first", "day_first", "dd/mm", "dd/mm/yyyy", "dia primero", "primero el dia", "dd/mm/aaaa"),
        "month_first": ("month first", "month_first", "mm/dd", "mm/dd/yyyy", "mes primero", "primero el mes"),
    },
)
DECIMAL_MARK = Slot(
    "choice",
    choices={
        "comma": ("comma", "decimal comma", "coma decimal"),
        "point": ("decimal point", "punto decimal"),
    },
)
MONEY_OUT = Slot(
    "choice",
    choices={
        "positive": (
            *("money_out positive", "charges are positive", "debits are positive", "they are charges", "all charges"),
            *("cargos en positivo", "cargos son positivos", "son cargos", "todo son cargos"),
        ),
        "negative": ("money_out negative", "charges are negative", "debits are negative", "cargos en negativo"),
    },
)
FIGURES = Slot(
    "choice",
    choices={
        "opening": (
            *("opening", "opening balance", "starting balance", "beginning balance", "initial balance", "open with"),
            *("saldo inicial", "inicial", "saldo anterior", "saldo de apertura", "abre", "empieza"),
        ),
        "closing": (
            *("closing", "closing balance", "ending balance", "final balance", "end balance", "close at", "end with"),
            *("saldo final", "final", "saldo de cierre", "cierra", "termina"),
        ),
        "credits": (
            *("credits", "deposits", "came in", "come in", "money in", "income"),
            *("abonos", "ingresos", "entradas", "entro", "ha entrado"),
        ),
        "debits": (
            *("debits", "withdrawals", "charges", "went out", "go out", "money out"),
            *("cargos", "gastos", "salidas", "salio", "ha salido"),
        ),
        "count": (
            *(f"how many {each}" for each in ("movements", "transactions", "entries", "lines", "rows")),
            *(f"number of {each}" for each in ("movements", "transactions", "entries")),
            *(
                "cuantos movimientos",
                "cuantos apuntes",
                "cuantas operaciones",
                "cuantas lineas",
                "numero de movimientos",
            ),
        ),
        "period": ("period", "dates", "date range", "periodo", "fechas"),
        "adds_up": (
            *("add up", "adds up", "tie out", "balanced", "discrepancies"),
            *("cuadra", "cuadran", "cuadrado", "descuadre", "descuadres", "encajan"),
        ),
    },
)
