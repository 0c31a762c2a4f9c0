import pytest

from intake_desk_documents.formats.text_layer import makes_sense
from tests.specialists.documents.paper import pdf, read, rows

SENTENCE = "Invoice number 4471 from Kite Studio Limited, payable within thirty days. Total amount 120.00 with thanks"


@pytest.mark.parametrize("shift", [-29, -1, 1, 3, 13, 0x80, 0x4E00, 0xF000])
def test_shifted_letters_make_no_sense(shift):
    assert not makes_sense(["".join(chr(ord(char) + shift) for char in word) for word in SENTENCE.split()])


@pytest.mark.parametrize(
    "text",
    [
        SENTENCE,
        "Faktura sprzedaży Szczegóły płatności wartość brutto przelew Bydgoszcz źródło",
        "Счёт на оплату номер 12 поставщик покупатель итого к оплате",
        "SKU XJ-400 QTY 2 HDMI CBL 2M USB-C PSU 65W Total 45.00 VAT amount due",
        "发票号码 0412 合计 120.00 元，销售方 名称",
    ],
)
def test_other_languages_and_product_codes_do(text):
    assert makes_sense(text.split())


def test_a_page_whose_font_names_the_wrong_letters_is_read_by_ocr():
    page = rows("# Kite Studio Limited", "Invoice number 4471", "Payable within thirty days", "Total amount | £120.00")
    result = read(pdf(page, garbled=True))
    assert (result["number"], result["total"]) == ("4471", "120.00")
