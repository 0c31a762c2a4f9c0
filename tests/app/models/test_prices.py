import subprocess
import sys
from decimal import Decimal

import pytest
from pydantic import ValidationError

from intake_desk_service.domain.usage import Tokens
from intake_desk_service.models.prices import Price, Prices

TOKENS = Tokens(input=1000, cached_input=800, output=50)
MILLION = Tokens(input=1_000_000, output=0)
GATEWAY = "http://127.0.0.1:8020/v1"


def test_a_configured_price_is_exact_and_overrides_the_list():
    prices = Prices({"gpt-4o": Price(input="1.00", cached_input=0.1, output=2), "flat": Price(input="0.3", output="0")})
    assert prices.cost("gpt-4o", TOKENS) == Decimal("0.00038")
    assert prices.cost("flat", TOKENS) == Decimal("0.0003")


@pytest.mark.parametrize("name", ["gpt-4o-mini", "gpt-4o-mini-2024-07-18", "openai/gpt-4o-mini"])
@pytest.mark.parametrize("url", [None, GATEWAY])
def test_a_listed_model_is_priced_with_its_cached_tokens(name, url):
    assert Prices({}).cost(name, TOKENS, url) == Decimal("0.00012")


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("gpt-4o-mini", "https://api.openai.com/v1"),
        ("gpt-4o-mini", "https://acme.openai.azure.com/openai/v1"),
        ("openai/gpt-4o-mini", "https://openrouter.ai/api/v1"),
        ("models/gemini-2.5-flash", "https://generativelanguage.googleapis.com/v1beta/openai"),
        ("deepseek-chat", "https://api.deepseek.com/v1"),
    ],
)
def test_each_providers_own_names_are_in_the_list(name, url):
    assert Prices({}).cost(name, MILLION, url) > 0


def test_a_long_prompt_is_priced_in_its_tier():
    prices = Prices({})
    assert prices.cost("gpt-5.4", MILLION) > 1000 * prices.cost("gpt-5.4", Tokens(input=1000, output=0))


def test_cache_writes_have_their_own_configured_prices():
    tokens = Tokens(input=1000, cached_input=100, cache_write=500, cache_write_1h=200, output=0)
    prices = {"all": Price(input=1, cache_write=2, cache_write_1h=4, output=0), "plain": Price(input=1, output=0)}
    assert [Prices(prices).cost(name, tokens) for name in prices] == [Decimal("0.0019"), Decimal("0.001")]


@pytest.mark.parametrize(
    "name",
    ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", "bedrock/amazon.nova-pro-v1:0", "openai.gpt-oss-120b-1:0"],
)
def test_a_bedrock_version_is_no_ollama_tag(name):
    assert Prices({}).cost(name, TOKENS, GATEWAY) > 0


@pytest.mark.parametrize("name", ["my-model", "deepseek-r1:8b", "llama3.1:8", "gemini-like.gguf"])
def test_an_unknown_or_self_hosted_model_has_no_price(name):
    assert Prices({}).cost(name, TOKENS, GATEWAY) is None


@pytest.mark.parametrize("price", ["-1", "NaN", "1,50"])
def test_a_price_that_is_no_amount_is_refused(price):
    with pytest.raises(ValidationError, match="input"):
        Price(input=price, output="1")


def test_importing_the_model_loads_no_library_that_it_may_not_need():
    code = (
        "import sys, intake_desk_service.models.opening; "
        "print({'genai_prices', 'aiohttp', 'pydantic_ai'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
