import csv
import io
from datetime import UTC, datetime, timedelta

import pytest

from intake_desk import Caller, ToolError

ACCOUNT = "12345678"
HEADER = "Account,Date,Description,Amount,Balance\n"
MARCH = f"""\
{ACCOUNT},2026-03-02,Nómina marzo,2000.00,3000.00
{ACCOUNT},2026-03-05,Gas Natural 0311,-50.00,2950.00
{ACCOUNT},2026-03-13,Gastos de envío,-10.00,2940.00
{ACCOUNT},2026-03-20,PAPELERIA EJEMPLO A-2291,-96.80,2843.20
"""
APRIL = f"{ACCOUNT},2026-04-06,Gas Natural 0412,-70.00,2773.20\n"
MAY = f"{ACCOUNT},2026-05-07,Comisiones,-3.20,2770.00\n"
FILES = {"bank.csv": (HEADER + MARCH + APRIL).encode()}


async def load(treasury, rows):
    await treasury.call("import_statement", treasury.context(files={"f": (HEADER + rows).encode()}), file="f")


QUESTIONS = [
    ({"text": "gas"}, (2, 0, 120)),
    ({"text": "nominas"}, (1, 2000, 0)),
    ({"text": "a2291"}, (1, 0, 96.8)),
    ({"text": "gas", "since": "2026-04-01"}, (1, 0, 70)),
    ({"payee": "prov-0108"}, (1, 0, 96.8)),
    ({"payee": "Gas Natural S.A."}, (2, 0, 120)),
    ({"direction": "outgoing", "above_micros": 50_000_000}, (2, 0, 166.8)),
    ({"below_micros": 50_000_001, "until": "2026-03-05"}, (1, 0, 50)),
    ({"amount_micros": 10_000_000}, (1, 0, 10)),
    ({"text": ".*"}, (0, 0, 0)),
]


async def test_an_import_and_an_attached_statement_give_the_same_sums(treasury):
    await load(treasury, MARCH + APRIL)
    for asked, expected in QUESTIONS:
        for source in ({"account": ACCOUNT}, {"file": "bank.csv"}):
            found = await treasury.call("list_movements", treasury.context(files=FILES), limit=1, **source, **asked)
            assert (found["movement_count"], found["credits_micros"] / 1e6, found["debits_micros"] / 1e6) == expected


async def test_the_ledger_is_searched_by_payee_and_a_transfer_counts_once(embedded):
    for asked in ({"payee": "Example Compute"}, {"text": "usage"}):
        found = await embedded.call("list_movements", **asked)
        assert (found["movement_count"], found["credits_micros"], found["debits_micros"]) == (3, 0, 1_517_600)
    assert (await embedded.call("list_movements", account="prov-0077", direction="outgoing"))["other_way"][
        "movement_count"
    ] == 3
    assert (await embedded.call("list_movements", account="agt-1203", text="compute"))["debits_micros"] == 480_000


async def test_the_ledger_and_a_bank_are_never_added_together(embedded):
    await load(embedded, MARCH)
    found = await embedded.call("list_movements", payee="Papelería Ejemplo")
    assert found["debits_micros"] is None
    assert [(each["account"], each["debits_micros"]) for each in found["totals"]] == [
        ("ops-eur", 96_800_000),
        (ACCOUNT, 96_800_000),
    ]
    assert "ops-eur (libro): salieron 96,80 EUR" in embedded.tool("list_movements").render(found, "es")


async def test_a_supplier_named_beside_a_statement_is_its_payee(embedded):
    found = await embedded.call("list_movements", embedded.context(files=FILES), file="bank.csv", account="prov-0108")
    assert (found["criteria"]["payee"], found["debits_micros"]) == ("prov-0108", 96_800_000)


async def test_movements_are_grouped_and_ranked(embedded):
    async def ask(**asked):
        return await embedded.call("list_movements", embedded.context(files=FILES), file="bank.csv", **asked)

    by_payee, by_month = [(await ask(direction="outgoing", group_by=key))["groups"] for key in ("payee", "month")]
    assert (by_payee[0]["name"], by_payee[0]["debits_micros"]) == ("Gas Natural", 120_000_000)
    assert [(each["name"], each["movement_count"]) for each in by_month] == [("2026-03", 3), ("2026-04", 1)]
    assert (await ask(direction="outgoing", sort="largest"))["movements"][0]["amount_micros"] == -96_800_000


async def test_a_question_that_cannot_be_applied_is_refused(embedded):
    for asked, message in [
        ({}, "Which account"),
        ({"account": "ops-main", "above_micros": 1, "currency": "EUR"}, "never converted"),
        ({"account": "ops-eur", "file": "bank.csv"}, "not a statement of"),
    ]:
        with pytest.raises(ToolError, match=message):
            await embedded.call("list_movements", embedded.context(files=FILES), **asked)


async def test_a_limited_caller_searches_and_exports_only_its_own(embedded):
    await load(embedded, MARCH)
    context = embedded.context(files=FILES, caller=Caller("c", only={"accounts": ["agt-1203"]}))
    assert (await embedded.call("list_movements", context, payee="prov-0077", export=True))["movement_count"] == 1
    assert b"USAGE-5203" in context.host.files[0].content and b"Example Compute" not in context.host.files[0].content
    assert (await embedded.call("list_movements", context, text="gas"))["movement_count"] == 0
    with pytest.raises(ToolError, match="may not use"):
        await embedded.call("list_movements", context, file="bank.csv")


@pytest.mark.parametrize(("language", "delimiter", "amount"), [("en", ",", "-1234.50"), ("es", ";", "-1234,50")])
async def test_an_export_has_every_row_and_text_stays_text(embedded, language, delimiter, amount):
    texts = ["=1+1", "@x", "0012", "3-4", "MAR-26", "a;=1", "Ñandú"]
    rows = "".join(f'2026-03-13,"{text}",-1234.5\n' for text in texts)
    context = embedded.context(files={"f": f"Date,Text,Amount\n{rows}".encode()}, language=language)
    await embedded.call("list_movements", context, file="f", export=True, limit=1)
    content = context.host.files[0].content
    _, *written = csv.reader(io.StringIO(content.decode()), delimiter=delimiter)
    assert content.startswith(b"\xef\xbb\xbf") and {row[5] for row in written} == {amount}
    assert [row[3] for row in written] == ["'=1+1", "'@x", "'0012", "'3-4", "'MAR-26", "a;'=1", "Ñandú"]


async def test_an_imported_balance_at_a_date_says_when_a_statement_is_missing(treasury):
    async def on(day):
        context = treasury.context()
        found = await treasury.call("get_balance", context, account=ACCOUNT, at=day)
        return found["available_micros"] / 1e6, found["as_of"], bool(context.host.unhandled)

    await load(treasury, MAY)
    await load(treasury, MARCH)
    assert await on("2026-02-28") == (1000, "2026-02-28", False)
    assert await on("2026-03-13") == (2940, "2026-03-13", False)
    assert await on("2026-03-19T23:59:59Z") == (2940, "2026-03-19", False)
    assert await on("2026-04-15") == (2843.2, "2026-03-20", True)
    assert await on("2026-07-01") == (2770, "2026-05-07", True)
    with pytest.raises(ToolError, match="No statement gives the balance"):
        await on("2026-01-15")
    await load(treasury, APRIL)
    assert await on("2026-04-15") == (2773.2, "2026-04-15", False)


async def test_every_format_gives_the_same_balance_at_a_date(embedded, samples):
    for text in samples.values():
        context = embedded.context(files={"f": text.encode()})
        result = await embedded.call("read_statement", context, file="f", at="2026-03-14")
        assert (
            embedded.tool("read_statement")
            .render(result, "en")
            .startswith("f. Balance at the end of 14 Mar 2026: 2,241.50 EUR.")
        )


async def test_the_ledgers_past_balance_is_what_was_booked_by_then(treasury):
    moment = datetime.now(UTC)
    *_, first = (await treasury.call("list_movements", account="agt-7741"))["movements"]
    yesterday = (moment - timedelta(days=2)).date().isoformat()
    assert (await treasury.call("get_balance", account="agt-7741", at=yesterday))["available_micros"] == 0
    just_after = datetime.fromisoformat(first["at"]) - timedelta(seconds=1, microseconds=-1)
    past = await treasury.call("get_balance", account="agt-7741", at=just_after.isoformat())
    assert (past["available_micros"], past["held_micros"]) == (6_000_000, 0)


async def test_a_statement_answers_with_the_figures_that_were_asked_for(embedded, samples):
    context = embedded.context(files={"f": samples["ofx1.ofx"].encode()})
    result = await embedded.call("read_statement", context, file="f", figures=["debits", "opening"])
    said = embedded.tool("read_statement").render(result, "es")
    assert said.startswith("f. Total de cargos: 90,20 EUR. Saldo inicial: no consta en el archivo.")
    assert "Saldo final" not in said
