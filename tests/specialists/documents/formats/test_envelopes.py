import base64

import pytest
from asn1crypto import cms

from intake_desk import ToolError
from intake_desk_documents.formats import examine
from intake_desk_documents.limits import Limits
from intake_desk_documents.signatures import is_document
from tests.specialists.documents.paper import mail, pdf, read, rows, sample


def signed(content):
    inner = {"content_type": "data", "content": content}
    data = {"version": "v1", "digest_algorithms": [], "encap_content_info": inner, "signer_infos": []}
    return cms.ContentInfo({"content_type": "signed_data", "content": data}).dump()


XML = sample("fatturapa.xml")
WRAPPED = {
    "signed": signed(XML),
    "signed twice": signed(signed(XML)),
    "signed, in base64": base64.encodebytes(signed(XML)),
    "mailed": mail(invoice=XML),
    "signed and mailed": mail(invoice=signed(XML)),
    "forwarded": mail(original=mail(invoice=XML)),
    "with its printout": mail(printout=pdf(rows("# FACTURA A-17", "Total | 1.452,00 €")), invoice=XML),
}


@pytest.mark.parametrize("case", WRAPPED)
def test_a_wrapped_invoice_reads_as_a_bare_one(case):
    assert is_document(WRAPPED[case])
    assert read(WRAPPED[case]) == read(XML)


def test_a_mail_with_no_attachment_is_read_itself():
    assert read(mail(sample("invoice.txt").decode())) == read(sample("invoice.txt"))


def test_each_attachment_is_given_and_a_damaged_one_is_noted():
    first = examine(mail(a=XML, b=XML.replace(b"A-17", b"A-18"), c=XML[:400]), Limits())
    found = [(each.attachment, each.fields["number"].value) for each in (first, *first.others)]
    assert (found, first.notes) == ([("a", "A-17"), ("b", "A-18")], ["several_documents", "attachment_skipped"])


def test_a_printout_with_another_total_than_its_xml_is_noted():
    printout = pdf(rows("# FACTURA A-17", "Total | 145,20 €"))
    assert read(mail(printout=printout, invoice=XML))["notes"] == ["attachment_differs"]


REFUSED = {
    "without its document": signed(None),
    "envelope is truncated": signed(XML)[:300],
    "e-mail is truncated": mail(invoice=XML)[:900],
    "more than 5": signed(signed(signed(signed(signed(signed(XML)))))),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_envelope_says_what_is_wrong(reason):
    with pytest.raises(ToolError, match=reason):
        read(REFUSED[reason])


@pytest.mark.parametrize(
    "content",
    [
        b"Date,Description,Amount\n2026-03-04,Invoice 77,-12.00\n",
        b":20:REF\n:25:123\n:60F:C260304EUR10,00\n",
        b"OFXHEADER:100\n<OFX>",
        b'<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt/></Document>',
        b'{"resourceSpans": []}',
        b"2026-03-04 10:00:01 ERROR invoice 77 failed\n",
        b"PK\x03\x04xl/workbook.xml",
        b"\x1f\x8b\x08",
    ],
)
def test_bank_data_spreadsheets_and_telemetry_are_left_to_others(content):
    assert not is_document(content)
