import pytest

from intake_desk import ToolError
from tests.specialists.documents.paper import edited, pdf, read, rows, sample

INVOICE = {
    "type": "invoice",
    "number": "A-17",
    "date": "2026-03-04",
    "total": "1452.00",
    "currency": "EUR",
    "issuer": "Talleres Cañón S.L.",
    "tax_id": "ESB12345674",
}


@pytest.mark.parametrize("name", ["ubl", "cii", "facturae", "cfdi", "fatturapa"])
def test_one_invoice_reads_the_same_in_every_format(name):
    assert read(sample(f"{name}.xml")).items() >= INVOICE.items()


def test_what_is_left_to_pay_is_given_only_when_it_differs_from_the_total():
    assert read(sample("ubl.xml"))["amount_due"] == "1000.00"
    assert "amount_due" not in read(sample("cii.xml"))


@pytest.mark.parametrize(
    ("name", "change", "kind"),
    [
        ("ubl", (">380<", ">381<"), "credit_note"),
        ("ubl", (">1452.00", ">-1452.00"), "credit_note"),
        ("ubl", (">380<", ">03<"), "receipt"),
        ("cii", (">380<", ">381<"), "credit_note"),
        ("facturae", (">OO<", ">OR<"), "credit_note"),
        ("fatturapa", ("TD01", "TD04"), "credit_note"),
        ("cfdi", ('="I"', '="E"'), "credit_note"),
        ("cfdi", ('="I"', '="N"'), "payslip"),
        ("cfdi", ('="I"', '="T"'), "other"),
    ],
)
def test_the_type_comes_from_the_formats_own_code_and_the_total_stays_positive(name, change, kind):
    result = read(edited(name, change))
    assert (result["type"], result["total"]) == (kind, "1452.00")


def test_an_order_is_issued_by_the_buyer():
    result = read(
        edited("ubl", ("Invoice", "Order"), ("AccountingCustomer", "BuyerCustomer"), ("LegalMon", "AnticipatedMon"))
    )
    assert (result["type"], result["issuer"], result["total"]) == ("purchase_order", "Hostelería Sur S.A.", "1452.00")


def test_zugferd_1_has_other_names_for_the_same_things():
    names = [
        ("CrossIndustryInvoice", "CrossIndustryDocument"),
        ("ExchangedDocument", "HeaderExchangedDocument"),
        ("SupplyChainTradeTransaction", "SpecifiedSupplyChainTradeTransaction"),
        ("ApplicableHeader", "ApplicableSupplyChain"),
        ("HeaderMonetary", "Monetary"),
    ]
    assert read(edited("cii", *names)).items() >= INVOICE.items()


def test_a_cfdi_32_payroll_is_a_payslip_in_pesos():
    changes = [
        ('TipoDeComprobante="I"', 'tipoDeComprobante="egreso"'),
        (' Total="', ' total="'),
        ('"EUR"', '"Peso Mexicano"'),
        ("<cfdi:Complemento>", '<cfdi:Complemento><Nomina xmlns="http://www.sat.gob.mx/nomina"/>'),
    ]
    result = read(edited("cfdi", *changes))
    assert (result["type"], result["total"], result["currency"], result["series"]) == ("payslip", "1452.00", "MXN", "B")


def test_a_cfdi_payment_gives_what_was_paid_and_not_its_zero_total():
    payment = '<cfdi:Complemento><Pagos><Pago Monto="80.50" MonedaP="USD"/></Pagos>'
    result = read(edited("cfdi", ('="I"', '="P"'), ("1452.00", "0"), ("<cfdi:Complemento>", payment)))
    assert (result["type"], result["total"], result["currency"]) == ("receipt", "80.50", "USD")


def test_an_invoice_is_found_inside_its_envelope():
    body = sample("ubl.xml").partition(b"?>")[2]
    as_text = (
        b"<AttachedDocument><Attachment><ExternalReference><Description><![CDATA[%s]]>"
        b"</Description></ExternalReference></Attachment></AttachedDocument>"
    )
    assert read(as_text % sample("ubl.xml")).items() >= INVOICE.items()
    assert read(b"<Batch>%s%s</Batch>" % (body, body)).items() >= (INVOICE | {"notes": ["several_documents"]}).items()


@pytest.mark.parametrize(
    ("declared", "codec"), [("UTF-8", "utf-8-sig"), ("UTF-16", "utf-16"), ("ISO-8859-1", "latin-1")]
)
def test_the_encoding_changes_nothing(declared, codec):
    assert read(edited("ubl", ("UTF-8", declared)).decode().encode(codec)) == read(sample("ubl.xml"))


def test_decomposed_accents_give_the_same_name():
    assert read(edited("ubl", ("ñó", "n\u0303o\u0301"))) == read(sample("ubl.xml"))


def test_an_entity_is_never_resolved(tmp_path):
    (secret := tmp_path / "note.txt").write_text("kept private")
    doctype = f'?><!DOCTYPE Invoice [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(ToolError, match="entities are never resolved"):
        read(edited("ubl", ("?>", doctype), ("A-17", "&x;")))


@pytest.mark.parametrize(("old", "new"), [("1452.00", "1.452,00"), ("2026-03-04", "04/03/2026")])
def test_a_value_that_breaks_the_format_is_refused_by_name(old, new):
    with pytest.raises(ToolError, match=f'Invoice/.* holds "{new}"'):
        read(edited("ubl", (old, new)))


def test_an_iban_with_wrong_check_digits_is_left_out():
    result = read(edited("ubl", ("ES9121", "ES9221")))
    assert ("iban" in result, result["notes"]) == (False, ["invalid_iban"])


def test_xml_of_another_kind_is_other():
    assert read(b"<menu><dish>Soup</dish></menu>") == {"type": "other", "notes": []}


def hybrid(total, attachment):
    page = rows("# FACTURA A-17", f"Total | {total} €", "IBAN ES91 2100 0418 4502 0005 1332")
    return read(pdf(page, attachment=attachment))


def test_a_hybrid_pdf_is_read_from_its_xml_and_completed_from_its_pages():
    expected = INVOICE | {"iban": "ES9121000418450200051332", "notes": []}
    assert hybrid("1.452,00", sample("cii.xml")).items() >= expected.items()


def test_a_hybrid_pdf_whose_pages_show_another_total_says_so():
    assert hybrid("145,20", sample("cii.xml"))["notes"] == ["attachment_differs"]


def test_a_hybrid_pdf_with_a_broken_attachment_is_read_from_its_pages():
    result = hybrid("145,20", sample("cii.xml")[:500])
    assert (result["total"], result["notes"]) == ("145.20", ["attachment_unreadable"])
