"""Payments, and the files that take them to the bank, in words."""

from collections.abc import Sequence

from intake_desk import Language, Locale, Text
from intake_desk_treasury.money import in_words
from intake_desk_treasury.results.payments import FiledPayment, InvoiceCheck, Payment, PaymentFile
from intake_desk_treasury.wording.parts import in_each_language, listing, on_day, titled, with_reference

PAYMENTS = (Text("payment", es="pago"), Text("payments", es="pagos"))
OBSTACLES = {
    "not_euros": Text("it is not in euros", es="no es en euros"),
    "no_iban": Text("the payee had no IBAN when it was approved", es="el beneficiario no tenía IBAN al aprobarse"),
    "invalid_iban": Text("its IBAN is not valid", es="su IBAN no es válido"),
    "outside_sepa": Text("its IBAN is outside SEPA", es="su IBAN no es de la zona SEPA"),
    "fraction_of_a_cent": Text("it has a fraction of a cent", es="tiene una fracción de céntimo"),
    "too_large": Text("it is over SEPA's limit", es="supera el límite de SEPA"),
}


def proposal(
    payment: Payment, holder: str | None, unused_iban: str | None, notes: Sequence[str], language: Language
) -> str:
    head = f"{Text('Pay', es='Pagar')[language]} {_transfer(payment, holder, language)}"
    if unused_iban:
        unused = Text(
            f"The payee has no IBAN on file, and this does not set {unused_iban}, so it can go in no bank file.",
            es=f"El beneficiario no tiene IBAN, y esto no registra {unused_iban}: no podrá ir en una remesa.",
        )
        notes = [unused[language], *notes]
    return f"{head}. {' '.join(notes)}" if notes else head


def payment(result: Payment, language: Language) -> str:
    return f"{Text('Paid', es='Pagados')[language]} {_transfer(result, None, language)}."


def _transfer(payment: Payment, holder: str | None, language: Language) -> str:
    amount = in_words(payment.amount_micros, payment.currency, language, micros=payment.in_micros)
    payee = titled(payment.destination, holder) + (f", IBAN {payment.iban}" if payment.iban else "")
    route = Text(f"from {payment.source} to {payee}", es=f"de {payment.source} a {payee}")
    return f"{amount} {route[language]}{with_reference(payment.reference, language)}"


def invoice_check(result: InvoiceCheck, language: Language) -> str:
    name = result.number or Text("The invoice", es="La factura")[language]
    if result.refusal:
        head = Text(f"It cannot be paid. {result.refusal}", es=f"No se puede pagar. {result.refusal}")
    elif result.warnings:
        head = Text(f"{name} needs a look before it is paid:", es=f"{name} necesita una revisión antes de pagarse:")
    else:
        head = Text(f"{name} passes every check.", es=f"{name} supera todas las comprobaciones.")
    parts = [listing(head[language], [each.message for each in result.warnings], len(result.warnings), language)]
    if result.checks:
        checked = Text("Checked:", es="Comprobado:")[language]
        parts.append(listing(checked, [each.message for each in result.checks], len(result.checks), language))
    return "\n".join(parts)


def payment_file(result: PaymentFile, language: Language) -> str:
    count, total = Locale(language).count(result.count, *PAYMENTS), in_words(result.total_micros, "EUR", language)
    day, made, name = on_day(result.execution_date, language), on_day(result.created_on, language), result.file.name
    head = Text(
        f"{name} holds {count} from {result.account}, {total} in all, to be executed on {day} ({result.format}). "
        "Upload it to the bank; the desk sends nothing.",
        es=f"{name} contiene {count} de {result.account}, {total} en total, con fecha de ejecución {day} "
        f"({result.format}). Súbelo al banco; aquí no se envía nada.",
    )
    if result.repeat:
        head = Text(
            f"No new file was made. This is a repeat of {name}, which {result.created_by} made on {made} with {count} "
            f"from {result.account}, {total} in all. Do not upload it if the bank has it already.",
            es=f"No se creó ninguna remesa nueva. Esta es una repetición de {name}, que {result.created_by} creó el "
            f"{made} con {count} de {result.account}, {total} en total. No la subas si el banco ya la tiene.",
        )
    parts = [listing(head[language], [_filed(each, language) for each in result.payments], result.count, language)]
    if result.left_out_count:
        parts.append(_left_out(result.left_out, result.left_out_count, language))
    if result.waiting:
        waiting = Text(
            f"The file is full. Ask for another, for the remaining {result.waiting}.",
            es=f"La remesa está llena. Pide otra para los {result.waiting} restantes.",
        )
        parts.append(waiting[language])
    return "\n".join(parts)


def nothing_to_file(account: str, left_out: Sequence[FiledPayment], count: int) -> Text:
    head = Text(
        f"{account} has no approved payment that can go in a file for the bank.",
        es=f"{account} no tiene ningún pago aprobado que pueda ir en una remesa.",
    )
    if not count:
        return head
    return in_each_language(lambda language: f"{head[language]}\n{_left_out(left_out, count, language)}")


def not_filed(count: int) -> Text:
    return Text(f"approved payments that are in no file: {count}", es=f"pagos aprobados sin remesa: {count}")


def _left_out(payments: Sequence[FiledPayment], count: int, language: Language) -> str:
    head = Text("Left out, to be sent by hand:", es="Quedan fuera, para enviarlos a mano:")
    return listing(head[language], [_filed(each, language) for each in payments], count, language)


def _filed(payment: FiledPayment, language: Language) -> str:
    amount, payee = in_words(payment.amount_micros, payment.currency, language), payment.holder or payment.destination
    line = Text(f"{amount} to {payee}", es=f"{amount} a {payee}")[language] + with_reference(
        payment.reference, language
    )
    return f"{line}: {OBSTACLES[payment.left_out][language]}" if payment.left_out else line
