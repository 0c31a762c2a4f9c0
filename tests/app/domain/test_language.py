import pytest

from intake_desk_service.domain.language import language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("¿Por qué va lento el gateway?", "es"),
        ("saldo ops-main", "es"),
        ("movimientos agt-7741", "es"),
        ("LATENCIA CHECKOUT-API", "es"),
        ("cuanto le qeda a agt-7741", "es"),
        ("balance ops-main", "en"),
        ("Order a gear", "en"),
        ("clear my calendar year", "en"),
        ("consultar agt-7741", "es"),
        ("classify /entrada/factura-de-la-luz.pdf", "en"),
        ("Pay José Muñoz 5 USD", "en"),
        ('Busca los spans con "deadline exceeded" en el gateway', "es"),
    ],
)
def test_terse_and_unaccented_texts_are_told_apart(text, language):
    assert language_of(text, default="es" if language == "en" else "en") == language


@pytest.mark.parametrize("text", ["agt-7741", "/entrada/88231.pdf", "12,50 USD", "no", ""])
@pytest.mark.parametrize("default", ["es", "en"])
def test_a_bare_value_keeps_the_language_of_the_thread(text, default):
    assert language_of(text, default) == default


@pytest.mark.parametrize(("text", "language"), [("Ayuda", "es"), ("vuelos", "es"), ("hotel", "en"), ("agt-7741", "en")])
def test_a_word_with_no_sign_is_spanish_if_only_spanish_examples_have_it(text, language):
    examples = ["Necesito ayuda con agt-7741", "¿Qué vuelos hay?", "Busca un hotel", "Find a hotel"]

    assert language_of(text, examples=examples) == language
