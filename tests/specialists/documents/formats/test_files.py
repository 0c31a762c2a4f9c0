import pytest
from PIL import Image

from intake_desk import ToolError
from tests.specialists.documents.paper import pdf, read, rows, sample, saved

PAGE = rows("# Kite Studio Ltd | # INVOICE", "| Invoice no. 77", "| Date: 4 March 2026", "Total | £120.00")
NOISE = saved(Image.effect_noise((200, 200), 60), "PNG")
KEY = b"<" + b"ab" * 32 + b">"
ENCRYPTED = pdf(PAGE).replace(
    b"/Root 1 0 R", b"/Root 1 0 R/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O%s/U%s>>" % (KEY, KEY)
)
REFUSED = {
    "empty": (b"", "is empty", "está vacío"),
    "blank": (b"\xef\xbb\xbf \r\n", "is empty", "está vacío"),
    "cut pdf": (pdf(PAGE)[:-200], "truncated", "truncado"),
    "cut png": (NOISE[:9000], "truncated", "truncada"),
    "cut xml": (sample("ubl.xml")[:900], "truncated", "truncado"),
    "damaged pdf": (b"%PDF-1.7\nnothing\n%%EOF", "damaged", "dañado"),
    "encrypted": (ENCRYPTED, "encrypted", "cifrado"),
    "zip": (b"PK\x03\x04" + bytes(40), "Office file, which is not supported", "no se admite"),
    "web page": (b"<!DOCTYPE html><p>Total 5", "web page", "página web"),
    "binary": (bytes(range(256)), "not supported", "no se admite"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_cannot_be_read_says_why_in_both_languages(case):
    content, english, spanish = REFUSED[case]
    with pytest.raises(ToolError, match=english) as refusal:
        read(content)
    assert spanish in refusal.value.es


def test_pages_pixels_and_characters_have_limits():
    with pytest.raises(ToolError, match="3 pages, over the limit of 2"):
        read(pdf(PAGE, PAGE, PAGE), max_pages=2)
    picture = Image.new("1", (1100, 1000))
    for kind in ("PNG", "PDF"):
        with pytest.raises(ToolError, match="limit of 1 megapixels"):
            read(saved(picture.convert("L"), kind), max_megapixels=1)
    for content in (pdf(PAGE), sample("invoice.txt")):
        with pytest.raises(ToolError, match="limit of 20 characters"):
            read(content, max_characters=20)


def test_a_page_printed_sideways_reads_as_an_upright_one():
    assert read(pdf(PAGE, turn=True)) == read(pdf(PAGE))
    assert read(pdf(PAGE))["total"] == "120.00"


def test_the_order_in_which_a_pdf_draws_its_words_changes_nothing():
    assert read(pdf(PAGE[::-1])) == read(pdf(PAGE))


def test_a_blank_pdf_has_no_text():
    assert read(pdf([])) == {"type": "other", "notes": ["no_text"]}


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_plain_text_reads_the_same_however_it_was_saved(codec, ending):
    assert read(sample("invoice.txt").decode().replace("\n", ending).encode(codec)) == {
        "type": "invoice",
        "customer": "Hostelería Sur S.A.",
        "customer_tax_id": "A58818501",
        "due_date": "2026-04-03",
        "net": "1200.00",
        "tax": "252.00",
        "number": "A-17",
        "date": "2026-03-04",
        "total": "1452.00",
        "currency": "EUR",
        "issuer": "Talleres Cañón S.L.",
        "tax_id": "ESB12345674",
        "iban": "ES9121000418450200051332",
        "notes": [],
    }
