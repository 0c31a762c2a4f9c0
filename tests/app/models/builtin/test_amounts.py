import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk_service.models.builtin.text.tokens import tokenize
from intake_desk_service.models.builtin.values.amounts import amounts_in


def read(text, language):
    return [(each.micros, each.currency) for each in amounts_in(tokenize(text), language)]


@pytest.mark.parametrize(
    ("text", "language", "micros", "currency"),
    [
        ("150.000µ", "en", 150_000, None),
        ("150,000 μ", "es", 150_000, None),
        ("150 000 micros", "es", 150_000, None),
        ("1,250.50 USD", "es", 1_250_500_000, "USD"),
        ("1.250,50€", "en", 1_250_500_000, "EUR"),
        ("12,50 €", "es", 12_500_000, "EUR"),
        ("1.250 €", "es", 1_250_000_000, "EUR"),
        ("0.125 USD", "en", 125_000, "USD"),
        ("USD 40", "en", 40_000_000, "USD"),
        ("$300 MXN", "es", 300_000_000, "MXN"),
        ("$2.5k", "en", 2_500_000_000, "USD"),
        ("1,5 millones de µ", "es", 1_500_000, None),
        ("doscientos treinta y cinco euros", "es", 235_000_000, "EUR"),
        ("two thousand five hundred dollars", "en", 2_500_000_000, "USD"),
        ("twenty-five dollars", "en", 25_000_000, "USD"),
    ],
)
def test_amounts_are_read_as_people_type_them(text, language, micros, currency):
    assert read(text, language) == [(micros, currency)]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("1.250 USD", "en"),
        ("1,250 €", "es"),
        ("50", "en"),
        ("-5 USD", "en"),
        ("$.50", "en"),
        ("$5m", "en"),
        ("5-6 USD", "en"),
        ("1,5µ", "es"),
        ("1,2,3 USD", "en"),
        ("12 euros con 50", "es"),
        ("doce con cincuenta euros", "es"),
        ("twelve fifty dollars", "en"),
        ("medio millón de µ", "es"),
        ("un millón y medio de µ", "es"),
    ],
)
def test_an_amount_that_could_be_misread_has_no_value(text, language):
    assert all(micros is None for micros, _ in read(text, language))


@pytest.mark.parametrize("number", ["9" * 5000, "9" + " 999" * 12, "9" + " million" * 6], ids=len)
@pytest.mark.parametrize(
    "text",
    [
        "movements of ops-main over {} EUR",
        "requests to checkout slower than {} ms",
        "pay {} EUR from ops-main to prov-0042",
        "last {} movements of ops-main",
    ],
)
async def test_a_number_beyond_any_quantity_is_neither_used_nor_dropped(desk, text, number):
    outcome = await desk.say(text.format(number))
    assert "999999" not in str(outcome.calls)
    assert outcome.unhandled or not outcome.calls


@given(st.integers(1, 10**11), st.sampled_from([",.", ".,", " ,", "'."]), st.sampled_from(["es", "en"]))
def test_an_amount_with_cents_reads_the_same_in_any_convention(cents, marks, language):
    written = f"{cents // 100:,}".replace(",", marks[0]) + f"{marks[1]}{cents % 100:02}"
    assert read(f"{written} EUR", language) == [(cents * 10_000, "EUR")]
