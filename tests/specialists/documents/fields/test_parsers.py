import datetime
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from intake_desk_documents.fields.amounts import figures, parse, spelled
from intake_desk_documents.fields.checksums import is_iban, tax_id_holds
from intake_desk_documents.fields.dates import dates
from intake_desk_documents.layout import fold
from tests.specialists.documents.paper import read

LOCALES = st.sampled_from(
    [
        "en_US",
        "en_GB",
        "en_IN",
        "es_ES",
        "es_MX",
        "es_AR",
        "es_PE",
        "fr_FR",
        "de_DE",
        "de_CH",
        "nl_NL",
        "it_IT",
        "pt_BR",
    ]
)
DAYS = st.dates(datetime.date(1990, 1, 1), datetime.date(2060, 12, 31))


@given(st.integers(-(10**11), 10**11), LOCALES, st.sampled_from(["EUR", "USD"]))
def test_an_amount_reads_back_as_any_locale_prints_it(cents, locale, currency):
    amount = Decimal(cents).scaleb(-2)
    [figure] = figures(fold(format_currency(amount, currency, locale=locale)))
    assert figure.value(None) == amount


@given(st.integers(1000, 999_999), st.sampled_from(".,"))
def test_three_digits_after_one_separator_depend_on_the_document(number, separator):
    written = f"{number:,}".replace(",", separator)
    assert parse(written) is None
    assert parse(written, separator) == Decimal(number) / 1000
    assert parse(written, "," if separator == "." else ".") == number


@pytest.mark.parametrize("written", ["1,23,4", "1.234.56", "12,34.567,00", "1,2345.00", "1" * 16])
def test_a_badly_grouped_number_is_no_amount(written):
    assert parse(written, ".") is None


@pytest.mark.parametrize("written", ["(12.50)", "12,50-", "-$12.50", "$-12.50", "12.50 dr", "($12.50)"])
def test_accountants_ways_of_writing_a_negative_amount(written):
    assert [figure.value(None) for figure in figures(written)] == [Decimal("-12.50")]


@given(st.decimals(-(10**9), 10**9, places=4))
def test_spelling_an_amount_keeps_its_value(amount):
    assert Decimal(spelled(amount)) == amount


@given(DAYS, LOCALES, st.sampled_from(["short", "medium", "long", "full"]))
def test_a_date_reads_back_as_any_locale_prints_it(day, locale, length):
    [written] = dates(fold(format_date(day, length, locale=locale)))
    assert written.date("month" if locale == "en_US" else "day") == day


@given(DAYS)
def test_a_date_that_can_be_read_two_ways_is_not_guessed(day):
    [written] = dates(f"{day:%d/%m/%Y}")
    assert written.date(None) == (day if day.day > 12 or day.day == day.month else None)


@given(st.text())
def test_folding_keeps_every_character_in_its_place(text):
    assert len(fold(text)) == len(text)


@given(
    st.lists(
        st.sampled_from(
            [
                *"0123456789.,-/:$€() \n",
                "Total",
                "Invoice",
                "Fecha",
                "may",
                "No",
                "IBAN ES",
                "S.A.",
                "Bill to",
                "Net pay",
                "Saldo",
                "  ",
            ]
        ),
        max_size=60,
    )
)
def test_any_jumble_of_labels_and_figures_is_read_without_a_crash(parts):
    result = read(("Factura\n" + "".join(parts)).encode())
    assert Decimal(result.get("total", 0)).is_finite()


@given(st.integers(2, 23), st.integers(1, 9))
def test_one_wrong_digit_spoils_an_iban(place, shift):
    iban = "ES9121000418450200051332"
    assert is_iban(iban)
    assert not is_iban(f"{iban[:place]}{(int(iban[place]) + shift) % 10}{iban[place + 1 :]}")


@pytest.mark.parametrize(
    ("country", "number"),
    [
        *[("ES", "B12345674"), ("ES", "12345678Z"), ("ES", "X1234567L"), ("PE", "20512345671"), ("AR", "30712345671")],
        *[("CL", "760864285"), ("BR", "11222333000181"), (None, "DE136695976"), (None, "FR40303265045")],
        *[("IT", "00743110157"), (None, "BE0403019261"), ("PT", "501964843")],
    ],
)
def test_a_tax_id_holds_until_a_digit_is_misread(country, number):
    assert tax_id_holds(number, country) is True
    assert tax_id_holds(f"{number[:5]}{(int(number[5]) + 1) % 10}{number[6:]}", country) is False
