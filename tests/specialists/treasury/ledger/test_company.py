from datetime import UTC, datetime, timedelta

import pytest
from pydantic import ValidationError

import intake_desk_documents
from intake_desk import ToolError
from intake_desk_treasury import specialist
from tests.support.payables import OAK, OAK_IBAN, OTHER_IBAN, invoice
from tests.support.programs import ROOT

ORDER = {"source": "cash", "destination": "rent", "amount_micros": 30, "reference": "R-1"}


@pytest.fixture
async def own(open_specialist, database_url, monkeypatch):
    """Treasury on the ledger that the manual gives as its example."""
    monkeypatch.syspath_prepend(ROOT / "docs" / "examples")
    settings = {"ledger": "company_ledger:Ledger", "ledger_options": {"funds": {"cash": 100, "rent": 0}}}
    options = {"database_url": database_url, "demo": True, "others": [intake_desk_documents.specialist]}
    async with open_specialist(specialist, settings=settings, **options) as opened:
        yield opened


async def test_payments_move_money_in_the_companys_ledger(own):
    await own.call("pay", **ORDER)
    assert (await own.call("get_balance", account="rent"))["available_micros"] == 30
    assert (await own.call("list_movements", account="cash"))["debits_micros"] == 30
    with pytest.raises(ToolError, match="Not enough"):
        await own.call("pay", **ORDER | {"amount_micros": 71, "reference": None})
    with pytest.raises(ToolError, match="No account"):
        await own.call("get_balance", account="ops-main")
    with pytest.raises(ToolError, match="another ledger"):
        await specialist.commands["ledger audit"](own.context())


async def test_a_reference_is_still_paid_once(own):
    pay, first = own.tool("pay"), own.context()
    await pay.prepare(ORDER, first)
    await pay.prepare(ORDER, first)
    with pytest.raises(ToolError, match="already waiting"):
        await pay.prepare(ORDER, own.context())
    assert (await own.call("list_holds", account="cash"))["held_micros"] == 30
    await pay.release(ORDER, first)
    second = own.context()
    await own.call("pay", second, **ORDER)
    await pay.release(ORDER, second)
    with pytest.raises(ToolError, match="already waiting"):
        await pay.prepare(ORDER, own.context())


async def test_a_tool_that_needs_more_of_the_ledger_names_the_method(own):
    attached = own.context(files={"a.txt": invoice(unit="USD")})
    calls = [
        ("add_supplier", {"name": "Oak Tools"}, "open"),
        ("change_iban", {"supplier": "rent", "iban": OAK_IBAN}, "set_iban"),
        ("pay", {"source": "cash", "document": "a.txt"}, "accounts"),
    ]
    for tool, arguments, method in calls:
        with pytest.raises(ToolError, match=rf"needs the method {method}\(\)"):
            await own.call(tool, attached, **arguments)
    prepared = await own.tool("pay").prepare(ORDER | {"reference": None}, attached)
    assert {each.code for each in prepared.warnings} == {"payee_differs", "amount_differs"}


async def test_suppliers_are_kept_in_a_ledger_that_has_the_optional_methods(own):
    ledger, known = own.context().resources.ledger._own, {}
    balance = ledger.balance

    async def with_details(account):
        return (found := await balance(account)) and found | known.get(account, {})

    async def accounts():
        return [await with_details(each) for each in ledger.funds]

    async def open_account(account, **details):
        ledger.funds[account], known[account] = 0, details
        return True

    async def set_iban(account, iban):
        known[account]["iban"] = iban

    ledger.balance, ledger.accounts, ledger.open, ledger.set_iban = with_details, accounts, open_account, set_iban
    ledger.funds["cash"] = 120_000_000
    await own.call("add_supplier", name=OAK[0], tax_id=OAK[1], iban=OTHER_IBAN)
    await own.call("change_iban", supplier=OAK[1], iban=OAK_IBAN)
    paid = await own.call("pay", own.context(files={"a.txt": invoice(unit="USD")}), source="cash", document="a.txt")
    assert (paid["iban"], ledger.funds["oak-tools"]) == (OAK_IBAN, 120_000_000)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"ledgr": "x:y"}, ValidationError, "ledgr"),
        ({"ledger": "no_such_module:Ledger"}, ValidationError, "no_such_module"),
        ({"ledger": "builtins:object"}, TypeError, "lacks balance, movements, hold, post, void"),
    ],
)
async def test_a_wrong_setting_is_named_at_start(open_specialist, settings, error, message):
    with pytest.raises(error, match=message):
        async with open_specialist(specialist, settings=settings):
            pass


async def test_five_methods_are_enough_to_reconcile_and_to_look_back(own):
    await own.call("pay", **ORDER)
    today = datetime.now(UTC).date()
    context = own.context(files={"f": f"Date,Text,Amount\n{today},Rent,-0.00003\n".encode()})
    assert (await own.call("reconcile", context, account="cash", file="f"))["counts"]["suggested"] == 1
    earlier = (today - timedelta(days=2)).isoformat()
    assert (await own.call("get_balance", account="cash", at=earlier))["available_micros"] == 100
    with pytest.raises(ToolError, match=r"accounts\(\)"):
        await own.call("list_movements", payee="rent")
