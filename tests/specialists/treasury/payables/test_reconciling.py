import csv
import io
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intake_desk import Caller, ToolError
from intake_desk_treasury.movements.line import Line
from intake_desk_treasury.reconciling.matching import Booking, match
from tests.support.payables import OTHER_IBAN, OWN_IBAN, euros

DAY = date(2026, 3, 10)


def statement(*rows, account=OWN_IBAN):
    today = datetime.now(UTC).date()
    lines = "".join(f"{account},{today},{text},{amount}\n" for text, amount in [("Funds", 10_000), *rows])
    return {"bank.csv": f"Account,Date,Description,Amount\n{lines}".encode()}


async def pay(company, **amounts):
    for reference, amount in amounts.items():
        await company.pay(destination="oak", amount_micros=euros(amount), reference=reference.replace("_", "-"))


def outcome(lines, bookings):
    """A line is (text, amount); a booking is (reference, amount, holder), or has its days before the line too."""
    found = match(
        [Line(DAY, amount, description=text) for text, amount in lines],
        [
            Booking(DAY - timedelta(sum(days)), amount, "id", holder, reference)
            for reference, amount, holder, *days in bookings
        ],
    )
    pairs = {kind: getattr(found, kind) for kind in ("matched", "differing", "suggested")}
    return {(kind, each.line, *each.bookings) for kind, own in pairs.items() for each in own}


async def test_what_only_one_side_has_and_what_differs_is_listed(on_each_database):
    company = on_each_database
    await pay(company, F_0101=100, F_0102=200, F_0103=300, F_0104=400)
    rows = [("Transfer F101", -100), ("Transfer F-0102", -210), ("Fee", -3), ("Payment", -400), ("Again F-0101", -100)]
    result = await company.call("reconcile", company.context(files=statement(*rows)), file="bank.csv")
    assert result["account"] == "main" and not result["reconciled"]
    assert result["counts"] == {"matched": 1, "differing": 1, "suggested": 2, "only_bank": 2, "only_books": 1}
    assert [(each["text"], each["repeat"]) for each in result["only_bank"]] == [("Fee", False), ("Again F-0101", True)]
    assert result["only_books"][0]["text"] == "oak, F-0103"
    assert result["books_balance_micros"] == euros(9_000)
    assert "10.00 EUR apart" in company.tool("reconcile").render(result, "en")
    assert "Solo en el banco (2):" in company.tool("reconcile").render(result, "es")


@pytest.mark.parametrize("imported", [False, True])
async def test_a_filed_payment_is_found_by_its_ids_alone_or_in_its_batch(company, imported):
    await pay(company, A_1=10, A_2=20, A_3=30)
    filed = await company.call("create_payment_file", company.context(), account="main")
    own_id = next(each["end_to_end_id"] for each in filed["payments"] if each["reference"] == "A-1")
    entries = "".join(
        f"<Ntry><Amt>{amount}</Amt><CdtDbtInd>DBIT</CdtDbtInd><BookgDt><Dt>{datetime.now(UTC):%F}</Dt></BookgDt>"
        f"<NtryDtls><Btch><PmtInfId>{filed['batch']}</PmtInfId></Btch>{details}</NtryDtls></Ntry>"
        for amount, details in ((10, f"<TxDtls><Refs><EndToEndId>{own_id}</EndToEndId></Refs></TxDtls>"), (50, ""))
    )
    account = f"<Acct><Id><IBAN>{OWN_IBAN}</IBAN></Id></Acct>"
    text = f"<Document><BkToCstmrStmt><Stmt>{account}{entries}</Stmt></BkToCstmrStmt></Document>"
    context = company.context(files={"camt.xml": text.encode()})
    if imported:
        await company.call("import_statement", context, file="camt.xml")
    result = await company.call("reconcile", context, account="main", file=None if imported else "camt.xml")
    assert [(each["basis"], each["books_count"]) for each in result["matched"]] == [("end_to_end_id", 1), ("batch", 2)]


async def test_a_batch_with_no_id_is_only_suggested_however_often_it_is_asked(company):
    await pay(company, A_1=10, A_2=20)
    await company.call("create_payment_file", company.context(), account="main")
    for _ in range(2):
        result = await company.call("reconcile", company.context(files=statement(("Remesa", -30))), file="bank.csv")
        assert (result["matched"], result["suggested"][1]["basis"], result["reconciled"]) == ([], "batch_total", False)


async def test_another_accounts_statement_is_refused(company):
    with pytest.raises(ToolError, match="not of main"):
        await company.call(
            "reconcile", company.context(files=statement(account=OTHER_IBAN)), account="main", file="bank.csv"
        )
    with pytest.raises(ToolError, match="No statement of main has been imported"):
        await company.call("reconcile", account="main")


async def test_a_callers_limits_hold(company):
    def limited(account):
        return company.context(files=statement(), caller=Caller("c", only={"accounts": [account]}))

    assert (await company.call("reconcile", limited("main"), file="bank.csv"))["account"] == "main"
    for arguments in ({}, {"account": "main"}):
        with pytest.raises(ToolError, match=r"that you may use|does not show"):
            await company.call("reconcile", limited("petty"), file="bank.csv", **arguments)


async def test_a_list_that_is_cut_comes_whole_in_a_file(company):
    context = company.context(files=statement(*((f"Fee {n}", -1) for n in range(60))))
    result = await company.call("reconcile", context, file="bank.csv")
    rows = list(csv.reader(io.StringIO(context.host.files[0].content.decode("utf-8-sig"))))
    assert (len(result["only_bank"]), sum(row[0] == "Only at the bank" for row in rows)) == (50, 60)
    assert "and 40 more" in company.tool("reconcile").render(result, "en")


@pytest.mark.parametrize(
    ("lines", "bookings", "expected"),
    [
        ([("fras F-11 y F-12", -30)], [("F-11", -10, None), ("F-12", -20, None)], {("matched", 0, 0, 1)}),
        ([("F-112", -10)], [("F-11", -10, None, 20)], set()),
        ([("F-11", 10)], [("F-11", -10, None)], set()),
        ([("card 12", -10)], [("12", -10, "Oak")], {("suggested", 0, 0)}),
        ([("Oak 12", -10)], [("12", -10, "Oak Ltd")], {("matched", 0, 0)}),
        ([("Moon F-11", -10)], [("F-11", -10, "Oak"), ("F-11", -10, "Moon")], {("matched", 0, 1)}),
        ([("fee F-11", -1), ("F-11", -99)], [("F-11", -100, None)], {("differing", 1, 0)}),
        ([("x", -10), ("Oak", -10)], [(None, -10, "Oak", 2)], {("suggested", 1, 0)}),
        ([("batch", -30)], [(None, -10, None), (None, -20, None)], {("suggested", 0, 0, 1)}),
    ],
    ids=[
        *("several invoices", "a longer number", "a return", "a bare number", "a bare number and a name"),
        *("one number from two suppliers", "a fee with the reference", "a name first", "a day's total"),
    ],
)
def test_only_evidence_makes_a_match(lines, bookings, expected):
    assert outcome(lines, bookings) == expected


sides = st.lists(st.tuples(st.sampled_from(["F-11", "F-12", "F-11 F-12", "7", "Oak"]), st.integers(-3, 3)), max_size=8)


@given(lines=sides, booked=sides)
def test_every_line_and_movement_is_accounted_for_once(lines, booked):
    bookings = [Booking(DAY, amount, "oak", "Oak", reference) for reference, amount in booked]
    found = match([Line(DAY, amount, description=text) for text, amount in lines], bookings)
    pairs = [*found.matched, *found.differing, *found.suggested]
    assert sorted([*found.only_bank, *(each.line for each in pairs)]) == list(range(len(lines)))
    assert sorted([*found.only_books, *(at for each in pairs for at in each.bookings)]) == list(range(len(booked)))
    for each in pairs:
        assert (lines[each.line][1] == sum(booked[at][1] for at in each.bookings)) == (each not in found.differing)
