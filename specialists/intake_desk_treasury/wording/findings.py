"""What the checks on a payment or a supplier say. A key is a code, or "code:variant"."""

from intake_desk import Text

WITH_TAX = Text("with tax", es="con impuestos")
BEFORE_TAX = Text("before tax", es="antes de impuestos")
ANOTHER_ACCOUNT = Text("another account", es="otra cuenta")

CHECKS = {
    "payee_matches": Text(
        "{number} bears the tax id of {payee}, {tax_id}.", es="{number} lleva el NIF de {payee}, {tax_id}."
    ),
    "payee_matches:name": Text("{number} bears the name of {payee}.", es="{number} lleva el nombre de {payee}."),
    "amount_matches": Text(
        "The amount is what is due on {number}, {due}.", es="El importe es lo que se debe de {number}, {due}."
    ),
    "iban_on_file:printed": Text(
        "The invoice's IBAN is the one on file.", es="El IBAN de la factura es el de la ficha."
    ),
    "iban_on_file:typed": Text("The IBAN that was given is the one on file.", es="El IBAN indicado es el de la ficha."),
    "iban_on_file:unprinted": Text(
        "No IBAN was found on the invoice. The payment uses the one on file.",
        es="No se encontró ningún IBAN en la factura. El pago usa el de la ficha.",
    ),
    "first_iban": Text("Its IBAN was first set on {day}, {by}.", es="Su IBAN se registró el {day}, {by}."),
    "iban_valid": Text(
        "The IBAN's length and check digits are right.",
        es="La longitud y los dígitos de control del IBAN son correctos.",
    ),
    "within_order": Text(
        "{number} is within order {order}, {basis}.", es="{number} no supera el pedido {order}, {basis}."
    ),
    "credit_deducted": Text(
        "Credit note {number}, of {amount}, is deducted.", es="Se descuenta el abono {number}, de {amount}."
    ),
    "recorded_by": Text(
        "{who} recorded invoice {number}, from {file}.", es="{who} registró la factura {number}, de {file}."
    ),
    "order_recorded_by": Text(
        "{who} recorded order {number}, from {file}.", es="{who} registró el pedido {number}, de {file}."
    ),
    "not_paid_before": Text(
        "No other payment to this payee has the reference {reference}.",
        es="Ningún otro pago a este beneficiario lleva la referencia {reference}.",
    ),
    "not_paid_before:amount": Text(
        "This payee got no payment of this amount in the last {days} days.",
        es="Este beneficiario no recibió ningún pago de este importe en los últimos {days} días.",
    ),
}

_OF_THE_PAYEE = {
    "iban_differs:printed": Text(
        "The invoice's IBAN, {iban}, is not the one on file for {payee}, {on_file}, which this payment uses. "
        "Confirm any change with a contact that you already know.",
        es="El IBAN de la factura, {iban}, no es el de la ficha de {payee}, {on_file}, que es el que usa este pago. "
        "Confirma cualquier cambio con un contacto que ya conozcas.",
    ),
    "iban_differs:typed": Text(
        "The IBAN that was given, {iban}, is not the one on file for {payee}, {on_file}, which this payment uses. "
        "Confirm any change with a contact that you already know.",
        es="El IBAN indicado, {iban}, no es el de la ficha de {payee}, {on_file}, que es el que usa este pago. "
        "Confirma cualquier cambio con un contacto que ya conozcas.",
    ),
    "iban_differs:document": Text("{file} gives another IBAN, {iban}.", es="{file} indica otro IBAN, {iban}."),
    "iban_changed": Text(
        "The payee's IBAN was changed from {previous} on {day}, {by}, and has not been paid to since.",
        es="El IBAN del beneficiario, que era {previous}, se cambió el {day}, {by}, y el nuevo aún no tiene pagos.",
    ),
    "iban_invalid": Text(
        "The IBAN {iban} is not valid: its length or its check digits are wrong.",
        es="El IBAN {iban} no es válido: fallan su longitud o sus dígitos de control.",
    ),
    "iban_foreign": Text(
        "The IBAN's country is {country}, but the supplier's is {home}.",
        es="El país del IBAN es {country}, pero el del proveedor es {home}.",
    ),
    "iban_in_use": Text("This IBAN already belongs to {other}.", es="Este IBAN ya es de {other}."),
    "name_in_use": Text(
        "{other} has the same name, with another tax id.", es="{other} tiene el mismo nombre, con otro NIF."
    ),
    "other_issuer": Text(
        "{file} comes from {issuer}, not from this supplier.", es="{file} es de {issuer}, no de este proveedor."
    ),
    "payee_differs": Text(
        "{number} was issued by {issuer}, but the payment goes to {payee}.",
        es="{number} la emitió {issuer}, pero el pago va a {payee}.",
    ),
    "payee_differs:tax_id": Text(
        "{number} bears the name of {payee}, but its tax id, {tax_id}, is not the one on file.",
        es="{number} lleva el nombre de {payee}, pero su NIF, {tax_id}, no es el de la ficha.",
    ),
    "payee_differs:unread": Text(
        "The issuer of {number} could not be read, so nothing shows that it is {payee}.",
        es="No se pudo leer el emisor de {number}, así que nada indica que sea {payee}.",
    ),
}

_OF_THE_AMOUNT = {
    "amount_differs": Text(
        "The payment is {amount}, but {due} is due on {number}.",
        es="El pago es de {amount}, pero de {number} se deben {due}.",
    ),
    "amount_differs:unread": Text(
        "The total of {number} could not be read, so the amount was not checked.",
        es="No se pudo leer el total de {number}, así que no se comprobó el importe.",
    ),
    "currency_differs": Text(
        "{number} is in {theirs}, but the payment is in {ours}.",
        es="{number} está en {theirs}, pero el pago es en {ours}.",
    ),
    "number_differs": Text(
        'The reference is "{reference}", but the invoice is {number}.',
        es='La referencia es "{reference}", pero la factura es la {number}.',
    ),
    "over_order": Text(
        "{number} bills {billed} {basis}, which is {excess} over order {order}, of {ordered}.",
        es="{number} factura {billed} {basis}: {excess} más que el pedido {order}, de {ordered}.",
    ),
    "over_order:with_earlier": Text(
        "{number} bills {billed} {basis}. With the {earlier} of earlier payments, that is {excess} over order {order}, "
        "of {ordered}.",
        es="{number} factura {billed} {basis}. Con los {earlier} de pagos anteriores, son {excess} más que el pedido "
        "{order}, de {ordered}.",
    ),
    "over_order:hidden": Text("{number} goes over order {order}.", es="Con {number} se supera el pedido {order}."),
    "order_differs": Text(
        "{number} bills order {named}, but the order that came with it is {attached}.",
        es="{number} corresponde al pedido {named}, pero el pedido adjunto es el {attached}.",
    ),
    "open_credit_note": Text(
        "The supplier's credit note {number}, of {amount}, is open and this payment does not deduct it.",
        es="El abono {number} del proveedor, de {amount}, está sin aplicar y este pago no lo descuenta.",
    ),
    "open_credit_note:corrects": Text(
        "Credit note {number}, of {amount}, corrects {corrects}. It is open and this payment does not deduct it.",
        es="El abono {number}, de {amount}, rectifica {corrects}. Está sin aplicar y este pago no lo descuenta.",
    ),
    "open_credit_note:more": Text("Other open credit notes: {count}.", es="Otros abonos sin aplicar: {count}."),
    "open_credit_note:hidden": Text(
        "Someone else uploaded a credit note from this supplier, which is open. An auditor can see it.",
        es="Otra persona subió un abono de este proveedor, que está sin aplicar. Un auditor puede verlo.",
    ),
    "paid_in_part": Text(
        "{number} is paid in part, and {rest} is left. {earlier}",
        es="{number} está pagada en parte, y quedan {rest}. {earlier}",
    ),
    "possible_repeat": Text(
        "This may repeat a payment of the same amount to the same payee. {earlier}",
        es="Puede que repita un pago del mismo importe al mismo beneficiario. {earlier}",
    ),
    "possible_repeat:mentioned": Text(
        "The request mentions {number}, which has a payment already. {earlier}",
        es="La petición menciona {number}, que ya tiene un pago. {earlier}",
    ),
}

_OF_THE_DOCUMENT = {
    "conflict": Text(
        "{who} recorded a copy of {number} that differs, {file}: {how}.",
        es="{who} registró una copia de {number} que no coincide, {file}: {how}.",
    ),
    "conflict:attached": Text(
        "{file} is a copy of {number} that differs: {how}.",
        es="{file} es una copia de {number} que no coincide: {how}.",
    ),
    "conflict:hidden": Text(
        "Someone else uploaded a copy of {number} that differs. An auditor can see it.",
        es="Otra persona subió una copia de {number} que no coincide. Un auditor puede verla.",
    ),
    "not_checked": Text(
        "The payment was not checked against {file}. {why}", es="El pago no se comparó con {file}. {why}"
    ),
    "not_checked:unrelated": Text(
        "The payment was not checked against {files}, where no invoice is clearly this one.",
        es="El pago no se comparó con {files}, donde ninguna factura es claramente esta.",
    ),
    "not_checked:order": Text(
        "The invoice was not checked against order {order}, which has no total in the same currency.",
        es="La factura no se comparó con el pedido {order}, que no tiene un total en la misma moneda.",
    ),
    "ocr_unconfirmed": Text(
        "The amount of {number} was read by OCR, and no other figure on it confirms it. Look at the page.",
        es="El importe de {number} se leyó por OCR, y ninguna otra cifra lo confirma. Mira la página.",
    ),
    "receipt": Text(
        "{number} is a receipt, so it may have been paid on the spot.",
        es="{number} es un recibo o un tique, así que puede que ya se pagara en el acto.",
    ),
    "earlier_balance": Text(
        "{number} asks for {excess} more than its own total. That may be an earlier invoice, which may have been paid.",
        es="{number} pide {excess} más que su propio total. Puede ser una factura anterior, que quizá ya se pagó.",
    ),
    "does_not_add_up": Text("The figures of {number} do not add up.", es="Las cifras de {number} no cuadran."),
    "does_not_add_up:total": Text(
        "The net and tax of {number} come to {computed}, but its total is {total}.",
        es="La base y los impuestos de {number} suman {computed}, pero su total es {total}.",
    ),
    "ambiguous_total": Text(
        "The total of {number} can be read in two ways.", es="El total de {number} se puede leer de dos maneras."
    ),
    "attachment_differs": Text(
        "The pages of {number} differ from the e-invoice that is embedded in it.",
        es="Las páginas de {number} no coinciden con la factura electrónica que lleva incrustada.",
    ),
    "invalid_iban": Text(
        "The IBAN on {number} is not valid, so it was not compared with the one on file.",
        es="El IBAN de {number} no es válido, así que no se comparó con el de la ficha.",
    ),
    "pages_skipped": Text("Some pages of {number} were not read.", es="Algunas páginas de {number} no se leyeron."),
    "replaces_invoice": Text(
        "{number} replaces another invoice, which may have been paid.",
        es="{number} sustituye a otra factura, que puede estar pagada.",
    ),
    "other_payee": Text(
        "{number} asks to be paid to someone other than its issuer.",
        es="{number} pide que se pague a alguien que no es su emisor.",
    ),
    "direct_debit": Text(
        "{number} is collected by direct debit, so a transfer may pay it twice.",
        es="{number} está domiciliada, así que una transferencia puede pagarla dos veces.",
    ),
    "instalments": Text("{number} is payable in instalments.", es="{number} se paga a plazos."),
    "payment_currency": Text(
        "{number} asks to be paid in another currency than its own.",
        es="{number} pide que se pague en una moneda distinta de la suya.",
    ),
}

WARNINGS = _OF_THE_PAYEE | _OF_THE_AMOUNT | _OF_THE_DOCUMENT
