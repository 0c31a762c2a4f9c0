import pytest

from intake_desk_documents.formats import examine
from intake_desk_documents.limits import Limits
from tests.specialists.documents.paper import pdf, printed, read, rows

TOTALS = {
    "not the balance due": (
        "110.00",
        "Subtotal | 100.00",
        "Tax | 10.00",
        "Total | 110.00",
        "Previous balance | 500.00",
        "Amount due | 610.00",
    ),
    "not a total before tax": ("121.00", "Total | 100.00", "VAT 21% | 21.00", "Amount due | 121.00"),
    "less withholding": ("1060.00", "Total | 1.000,00", "IVA 21% | 210,00", "IRPF 15% | -150,00", "Total | 1.060,00"),
    "not the total of the tax": ("240.00", "Total HT | 200,00", "Total TVA | 40,00", "Total TTC | 240,00"),
    "under its heading": ("1452.00", "Base imponible | Cuota IVA | Total factura", "1.200,00 | 252,00 | 1.452,00"),
    "not a column of items": (None, "Description | Quantity | Total", "Hose | 1 | 10.00", "Tap | 1 | 15.00"),
    "after a date": ("4.11", "Total amount due on August 3, 2026 | $4.11"),
    "with no label, by its sum": ("121.00", "Work | 100.00", "Surcharge | 21.00", "| 121.00"),
    "under a wording of the issuer's own": ("45.10", "Fuel | 45.10", "Total at pump | 45.10", "Cash | 50.00"),
    "not a bare subtotal": (None, "Subtotal | $100.00"),
    "thousands, as the country writes them": ("1190.00", "Santiago, Chile", "Total | $ 1.190"),
}


@pytest.mark.parametrize("case", TOTALS)
def test_the_total(case):
    total, *lines = TOTALS[case]
    assert printed("# Invoice", *lines).get("total") == total


def test_a_total_that_can_be_read_two_ways_is_null_and_says_so():
    assert printed("# Factura", "Total | $ 1.190") == {"type": "invoice", "notes": ["ambiguous_total"]}


@pytest.mark.parametrize(
    ("clue", "date"),
    [
        ("Austin, TX 78701", "2026-03-04"),
        ("Leeds LS1 4AP", "2026-04-03"),
        ("Due date: 25/04/2026", "2026-04-03"),
        ("Due date: 03/11/2026", "2026-03-04"),
        ("Due date: 04/03/2026", None),
        ("Thank you", None),
    ],
)
def test_the_rest_of_the_document_says_whether_the_day_comes_first(clue, date):
    result = printed("# Invoice", clue, "Date: 03/04/2026")
    assert (result.get("date"), result["notes"]) == (date, [] if date else ["ambiguous_date"])


@pytest.mark.parametrize(
    ("clue", "currency"),
    [
        ("Austin, TX 78701", "USD"),
        ("RFC: EKU9003173C9", "MXN"),
        ("Toronto ON M5V 2T6", "CAD"),
        ("Currency: AUD", "AUD"),
        ("BALLPOINT PEN", None),
    ],
)
def test_a_dollar_sign_means_what_the_document_shows(clue, currency):
    assert printed("# Invoice", clue, "Total | $20.00").get("currency") == currency


@pytest.mark.parametrize(
    ("number", "lines"),
    [
        ("INV-7", ["P.O. number: 88", "Customer no. 12", "Invoice #: INV-7"]),
        ("2026/0457", ["Cliente | Nº Factura | Fecha", "430012 | 2026/0457 | 03/02/2026"]),
        ("471102", ["Rechnung Nr. 471102 vom 05.03.2026"]),
        ("00003-00000456", ["Punto de Venta: 00003 | Comp. Nro: 00000456"]),
        (None, ["12 Mill Road", "Invoice date: 03/14/2026"]),
    ],
)
def test_the_number_is_the_documents_own(number, lines):
    assert printed("# Invoice", *lines).get("number") == number


def test_the_issuer_and_tax_id_are_not_the_customers_even_when_those_come_first():
    result = printed(
        "# Factura", "Cliente: | Emisor:", "Hostelería Sur S.A. | Talleres Norte S.L.", "NIF A58818501 | CIF B12345674"
    )
    assert (result["issuer"], result["tax_id"]) == ("Talleres Norte S.L.", "B12345674")


def test_a_document_that_names_only_its_customer_has_no_issuer():
    result = printed("# Invoice", "Bill to", "Orchard Foods Inc.", "VAT number: GB980780684")
    assert not {"issuer", "tax_id"} & result.keys()


def test_an_account_that_is_debited_is_not_one_to_pay_into():
    assert "iban" not in printed("# Factura", "Domiciliación: ES91 2100 0418 4502 0005 1332")


KINDS = {
    "credit_note": (
        [
            "# Wattle Print Pty Ltd | # Credit Note",
            "Invoice #: INV-5 | Credit note #: CN-9",
            "Invoice date: 2 May 2026 | Date: 16 May 2026",
            "Total | -120.00",
        ],
        {"number": "CN-9", "date": "2026-05-16", "total": "120.00"},
    ),
    "receipt": (
        ["# Cedar Cafe", "Redmond, WA 98052", "6/10/2026 13:59", "Total | $14.50", "Cash | $20.00", "Change | $5.50"],
        {"issuer": "Cedar Cafe", "date": "2026-06-10", "total": "14.50"},
    ),
    "payslip": (
        [
            "# Anvil Corp. | # Earnings Statement",
            "Period ending: 7/18/2026 | Pay date: 7/25/2026",
            "Gross pay | 452.43 | 23,526.80",
            "Net pay | 291.90 | 15,178.80",
        ],
        {"issuer": "Anvil Corp.", "date": "2026-07-25", "total": "291.90"},
    ),
    "bank_statement": (
        [
            "# Banco del Ebro | Extracto de cuenta",
            "Periodo: 01/03/2026 - 31/03/2026",
            "Fecha | Concepto | Saldo",
            "Saldo anterior | | 2.000,00",
            "Saldo final | | -150,10",
        ],
        {"issuer": "Banco del Ebro", "date": "2026-03-31", "total": "-150.10"},
    ),
    "purchase_order": (
        [
            "# Summit Labs Inc. | # Purchase Order",
            "| PO # 231",
            "Vendor",
            "Glassworks Corp.",
            "",
            "",
            "Total | 25.00",
            "Send two copies of your invoice.",
        ],
        {"issuer": "Summit Labs Inc.", "number": "231", "total": "25.00"},
    ),
    "contract": (
        [
            "# CONTRATO DE ARRENDAMIENTO",
            "En Madrid, a 15 de marzo de 2026",
            "El presente contrato entrará en vigor el 1 de abril de 2026.",
        ],
        {"date": "2026-04-01"},
    ),
    "other": (["# Quotation", "Bill to", "Subtotal | 500.00", "Total | 500.00"], {}),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_type_is_told_apart_and_gives_its_own_date_and_total(kind):
    lines, fields = KINDS[kind]
    assert printed(*lines).items() >= {"type": kind, **fields}.items()


def test_a_statement_with_no_closing_line_closes_at_its_latest_balance_in_either_order():
    movements = ["05/03/2026 | -49,90 | 1.950,10", "20/03/2026 | 200,00 | 2.150,10"]
    for order in (movements, movements[::-1]):
        assert printed("# Extracto de cuenta", "Fecha | Concepto | Saldo", *order)["total"] == "2150.10"


def test_confidence_rises_with_evidence_and_falls_with_conflict():
    def confidence(*lines):
        return examine(pdf(rows(*lines)), Limits()).confidence

    plain = confidence("# Invoice", "Invoice no. 4", "Bill to", "Due date", "Total | 5.00")
    assert plain > 0.95
    assert confidence("Bill to", "Total | 5.00") < 0.75
    assert confidence("# Invoice | # Purchase Order", "Total | 5.00") < 0.75


def test_a_file_of_several_invoices_gives_the_first_and_says_so():
    first, second = rows("# Invoice 101", "Total | 10.00"), rows("# Invoice 102", "Total | 99.00")
    assert read(pdf(first, second)) == {
        "type": "invoice",
        "number": "101",
        "total": "10.00",
        "notes": ["several_documents"],
    }
    assert read(pdf(first[:1], rows("# Invoice 101", "Total | 99.00")))["total"] == "99.00"


def test_a_letter_under_a_pictured_logo_is_from_the_company_in_its_footer():
    letter = rows("Kranich Handel GmbH", "Lindenstr. 3", "", "Rechnung Nr. 114", "Gesamt | 1.190,00 €")
    footer = rows("Holzbau Tanne GmbH | Amtsgericht München HRB 1234", "Waldweg 2", top=780)
    assert read(pdf(letter + footer))["issuer"] == "Holzbau Tanne GmbH"


def test_a_credit_note_does_not_take_the_date_of_the_invoice_that_it_corrects():
    result = printed("# Gutschrift", "Gutschrift zur Rechnung Nr. 64 vom 07.02.2026", "Datum: 02.03.2026")
    assert result["date"] == "2026-03-02"
