"""Plain requests reach the right tool with no model."""

import pytest

from intake_desk import Name
from intake_desk_service.models.builtin import BuiltinModel
from tests.app.models.builtin.conversation import Conversation, bundled_profiles
from tests.support.payables import MOON_IBAN

NAMES = {"treasury": [Name("accounts", "petty"), Name("accounts", "oak", ["Oak Tools Ltd"])]}
PAID = {"source": "petty", "destination": "oak"}
READINGS = {
    "pay invoice OT-41 from Oak Tools from petty": ("pay", PAID | {"reference": "OT-41"}),
    "paga la factura OT 41 de Oak Tools desde petty": ("pay", PAID | {"reference": "OT 41"}),
    "pay 2025/41 from petty": ("pay", {"source": "petty", "reference": "2025/41"}),
    "paga la factura de Oak Tools desde petty": ("pay", PAID | {"outstanding": True}),
    f"Set up Ash Paper as a vendor, IBAN {MOON_IBAN}": ("add_supplier", {"name": "Ash Paper", "iban": MOON_IBAN}),
    "da de alta al proveedor Fresno S.A.": ("add_supplier", {"name": "Fresno S.A."}),
    "what's oak's IBAN?": ("get_supplier", {"supplier": "oak"}),
    "what is due by Friday?": ("list_invoices", {"by": "due_date", "due_until": "2025-03-14"}),
    "¿qué vence antes de fin de mes?": ("list_invoices", {"by": "due_date", "due_until": "2025-03-31"}),
    "¿quién autorizó el pago a oak?": ("payment_status", {"supplier": "oak"}),
}


@pytest.fixture(scope="module")
def model(model_cache):
    return BuiltinModel(model_cache)


@pytest.mark.parametrize("text", READINGS)
async def test_a_request_is_read_whole(model, text):
    outcome = await Conversation(model, bundled_profiles(), NAMES).say(text)
    assert (outcome.calls, outcome.unhandled, outcome.asked) == ([READINGS[text]], [], None)
