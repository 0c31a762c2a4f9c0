"""Why a payment or a change to a supplier is refused."""

from intake_desk import Text

REFUSALS = {
    "already_paid": Text(
        "Invoice {number} is already waiting for approval or paid, so it was not repeated. {earlier}",
        es="La factura {number} ya está pendiente de aprobación o pagada, así que no se repite. {earlier}",
    ),
    "paid_in_part": Text(
        "Invoice {number} is paid in part. {earlier} To pay the remaining {rest}, attach it and give the payment a "
        'reference of its own, such as "{number} balance".',
        es="La factura {number} está pagada en parte. {earlier} Para pagar los {rest} que quedan, adjúntala y dale al "
        'pago su propia referencia, como "{number} resto".',
    ),
    "credit_note": Text(
        "{number} is a credit note: the supplier owes it, so it is not paid.",
        es="{number} es un abono (factura rectificativa): lo debe el proveedor, así que no se paga.",
    ),
    "pro_forma": Text(
        "{number} is a pro forma, which is not paid. Ask the supplier for the invoice.",
        es="{number} es una proforma, y no se paga. Pide la factura al proveedor.",
    ),
    "purchase_order": Text(
        "{number} is a purchase order. Only its invoice is paid.", es="{number} es un pedido. Solo se paga su factura."
    ),
    "no_invoice": Text("There is no invoice to pay in {files}.", es="En {files} no hay ninguna factura que pagar."),
    "which_invoice": Text(
        "It is not clear which invoice in {files} is meant. Give the number of each one to pay.",
        es="No está claro de qué factura de {files} se trata. Indica el número de cada una que haya que pagar.",
    ),
    "which_supplier": Text(
        "Several invoices fit {number}: {invoices}. Give the whole number and the supplier.",
        es="Hay varias facturas con {number}: {invoices}. Indica el número completo y el proveedor.",
    ),
    "unknown_invoice": Text(
        "Invoice {number} is not in the register. Attach it, record the inbox first, or give the payee and the amount.",
        es="La factura {number} no está en el registro. Adjúntala, registra antes la bandeja, o indica el beneficiario "
        "y el importe.",
    ),
    "nothing_unpaid": Text(
        "The register has no invoice from {supplier} that is left to pay. Attach it, or give the amount.",
        es="En el registro no queda ninguna factura de {supplier} por pagar. Adjúntala o indica el importe.",
    ),
    "which_unpaid": Text(
        "{supplier} has {count} unpaid invoices: {invoices}. Give the number of each one to pay.",
        es="{supplier} tiene {count} facturas sin pagar: {invoices}. Indica el número de cada una que haya que pagar.",
    ),
    "incomplete": Text(
        "Give the payee and the amount, or an invoice's number or document.",
        es="Indica el beneficiario y el importe, o el número o el documento de una factura.",
    ),
    "no_total": Text(
        "The total of {number} could not be read. Give the amount.",
        es="No se pudo leer el total de {number}. Indica el importe.",
    ),
    "nothing_due": Text("{number} leaves nothing to pay.", es="De {number} no queda nada que pagar."),
    "no_issuer": Text(
        "The issuer of {number} could not be read. Give the payee.",
        es="No se pudo leer el emisor de {number}. Indica el beneficiario.",
    ),
    "which_account": Text(
        "{issuer} has several accounts. Give the id of the one to pay.",
        es="{issuer} tiene varias cuentas. Indica el id de la que debe cobrar.",
    ),
    "unknown_issuer": Text(
        "{number} was issued by {issuer}, which is not among the suppliers. Ask to add it first.",
        es="{number} la emitió {issuer}, que no está entre los proveedores. Pide antes que se dé de alta.",
    ),
    "no_name": Text("Give the supplier's name.", es="Indica el nombre del proveedor."),
    "no_iban": Text("Give the new IBAN.", es="Indica el nuevo IBAN."),
    "same_iban": Text("The IBAN of {supplier} is {iban} already.", es="El IBAN de {supplier} ya es {iban}."),
    "supplier_exists": Text(
        "{name} is already a supplier: {other}. To give it another IBAN, ask to change it.",
        es="{name} ya es proveedor: {other}. Para darle otro IBAN, pide que se cambie.",
    ),
    "changed_since": Text(
        "The details of {supplier} changed while this waited, so it was not applied. Look at them, and ask again.",
        es="Los datos de {supplier} cambiaron durante la espera, así que no se aplicó. Revísalos y pídelo de nuevo.",
    ),
    "withdrawn": Text(
        "This change was rejected, cancelled or left to expire. Ask for it again.",
        es="Este cambio se rechazó, se canceló o caducó. Pídelo de nuevo.",
    ),
}
