"""Mexico's CFDI 3.2, 3.3 and 4.0, with payroll, payments and withholding certificates."""

import re
from collections.abc import Mapping

from intake_desk_documents.document import Document, Found
from intake_desk_documents.equations import Terms
from intake_desk_documents.formats.declared import Declared, Item
from intake_desk_documents.formats.element import Element, added, decimal, minus, unknown_type
from intake_desk_documents.layout import fold
from intake_desk_documents.results import FieldName, Kind, Source

# By initial, because 3.2 spells them out: ingreso, egreso, traslado.
KINDS: Mapping[str, Kind] = {"I": "invoice", "E": "credit_note", "N": "payslip", "P": "receipt", "T": "other"}
PAYMENTS = "Complemento/Pagos"
# Relations: a credit note, a debit note and a return; and a substitute.
CORRECTIONS = ("01", "02", "03")
SUBSTITUTE = "04"
CARDS = ("04", "28", "29")


def read(root: Element) -> list[Document]:
    if not (code := root.text("@TipoDeComprobante")) and root.first("Emisor") is None:
        return []
    if code and code.value[0].upper() not in KINDS:
        raise unknown_type(code)
    # 3.2 has no type for payroll: it is an egreso with this complement.
    kind = "payslip" if root.first("Complemento/Nomina") else KINDS[code.value[0].upper() if code else "I"]
    fields: dict[FieldName, Found | None] = {
        "number": root.text("@Folio", "Complemento/TimbreFiscalDigital@UUID"),
        "series": root.text("@Serie") if root.text("@Folio") else None,
        "date": root.date("@Fecha"),
        "corrects": _related(root, *CORRECTIONS, SUBSTITUTE),
        "total": root.amount("@Total"),
        "currency": _currency(root),
        "issuer": root.text("Emisor@Nombre"),
        "tax_id": root.text("Emisor@Rfc"),
        "customer": root.text("Receptor@Nombre"),
        "customer_tax_id": root.text("Receptor@Rfc"),
    }
    if kind in ("receipt", "payslip"):
        return [Declared("cfdi_xml", kind, fields | (_payments(root) if kind == "receipt" else {})).document()]
    discount = minus(root.decimal("@Descuento"))
    withheld = _taxes(root, "TotalImpuestosRetenidos", "Retenciones/Retencion", "TotaldeRetenciones")
    fields |= {
        "net": added(root.amount("@SubTotal"), discount),
        "tax": _taxes(root, "TotalImpuestosTrasladados", "Traslados/Traslado", "TotaldeTraslados"),
        "withheld": withheld,
    }
    declared = Declared(
        "cfdi_xml",
        kind,
        fields,
        {
            "replaces_invoice": _related(root, SUBSTITUTE),
            "direct_debit": kind == "invoice" and root.code("@FormaPago") in CARDS,
        },
        items=[_item(concept) for concept in root.all("Conceptos/Concepto")],
        # In 3.2 the discount is not spread over the lines.
        to_net=Terms(optional=[discount]),
        to_total=Terms([minus(withheld)], root.decimals("Complemento/Aerolineas@TUA", ".//OtrosCargos@TotalCargos")),
    )
    return [declared.document()]


def read_withholding(root: Element) -> list[Document]:
    if root.first("Emisor") is None:
        return []
    total = root.amount("Totales@MontoTotOperacion")
    declared = Declared(
        "cfdi_xml",
        "other",
        {
            "number": root.text("@FolioInt"),
            "date": root.date("@FechaExp"),
            "withheld": root.amount("Totales@MontoTotRet"),
            "total": total,
            "currency": Found("MXN", total.source) if total else None,
            "issuer": root.text("Emisor@NomDenRazSocE"),
            "tax_id": root.text("Emisor@RfcE", "Emisor@RfcEmisor"),
        },
    )
    return [declared.document()]


def _payments(root: Element) -> dict[FieldName, Found | None]:
    """A payment receipt's own total is always 0, in no currency."""
    if len(list(root.all(f"{PAYMENTS}/Pago"))) == 1:
        return {"total": root.amount(f"{PAYMENTS}/Pago@Monto"), "currency": root.currency(f"{PAYMENTS}/Pago@MonedaP")}
    total = root.amount(f"{PAYMENTS}/Totales@MontoTotalPagos")
    return {"total": total, "currency": Found("MXN", total.source) if total else None}


def _taxes(root: Element, total: str, each: str, local: str) -> Found | None:
    """Federal and local. In 3.2 the federal total may be left out."""
    federal = root.amount(f"Impuestos@{total}") or root.sum(f"Impuestos/{each}@Importe")
    return added(federal, root.amount(f"Complemento/ImpuestosLocales@{local}"))


def _related(root: Element, *relations: str) -> Found | None:
    """A CFDI names another by its fiscal UUID."""
    groups = [each for each in root.all("CfdiRelacionados") if each.code("@TipoRelacion") in relations]
    return groups[0].text("CfdiRelacionado@UUID") if groups else None


def _item(concept: Element) -> Item:
    discount = concept.decimal("@Descuento")
    return Item(
        concept.text("@Descripcion"),
        concept.decimal("@Cantidad"),
        concept.decimal("@ValorUnitario"),
        decimal(added(concept.amount("@Importe"), minus(discount))),
        concept.text("@NoIdentificacion"),
        adjusted=bool(discount),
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
