import pytest

from intake_desk import Caller, ToolError
from tests.support.payables import MOON, MOON_IBAN, OTHER_IBAN, credit_note, euros, invoice, order

INBOX = {
    "/a.txt": invoice(),
    "/a-again.txt": invoice(more="Sent again"),
    "/b.txt": invoice("OT-0042", 200, due="2026-05-02"),
    "/m.txt": invoice("MP-9", 50, issuer=MOON, iban=MOON_IBAN, due="2026-04-20"),
    "/po.txt": order(),
    "/minutes.txt": b"Minutes of the meeting of the board, which was short.",
}
CLERK, OTHER = Caller("clerk"), Caller("other")


async def numbers(company, context=None, **filters):
    found = await company.call("list_invoices", context or company.context(), **filters)
    return [each["number"] for each in found["invoices"]]


async def test_the_inbox_is_recorded_once_and_answers_what_is_owed_and_due(on_each_database):
    company = on_each_database
    await company.pay(destination="oak", amount_micros=euros(120), reference="ot 41")
    context = company.context(files=INBOX)
    first = await company.call("record_invoices", context)
    assert (first["counts"], first["skipped_count"]) == ({"new": 4, "duplicate": 1}, 1)
    assert not context.host.unhandled
    assert await company.call("record_invoices", context) == first
    assert "Nothing new was recorded" in await company.say("record_invoices", company.context(files=INBOX))

    assert "3 invoices, for 420.00 EUR in all" in await company.say("list_invoices")
    assert await numbers(company, state="unpaid") == ["MP-9", "OT-0042"]
    assert await numbers(company, state="paid") == await numbers(company, state="duplicated") == ["OT-0041"]
    assert await numbers(company, by="due_date", until="2026-04-20") == ["MP-9"]
    assert await numbers(company, due_since="2026-04-21") == ["OT-0042"]
    assert await numbers(company, state="paid", since="2026-03-04") == ["OT-0041"]
    assert await numbers(company, by="payment_date", until="2026-03-04") == []
    assert await numbers(company, above_micros=euros(120)) == ["OT-0042"]
    assert await numbers(company, kind="purchase_order") == ["PO-900"]
    assert "for 240.00 EUR in all" in await company.say("list_invoices", state="unpaid", supplier="oak tools")
    await company.record({"/c.txt": credit_note(corrects="OT-0042")})
    assert "which leaves 228.00 EUR" in await company.say("list_invoices", state="unpaid", supplier="oak")

    fetching = company.context()
    await company.call("list_invoices", fetching, number="MP-9", with_files=True)
    assert [each.content for each in fetching.host.files] == [INBOX["/m.txt"]]


async def test_an_attachment_that_cannot_be_recorded_leaves_the_job_undone(company):
    context = company.context(files={"a.txt": invoice(), "minutes.txt": INBOX["/minutes.txt"]})
    assert (await company.call("record_invoices", context))["counts"] == {"new": 1}
    assert [text for text, _ in context.host.unhandled] == ["minutes.txt"]


async def test_a_copy_that_differs_is_kept_and_warns_at_payment(company):
    await company.record({"/a.txt": invoice()})
    recording = await company.record({"/new.txt": invoice(net=900, iban=OTHER_IBAN)}, caller=OTHER)
    assert recording["documents"][0]["differences"] == ["amount", "iban"]
    prepared = await company.propose(reference="OT-0041")
    [warning] = prepared.warnings
    assert prepared.amount_micros == euros(120)
    assert warning.code == "conflict" and "other recorded" in warning.message and OTHER_IBAN in warning.message


async def test_the_status_names_who_asked_and_who_approved(company):
    await company.record({"/a.txt": invoice()})
    assert "120.00 EUR: unpaid" in await company.say("payment_status", number="OT-0041")
    await company.pay(company.context(caller=CLERK, approved_by="cfo"), reference="OT-0041")
    for question in ({"number": "0041"}, {"supplier": "oak"}):
        assert "asked for by clerk and approved by cfo" in await company.say("payment_status", **question)
    assert "No payment of OT-0041 to Moon" in await company.say("payment_status", number="OT-0041", supplier="moon")


async def test_an_upload_answers_only_to_those_who_may_see_it_but_guards_everyones_payments(company):
    await company.record({"/m.txt": INBOX["/m.txt"]})
    await company.record({"mine.txt": invoice()}, caller=CLERK)
    assert await numbers(company, company.context(caller=OTHER)) == ["MP-9"]
    for caller in (CLERK, Caller("audit", auditor=True)):
        assert await numbers(company, company.context(caller=caller)) == ["OT-0041", "MP-9"]
    with pytest.raises(ToolError, match="not in the register"):
        await company.propose(company.context(caller=OTHER), reference="OT-0041")
    warnings = await company.warnings(caller=OTHER, destination="oak", amount_micros=euros(999), reference="OT-0041")
    assert "120" not in warnings["conflict"]


async def test_a_payment_from_an_account_outside_the_callers_limits_shows_only_as_paid(company):
    await company.record({"/a.txt": invoice()})
    await company.pay(company.context(caller=CLERK, approved_by="cfo"), reference="OT-0041")
    limited = company.context(caller=Caller("agent", only={"accounts": ["petty"]}))
    [found] = (await company.call("payment_status", limited, number="OT-0041"))["invoices"]
    assert [{name for name, value in each.items() if value} for each in found["payments"]] == [{"state"}]
    assert (await company.call("payment_status", limited, supplier="oak"))["payments"] == []
    with pytest.raises(ToolError, match=r"not repeated\. It was paid\.$"):
        await company.propose(limited, source="petty", reference="OT-0041")
