import asyncio
from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk import Caller, ToolError
from intake_desk_treasury.bank import overlap, storing
from intake_desk_treasury.formats.statement import Entry, Statement

IBAN = "ES9399990001300000000017"


async def load(treasury, text, caller=None, **arguments):
    context = treasury.context(files={"f": text.encode()}, caller=caller)
    return (await treasury.call("import_statement", context, file="f", **arguments))["accounts"]


def mt940(opening, *movements, account="123", currency="EUR"):
    lines = [f":61:2603{day:02}D{amount},NMSC\n:86:{text}" for day, amount, text in movements]
    closing = opening - sum(amount for _, amount, _ in movements)
    end = f":62F:C2603{movements[-1][0]:02}{currency}{closing},"
    return "\n".join([":20:1", f":25:{account}", f":60F:C260301{currency}{opening},", *lines, end, "-\n"])


async def test_one_month_in_every_format_is_recorded_once(treasury, samples):
    results = [(await load(treasury, samples[name], account=IBAN))[0] for name in ["camt053.xml", *sorted(samples)]]
    assert [(each["account"], each["added"]) for each in results] == [(IBAN, 4)] + [(IBAN, 0)] * len(samples)
    balance = await treasury.call("get_balance", account="es93 9999 0001 3000 0000 0017")
    assert (balance["available_micros"], balance["imported"], balance["as_of"]) == (2_160_300_000, True, "2026-03-19")


async def test_imports_at_the_same_time_add_each_movement_once(treasury, samples):
    results = await asyncio.gather(*(load(treasury, samples["mt940.sta"]) for _ in range(4)))
    assert sorted(each[0]["added"] for each in results) == [0, 0, 0, 4]


async def test_imported_movements_are_listed_by_date(treasury, samples):
    await load(treasury, samples["camt053.xml"])

    async def during(**period):
        found = await treasury.call("list_movements", account=IBAN, **period)
        return found["movement_count"], found["debits_micros"]

    assert await during(since="2026-03-13", until="2026-03-13") == (2, 9_000_000)
    assert await during(since="2026-03-13T00:00:00+01:00", until="2026-03-19T00:00:00+01:00") == (2, 9_000_000)
    assert await during(since="2026-03-03", limit=1) == (3, 90_200_000)
    assert await during(until="2026-03-01") == (0, 0)


async def test_an_imported_balance_cannot_be_spent(embedded, samples):
    await load(embedded, samples["camt053.xml"])
    with pytest.raises(ToolError, match="only known from imported statements"):
        await embedded.call("pay", source=IBAN, destination="prov-0108", amount_micros=1)
    before = await embedded.call("get_balance", account="ops-eur")
    [stored] = await load(embedded, samples["bank.csv"], account="ops-eur")
    assert stored["account"] == "ops-eur-bank"
    assert await embedded.call("get_balance", account="ops-eur") == before


async def test_equal_movements_in_consecutive_statements_of_one_day_are_two(embedded):
    morning, evening = mt940(100, (13, 5, "coffee")), mt940(95, (13, 5, "coffee"))
    assert [(await load(embedded, each))[0]["added"] for each in (evening, morning, evening, morning)] == [1, 1, 0, 0]
    assert (await embedded.call("get_balance", account="123"))["available_micros"] == 90_000_000


async def test_a_statement_twice_in_one_file_counts_once(embedded):
    assert (await load(embedded, mt940(100, (13, 5, "coffee")) * 2))[0]["added"] == 1


async def test_an_older_statement_does_not_turn_the_balance_back(treasury):
    await load(treasury, mt940(95, (14, 10, "lunch")))
    await load(treasury, mt940(100, (13, 5, "coffee")))
    assert (await treasury.call("get_balance", account="123"))["available_micros"] == 85_000_000


async def test_one_number_in_two_currencies_is_two_accounts(embedded):
    stored = await load(embedded, mt940(100, (13, 5, "a")) + mt940(50, (13, 5, "a"), currency="USD"))
    assert [(each["account"], each["added"]) for each in stored] == [("123", 1), ("123-USD", 1)]


async def test_an_export_without_an_account_joins_the_one_that_it_overlaps(treasury):
    def export(*rows):
        return "Date,Text,Amount\n" + "".join(f"2026-03-{day:02},{text},{amount}\n" for day, text, amount in rows)

    [first] = await load(treasury, export((1, "rent", -500), (5, "tea", -2), (9, "tea", -2)))
    [second] = await load(treasury, export((5, "tea", -2), (9, "tea", -2), (9, "tea", -2), (12, "pay", 900)))
    [other] = await load(treasury, export((2, "fuel", -40), (9, "tea", -2), (10, "fuel", -40)))
    assert (second["account"], second["added"], second["already_known"]) == (first["account"], 2, 2)
    assert (other["account"] != first["account"], other["added"]) == (True, 3)
    assert (await treasury.call("get_balance", account=first["account"]))["available_micros"] is None


async def test_ambiguous_dates_are_never_stored(embedded):
    text = "Date,Amount\n01/02/2026,5.00\n"
    with pytest.raises(ToolError, match="ambiguous"):
        await load(embedded, text)
    assert (await load(embedded, text, date_order="day_first"))[0]["first_date"] == "2026-02-01"


async def test_a_limited_caller_neither_reads_nor_imports_another_account(embedded):
    caller, text = Caller("c", only={"accounts": ["123"]}), mt940(9, (1, 1, "a")) + mt940(9, (1, 1, "a"), account="456")
    result = await embedded.call(
        "read_statement", embedded.context(files={"f": text.encode()}, caller=caller), file="f"
    )
    assert [each["account"] for each in result["accounts"]] == ["123"]
    with pytest.raises(ToolError, match="may not use"):
        await load(embedded, text, caller)
    with pytest.raises(ToolError, match="No account"):
        await embedded.call("get_balance", account="123")


@pytest.mark.parametrize("name", ["read_statement", "import_statement"])
async def test_a_statement_that_does_not_balance_says_by_how_much(embedded, samples, name):
    context = embedded.context(files={"f": samples["camt053.xml"].replace("2160.30", "2170.30").encode()})
    result = await embedded.call(name, context, file="f")
    assert result["accounts"][0]["balances"] is False
    assert "does not balance: the movements give 2,160.30 EUR" in embedded.tool(name).render(result, "en")
    assert "no cuadra: los movimientos dan 2.160,30 EUR" in embedded.tool(name).render(result, "es")


@given(
    history=st.lists(st.tuples(st.integers(0, 5), st.sampled_from([-5, -2, 5]), st.sampled_from("ab")), max_size=14),
    periods=st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.booleans()), max_size=5),
)
def test_any_overlapping_periods_add_up_to_the_history(history, periods):
    history.sort(key=lambda each: each[0])
    entries = [Entry(date(2026, 3, 1) + timedelta(day), Decimal(amount), text) for day, amount, text in history]
    stored = []
    for first, last, with_balances in [*periods, (0, 5, True)]:
        statement = Statement(entries=[each for each in entries if first < each.day.day <= last + 1])
        if with_balances:
            statement.opening = Decimal(sum(each.amount for each in entries if each.day.day <= first))
            statement.closing = statement.opening + statement.credits - statement.debits
        stored += overlap.unseen(overlap.booked(statement, "CSV"), stored)
    assert sorted((each.day, each.amount_micros) for each in stored) == sorted(
        (each.day, each.amount * 1_000_000) for each in entries
    )


@pytest.mark.parametrize("names", [("12345678", "87654321"), ("Checking", "Savings")])
async def test_the_same_row_in_two_accounts_is_two_movements(embedded, names):
    row = "{},2026-03-02,Fee,-5.00\n"
    header = "Account,Date,Description,Amount\n"
    stored = [(await load(embedded, header + row.format(name)))[0] for name in names]
    assert [(each["account"], each["added"]) for each in stored] == [(name, 1) for name in names]
    both = await load(embedded, header + "".join(map(row.format, names)))
    assert [(each["account"], each["already_known"]) for each in both] == [(name, 1) for name in names]


async def test_an_import_that_another_replica_overtakes_is_worked_out_again(treasury, monkeypatch):
    write, text = storing.write, mt940(100, (13, 5, "coffee"), (14, 5, "tea"))

    def twice(*arguments):
        monkeypatch.setattr(storing, "write", write)
        assert write(*arguments)
        return write(*arguments)

    monkeypatch.setattr(storing, "write", twice)
    assert (await load(treasury, text))[0]["already_known"] == 2
    assert (await treasury.call("list_movements", account="123"))["movement_count"] == 2


async def test_a_later_ofx_file_corrects_an_imported_movement(treasury):
    def ofx(movement):
        account = "<BANKACCTFROM><ACCTID>123</BANKACCTFROM>"
        return f"<OFX><STMTRS>{account}<STMTTRN><DTPOSTED>20260302{movement}</STMTTRN></STMTRS></OFX>"

    await load(treasury, ofx("<TRNAMT>-5<FITID>a"))
    correction = ofx("<TRNAMT>-7<FITID>a<CORRECTFITID>a<CORRECTACTION>REPLACE")
    assert [(await load(treasury, correction))[0]["added"] for _ in range(2)] == [1, 0]
    assert (await treasury.call("list_movements", account="123"))["debits_micros"] == 7_000_000


async def test_a_large_statement_is_imported_and_searched_in_a_worker(embedded):
    text = "Account,Date,Text,Amount\n" + "".join(f"123,2026-03-13,Café nº {n},-1.00\n" for n in range(1_000))
    assert [(await load(embedded, text))[0]["added"] for _ in range(2)] == [1_000, 0]
    context = embedded.context(files={"f": text.encode()})
    assert (await embedded.call("list_movements", context, file="f", text="cafe 999"))["movement_count"] == 1
    with pytest.raises(ToolError, match='Line 1002: "x" is not a valid amount'):
        await load(embedded, f"{text}123,2026-03-13,a,x\n")
