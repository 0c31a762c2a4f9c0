"""How requests about invoices are worded."""

from intake_desk import Slot, Text
from intake_desk_treasury.register.document import may_be_invoice

NUMBER_CUES = (
    *("factura", "facturas", "fra", "fras", "fact", "fac", "ftra", "referencia", "ref", "numero", "num", "nro", "nº"),
    *("invoice", "invoices", "inv", "bill", "bills", "reference", "number", "#"),
)
_DUE = (
    *("vence", "vencen", "venza", "venzan", "vencera", "venceran", "vencimiento", "vencimientos"),
    *("que pagar", "toca pagar", "a pagar", "due", "fall due", "falls due", "falling due", "due date"),
    *("have to pay", "need to pay", "must we pay", "to be paid", "coming up", "upcoming", "coming due"),
)
_WHICH = Text(
    "Which invoice do you mean? Give its number or attach it.", es="¿Qué factura? Dime su número o adjúntala."
)

DOCUMENT = Slot("file", accepts=may_be_invoice)
NUMBER = Slot("identifier", names="invoices", cues=NUMBER_CUES)
CHECKED_NUMBER = Slot("identifier", names="invoices", cues=NUMBER_CUES, ask=_WHICH, required_unless=("document",))
PAID_NUMBER = Slot(
    "identifier", names="invoices", cues=NUMBER_CUES, ask=_WHICH, required_unless=("document", "supplier")
)
SINCE = Slot("since")
UNTIL = Slot("until")
DUE_SINCE = Slot("since", cues=_DUE, future=True)
DUE_UNTIL = Slot("until", cues=_DUE, future=True)
ABOVE = Slot("above", names="micros")
BELOW = Slot("below", names="micros")
INBOX = Slot("choice", choices={True: ("bandeja", "bandeja de entrada", "buzon", "carpeta", "inbox", "folder")})
COPY = Slot(
    "choice",
    choices={True: ("descarga", "descargar", "el pdf", "el original", "download", "the pdf", "the original")},
)
KIND = Slot(
    "choice",
    choices={
        "credit_note": (
            *("abono", "abonos", "rectificativa", "rectificativas", "facturas rectificativas"),
            *("nota de credito", "notas de credito", "credit note", "credit notes", "credit memo", "credit memos"),
        ),
        "purchase_order": (
            *("pedido", "pedidos", "orden de compra", "ordenes de compra"),
            *("purchase order", "purchase orders", "orders", "pos"),
        ),
    },
)
BY = Slot(
    "choice",
    choices={
        "due_date": _DUE,
        "payment_date": ("pagamos", "se pagaron", "did we pay", "that we paid", "were paid"),
        "date": ("emitida", "emitidas", "con fecha", "fechadas", "issued", "dated"),
    },
)
STATUS = Slot(
    "choice",
    choices={
        "unpaid": (
            *("sin pagar", "por pagar", "pendiente", "pendientes", "pendiente de pago", "pendientes de pago"),
            *("pendiente de pagar", "pendientes de pagar", "impagada", "impagadas", "no pagadas", "abiertas"),
            *("no hemos pagado", "no se han pagado", "no estan pagadas", "falta pagar", "faltan pagar", "sin abonar"),
            *("debemos", "debo", "se debe", "se le debe", "adeudamos", "deuda", "deudas"),
            *("unpaid", "not paid", "not yet paid", "not been paid", "haven't paid", "haven't we paid"),
            *("haven't been paid", "outstanding", "open", "owe", "owed", "owing", "left to pay", "still to pay"),
            *("pending", "payables", "awaiting payment", "need paying", "needs paying"),
        ),
        "paid": (
            *("pagada", "pagadas", "hemos pagado", "se han pagado", "abonadas", "liquidadas", "saldadas"),
            *("paid", "settled"),
        ),
        "overdue": (
            *("vencida", "vencidas", "vencido", "han vencido", "atrasadas", "con retraso", "fuera de plazo"),
            *("overdue", "past due", "late", "in arrears"),
        ),
        "duplicated": (
            *("duplicada", "duplicadas", "duplicado", "duplicados", "repetida", "repetidas", "dos veces"),
            *("en conflicto", "duplicate", "duplicates", "duplicated", "dupes", "repeated", "twice", "conflicts"),
        ),
        "all": [
            f"{without} {copies}"
            for withouts, words in (
                (
                    ("sin", "sin las", "sin contar", "sin contar las", "sin contar los", "quitando las", "excluyendo"),
                    ("duplicadas", "duplicados", "repetidas"),
                ),
                (
                    ("without", "without the", "excluding", "excluding the", "ignoring", "not counting", "minus"),
                    ("duplicates", "dupes"),
                ),
            )
            for without in withouts
            for copies in words
        ],
    },
)
