"""Spain's Facturae 3."""

from intake_desk_documents.document import Document, Found
from intake_desk_documents.equations import Terms, tax_product
from intake_desk_documents.formats.declared import Declared, Item
from intake_desk_documents.formats.element import Element, added, joined, minus, unknown_type
from intake_desk_documents.results import Kind

# The first letter is original or copy; the second ordinary, corrective or summary.
CLASSES = ("OO", "OR", "OC", "CO", "CR", "CC")
CORRECTIVE = ("OR", "CR")
IN_FULL, BY_DIFFERENCES = "01", "02"
DEBIT_OR_CARD = ("02", "19")
SELLER, BUYER = "Parties/SellerParty", "Parties/BuyerParty"
FACTORING = "FileHeader/FactoringAssignmentData"
INSTALMENT = "PaymentDetails/Installment"


def read(root: Element) -> list[Document]:
    return [_invoice(root, invoice).document() for invoice in root.all("Invoices/Invoice")]


def _invoice(root: Element, invoice: Element) -> Declared:
    header, totals = invoice.first("InvoiceHeader") or invoice, invoice.first("InvoiceTotals") or invoice
    withheld, factoring = totals.amount("TotalTaxesWithheld"), root.first(FACTORING)
    # A debt that was assigned is paid to the assignee, on the terms given with the assignment.
    payment = factoring if factoring and factoring.first(INSTALMENT) else invoice
    order = "ReceiverTransactionReference"
    return Declared(
        "facturae_xml",
        _kind(header, totals),
        {
            "number": header.text("InvoiceNumber"),
            "series": header.text("InvoiceSeriesCode"),
            "date": invoice.date("InvoiceIssueData/IssueDate"),
            "order_number": invoice.text(f"InvoiceIssueData/{order}", f"Items/InvoiceLine/{order}"),
            "corrects": header.text("Corrective/InvoiceNumber"),
            "net": totals.amount("TotalGrossAmountBeforeTaxes"),
            "tax": totals.amount("TotalTaxOutputs"),
            "withheld": withheld,
            "total": totals.amount("InvoiceTotal"),
            "amount_due": totals.amount("TotalExecutableAmount")
            or added(totals.amount("InvoiceTotal"), *_to_due(totals).required),
            "currency": invoice.currency("InvoiceIssueData/InvoiceCurrencyCode"),
            "issuer": _name(root, SELLER),
            "tax_id": root.text(f"{SELLER}/TaxIdentification/TaxIdentificationNumber"),
            "customer": _name(root, BUYER),
            "customer_tax_id": root.text(f"{BUYER}/TaxIdentification/TaxIdentificationNumber"),
            "iban": payment.text(f"{INSTALMENT}/AccountToBeCredited/IBAN"),
        },
        {
            "replaces_invoice": header.code("Corrective/CorrectionMethod") == IN_FULL,
            "copy": header.code("InvoiceClass").startswith("C"),
            "self_billed": header.code("InvoiceDocumentType") == "AF" or root.code("*/InvoiceIssuerType") == "RE",
            "other_payee": factoring,
            "direct_debit": any(each.value in DEBIT_OR_CARD for each in payment.values(f"{INSTALMENT}/PaymentMeans")),
        },
        items=[_item(line) for line in invoice.all("Items/InvoiceLine")],
        due_dates=payment.dates(f"{INSTALMENT}/InstallmentDueDate"),
        taxes=[
            tax_product(
                each.decimal("TaxableBase/TotalAmount"), each.decimal("TaxRate"), each.decimal("TaxAmount/TotalAmount")
            )
            for each in invoice.all("TaxesOutputs/Tax")
        ],
        to_net=Terms([minus(totals.decimal("TotalGeneralDiscounts")), totals.decimal("TotalGeneralSurcharges")]),
        to_total=Terms([minus(withheld)]),
        to_due=_to_due(totals),
    )


def _kind(header: Element, totals: Element) -> Kind:
    """A correction's sign says whether it raises or lowers the debt. Other methods are rebates, however signed."""
    if (code := header.text("InvoiceClass")) and code.value not in CLASSES:
        raise unknown_type(code)
    signed = header.code("Corrective/CorrectionMethod") in (IN_FULL, BY_DIFFERENCES)
    is_positive = (totals.decimal("InvoiceTotal") or 0) >= 0
    return "credit_note" if code and code.value in CORRECTIVE and is_positive and not signed else "invoice"


def _to_due(totals: Element) -> Terms:
    advances = totals.amount("TotalPaymentsOnAccount") or totals.sum("PaymentsOnAccount/*/PaymentOnAccountAmount")
    expenses = totals.decimals("TotalReimbursableExpenses") or totals.decimals(".//ReimbursableExpensesAmount")
    kept = ("Subsidies/*/SubsidyAmount", "AmountsWithheld/WithholdingAmount", "PaymentInKind/PaymentInKindAmount")
    return Terms([minus(advances), minus(totals.sum(*kept)), *expenses, totals.decimal("TotalFinancialExpenses")])


def _name(root: Element, party: str) -> Found | None:
    person = (root.text(f"{party}/Individual/{part}") for part in ("Name", "FirstSurname", "SecondSurname"))
    return root.text(f"{party}/LegalEntity/CorporateName") or joined(*person)


def _item(line: Element) -> Item:
    return Item(
        line.text("ItemDescription"),
        line.decimal("Quantity"),
        line.decimal("UnitPriceWithoutTax"),
        line.decimal("GrossAmount", "TotalCost"),
        line.text("ArticleCode"),
        adjusted=line.first("DiscountsAndRebates", "Charges") is not None,
    )
