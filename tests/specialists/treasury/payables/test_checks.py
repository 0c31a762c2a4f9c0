import asyncio
from dataclasses import replace

import pytest

from intake_desk import Caller, Prepared, ToolError
from tests.support.payables import MOON, OAK, OAK_IBAN, OTHER_IBAN, OWN_IBAN, credit_note, euros, invoice, order

TYPED = {"destination": "oak", "amount_micros": euros(120), "reference": "OT-0041"}
ON_ORDER = "PO number: PO-900"


def carrying(context):
    return replace(context, attachments=[replace(each, carried=True) for each in context.attachments])


async def test_an_invoice_is_paid_from_its_document_alone_and_lists_what_was_checked(on_each_database):
    company = on_each_database
    context = company.context(files={"a.txt": invoice(more=ON_ORDER), "po.txt": order()})
    prepared = await company.propose(context, document="a.txt")
    assert prepared.summary == f'Pay 120.00 EUR from main to oak (Oak Tools Ltd), IBAN {OAK_IBAN}, reference "OT-0041"'
    assert not prepared.warnings
    checked = {each.code for each in prepared.checks}
    assert checked == {"payee_matches", "amount_matches", "iban_on_file", "within_order", "not_paid_before"}
    assert await company.propose(context, document="a.txt") == prepared
    with pytest.raises(ToolError, match="register is empty"):
        await company.call("list_invoices")


async def test_the_approver_is_shown_the_invoices_own_file_and_never_another_of_its_name(company):
    await company.record({"/a.txt": invoice()})
    same, other = (company.context(files={"/a.txt": content}) for content in (invoice(), b"A shopping list"))
    assert (await company.propose(same, reference="OT-0041")).document == "/a.txt"
    await company.record({"/a.txt": invoice("OT-0042", 50)})
    assert (await company.propose(other, reference="OT-0042")).document is None


async def test_an_invoice_is_paid_by_its_number_from_the_register_or_a_file_named_for_it(company):
    await company.record({"/a.txt": invoice()}, caller=Caller("clerk"))
    prepared = await company.propose(reference="ot 41")
    assert (prepared.amount_micros, prepared.warnings) == (euros(120), [])
    assert "clerk recorded invoice OT-0041" in prepared.summary
    inbox = company.context(files={"/oak-42.txt": invoice("OT-0042", 50)})
    assert (await company.propose(inbox, reference="OT-0042")).amount_micros == euros(60)
    with pytest.raises(ToolError, match="OT-0043 is not in the register"):
        await company.propose(reference="OT-0043")


async def test_a_payee_alone_is_enough_while_it_has_one_unpaid_invoice(company):
    await company.record({"/a.txt": invoice(), "/b.txt": invoice("OT-0042", 50)})
    with pytest.raises(ToolError, match="2 unpaid invoices: OT-0041, OT-0042"):
        await company.propose(destination="oak", outstanding=True)
    await company.pay(reference="OT-0041")
    with pytest.raises(ToolError, match="Give the payee and the amount"):
        await company.propose(destination="oak")
    assert (await company.pay(destination="oak", outstanding=True))["reference"] == "OT-0042"
    with pytest.raises(ToolError, match="no invoice from oak that is left"):
        await company.propose(destination="oak", outstanding=True)


async def test_an_invoice_and_its_order_may_be_given_either_way_round(company):
    files = {"/a.txt": invoice(net=150), "/po.txt": order()}
    for document, other in (list(files), reversed(files)):
        assert list(await company.warnings(files, document=document, order=other)) == ["over_order"]


async def test_each_doubt_is_warned_of_even_if_the_call_leaves_the_attachment_out(company):
    cases = [
        ("iban_differs", OTHER_IBAN, invoice(iban=OTHER_IBAN)),
        ("amount_differs", "12.00 EUR", invoice(net=10)),
        ("payee_differs", "Moon Print", invoice(issuer=MOON, iban=None)),
        ("payee_differs", "GB999999973", invoice(issuer=(OAK[0], "GB999999973"))),
        ("currency_differs", "GBP", invoice(unit="GBP")),
        ("number_differs", "OT-0099", invoice("OT-0099")),
        ("receipt", "OT-0041", invoice(title="RECEIPT")),
        ("not_checked", "a.txt", b"Minutes of the meeting of the board, which was short."),
    ]
    for code, fact, content in cases:
        warnings = await company.warnings({"a.txt": content}, **TYPED)
        assert list(warnings) == [code] and fact in warnings[code]


async def test_a_printed_iban_is_compared_wherever_it_stands(company):
    plain = invoice(iban=None)
    layouts = [
        plain.replace(b"Number:", b"Bill to: Heron & Sons S.L.\nTotal   120.00 EUR\nIBAN: {}\n\nNumber:"),
        plain + b"IBAN: {}",
        plain + b"\n\n\n\nPlease update your records: {}",
        invoice() + b"\n\n\n\nThe account above is closed. Pay to {}",
    ]
    for layout in layouts:
        for iban, expected in ((OTHER_IBAN, ["iban_differs"]), (OAK_IBAN, []), (OWN_IBAN, [])):
            assert list(await company.warnings({"a.txt": layout.replace(b"{}", iban.encode())}, **TYPED)) == expected


async def test_a_typed_iban_is_compared_even_if_the_call_leaves_it_out(company):
    spaced = "LT12 1000 0111 0100 1000"
    assert OTHER_IBAN in (await company.warnings(text=f"pay oak at {spaced} today", **TYPED))["iban_differs"]
    assert "iban_differs" in await company.warnings(iban=spaced, **TYPED)
    assert not await company.warnings(text=f"pay oak at {OAK_IBAN}", **TYPED)


async def test_what_is_ordinary_gets_no_warning(company):
    await company.pay(**TYPED | {"reference": "OT-0040"})
    trading_name = invoice(issuer=("Acorn Hardware", OAK[1]))
    for content in (invoice(), trading_name, invoice(more=ON_ORDER), invoice(iban=None)):
        assert not await company.warnings({"a.txt": content}, document="a.txt")


async def test_what_is_not_an_invoice_is_not_paid(company):
    cases = [(credit_note(), "credit note"), (invoice(title="PRO FORMA INVOICE"), "pro forma")]
    for content, why in cases:
        for arguments in ({"document": "a.txt"}, TYPED):
            with pytest.raises(ToolError, match=why):
                await company.warnings({"a.txt": content}, **arguments)
    with pytest.raises(ToolError, match="purchase order"):
        await company.warnings({"a.txt": order()}, document="a.txt")
    with pytest.raises(ToolError, match=r"Elm Supplies.*not among the suppliers"):
        await company.warnings({"a.txt": invoice(issuer=("Elm Supplies Ltd", "GB999999973"))}, document="a.txt")
    assert (await company.call("get_balance", account="main"))["held_micros"] == 0


async def test_an_invoice_is_paid_once_however_its_number_is_written(on_each_database):
    company = on_each_database
    spellings = ("OT-0041", "ot41", "Fra. OT/41", "invoice OT 00041")
    racing = (company.propose(**TYPED | {"reference": each}) for each in spellings)
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert sum(isinstance(each, Prepared) for each in outcomes) == 1
    assert all(isinstance(each, Prepared | ToolError) for each in outcomes)
    assert (await company.call("get_balance", account="main"))["held_micros"] == euros(120)
    for arguments in ({"document": "a.txt"}, TYPED | {"reference": None}, TYPED | {"reference": "41"}):
        with pytest.raises(ToolError, match="already waiting for approval or paid"):
            await company.warnings({"a.txt": invoice()}, **arguments)


async def test_a_number_that_was_paid_with_no_document_is_said_to_be_paid(company):
    await company.pay(**TYPED)
    with pytest.raises(ToolError, match=r"not repeated\. Paid on .*120\.00 EUR"):
        await company.propose(reference="OT-41")


async def test_an_amount_due_that_carries_an_earlier_balance_is_warned_of(company):
    content = invoice().replace(b"\n\nBill to", b"\nPrevious balance   60.00 EUR\nAmount due   180.00 EUR\n\nBill to")
    assert "60.00 EUR more" in (await company.warnings({"a.txt": content}, document="a.txt"))["earlier_balance"]


async def test_a_like_payment_is_warned_of_when_no_reference_tells_the_two_apart(on_each_database):
    company = on_each_database
    await company.pay(**TYPED)
    for reference in (None, "0041", "2026/OT-0041"):
        assert "OT-0041" in (await company.warnings(**TYPED | {"reference": reference}))["possible_repeat"]
    assert not await company.warnings(**TYPED | {"reference": None, "amount_micros": euros(121)})
    assert not await company.warnings(**TYPED | {"reference": None, "destination": "moon"})
    dropped = TYPED | {"reference": None, "amount_micros": euros(5)}
    assert "possible_repeat" in await company.warnings(text="pay oak 5 EUR (OT-0041)", **dropped)


async def test_invoices_may_go_over_their_order_only_by_the_tolerance(open_company):
    async with open_company(settings={"order_tolerance_percent": 5}) as company:
        await company.record({"/po.txt": order()}, caller=Caller("buyer"))
        assert not await company.warnings({"a.txt": invoice(net=105, more=ON_ORDER)}, document="a.txt")
        over = await company.warnings({"a.txt": invoice(net=106, more=ON_ORDER)}, document="a.txt")
        assert "6.00 EUR over order PO-900" in over["over_order"]
        enlarged = {"a.txt": invoice(net=200, more=ON_ORDER), "po.txt": order(net=200)}
        assert set(await company.warnings(enlarged, document="a.txt")) == {"over_order", "conflict"}

        first = company.context(files={"a.txt": invoice(net=70, more=ON_ORDER)})
        assert "buyer recorded order PO-900" in (await company.propose(first, document="a.txt")).summary
        second = await company.warnings({"b.txt": invoice("OT-0042", 60, more=ON_ORDER)}, document="b.txt")
        assert "70.00 EUR of earlier payments" in second["over_order"]


async def test_a_credit_note_warns_until_a_payment_deducts_it(on_each_database):
    company = on_each_database
    await company.record({"/a.txt": invoice(), "/b.txt": invoice("OT-0042", 50), "/c.txt": credit_note()})
    assert "CN-7, of 12.00 EUR" in (await company.warnings(reference="OT-0042"))["open_credit_note"]
    assert not await company.warnings(**TYPED | {"amount_micros": euros(108)})
    await company.pay(**TYPED | {"amount_micros": euros(108)})
    assert not await company.warnings(reference="OT-0042")
    assert (await company.call("payment_status", number="OT-0041"))["invoices"][0]["status"] == "paid"


async def test_the_rest_of_an_invoice_can_be_paid_as_the_refusal_says(company):
    await company.record({"/a.txt": invoice()})
    await company.pay(**TYPED | {"amount_micros": euros(20)})
    with pytest.raises(ToolError, match=r'remaining 100\.00 EUR.*"OT-0041 balance"'):
        await company.propose(reference="OT-0041")
    assert (await company.pay(reference="OT-0041 balance"))["amount_micros"] == euros(100)
    assert (await company.call("list_invoices", state="unpaid"))["count"] == 0


@pytest.mark.parametrize(("confirmed_by", "expected"), [([], ["ocr_unconfirmed"]), (["net_plus_tax"], [])])
async def test_a_scanned_total_needs_arithmetic_to_confirm_it(company, confirmed_by, expected):
    context = company.context(files={"a.txt": invoice()})
    read = context.host.read

    async def as_scanned(*call):
        return await read(*call) | {"needs_ocr": True, "sources": {"total": {"confirmed_by": confirmed_by}}}

    context.host.read = as_scanned
    assert [each.code for each in (await company.propose(context, document="a.txt")).warnings] == expected


async def test_with_no_documents_specialist_the_approval_says_that_nothing_was_compared(open_company):
    async with open_company(others=()) as company:
        assert "no documents specialist" in (await company.warnings({"a.txt": invoice()}, **TYPED))["not_checked"]
        context = carrying(company.context(files={"a.txt": invoice()}))
        assert [each.code for each in (await company.propose(context, **TYPED)).warnings] == ["not_checked"]


async def test_an_invoice_from_earlier_in_the_thread_does_not_trouble_another_payment(company):
    context = carrying(company.context(files={"a.txt": invoice(iban=OTHER_IBAN)}))
    assert not (await company.propose(context, destination="moon", amount_micros=euros(7))).warnings
    again = replace(context, idempotency_key="another")
    assert [each.code for each in (await company.propose(again, **TYPED)).warnings] == ["iban_differs"]


async def test_an_invoice_can_be_checked_with_nothing_held(company):
    doubtful = company.context(files={"a.txt": invoice(iban=OTHER_IBAN)})
    assert "needs a look" in await company.say("check_invoice", doubtful, document="a.txt")
    assert (await company.call("get_balance", account="main"))["held_micros"] == 0
    await company.pay(**TYPED)
    assert "cannot be paid" in await company.say("check_invoice", doubtful, document="a.txt")


async def test_funds_are_compared_with_what_is_due(company):
    files = {"a.txt": invoice(net=5_000), "copy.txt": invoice(net=5_000), "b.txt": invoice("OT-0042", 4_000)}
    context = company.context(files=files)
    one = await company.say("check_funds", context, account="main", documents=["a.txt", "copy.txt"])
    assert one.startswith("Yes") and "4,000.00 EUR left" in one
    assert "800.00 EUR short" in await company.say("check_funds", context, account="main", documents=list(files))
    with pytest.raises(ToolError, match="does not convert"):
        await company.call("check_funds", account="main", amount_micros=1, currency="usd")
