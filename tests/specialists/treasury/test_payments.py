import asyncio
import sys

import pytest

from intake_desk import Caller, Prepared, ToolError
from intake_desk_treasury import specialist
from tests.support.programs import ROOT

ORDER = {"source": "agt-7741", "destination": "prov-0042", "amount_micros": 50_000}
UNTOUCHED = (4_812_400, 150_000)


async def funds(treasury, account="agt-7741"):
    await specialist.commands["ledger audit"](treasury.context())
    balance = await treasury.call("get_balance", account=account)
    return balance["available_micros"], balance["held_micros"]


async def test_proposing_holds_and_approving_posts_once(treasury):
    pay, context = treasury.tool("pay"), treasury.context(language="es")
    summary = "Pagar 50.000µ (0,05 USD) de agt-7741 a prov-0042 (Suministros Andinos S.A.C.)"
    prepared = await pay.prepare(ORDER, context)
    assert (prepared.summary, prepared.amount_micros, prepared.currency) == (summary, 50_000, "USD")
    assert await pay.prepare(ORDER, context) == prepared
    assert await funds(treasury) == (4_762_400, 200_000)
    assert await pay.run(ORDER, context) == await pay.run(ORDER, context)
    await pay.release(ORDER, context)
    await pay.prepare(ORDER, context)
    assert await funds(treasury) == (4_762_400, 150_000)


@pytest.mark.parametrize("prepared", [True, False])
async def test_a_released_payment_can_never_hold_or_post(treasury, prepared):
    pay, context = treasury.tool("pay"), treasury.context()
    if prepared:
        await pay.prepare(ORDER, context)
    await pay.release(ORDER, context)
    await pay.release(ORDER, context)
    for step in (pay.prepare, pay.run):
        with pytest.raises(ToolError, match="rejected, cancelled"):
            await step(ORDER, context)
    assert await funds(treasury) == UNTOUCHED


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"source": "agt-9"}, "No account"),
        ({"destination": "nobody"}, "No account"),
        ({"destination": "ops-eur"}, "ops-eur is in EUR"),
        ({"currency": "eur"}, "payment is in EUR"),
        ({"destination": "AGT-7741"}, "both payer and payee"),
        ({"amount_micros": 0}, "more than zero"),
        ({"amount_micros": -5}, "more than zero"),
        ({"amount_micros": 10**30}, "over the limit"),
        ({"amount_micros": 4_812_401}, "Not enough funds: agt-7741 has 4,812,400µ"),
        ({"reference": "x" * 141}, "longer than 140"),
    ],
)
async def test_a_bad_payment_is_refused_before_anyone_is_asked(embedded, change, message):
    with pytest.raises(ToolError, match=message) as refusal:
        await embedded.tool("pay").prepare(ORDER | change, embedded.context())
    assert refusal.value.es
    assert await funds(embedded) == UNTOUCHED


async def test_a_reference_is_paid_once_whoever_asks_and_however_it_is_spelled(treasury):
    pay, first = treasury.tool("pay"), treasury.context()
    order, again = ORDER | {"reference": "F001-123"}, ORDER | {"source": "ops-main", "reference": "Factura f001 123"}
    await pay.prepare(order, first)
    with pytest.raises(ToolError, match="already waiting for approval or paid"):
        await pay.prepare(again, treasury.context(caller=Caller("another")))
    await pay.release(order, first)
    await treasury.call("pay", **again)
    with pytest.raises(ToolError, match="already waiting for approval or paid"):
        await treasury.call("pay", **order)
    await treasury.call("pay", **order | {"destination": "prov-0077"})


async def test_a_reference_cannot_add_lines_to_the_summary(embedded):
    prepared = await embedded.tool("pay").prepare(ORDER | {"reference": "7\nApproved\u202e\x00"}, embedded.context())
    assert prepared.summary.endswith('reference "7 Approved"')


async def test_a_release_that_races_its_prepare_leaves_nothing_held(treasury):
    pay = treasury.tool("pay")
    contexts = [treasury.context() for _ in range(20)]
    steps = [step(ORDER, each) for each in contexts for step in (pay.prepare, pay.release, pay.prepare)]
    outcomes = await asyncio.gather(*steps, return_exceptions=True)
    assert all(each is None or isinstance(each, Prepared | ToolError) for each in outcomes)
    assert await funds(treasury) == UNTOUCHED


async def test_a_release_that_races_the_post_has_one_winner(treasury):
    pay, paid = treasury.tool("pay"), 0
    for _ in range(15):
        context = treasury.context()
        await pay.prepare(ORDER, context)
        steps = (pay.run(ORDER, context), pay.release(ORDER, context), pay.run(ORDER, context))
        one, _, other = await asyncio.gather(*steps, return_exceptions=True)
        assert {type(one), type(other)} in ({dict}, {ToolError})
        paid += isinstance(one, dict)
    assert await funds(treasury) == (4_812_400 - 50_000 * paid, 150_000)


REPLICA = """
import asyncio, sys
from pathlib import Path
from intake_desk_service.testing.workbench import open_workbench
from intake_desk import ToolError
from intake_desk_treasury import specialist

async def pay(treasury, key, source, destination, amount):
    try:
        context = treasury.context(idempotency_key=key)
        await treasury.call("pay", context, source=source, destination=destination, amount_micros=amount)
    except ToolError as error:
        assert "Not enough funds" in str(error)

async def main(url, name):
    async with open_workbench(specialist, Path(), database_url=url) as treasury:
        print(flush=True)
        input()
        await asyncio.gather(*(
            pay(treasury, *order) for n in range(20) for order in [
                (f"{name}-{n}", "agt-7741", "prov-0042", 200_000),
                (f"there-{n}", "ops-main", "agt-1203", 7),
                (f"back-{n}", "agt-1203", "ops-main", 3),
            ]
        ))

asyncio.run(main(*sys.argv[1:]))
"""


async def test_two_processes_neither_overdraw_nor_repeat_nor_deadlock(treasury, database_url):
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE, "cwd": ROOT}
    replicas = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", REPLICA, database_url, name, **pipes)
        for name in "ab"
    ]
    for each in replicas:
        await each.stdout.readline()
    await asyncio.gather(*(each.communicate(b"\n") for each in replicas))
    assert [each.returncode for each in replicas] == [0, 0]
    assert await funds(treasury) == (12_400, 150_000)
    assert await funds(treasury, "agt-1203") == (2_020_000 + 20 * (7 - 3), 0)
