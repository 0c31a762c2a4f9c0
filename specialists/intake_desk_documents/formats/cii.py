"""UN/CEFACT Cross Industry Invoice: Factur-X, ZUGFeRD 1 and 2, XRechnung, and Order-X."""

from intake_desk_documents.document import Document
from intake_desk_documents.formats.element import CREDIT_NOTE_CODES, Element, declared
from intake_desk_documents.results import Kind

ORDER = "SCRDMCCBDACIOMessageStructure"
ROOTS = ("CrossIndustryInvoice", "CrossIndustryDocument", ORDER)


def read(root: Element) -> Document | None:
    header = root.first("ExchangedDocument", "HeaderExchangedDocument")
    if header is None:
        return None
    kind: Kind = "credit_note" if header.code("TypeCode") in CREDIT_NOTE_CODES else "invoice"
    party = "*/*/SellerTradeParty"
    if root.name == ORDER:
        kind, party = "purchase_order", "*/*/BuyerTradeParty"
    # The transaction and its parts have other names in ZUGFeRD 1, but lie at the same depth.
    return declared(
        "cii_xml",
        kind,
        {
            "number": header.text("ID"),
            "date": header.date("IssueDateTime/*", "IssueDateTime"),
            "total": root.amount("*/*/*/GrandTotalAmount"),
            "amount_due": root.amount("*/*/*/DuePayableAmount"),
            "currency": root.currency(
                "*/*/InvoiceCurrencyCode", "*/*/OrderCurrencyCode", "*/*/*/GrandTotalAmount@currencyID"
            ),
            "issuer": root.text(f"{party}/Name"),
            "tax_id": root.text(
                f"{party}/SpecifiedTaxRegistration/ID[@schemeID='VA']", f"{party}/SpecifiedTaxRegistration/ID"
            ),
            "iban": root.text("*/*/*/PayeePartyCreditorFinancialAccount/IBANID"),
        },
    )
