"""Italy's FatturaPA."""

from dataclasses import replace

from intake_desk_documents.document import Document
from intake_desk_documents.formats.element import Element, declared, joined

CREDIT_NOTES = ("TD04", "TD08")
GENERAL = "DatiGenerali/DatiGeneraliDocumento"


def read(root: Element) -> Document | None:
    bodies = list(root.all("FatturaElettronicaBody"))
    seller = root.first("FatturaElettronicaHeader/CedentePrestatore/DatiAnagrafici")
    if not bodies or seller is None:
        return None
    body, vat = bodies[0], seller.text("IdFiscaleIVA/IdCodice")
    return declared(
        "fatturapa_xml",
        "credit_note" if body.code(f"{GENERAL}/TipoDocumento") in CREDIT_NOTES else "invoice",
        {
            "number": body.text(f"{GENERAL}/Numero"),
            "date": body.date(f"{GENERAL}/Data"),
            "total": body.amount(f"{GENERAL}/ImportoTotaleDocumento"),
            "currency": body.currency(f"{GENERAL}/Divisa"),
            "issuer": seller.text("Anagrafica/Denominazione")
            or joined(seller.text("Anagrafica/Nome"), seller.text("Anagrafica/Cognome")),
            "tax_id": replace(vat, value=seller.code("IdFiscaleIVA/IdPaese") + vat.value) if vat else None,
            "iban": body.text("DatiPagamento/DettaglioPagamento/IBAN"),
        },
        several=len(bodies) > 1,
    )
