"""What each note tells a person."""

from collections.abc import Mapping

from intake_desk import Text
from intake_desk_documents.results import Note

NOTES: Mapping[Note, Text] = {
    "pages_skipped": Text(
        "It is a long scan: I read only its first pages and its last.",
        es="Es un escaneo largo: solo leí las primeras páginas y la última.",
    ),
    "no_text": Text("I found no legible text in it.", es="No encontré texto legible."),
    "attachment_unreadable": Text(
        "Its XML attachment is damaged, so I read the pages instead.",
        es="Su XML adjunto está dañado, así que leí las páginas.",
    ),
    "attachment_differs": Text(
        "Careful: its pages show another total or IBAN than its XML attachment, which is what I read.",
        es="Atención: sus páginas muestran un total o un IBAN distinto del de su XML adjunto, que es el que leí.",
    ),
    "attachment_skipped": Text(
        "The e-mail has another attachment that I could not read.", es="El correo trae otro adjunto que no pude leer."
    ),
    "ambiguous_date": Text(
        "Its date can be read day first or month first, and nothing in it says which.",
        es="Su fecha puede leerse con el día o el mes primero, y nada en el documento lo aclara.",
    ),
    "ambiguous_total": Text(
        "Its total can be read in more than one way.", es="Su total puede leerse de más de una manera."
    ),
    "several_documents": Text("The file holds several documents.", es="El archivo contiene varios documentos."),
    "pro_forma": Text("It is a pro forma, not an invoice.", es="Es una proforma, no una factura."),
    "does_not_add_up": Text("Careful: its own figures do not add up.", es="Atención: sus propias cifras no cuadran."),
    "negative_credit_note": Text(
        "Careful: it is a credit note with a negative total, which may reverse a credit. Ask the issuer.",
        es="Atención: es una nota de crédito con total negativo, que puede anular un abono. Consulta al emisor.",
    ),
    "invalid_iban": Text(
        "It gives an IBAN whose check digits are wrong, which I left out.",
        es="Trae un IBAN con dígitos de control incorrectos, que omití.",
    ),
    "replaces_invoice": Text(
        "It replaces an earlier invoice: do not pay both.", es="Sustituye a una factura anterior: no pagues las dos."
    ),
    "other_payee": Text(
        "It is to be paid to someone other than its issuer.", es="Se paga a alguien distinto de su emisor."
    ),
    "direct_debit": Text(
        "It is collected by direct debit or card, so a transfer may pay it twice.",
        es="Se cobra por domiciliación o tarjeta, así que una transferencia podría pagarla dos veces.",
    ),
    "instalments": Text(
        "It is paid in instalments; the due date is the first one's.",
        es="Se paga a plazos; el vencimiento es el del primero.",
    ),
    "self_billed": Text("It is self-billed.", es="Es una autofactura."),
    "copy": Text("It is marked as a copy.", es="Está marcada como copia."),
    "cash_discount": Text(
        "It offers a discount for early payment, which I have not taken off.",
        es="Ofrece un descuento por pronto pago, que no he restado.",
    ),
    "payment_currency": Text(
        "It asks to be paid in another currency than that of its amounts.",
        es="Pide el pago en una moneda distinta de la de sus importes.",
    ),
    "withholding_not_deducted": Text(
        "It states a withholding that its amount to pay does not take off.",
        es="Indica una retención que su importe a pagar no descuenta.",
    ),
}
