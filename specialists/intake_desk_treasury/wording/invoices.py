"""One invoice and its payments, in words."""

from intake_desk import Language, Locale, Text
from intake_desk_treasury.money import in_words
from intake_desk_treasury.register.document import Difference, Document
from intake_desk_treasury.results.register import Invoice, PaymentMade, PaymentStatus, Status
from intake_desk_treasury.wording.parts import by_whom, in_each_language, listing, on_day, with_reference

STATUSES: dict[Status, Text] = {
    "unpaid": Text("unpaid", es="sin pagar"),
    "waiting": Text("waiting for approval", es="pendiente de aprobación"),
    "part_paid": Text("paid in part", es="pagada en parte"),
    "paid": Text("paid", es="pagada"),
    "cancelled": Text("cancelled by a credit note", es="anulada por un abono"),
    "open": Text("an open credit note", es="abono sin aplicar"),
    "used": Text("a credit note that has been used", es="abono ya aplicado"),
    "recorded": Text("recorded, and not one to pay", es="documento registrado, que no se paga"),
}
DIFFERENCES: dict[Difference, Text] = {
    "amount": Text("amount", es="importe"),
    "currency": Text("currency", es="moneda"),
    "iban": Text("IBAN", es="IBAN"),
    "tax_id": Text("tax id", es="NIF"),
    "order_number": Text("order", es="pedido"),
    "due_date": Text("due date", es="vencimiento"),
}


def compared(copy: Document, used: Document) -> Text:
    def value(document: Document, name: Difference, language: Language) -> str:
        if name == "amount":
            return in_words(document.amount_micros or 0, document.currency, language)
        return str(getattr(document, name))

    def words(language: Language) -> str:
        instead = Text("instead of", es="en vez de")[language]
        return "; ".join(
            f"{DIFFERENCES[name][language]} {value(copy, name, language)} {instead} {value(used, name, language)}"
            for name in copy.differences(used)
        )

    return in_each_language(words)


def differing(differences: list[Difference], language: Language) -> str:
    return Locale(language).listed(DIFFERENCES[each][language] for each in differences)


def described(number: str, supplier: str | None, micros: int | None, currency: str | None, language: Language) -> str:
    amount = None if micros is None else in_words(micros, currency, language)
    return ", ".join(filter(None, (number, supplier, amount)))


def payment_made(payment: PaymentMade, language: Language) -> str:
    pending = payment.state == "pending"
    if payment.state == "unknown":
        return Text(
            "An earlier version of the desk proposed or made its payment; the company's ledger has the details.",
            es="Una versión anterior propuso o hizo su pago; el libro de la empresa tiene los detalles.",
        )[language]
    if payment.amount_micros is None or payment.date is None:
        waits = Text("Its payment waits for approval.", es="Su pago espera aprobación.")
        return (waits if pending else Text("It was paid.", es="Ya se pagó."))[language]
    amount, day = in_words(payment.amount_micros, payment.currency, language), on_day(payment.date, language)
    payee, reference = payment.holder or payment.destination, with_reference(payment.reference, language)
    what = Text(
        f"{amount} from {payment.source} to {payee}{reference}", es=f"{amount} de {payment.source} a {payee}{reference}"
    )[language]
    head = Text(f"Paid on {day}: {what}", es=f"Pagado el {day}: {what}")
    if pending:
        head = Text(f"Waiting for approval since {day}: {what}", es=f"Espera aprobación desde el {day}: {what}")
    parts = [head]
    if payment.requested_by:
        parts.append(by_whom(payment.requested_by, payment.approved_by, decided=not pending))
    elif not pending:
        parts.append(Text("only its request says who approved it", es="solo su petición dice quién lo aprobó"))
    if payment.batch:
        parts.append(Text(f"in the bank file {payment.batch}", es=f"en la remesa {payment.batch}"))
    return "; ".join(each[language] for each in parts) + "."


def payment_status(result: PaymentStatus, language: Language) -> str:
    parts = [_with_payments(each, language) for each in result.invoices]
    made = [payment_made(each, language) for each in result.payments]
    if made and not result.invoices and len(made) == 1:
        parts.append(f"{result.number or result.supplier}: {made[0]}")
    elif made:
        head = Text(f"Payments for {result.number}:", es=f"Pagos de {result.number}:")
        if not result.number:
            head = Text("The latest payments:", es="Los últimos pagos:")
        parts.append(listing(head[language], made, len(made), language))
    if result.more:
        parts.append(Text("There are more than these.", es="Hay más que estos.")[language])
    return "\n".join(parts) or _nothing(result, language)


def _nothing(result: PaymentStatus, language: Language) -> str:
    if not result.number:
        return Text(f"No payment to {result.supplier} is on record.", es=f"No consta ningún pago a {result.supplier}.")[
            language
        ]
    to = Text(f" to {result.supplier}", es=f" a {result.supplier}")[language] if result.supplier else ""
    return Text(
        f"No payment of {result.number}{to} is on record, and the register has no such invoice.",
        es=f"No consta ningún pago de {result.number}{to}, y esa factura no está en el registro.",
    )[language]


def _with_payments(invoice: Invoice, language: Language) -> str:
    name = described(invoice.number, invoice.supplier, invoice.total_micros, invoice.currency, language)
    sentences = [f"{name}: {state(invoice, language)}.", *(payment_made(each, language) for each in invoice.payments)]
    if who := invoice.recorded_by:
        sentences.append(Text(f"Recorded by {who}.", es=f"La registró {who}.")[language])
    return " ".join(sentences)


def state(invoice: Invoice, language: Language) -> str:
    parts = [STATUSES[invoice.status]]
    if invoice.kind == "invoice" and 0 < invoice.unpaid_micros != invoice.total_micros:
        left = in_words(invoice.unpaid_micros, invoice.currency, language)
        parts.append(Text(f"{left} left", es=f"quedan {left}"))
    if invoice.due_date and invoice.unpaid_micros:
        day = on_day(invoice.due_date, language)
        parts.append(Text(f"due on {day}", es=f"vencimiento {day}"))
    if invoice.conflicts:
        what = differing(invoice.conflicts, language)
        parts.append(Text(f"with a copy that differs in {what}", es=f"con una copia que difiere en {what}"))
    return ", ".join(each[language] for each in parts)
