import pytest

from intake_desk import Caller, ToolError
from intake_desk_treasury import specialist

AGENT = Caller("agent", only={"accounts": ["agt-7741"]})


async def test_the_demo_is_the_same_however_often_it_loads(treasury):
    await specialist.demo.load(treasury.context())
    balance = await treasury.call("get_balance", account="agt-7741")
    assert (balance["currency"], balance["available_micros"], balance["held_micros"]) == ("USD", 4_812_400, 150_000)
    render = treasury.tool("get_balance").render
    assert "4.812.400µ disponibles" in render(balance, "es") and "150.000µ retenidos" in render(balance, "es")
    assert "4,812,400µ available" in render(balance, "en") and "150,000µ held" in render(balance, "en")


@pytest.mark.parametrize(
    ("name", "account"),
    [
        ("PROV-0042", "prov-0042"),
        ("suministros andinos sac", "prov-0042"),
        ("Suministros Andinos", "prov-0042"),
        ("20512345671", "prov-0042"),
        ("es91 2100 0418 4502 0005 1332", "prov-0108"),
        ("Papeleria Ejemplo SL", "prov-0108"),
    ],
)
async def test_an_account_is_found_by_any_of_its_names(embedded, name, account):
    assert (await embedded.call("get_balance", account=name))["account"] == account


async def test_an_unknown_account_gets_the_closest_one(treasury):
    with pytest.raises(ToolError) as refusal:
        await treasury.call("get_balance", account="agt-774")
    assert str(refusal.value) == 'No account "agt-774". Closest: agt-7741.'
    assert "agt-7741" in refusal.value.es
    for name in ("", "\x00", "%", "' OR 1=1 --", "outside:USD"):
        with pytest.raises(ToolError, match="No account"):
            await treasury.call("get_balance", account=name)


async def test_a_name_that_fits_two_accounts_picks_neither(embedded):
    await specialist.commands["ledger open"](embedded.context(), "prov-0043", tax_id="20512345671")
    with pytest.raises(ToolError, match=r"several accounts: prov-0042 \(USD\), prov-0043"):
        await embedded.call("pay", source="ops-main", destination="20512345671", amount_micros=1)


@pytest.mark.parametrize("tool", ["get_balance", "list_holds", "list_movements"])
async def test_a_limited_caller_cannot_tell_that_other_accounts_exist(embedded, tool):
    for name in ("ops-main", "ops-mai"):
        with pytest.raises(ToolError) as refusal:
            await embedded.call(tool, embedded.context(caller=AGENT), account=name)
        assert str(refusal.value) == f'No account "{name}" that you may use.'


async def test_a_limited_caller_sees_and_spends_only_its_own_but_pays_anyone(treasury):
    context = treasury.context(caller=AGENT)
    assert [each.value for each in await specialist.names(context)] == ["agt-7741"]
    assert [each["account"] for each in (await treasury.call("list_accounts", context))["accounts"]] == ["agt-7741"]
    with pytest.raises(ToolError, match="that you may use"):
        await treasury.call("pay", context, source="ops-main", destination="agt-7741", amount_micros=1)
    paid = await treasury.call("pay", context, source="agt-7741", destination="20512345671", amount_micros=1)
    assert paid["destination"] == "prov-0042"


async def test_movements_and_holds_account_for_the_balance(treasury):
    found = await treasury.call("list_movements", account="agt-7741")
    [hold] = (await treasury.call("list_holds", account="agt-7741"))["holds"]
    assert found["credits_micros"] - found["debits_micros"] - hold["amount_micros"] == 4_812_400
    newest = found["movements"][0]["at"]
    assert (await treasury.call("list_movements", account="agt-7741", since=newest))["movement_count"] == 1
    assert (await treasury.call("list_movements", account="agt-7741", until=newest))["movement_count"] == 2
    assert (await treasury.call("list_movements", account="agt-7741", until=newest[:10]))["movement_count"] == 3


@pytest.mark.parametrize(
    "period",
    [{"since": "ayer"}, {"until": "9999-12-31T23:59:59-05:00"}, {"since": "2026-03-02", "until": "2026-03-01"}],
)
async def test_a_period_that_makes_no_sense_is_refused(embedded, period):
    with pytest.raises(ToolError, match=r"Write a date|before it starts"):
        await embedded.call("list_movements", account="agt-7741", **period)


@pytest.mark.parametrize(
    ("tool", "arguments", "spanish", "english"),
    [
        ("list_holds", {"account": "agt-7741"}, "150.000µ (0,15 USD) para prov-0077", "for prov-0077"),
        ("list_holds", {"account": "ops-eur"}, "no tiene nada retenido", "has nothing held"),
        ("list_movements", {"account": "agt-7741"}, "3 movimientos", "-725,000µ (-0.725 USD) to prov-0077"),
        ("list_movements", {"account": "ops-eur", "until": "2001-01-31"}, "hasta el 31 ene 2001", "no movements"),
        ("list_accounts", {}, "Hay 7 cuentas", "prov-0042 (Suministros Andinos S.A.C.)"),
        ("pay", {"source": "agt-7741", "destination": "prov-0042", "amount_micros": 50_000}, "50.000µ", "Paid 50,000µ"),
    ],
)
async def test_results_are_worded_in_both_languages(embedded, tool, arguments, spanish, english):
    result = await embedded.call(tool, **arguments)
    assert spanish in embedded.tool(tool).render(result, "es")
    assert english in embedded.tool(tool).render(result, "en")
