"""How people put each argument, for the built-in model. These words and those in `examples/` are model-labelled."""

from collections.abc import Mapping, Sequence

from intake_desk import Slot, Text
from intake_desk_documents.signatures import is_document


def _choices(**phrases: str) -> Mapping[str | bool, Sequence[str]]:
    return {value: listed.split(", ") for value, listed in phrases.items()}


def _flag(phrases: str) -> Slot:
    return Slot("choice", choices={True: phrases.split(", ")})


DOCUMENT = Slot(
    "file",
    ask=Text(
        "Which document do you mean? Attach it or give me its path in the inbox.",
        es="¿A qué documento te refieres? Adjúntalo o dime su ruta en la bandeja de entrada.",
    ),
    accepts=is_document,
)
FILES = Slot("file", accepts=is_document)

_FALLING_DUE = "due, fall due, falls due, falling due, vence, vencen, vencerá, vencerán, venzan, vencía"
_FIELDS = _choices(
    number="number, numbers, invoice number, invoice no, document number, receipt number, reference, número, "
    "números, nº, núm, nro, número de factura, número de la factura, folio, referencia",
    series="series, serie",
    date="date, dates, issue date, invoice date, date of issue, when was, dated, fecha, fechas, fecha de emisión, "
    "fecha de expedición, cuándo se emitió, cuándo fue emitida, de cuándo es, de qué día",
    due_date="due date, due dates, payment date, deadline, payment terms, pay by, by when, when do we need to pay, "
    "when do we have to pay, "
    "when must we pay, when should we pay, vencimiento, vencimientos, fecha de vencimiento, fecha límite, "
    "fecha de pago, plazo de pago, cuándo hay que pagar, cuándo hay que pagarla, cuándo tenemos que pagar, "
    "hasta cuándo, para cuándo",
    order_number="PO number, PO numbers, PO ref, PO reference, order number, order numbers, order reference, "
    "purchase order number, which order, which PO, what PO, which purchase order, what order, its order, its PO, "
    "número de pedido, nº de pedido, número del pedido, número de orden, número de orden de compra, qué pedido, "
    "qué orden de compra, referencia de pedido, referencia del pedido, su pedido, the PO",
    corrects="corrects, correct, amends, original invoice, corrected invoice, refer to, refers to, apply to, "
    "applies to, rectifica, corrige, anula, factura original, factura rectificada",
    net="net, net amount, net total, subtotal, before tax, before VAT, without tax, without VAT, excluding VAT, "
    "excluding tax, ex VAT, taxable amount, tax base, amount before tax, total before tax, base, base imponible, "
    "bases, neto, importe neto, sin IVA, sin impuestos, antes de impuestos, importe sin IVA, total sin IVA",
    tax="tax, taxes, VAT, GST, sales tax, tax amount, VAT amount, IVA, IGV, IGIC, impuesto, impuestos, cuota, "
    "cuota de IVA, importe del IVA",
    withheld="withholding, withholdings, withheld, withholding tax, retention, retención, retenciones, IRPF, "
    "retenido, retienen, ritenuta, detracción",
    total="total, totals, amount, amounts, grand total, for how much, gross, net pay, take-home pay, including VAT, "
    "with VAT, "
    "totales, importe, importes, monto, montos, importe total, con IVA, IVA incluido, neto a pagar, líquido, "
    "de cuánto es, por cuánto, a cuánto asciende",
    amount_due="amount due, balance due, total due, still due, left to pay, still owe, owe, owed, outstanding, "
    "payable, remaining, still to pay, have to pay, pendiente, pendiente de pago, importe pendiente, "
    "queda por pagar, falta por pagar, falta pagar, a pagar, debemos, se debe, cuánto hay que pagar",
    currency="currency, currencies, moneda, monedas, divisa",
    issuer="issuer, issuers, supplier, suppliers, vendor, vendors, seller, merchant, shop, sender, company, "
    "employer, who issued, who sent, who from, who is it from, who's it from, who is this from, emisor, emisores, "
    "proveedor, proveedores, vendedor, comercio, tienda, "
    "empresa, razón social, quién emite, quién la emite, quién emitió, quién la emitió, de quién es, de quién son, "
    "quién factura",
    tax_id="tax id, tax ids, tax number, VAT number, VAT id, VAT no, supplier's VAT number, supplier's tax id, EIN, "
    "NIF, CIF, RUC, RFC, CUIT, NIT, partita IVA, identificación fiscal, número de IVA, NIF del emisor, "
    "CIF del emisor, NIF del proveedor, CIF del proveedor",
    customer="customer, client, buyer, recipient, billed to, bill to, addressed to, made out to, issued to, cliente, "
    "comprador, destinatario, receptor, a nombre de quién, a quién va dirigida, a quién va, para quién es, "
    "a quién se factura, a quién está facturada",
    customer_tax_id="customer's tax id, customer tax id, customer's VAT number, customer VAT number, buyer's tax id, "
    "buyer's VAT number, NIF del cliente, CIF del cliente, RFC del receptor, RUC del cliente, NIF del comprador",
    iban="IBAN, IBANs, bank account, bank details, account number, which account, cuenta, cuenta bancaria, "
    "número de cuenta, datos bancarios, qué cuenta",
    lines="lines, line items, items, products, articles, itemised, itemized, quantities, unit price, unit prices, "
    "billed for, charged for, charge us for, charging us for, bill us for, billing us for, what did we buy, líneas, "
    "conceptos, concepto, partidas, artículos, productos, "
    "cantidades, precio unitario, precios unitarios, qué nos cobran, qué nos facturan, qué compramos",
)
FIELDS = Slot("choice", choices={**_FIELDS, "due_date": [*_FIELDS["due_date"], *_FALLING_DUE.split(", ")]})
TOPICS = Slot(
    "choice",
    choices=_choices(
        phone="phone, phone number, telephone, telephone number, contact number, teléfono, número de teléfono",
        contact_email="their email address, supplier's email, supplier's email address, "
        "dirección de correo, correo de contacto",
        address="address, billing address, postal address, dirección, domicilio, dirección fiscal",
        delivery="delivery date, shipping date, delivery address, delivered, delivery note number, fecha de entrega, "
        "dirección de entrega, número de albarán",
        discount="discount, discounts, discount amount, descuento, descuentos",
        shipping="shipping, shipping cost, freight, delivery charge, portes, gastos de envío, flete",
        payment_method="payment method, method of payment, forma de pago, método de pago, medio de pago",
        period="period, billing period, periodo, periodo de facturación",
        tax_rate="VAT rate, tax rate, rate of VAT, VAT percentage, tipo de IVA, porcentaje de IVA",
        bank_code="BIC, SWIFT, SWIFT code, sort code, routing number, código SWIFT",
    ),
)
COLUMNS = Slot("choice", choices=_FIELDS)
BY_DUE_DATE = _flag(_FALLING_DUE)
TYPES = Slot(
    "choice",
    choices=_choices(
        invoice="invoice, invoices, bill, bills, factura, facturas, fra, fras",
        credit_note="credit note, credit notes, credit memo, nota de crédito, notas de crédito, abono, abonos, "
        "rectificativa, rectificativas, factura rectificativa, facturas rectificativas",
        receipt="receipt, receipts, recibo, recibos, ticket, tickets, tique, tiques",
        payslip="payslip, payslips, pay stub, pay stubs, nómina, nóminas",
        purchase_order="purchase order, purchase orders, orders, POs, pedido, pedidos, orden de compra, "
        "órdenes de compra",
        contract="contract, contracts, contrato, contratos",
    ),
)
NUMBERS = Slot(
    "identifier",
    pattern=r"(?:[A-Za-z]{1,6}\d{0,4}[-/]?)?\d+(?:[-/][A-Za-z\d]+)*",
    cues=(
        *("invoice", "invoices", "bill", "receipt", "note", "order", "number", "no", "#"),
        *("factura", "facturas", "fra", "recibo", "abono", "pedido", "orden", "número", "nº"),
    ),
)
ORDER_NUMBER = Slot(
    "identifier",
    pattern=NUMBERS.pattern,
    cues=("for order", "against order", "under order", "facturas del pedido", "factura del pedido"),
)
ISSUER = Slot("name", names="issuers", cues=("from", "by", "supplier", "vendor", "de", "proveedor", "por"))
INBOX = _flag("inbox, intake folder, bandeja, bandeja de entrada, buzón")
RANKING = Slot(
    "choice",
    choices=_choices(
        largest="largest, biggest, highest, most expensive, by amount, mayor, mayores, más alta, más altas, "
        "más cara, más caras, más grande, más grandes, de mayor importe, por importe",
        smallest="smallest, lowest, cheapest, menor, menores, más baja, más barata, más pequeña, de menor importe",
        newest="newest, latest, most recent, última, últimas, más reciente, más recientes, más nueva",
        oldest="oldest, earliest, by date, más antigua, más antiguas, más vieja, por fecha",
        due_first="due first, due soonest, due next, by due date, most urgent, vence antes, vence primero, "
        "vencen antes, por vencimiento, más urgente",
    ),
)
BY_ISSUER = _flag(
    "by supplier, per supplier, by vendor, per vendor, by issuer, each supplier, each vendor, por proveedor, "
    "por emisor, cada proveedor"
)
EXPORT = _flag("CSV, spreadsheet, Excel, export, download, hoja de cálculo, exporta, exportar, expórtame, descargar")
