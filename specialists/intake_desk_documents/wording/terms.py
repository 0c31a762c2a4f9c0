"""What types, forms and fields are called."""

from collections.abc import Mapping
from dataclasses import dataclass

from intake_desk import Text
from intake_desk_documents.results import FieldName, Form, Kind

AMOUNTS = ("net", "tax", "withheld", "total", "amount_due")


@dataclass(frozen=True)
class Noun:
    one: Text
    many: Text
    indefinite: Text


def _noun(english: str, plural: str, spanish: str, spanish_plural: str) -> Noun:
    """The singulars come with their article."""
    bare = Text(english.partition(" ")[2], es=spanish.partition(" ")[2])
    return Noun(bare, Text(plural, es=spanish_plural), Text(english, es=spanish))


DOCUMENT = _noun("a document", "documents", "un documento", "documentos")
KINDS: Mapping[Kind, Noun] = {
    "invoice": _noun("an invoice", "invoices", "una factura", "facturas"),
    "credit_note": _noun("a credit note", "credit notes", "una nota de crédito", "notas de crédito"),
    "receipt": _noun("a receipt", "receipts", "un recibo", "recibos"),
    "payslip": Noun(
        Text("payslip", es="nómina"),
        Text("payslips", es="nóminas"),
        Text("a payslip", es="una nómina (boleta de pago)"),
    ),
    "bank_statement": _noun("a bank statement", "bank statements", "un extracto bancario", "extractos bancarios"),
    "purchase_order": _noun("a purchase order", "purchase orders", "una orden de compra", "órdenes de compra"),
    "contract": _noun("a contract", "contracts", "un contrato", "contratos"),
    "other": Noun(
        Text("other document", es="documento de otro tipo"),
        Text("other documents", es="documentos de otro tipo"),
        Text("a document of no type that I know", es="un documento de un tipo que no conozco"),
    ),
}
FORMS: Mapping[Form, Text] = {
    "native_pdf": Text("a PDF of {pages} with native text", es="un PDF de {pages} con texto nativo"),
    "scanned_pdf": Text("a scanned PDF of {pages}", es="un PDF escaneado de {pages}"),
    "hybrid_pdf": Text(
        "a PDF of {pages} with its data attached as XML", es="un PDF de {pages} con sus datos en un XML adjunto"
    ),
    "image": Text("an image of {pages}", es="una imagen de {pages}"),
    "text": Text("plain text", es="texto plano"),
    "ubl_xml": Text("UBL XML", es="un XML UBL"),
    "cii_xml": Text("CII XML", es="un XML CII"),
    "facturae_xml": Text("Facturae XML", es="un XML Facturae"),
    "cfdi_xml": Text("CFDI XML", es="un XML CFDI"),
    "fatturapa_xml": Text("FatturaPA XML", es="un XML FatturaPA"),
    "other_xml": Text("XML that is not an e-invoice", es="un XML que no es una factura electrónica"),
}
LABELS: Mapping[FieldName, Text] = {
    "issuer": Text("Issuer", es="Emisor"),
    "tax_id": Text("Tax id", es="Identificación fiscal"),
    "customer": Text("Customer", es="Cliente"),
    "customer_tax_id": Text("Customer's tax id", es="Identificación fiscal del cliente"),
    "series": Text("Series", es="Serie"),
    "number": Text("Number", es="Número"),
    "date": Text("Date", es="Fecha"),
    "due_date": Text("Due date", es="Vencimiento"),
    "order_number": Text("Order", es="Pedido"),
    "corrects": Text("Corrects", es="Rectifica"),
    "net": Text("Net amount", es="Base imponible"),
    "tax": Text("Tax", es="Impuestos"),
    "withheld": Text("Withheld", es="Retención"),
    "total": Text("Total", es="Total"),
    "amount_due": Text("Left to pay", es="Pendiente de pago"),
    "currency": Text("Currency", es="Moneda"),
    "iban": Text("IBAN", es="IBAN"),
}
OWN_LABELS: Mapping[tuple[Kind, FieldName], Text] = {
    ("payslip", "total"): Text("Net pay", es="Neto a pagar"),
    ("payslip", "issuer"): Text("Employer", es="Empleador"),
    ("payslip", "customer"): Text("Employee", es="Empleado"),
    ("bank_statement", "total"): Text("Closing balance", es="Saldo final"),
    ("bank_statement", "issuer"): Text("Bank", es="Banco"),
    ("purchase_order", "issuer"): Text("Placed by", es="Comprador"),
    ("purchase_order", "customer"): Text("Supplier", es="Proveedor"),
    ("purchase_order", "customer_tax_id"): Text("Supplier's tax id", es="Identificación fiscal del proveedor"),
    ("contract", "date"): Text("Effective date", es="Fecha de efecto"),
}


def label(kind: Kind, name: FieldName) -> Text:
    return OWN_LABELS.get((kind, name), LABELS[name])
