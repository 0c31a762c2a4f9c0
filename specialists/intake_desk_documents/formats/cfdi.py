"""Mexico's CFDI 3.2, 3.3 and 4.0, with payroll, payments and withholding certificates."""

import re
from collections.abc import Mapping

from intake_desk_documents.document import Document, Found
from intake_desk_documents.formats.element import Element, declared
from intake_desk_documents.layout import fold
from intake_desk_documents.results import Kind, Source

# By initial, because 3.2 spells them out: ingreso, egreso, traslado.
KINDS: Mapping[str, Kind] = {"I": "invoice", "E": "credit_note", "N": "payslip", "P": "receipt", "T": "other"}
PAYMENTS = "Complemento/Pagos"


def read(root: Element) -> Document | None:
    if not (code := root.code("@TipoDeComprobante")) and root.first("Emisor") is None:
        return None
    # 3.2 has no type for payroll: it is an egreso with this complement.
    kind = "payslip" if root.first("Complemento/Nomina") else KINDS.get(code[:1].upper(), "invoice")
    total, currency = root.amount("@Total"), _currency(root)
    if kind == "receipt":
        # A payment's own total is always 0, in no currency.
        total = currency = None
        if len(list(root.all(f"{PAYMENTS}/Pago"))) == 1:
            total, currency = root.amount(f"{PAYMENTS}/Pago@Monto"), root.currency(f"{PAYMENTS}/Pago@MonedaP")
        elif total := root.amount(f"{PAYMENTS}/Totales@MontoTotalPagos"):
            currency = Found("MXN", total.source)
    return declared(
        "cfdi_xml",
        kind,
        {
            "number": root.text("@Folio"),
            "series": root.text("@Serie"),
            "date": root.date("@Fecha"),
            "total": total,
            "currency": currency,
            "issuer": root.text("Emisor@Nombre"),
            "tax_id": root.text("Emisor@Rfc"),
        },
    )


def read_withholding(root: Element) -> Document | None:
    if root.first("Emisor") is None:
        return None
    total = root.amount("Totales@MontoTotOperacion")
    return declared(
        "cfdi_xml",
        "other",
        {
            "number": root.text("@FolioInt"),
            "date": root.date("@FechaExp"),
            "total": total,
            "currency": Found("MXN", total.source) if total else None,
            "issuer": root.text("Emisor@NomDenRazSocE"),
            "tax_id": root.text("Emisor@RfcE", "Emisor@RfcEmisor"),
        },
    )


def _currency(root: Element) -> Found | None:
    """In 3.2 the currency is free text, and pesos when left out."""
    written = root.text("@Moneda") or Found("MXN", Source(element=root.path))
    name = re.sub(r"\W", "", fold(written.value))
    for code, names in {
        "MXN": r"pesos?(mex.*|mn|mxn)?|mx[np]?|mn|(moneda)?nacional",
        "USD": r"dolar.*|dl?ls?",
        "EUR": r"euros?",
    }.items():
        if re.fullmatch(names, name):
            return Found(code, written.source)
    return root.currency("@Moneda")
