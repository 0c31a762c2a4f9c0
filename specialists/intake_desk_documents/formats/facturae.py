"""Spain's Facturae 3."""

from intake_desk_documents.document import Document
from intake_desk_documents.formats.element import Element, declared, joined

CORRECTIVE = ("OR", "CR")
SELLER = "Parties/SellerParty"


def read(root: Element) -> Document | None:
    invoices = list(root.all("Invoices/Invoice"))
    if not invoices:
        return None
    invoice = invoices[0]
    person = (root.text(f"{SELLER}/Individual/{part}") for part in ("Name", "FirstSurname", "SecondSurname"))
    return declared(
        "facturae_xml",
        "credit_note" if invoice.code("InvoiceHeader/InvoiceClass") in CORRECTIVE else "invoice",
        {
            "number": invoice.text("InvoiceHeader/InvoiceNumber"),
            "series": invoice.text("InvoiceHeader/InvoiceSeriesCode"),
            "date": invoice.date("InvoiceIssueData/IssueDate"),
            "total": invoice.amount("InvoiceTotals/InvoiceTotal"),
            "amount_due": invoice.amount("InvoiceTotals/TotalExecutableAmount"),
            "currency": invoice.currency("InvoiceIssueData/InvoiceCurrencyCode"),
            "issuer": root.text(f"{SELLER}/LegalEntity/CorporateName") or joined(*person),
            "tax_id": root.text(f"{SELLER}/TaxIdentification/TaxIdentificationNumber"),
            "iban": invoice.text("PaymentDetails/Installment/AccountToBeCredited/IBAN"),
        },
        several=len(invoices) > 1,
    )
