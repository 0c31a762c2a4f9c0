"""How requests about payments are worded."""

from intake_desk import Slot, Text
from intake_desk_treasury.register.document import may_be_invoice
from intake_desk_treasury.slots.register import NUMBER_CUES

SOURCE = Slot(
    names="accounts",
    cues=(
        *("de", "del", "desde", "con", "con cargo a", "a cargo de", "cargo a", "cargando a", "cargado a"),
        *("usando", "fondos de", "saldo de", "dinero de", "de parte de", "por cuenta de", "origen"),
        *("en nombre de", "salen de", "sale de", "salga de", "salgan de", "pagador", "ordenante"),
        *("from", "out of", "using", "debit", "debiting", "charged to", "charge to", "charge it to", "charging"),
        *("charging it to", "billed to", "bill it to", "on behalf of", "funded by", "paid by", "drawn on", "payer"),
        *("use", "usa", "con el saldo de", "utiliza", "charge", "d", "dsd", "form", "frm"),
        *("funds in", "drawing on", "paying account", "procedentes de", "cargale a", "carga a"),
        *("cuenta de cargo", "cuenta de origen", "cuenta a debitar", "debitando", "debitando de", "debita de"),
        *("dsde", "dede", "desd", "fom", "fron", "por medio de", "a traves de", "via", "off", "courtesy of"),
        *(f"{verb}ndo{it} de" for verb in ("saca", "toma", "desconta", "tira") for it in ("", "lo", "los", "la")),
        *(f"{verb}{it} a" for verb in ("carga", "cargando", "imputa", "imputando") for it in ("lo", "los", "la")),
    ),
    ask=Text("Which account should the money come from?", es="¿De qué cuenta debe salir el dinero?"),
)
DESTINATION = Slot(
    names="accounts",
    cues=(
        *("a", "al", "para", "hacia", "en", "a favor de", "a nombre de", "destino", "destinatario", "beneficiario"),
        *("to", "into", "towards", "in favour of", "in favor of", "payee", "recipient", "beneficiary"),
        *("cuenta de abono", "cuenta de destino", "pa", "pendientes con", "deuda con", "cuentas con"),
        *("pay", "send", "give", "wire", "credit", "reimburse", "refund", "fund", "top up", "recarga", "owe", "pays"),
        *("settle up with", "pay off", "top off", "send off"),
    ),
    ask=Text("Which account should receive the money?", es="¿A qué cuenta debe ir el dinero?"),
    trailing_cues=("receives", "gets", "should get", "should receive", "reciba", "recibe", "cobre", "cobra"),
    required_unless=("document", "reference"),
)
AMOUNT = Slot(
    "micros",
    ask=Text("How much should be paid?", es="¿Qué importe?"),
    required_unless=("document", "reference", "outstanding"),
)
OUTSTANDING = Slot(
    "choice",
    choices={
        True: (
            *("what we owe", "what we still owe", "what is owed", "whatever we owe", "everything we owe", "invoice"),
            *("bill", "outstanding", "unpaid", "open invoice", "pending invoice"),
            *("lo que debemos", "lo que le debemos", "lo que se debe", "lo que se le debe", "deuda", "factura"),
            *("pendiente", "sin pagar"),
        )
    },
)
CURRENCY = Slot("currency")
REFERENCE = Slot("identifier", names="invoices", cues=(*NUMBER_CUES, "against", "concepto", "memo", "re", "against"))
ORDER = Slot("file", accepts=may_be_invoice, cues=("po", "purchase order", "pedido", "orden de compra", "oc"))
PAYER = Slot(
    names="accounts",
    cues=("de", "desde", "para", "from", "of", "for"),
    ask=Text("For which account's payments?", es="¿Con los pagos de qué cuenta?"),
)
EXECUTION_DATE = Slot(
    "at", cues=("con fecha", "fecha de ejecucion", "para el", "dated", "execution date", "value date"), future=True
)
BATCH = Slot("identifier", names="payment_files", pattern=r"SEPA-[0-9A-F]{16}")
