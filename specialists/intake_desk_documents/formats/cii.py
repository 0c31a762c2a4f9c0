"""UN/CEFACT Cross Industry Invoice: Factur-X, ZUGFeRD 1 and 2, XRechnung, and Order-X."""

from intake_desk_documents.document import Document, Found
from intake_desk_documents.equations import Terms, tax_product
from intake_desk_documents.formats import untdid
from intake_desk_documents.formats.declared import Declared, Item
from intake_desk_documents.formats.element import Element, added, minus

ORDER = "SCRDMCCBDACIOMessageStructure"
ROOTS = ("CrossIndustryInvoice", "CrossIndustryDocument", ORDER)
TERMS = "SpecifiedTradePaymentTerms"
# Sub-lines of these kinds repeat amounts that other lines hold.
UNCOUNTED_LINES = ("GROUP", "INFORMATION")


def read(root: Element) -> list[Document]:
    header = root.first("ExchangedDocument", "HeaderExchangedDocument")
    if header is None:
        return []
    agreement, settlement = _part(root, "Agreement"), _part(root, "Settlement")
    totals = next((each for each in settlement.all("*") if each.name.endswith("MonetarySummation")), settlement)
    code, is_order = header.text("TypeCode"), root.name == ORDER
    sides = ["SellerTradeParty", "BuyerTradeParty"]
    issuer, addressee = reversed(sides) if is_order else sides
    currency = settlement.currency("InvoiceCurrencyCode", "OrderCurrencyCode")
    currency = currency or totals.currency("GrandTotalAmount@currencyID")
    paid_in = settlement.currency("PaymentCurrencyCode")
    discount = settlement.first(f"{TERMS}/ApplicableTradePaymentDiscountTerms")
    rounding = totals.decimal("RoundingAmount")
    declared = Declared(
        "cii_xml",
        "purchase_order" if is_order else untdid.kind(code),
        {
            "number": header.text("ID"),
            "date": header.date("IssueDateTime/*", "IssueDateTime"),
            "order_number": None if is_order else _reference(agreement, "BuyerOrderReferencedDocument"),
            "corrects": _reference(settlement, "InvoiceReferencedDocument"),
            "net": totals.amount("TaxBasisTotalAmount"),
            "tax": _tax(totals, currency),
            "total": totals.amount("GrandTotalAmount"),
            "amount_due": totals.amount("DuePayableAmount") or _less_prepaid(totals),
            "currency": currency,
            "issuer": agreement.text(f"{issuer}/Name"),
            "tax_id": _tax_id(agreement, issuer),
            "customer": agreement.text(f"{addressee}/Name"),
            "customer_tax_id": _tax_id(agreement, addressee),
            "iban": settlement.text("*/PayeePartyCreditorFinancialAccount/IBANID"),
        },
        {
            **untdid.notes(code, settlement.values("SpecifiedTradeSettlementPaymentMeans/TypeCode")),
            "copy": header.code("CopyIndicator") == "true",
            "cash_discount": discount or "#SKONTO#" in settlement.code(f"{TERMS}/Description"),
            "payment_currency": paid_in and currency and paid_in.value != currency.value,
        },
        items=[
            _item(line)
            for line in root.all("*/IncludedSupplyChainTradeLineItem")
            if line.first("SpecifiedTradeProduct") and line.code("*/LineStatusReasonCode") not in UNCOUNTED_LINES
        ],
        # Terms with a cash discount are alternatives, not instalments.
        due_dates=settlement.dates(f"{TERMS}/DueDateDateTime/*")[-1 if discount else 0 :],
        payee=settlement.text("PayeeTradeParty/Name"),
        taxes=[
            tax_product(
                each.decimal("BasisAmount"),
                each.decimal("RateApplicablePercent", "ApplicablePercent"),
                each.decimal("CalculatedAmount"),
            )
            for each in settlement.all("ApplicableTradeTax")
        ],
        to_net=Terms([minus(totals.decimal("AllowanceTotalAmount")), totals.decimal("ChargeTotalAmount")]),
        to_total=Terms(optional=[rounding]),
        to_due=Terms([minus(totals.decimal("TotalPrepaidAmount"))], [rounding]),
    )
    return [declared.document()]


def _part(root: Element, name: str) -> Element:
    """ZUGFeRD 1 has other names for the transaction's parts. The root stands in for one that is missing."""
    return root.first(f"*/ApplicableHeaderTrade{name}", f"*/ApplicableSupplyChainTrade{name}") or root


def _reference(part: Element, name: str) -> Found | None:
    return part.text(f"{name}/IssuerAssignedID", f"{name}/ID")


def _tax_id(agreement: Element, party: str) -> Found | None:
    registration = f"{party}/SpecifiedTaxRegistration/ID"
    return agreement.text(f"{registration}[@schemeID='VA']", registration)


def _tax(totals: Element, currency: Found | None) -> Found | None:
    """It may be repeated in the currency that tax is accounted in."""
    return totals.amount(f"TaxTotalAmount[@currencyID='{currency.value if currency else ''}']", "TaxTotalAmount")


def _less_prepaid(totals: Element) -> Found | None:
    return added(totals.amount("GrandTotalAmount"), minus(totals.decimal("TotalPrepaidAmount")))


def _item(line: Element) -> Item:
    return Item(
        line.text("SpecifiedTradeProduct/Name"),
        line.decimal("*/BilledQuantity", "*/RequestedQuantity"),
        line.decimal("*/NetPriceProductTradePrice/ChargeAmount"),
        line.decimal("*/*/LineTotalAmount"),
        line.text("SpecifiedTradeProduct/SellerAssignedID"),
        adjusted=line.first("*/SpecifiedTradeAllowanceCharge") is not None,
        per=line.decimal("*/NetPriceProductTradePrice/BasisQuantity"),
    )
