"""OASIS UBL 2, with its national profiles: Peppol, XRechnung, Peru's and Colombia's."""

from collections.abc import Mapping
from decimal import Decimal

from intake_desk import ToolError
from intake_desk_documents.document import Document, Found
from intake_desk_documents.equations import Terms, tax_product
from intake_desk_documents.formats import untdid
from intake_desk_documents.formats.declared import Declared, Item
from intake_desk_documents.formats.element import Element, added, decimal, joined, minus
from intake_desk_documents.results import Kind, Note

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
# Peru's boleta de venta and till ticket, and Turkey's return. In Colombia 03 is an invoice.
NATIONAL_KINDS: Mapping[str, Kind] = {"03": "receipt", "12": "receipt", "IADE": "credit_note"}
SELLERS = (
    "AccountingSupplierParty",
    "SellerSupplierParty",
    "DespatchSupplierParty",
    "AgentParty",
    "SenderParty",
)
TOTALS = ("LegalMonetaryTotal", "RequestedMonetaryTotal", "AnticipatedMonetaryTotal", "QuotedMonetaryTotal")
BUYERS = ("AccountingCustomerParty", "BuyerCustomerParty", "DeliveryCustomerParty", "ReceiverParty")
LINES = ("InvoiceLine", "CreditNoteLine", "DebitNoteLine", "OrderLine/LineItem", "QuotationLine/LineItem")
DUE_DATES = ("DueDate", "PaymentMeans/PaymentDueDate", "PaymentTerms/PaymentDueDate", "PaymentTerms/InstallmentDueDate")
PERU_WITHHOLDING = "62"


def read(root: Element) -> list[Document]:
    if not any("ubl" in str(child.tag).lower() for child in root.node):
        return []
    kind, totals = _kind(root), root.first(*TOTALS) or root
    sides = [root.first(*SELLERS), root.first(*BUYERS)]
    issuer, addressee = reversed(sides) if kind == "purchase_order" else sides
    currency = _currency(root, totals)
    tax = _in_currency(root, "TaxTotal", currency)
    withheld = _in_currency(root, "WithholdingTaxTotal", currency) or _withheld_in_peru(root, currency)
    payable, prepaid = totals.amount("PayableAmount"), totals.decimal("PrepaidAmount")
    rounding = totals.decimal("PayableRoundingAmount")
    total = totals.amount("TaxInclusiveAmount", "TotalInvoiceAmount") or added(payable, prepaid, minus(rounding))
    changes = _allowances_and_charges(root, totals)
    # Peru adds the tax that a seller collects in advance to what is payable, and states the sum among the terms.
    with_perception = next((each.amount("Amount") for each in _terms(root, "Percepcion")), None)
    perception = decimal(added(with_perception, minus(payable)))
    declared = Declared(
        "ubl_xml",
        kind,
        {
            "number": root.text("ID"),
            "date": root.date("IssueDate"),
            "order_number": _order(root),
            "corrects": root.text("BillingReference/InvoiceDocumentReference/ID", "DiscrepancyResponse/ReferenceID"),
            "net": _net(totals, changes, tax, total) or _net_of_lines(root, tax, total),
            "tax": tax,
            "withheld": withheld,
            "total": total,
            "amount_due": with_perception or payable,
            "currency": currency,
            "issuer": _name(issuer),
            "tax_id": _tax_id(issuer),
            "customer": _name(addressee),
            "customer_tax_id": _tax_id(addressee),
            "iban": root.text("PaymentMeans/PayeeFinancialAccount/ID"),
        },
        _notes(root, currency),
        items=[_item(line) for path in LINES for line in root.all(path)],
        due_dates=root.dates(*DUE_DATES),
        payee=_name(root.first("PayeeParty")),
        taxes=[
            tax_product(each.decimal("TaxableAmount"), each.decimal("TaxCategory/Percent"), each.decimal("TaxAmount"))
            for each in root.all("TaxTotal/TaxSubtotal")
            if each.code("TaxAmount@currencyID") == each.code("TaxableAmount@currencyID")
        ],
        to_net=Terms(optional=changes),
        to_total=Terms(optional=[minus(withheld), rounding, *changes]),
        # Colombia states an advance, and leaves it in the payable amount.
        to_due=Terms(
            [perception, None if _is_colombian(root) else minus(prepaid)],
            [rounding, minus(withheld), *changes, minus(prepaid) if _is_colombian(root) else None],
        ),
    )
    return [declared.document()]


def _kind(root: Element) -> Kind:
    if KINDS[root.name] != "invoice":
        return KINDS[root.name]
    code = root.text("InvoiceTypeCode")
    national = None if _is_colombian(root) or code is None else NATIONAL_KINDS.get(code.value)
    return national or untdid.kind(code)


def _is_colombian(root: Element) -> bool:
    return "DIAN" in root.code("ProfileID")


def _notes(root: Element, currency: Found | None) -> dict[Note, object]:
    notes = untdid.notes(root.text("InvoiceTypeCode", "CreditNoteTypeCode"), root.values("*/PaymentMeansCode"))
    paid_in = root.currency("PaymentCurrencyCode")
    discount = root.text("PaymentTerms/SettlementDiscountPercent", "PaymentTerms/SettlementDiscountAmount")
    return notes | {
        "self_billed": notes["self_billed"] or root.name.startswith("SelfBilled"),
        "copy": root.code("CopyIndicator") in ("true", "1"),
        "cash_discount": discount or "#SKONTO#" in root.code("PaymentTerms/Note"),
        "payment_currency": paid_in and currency and paid_in.value != currency.value,
    }


def _currency(root: Element, totals: Element) -> Found | None:
    of_amounts = [totals.currency(f"{name}@currencyID") for name in ("TaxInclusiveAmount", "PayableAmount")]
    stated = list(filter(None, [root.currency("DocumentCurrencyCode"), *of_amounts, totals.currency("*@currencyID")]))
    if len(codes := sorted({each.value for each in stated})) > 1:
        raise ToolError(
            f"its totals mix {' and '.join(codes)}. Ask the issuer for a corrected one.",
            es=f"sus totales mezclan {' y '.join(codes)}. Pide al emisor una versión corregida.",
        )
    return next(iter(stated), None)


def _in_currency(root: Element, path: str, currency: Found | None) -> Found | None:
    """A tax total may be repeated in the currency that tax is accounted in."""
    own = ("", currency.value if currency else "")
    return added(*(each.amount("TaxAmount") for each in root.all(path) if each.code("TaxAmount@currencyID") in own))


def _terms(root: Element, name: str) -> list[Element]:
    return [each for each in root.all("PaymentTerms") if each.code("ID") == name]


def _withheld_in_peru(root: Element, currency: Found | None) -> Found | None:
    """A retención or a detracción. The latter's amount is always in soles, so elsewhere its percentage is used."""
    if root.first("AccountingSupplierParty/Party/PartyIdentification/ID[@schemeID='6']") is None:
        return None
    changes = root.all("AllowanceCharge")
    kept = [each.amount("Amount") for each in changes if each.code("AllowanceChargeReasonCode") == PERU_WITHHOLDING]
    payable = root.decimal("LegalMonetaryTotal/PayableAmount") or Decimal(0)
    for terms in _terms(root, "Detraccion"):
        if currency and currency.value == "PEN":
            kept.append(terms.amount("Amount"))
        elif percent := terms.amount("PaymentPercent"):
            kept.append(Found(str(round(payable * Decimal(percent.value) / 100, 2)), percent.source))
    return added(*kept)


def _allowances_and_charges(root: Element, totals: Element) -> list[Decimal | None]:
    """Signed: as totals where it gives any, and then one by one."""
    summed = [minus(totals.decimal("AllowanceTotalAmount")), totals.decimal("ChargeTotalAmount")]
    single = [
        each.decimal("Amount") if each.code("ChargeIndicator") in ("true", "1") else minus(each.decimal("Amount"))
        for each in root.all("AllowanceCharge")
    ]
    return [*summed, *(amount for amount in single if amount not in summed)]


def _net(totals: Element, changes: list[Decimal | None], tax: Found | None, total: Found | None) -> Found | None:
    """Outside EN 16931, TaxExclusiveAmount may be missing, or be only the taxed part."""
    lines = totals.amount("LineExtensionAmount")
    candidates = list(filter(None, [totals.amount("TaxExclusiveAmount"), added(lines, *changes[:2]), lines]))
    fitting = [each for each in candidates if decimal(added(each, tax)) == decimal(total)]
    return next(iter(fitting or candidates), None)


def _net_of_lines(root: Element, tax: Found | None, total: Found | None) -> Found | None:
    """Peru's UBL 2.0 has no total of the lines."""
    lines = root.sum(*(f"{path}/LineExtensionAmount" for path in LINES))
    return lines if lines and decimal(added(lines, tax)) == decimal(total) else None


def _order(root: Element) -> Found | None:
    """Peppol writes NA where only the seller's own reference is given."""
    order = root.text("OrderReference/ID", "InvoiceLine/OrderLineReference/OrderReference/ID")
    return None if order and order.value.upper() in ("NA", "N/A") else order


def _item(line: Element) -> Item:
    # Peru values a free item for tax, and leaves it out of the totals.
    free = line.code("PricingReference/AlternativeConditionPrice/PriceTypeCode") == "02"
    price = line.decimal("Price/PriceAmount")
    quantity = line.decimal("InvoicedQuantity", "CreditedQuantity", "DebitedQuantity", "Quantity")
    amount, per = line.decimal("LineExtensionAmount"), line.decimal("Price/BaseQuantity")
    return Item(
        line.text("Item/Name", "Item/Description"),
        quantity,
        price,
        Decimal(0) if free and not price else amount,
        line.text("Item/SellersItemIdentification/ID"),
        adjusted=line.first("AllowanceCharge") is not None,
        # Colombian programs repeat the quantity as the price's base, though the price is for one unit.
        per=None if price and quantity and price * quantity == amount else per,
    )


def _name(side: Element | None) -> Found | None:
    if side is None:
        return None
    party = side.first("Party") or side
    legal = party.text("PartyLegalEntity/RegistrationName", "PartyTaxScheme/RegistrationName", "PartyName/Name")
    return legal or joined(party.text("Person/FirstName"), party.text("Person/FamilyName"))


def _tax_id(side: Element | None) -> Found | None:
    if side is None:
        return None
    party = side.first("Party") or side
    vat = [each.text("CompanyID") for each in party.all("PartyTaxScheme") if each.code("TaxScheme/ID") == "VAT"]
    # Peru gives the RUC as the party's own id (scheme 6) or, in UBL 2.0, as an account id.
    account = side.text("CustomerAssignedAccountID") if side.code("AdditionalAccountID") == "6" else None
    other = party.text("PartyTaxScheme/CompanyID", "PartyIdentification/ID[@schemeID='6']")
    return next(filter(None, [*vat, other, account]), None)
