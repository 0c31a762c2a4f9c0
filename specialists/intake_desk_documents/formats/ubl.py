"""OASIS UBL 2, with its national profiles: Peppol, XRechnung, Peru's and Colombia's."""

from collections.abc import Mapping

from intake_desk_documents.document import Document
from intake_desk_documents.formats.element import CREDIT_NOTE_CODES, Element, declared, joined
from intake_desk_documents.results import Kind

KINDS: Mapping[str, Kind] = {
    "Invoice": "invoice",
    "SelfBilledInvoice": "invoice",
    "FreightInvoice": "invoice",
    "DebitNote": "invoice",
    "CreditNote": "credit_note",
    "SelfBilledCreditNote": "credit_note",
    "Order": "purchase_order",
    "OrderChange": "purchase_order",
    **dict.fromkeys(
        (
            *("OrderResponse", "OrderResponseSimple", "OrderCancellation", "Quotation", "DespatchAdvice"),
            *("ReceiptAdvice", "RemittanceAdvice", "Reminder", "Statement", "ApplicationResponse"),
            *("Retention", "Perception", "SummaryDocuments", "VoidedDocuments"),
        ),
        "other",
    ),
}
# In Peru's catalogue of types, the boleta de venta and the till ticket.
RECEIPT_CODES = ("03", "12")
SELLERS = (
    "AccountingSupplierParty/Party",
    "SellerSupplierParty/Party",
    "DespatchSupplierParty/Party",
    "AgentParty",
    "SenderParty",
)
TOTALS = ("LegalMonetaryTotal", "RequestedMonetaryTotal", "AnticipatedMonetaryTotal", "QuotedMonetaryTotal")


def read(root: Element) -> Document | None:
    if not any("ubl" in str(child.tag).lower() for child in root.node):
        return None
    kind, code = KINDS[root.name], root.code("InvoiceTypeCode")
    if kind == "invoice":
        kind = "credit_note" if code in CREDIT_NOTE_CODES else "receipt" if code in RECEIPT_CODES else kind
    party = root.first("BuyerCustomerParty/Party") if kind == "purchase_order" else root.first(*SELLERS)
    issuer = tax_id = None
    if party:
        issuer = party.text("PartyLegalEntity/RegistrationName", "PartyTaxScheme/RegistrationName", "PartyName/Name")
        issuer = issuer or joined(party.text("Person/FirstName"), party.text("Person/FamilyName"))
        vat = next((each for each in party.all("PartyTaxScheme") if each.code("TaxScheme/ID") == "VAT"), None)
        # Peru gives the RUC as the party's own id (scheme 6) or, in UBL 2.0, as an account id.
        tax_id = (vat.text("CompanyID") if vat else None) or party.text(
            "PartyTaxScheme/CompanyID", "PartyIdentification/ID[@schemeID='6']"
        )
    if root.code("AccountingSupplierParty/AdditionalAccountID") == "6":
        tax_id = tax_id or root.text("AccountingSupplierParty/CustomerAssignedAccountID")
    due = [f"{totals}/PayableAmount" for totals in TOTALS]
    total = [*(f"{totals}/TaxInclusiveAmount" for totals in TOTALS), *due, "TotalInvoiceAmount"]
    return declared(
        "ubl_xml",
        kind,
        {
            "number": root.text("ID"),
            "date": root.date("IssueDate"),
            "total": root.amount(*total),
            "amount_due": root.amount(*due),
            "currency": root.currency("DocumentCurrencyCode", *(f"{path}@currencyID" for path in total)),
            "issuer": issuer,
            "tax_id": tax_id,
            "iban": root.text("PaymentMeans/PayeeFinancialAccount/ID"),
        },
    )
