"""How requests about movements are worded."""

from intake_desk import Slot, Text

_SPENDING = (
    *("spend", "spent", "spending", "spends", "expenses", "gasto", "gastos", "gastado", "gastamos", "gastaron"),
    *("gaste", "gasta", "gastando"),
)
_ON = [f"{verb} {word}" for verb in _SPENDING for word in ("on", "at", "with", "in", "en", "con", "de")]
_PAYING = ("pay", "paid", "pagamos", "pagado", "pague", "pago", "pagaron", "cobraron", "charged", "came in")
_RECEIVING = (
    "receive",
    "received",
    "get",
    "got",
    "collect",
    "collected",
    "recibido",
    "recibimos",
    "cobrado",
    "cobramos",
)

ACCOUNT = Slot(
    names="accounts",
    ask=Text("Which account do you mean?", es="¿De qué cuenta?"),
    required_unless=("file", "payee", "text", "amount_micros"),
)
PAYEE = Slot(
    names="accounts",
    cues=(
        *("to", "a", "al", "with", "con", "pay", "paid", "paying"),
        *(f"{verb} {word}" for verb in _SPENDING for word in ("on", "at")),
        *(f"{verb} {word}" for verb in _RECEIVING for word in ("from", "de")),
    ),
    trailing_cues=("cost", "charge", "charged", "bill", "billed"),
)
TEXT = Slot(
    "text",
    names="descriptions",
    cues=(
        *_ON,
        *(f"{verb} {word}" for verb in _PAYING for word in ("for", "in", "de", "por", "en")),
        *("suman", "suma de", "total de", "total of", "total for", "sum of"),
        *("went on", "fue en", "ido en"),
        *("mentioning", "containing", "matching", "mention", "mentions", "contain", "described as", "with the text"),
        *("concepto", "que contengan", "que mencionen", "que digan", "con el texto", "reference", "referencia"),
    ),
)
DIRECTION = Slot(
    "choice",
    choices={
        "outgoing": (
            *_SPENDING,
            *("debits", "charges", "outgoing", "outgoings", "outflows", "withdrawals", "went out", "money out"),
            *("cargos", "salidas", "egresos", "debitos", "salientes", "salieron", "ha salido"),
        ),
        "incoming": (
            *("credits", "deposits", "incoming", "inflows", "income", "came in", "come in", "money in"),
            *("ingresos", "abonos", "entradas", "cobros", "creditos", "entrantes", "entraron", "ha entrado"),
        ),
        "in_and_out": (
            *("in and out", "money in and out", "came in and went out", "debits and credits", "credits and debits"),
            *("income and expenses", "entradas y salidas", "ingresos y gastos", "gastos e ingresos"),
            *("cargos y abonos", "abonos y cargos", "debitos y creditos", "ha entrado y salido"),
            "ha entrado y que ha salido",
        ),
    },
)
SORT = Slot(
    "choice",
    choices={
        "largest": (
            *("largest", "biggest", "highest", "most expensive", "by amount", "by size", "top"),
            *("mayor", "mayores", "mas grande", "mas grandes", "mas alto", "mas altos", "mas caro", "por importe"),
        )
    },
)
GROUP_BY = Slot(
    "choice",
    choices={
        "payee": [
            f"{by} {party}"
            for bys, parties in (
                (("by", "per", "each", "top"), ("payee", "supplier", "vendor", "merchant", "counterparty")),
                (("por", "cada"), ("proveedor", "beneficiario", "concepto", "comercio", "destinatario")),
            )
            for by in bys
            for party in parties
        ],
        "month": (
            "by month",
            "per month",
            "each month",
            "monthly",
            "month by month",
            "por mes",
            "cada mes",
            "mes a mes",
        ),
    },
)
EXPORT = Slot(
    "choice",
    choices={
        True: (
            *("export", "download", "as csv", "as a csv", "to csv", "in csv", "to excel", "as excel", "for excel"),
            *("in excel", "spreadsheet", "exporta", "exportar", "exportame", "exportalos", "exportalo", "descarga"),
            *("descargar", "en csv", "a csv", "un csv", "en excel", "a excel", "un excel", "hoja de calculo"),
        )
    },
)
