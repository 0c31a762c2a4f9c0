"""The elements of each e-invoice format that change what is owed, when, or to whom."""

import re
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk import ToolError
from tests.specialists.documents.paper import edited, items, read


def xml(**children):
    """Nested elements. A list repeats its element."""
    return "".join(
        f"<{name}>{xml(**each) if isinstance(each, dict) else each}</{name}>"
        for name, values in children.items()
        for each in (values if isinstance(values, list) else [values])
    )


def before(tag, **children):
    return tag, xml(**children) + tag


TAX = {"TaxAmount": 252, "TaxSubtotal": {"TaxableAmount": 1200, "TaxAmount": 252, "TaxCategory": {"Percent": 21}}}
UBL = [
    before("<b:TaxInclusiveAmount ", TaxExclusiveAmount=1200),
    before(
        "</Invoice>",
        DueDate="2026-04-03",
        TaxTotal=TAX,
        InvoiceLine={
            "InvoicedQuantity": 2,
            "LineExtensionAmount": 1200,
            "Item": {"Name": "Horno"},
            "Price": {"PriceAmount": 600},
        },
    ),
]
CII = [
    before("<GrandTotalAmount>", TaxBasisTotalAmount=1200, TaxTotalAmount=252),
    before("<InvoiceCurrencyCode>", SpecifiedTradePaymentTerms={"DueDateDateTime": {"DateTimeString": "20260403"}}),
    before("<BuyerTradeParty>", BuyerOrderReferencedDocument={"IssuerAssignedID": "PO-9"}),
    before(
        "<ApplicableHeaderTradeAgreement>",
        IncludedSupplyChainTradeLineItem={
            "SpecifiedTradeProduct": {"Name": "Horno"},
            "SpecifiedLineTradeAgreement": {"NetPriceProductTradePrice": {"ChargeAmount": 6000, "BasisQuantity": 10}},
            "SpecifiedLineTradeDelivery": {"BilledQuantity": 2},
            "SpecifiedLineTradeSettlement": {
                "SpecifiedTradeSettlementLineMonetarySummation": {"LineTotalAmount": 1200}
            },
        },
    ),
]
FACTURAE = [
    before("<InvoiceTotal>", TotalGrossAmountBeforeTaxes=1200, TotalTaxOutputs=252),
    before("<IssueDate>", ReceiverTransactionReference="PO-9"),
    before(
        "</Invoice>",
        Items={
            "InvoiceLine": {"ItemDescription": "Horno", "Quantity": 2, "UnitPriceWithoutTax": 600, "GrossAmount": 1200}
        },
        PaymentDetails={"Installment": {"InstallmentDueDate": "2026-04-03", "PaymentMeans": "04"}},
    ),
]
FATTURAPA = [
    before("</DatiGenerali>", DatiOrdineAcquisto={"IdDocumento": "PO-9"}),
    before(
        "</FatturaElettronicaBody>",
        DatiBeniServizi={
            "DettaglioLinee": {"Descrizione": "Horno", "Quantita": 2, "PrezzoUnitario": 600, "PrezzoTotale": 1200},
            "DatiRiepilogo": {"AliquotaIVA": 21, "ImponibileImporto": 1200, "Imposta": 252},
        },
        DatiPagamento={"DettaglioPagamento": {"ModalitaPagamento": "MP05", "DataScadenzaPagamento": "2026-04-03"}},
    ),
]
CONCEPTS = '<Conceptos><Concepto Descripcion="Horno" Cantidad="2" ValorUnitario="600" Importe="1200"/></Conceptos>'
CFDI = [("<cfdi:Complemento>", f'{CONCEPTS}<Impuestos TotalImpuestosTrasladados="252"/><cfdi:Complemento>')]
WHOLE = {"ubl": UBL, "cii": CII, "facturae": FACTURAE, "fatturapa": FATTURAPA, "cfdi": CFDI}


def whole(name, *changes):
    return edited(name, *WHOLE[name], *changes)


@pytest.mark.parametrize("name", WHOLE)
def test_every_format_gives_its_amounts_terms_and_lines(name):
    terms = {} if name == "cfdi" else {"due_date": "2026-04-03", "order_number": "PO-9"}
    assert read(whole(name)).items() >= {"net": "1200.00", "tax": "252.00", "notes": [], **terms}.items()
    assert items(whole(name)) == [("Horno", "2", "600.00", "1200.00")]


@pytest.mark.parametrize("name", WHOLE)
def test_a_total_that_its_parts_do_not_give_is_noted(name):
    assert read(whole(name, ("1452.00", "1472.00")))["notes"] == ["does_not_add_up"]


VALUES = st.sampled_from(["", "0", "-0.0", "NaN", "1e999", "9" * 15, "0.000000000000000001", "9999-12-31", "٣"])


@given(st.sampled_from(list(WHOLE)), st.data())
def test_any_values_in_any_places_are_read_or_refused(name, data):
    content = whole(name).decode()
    places = list(re.finditer(r'(?<=>)[^<>]+(?=</)|(?<==")[^"]+', content))
    changes = data.draw(st.dictionaries(st.sampled_from(places), VALUES | st.text(max_size=4), min_size=1, max_size=3))
    for place in sorted(changes, key=re.Match.start, reverse=True):
        content = content[: place.start()] + changes[place] + content[place.end() :]
    with suppress(ToolError):
        assert Decimal(read(content.encode()).get("total", 0)).is_finite()


CORRECTIVE = (">OO<", ">OR<"), before("</InvoiceHeader>", Corrective={"InvoiceNumber": "A-9", "CorrectionMethod": "02"})
CASES = {
    "a pro forma": ("ubl", [(">380<", ">325<")], {"type": "other", "notes": ["pro_forma"]}),
    "a corrected invoice": ("cii", [(">380<", ">384<")], {"type": "invoice", "notes": ["replaces_invoice"]}),
    "a factor": (
        "ubl",
        [before("</Invoice>", PayeeParty={"PartyName": {"Name": "Otter Finance"}})],
        {"notes": ["other_payee"]},
    ),
    "a direct debit": ("ubl", [before("</a:PaymentMeans>", PaymentMeansCode=59)], {"notes": ["direct_debit"]}),
    "an advance": (
        "cii",
        [("<DuePayableAmount>1452.00</DuePayableAmount>", xml(TotalPrepaidAmount=452))],
        {"amount_due": "1000.00", "notes": []},
    ),
    "a correction that raises the debt": ("facturae", CORRECTIVE, {"type": "invoice", "corrects": "A-9"}),
    "a subsidy and expenses": (
        "facturae",
        [before("</InvoiceTotals>", Subsidies={"Subsidy": {"SubsidyAmount": 100}}, TotalReimbursableExpenses=30)],
        {"amount_due": "1382.00", "notes": []},
    ),
    "instalments": (
        "facturae",
        [before("</PaymentDetails>", Installment={"InstallmentDueDate": "2026-05-03"})],
        {"due_date": "2026-04-03", "notes": ["instalments"]},
    ),
    "a withholding": (
        "fatturapa",
        [before("<ImportoTotaleDocumento>", DatiRitenuta={"ImportoRitenuta": 240})],
        {"total": "1452.00", "withheld": "240.00", "amount_due": "1212.00", "notes": []},
    ),
    "split payment": ("fatturapa", [before("</DatiRiepilogo>", EsigibilitaIVA="S")], {"amount_due": "1200.00"}),
    "no total": ("fatturapa", [(xml(ImportoTotaleDocumento="1452.00"), "")], {"total": "1452.00"}),
    "a self-invoice for tax": ("fatturapa", [("TD01", "TD17")], {"type": "other", "notes": ["self_billed"]}),
    "retained tax": (
        "cfdi",
        [("1452.00", "1332.00"), ("<Impuestos ", '<Impuestos TotalImpuestosRetenidos="120" ')],
        {"total": "1332.00", "withheld": "120.00", "notes": []},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_an_e_invoice_with(case):
    name, changes, expected = CASES[case]
    assert read(whole(name, *changes)).items() >= expected.items()


def test_a_negative_credit_note_does_not_read_as_a_positive_one():
    positive = [("<Invoice ", "<CreditNote "), ("</Invoice>", "</CreditNote>")]
    negative = read(edited("ubl", *positive, ('"EUR">', '"EUR">-')))
    assert negative == read(edited("ubl", *positive)) | {"notes": ["negative_credit_note"]}


def test_a_simplified_italian_invoice_has_its_tax_inside_its_amounts():
    lines = before("</FatturaElettronicaBody>", DatiBeniServizi={"Importo": 55, "DatiIVA": {"Aliquota": 10}})
    root = [(f"p:FatturaElettronica{end}", f"p:FatturaElettronicaSemplificata{end}") for end in " >"]
    result = read(edited("fatturapa", lines, *root, ("TD01", "TD07"), (xml(ImportoTotaleDocumento="1452.00"), "")))
    assert (result["net"], result["tax"], result["total"]) == ("50.00", "5.00", "55.00")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("ubl", ">380<", ">999<"), ("fatturapa", "TD01", "TD99"), ("facturae", ">OO<", ">XX<"), ("cfdi", '="I"', '="Z"')],
)
def test_an_unknown_type_is_refused_and_never_taken_for_an_invoice(name, old, new):
    with pytest.raises(ToolError, match=new.strip('<>="')):
        read(edited(name, (old, new)))
