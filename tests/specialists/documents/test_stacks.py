"""Questions about many documents."""

import io

import pytest
from PIL import Image

from intake_desk import ToolError
from intake_desk_documents import specialist
from tests.specialists.documents.paper import mail, pdf, rows, sample, typed

HEADING = "Description | Qty | Unit price | Amount"


def invoice(number, total, issuer="Kite Studio Ltd", title="INVOICE", date="4 March 2026"):
    return typed(issuer, "4 Mill Lane, Leeds LS1 4AP", f"{title} {number}", f"Date: {date}", f"Total | {total}")


def itemised(head, *lines):
    """Each line is a description, a quantity and a price."""
    table = [f"{name} | {count} | {price:.2f} | {count * price:.2f}" for name, count, price in lines]
    return typed(*head, "Date: 4 March 2026", HEADING, *table, f"Total | | | £{sum(a * b for _, a, b in lines):.2f}")


STACK = {
    "a": invoice("K-1", "£100.00"),
    "a again": invoice("K-1", "£100.00") + b"\nSent again",
    "b": invoice("K-2", "£250.00", date="9 April 2026"),
    "credit": invoice("C-1", "£30.00", title="CREDIT NOTE"),
    "euros": invoice("K-1", "70.00 EUR", issuer="Otter Print Ltd"),
}
INBOX = {f"/{name}": content for name, content in STACK.items()}
ORDERED = (("Paper", 10, 4), ("Toner", 2, 30))
ORDER = itemised(("Harbour Foods Ltd", "PURCHASE ORDER PO-9", "Supplier: Kite Studio Ltd"), *ORDERED)


def billing(*lines):
    return itemised(("Kite Studio Ltd", "4 Mill Lane, Leeds LS1 4AP", "INVOICE K-7", "Your order: PO-9"), *lines)


@pytest.fixture
async def ask(open_specialist):
    """Gives a tool's result, its wording and what it told the desk."""
    async with open_specialist(specialist, settings={"max_files": 8}) as desk:

        async def ask(tool, given, /, **arguments):
            context = desk.context(files=given)
            result = await desk.call(tool, context, **arguments)
            return result, desk.tool(tool).render(result, "en"), context.host

        yield ask


async def test_a_stack_is_summed_by_currency_less_credit_notes_and_with_a_repeat_counted_once(ask):
    result, said, _ = await ask("read_documents", STACK)
    assert {each["currency"]: each["total"] for each in result["sums"]} == {"GBP": "320.00", "EUR": "70.00"}
    assert len(result["table"]["rows"]) == 5
    assert "K-1 (Kite Studio Ltd) is there 2 times, for 100.00 GBP: a and a again. The sum counts it once." in said

    for filters, numbers in [
        ({"issuer": "otter"}, ["K-1"]),
        ({"since": "2026-04-01"}, ["K-2"]),
        ({"numbers": ["k2", "C-1"]}, ["K-2", "C-1"]),
        ({"types": ["credit_note"]}, ["C-1"]),
        ({"above": 100, "currency": "GBP"}, ["K-2"]),
        ({"rank": "newest", "limit": 1}, ["K-2"]),
    ]:
        result, _, _ = await ask("read_documents", INBOX, inbox=True, details=True, **filters)
        assert [each["number"] for each in result["documents"]] == numbers


async def test_what_a_sum_leaves_out_is_reported_and_the_rest_is_read(ask):
    files = {"cut.pdf": pdf(rows("# Invoice"))[:-50], "blank": invoice("K-3", ""), "a": STACK["a"]}
    result, _, host = await ask("read_documents", files)
    assert ([each["total"] for each in result["sums"]], result["payable_micros"]) == (["100.00"], None)
    assert sorted(text for text, _ in host.unhandled) == ["blank", "cut.pdf"]
    assert host.progress == [(1, 3), (2, 3), (3, 3)]

    _, _, host = await ask("read_documents", {f"{n}.txt": invoice(n, "£1.00") for n in range(10)})
    assert [text for text, _ in host.unhandled] == ["2 more files"]

    _, _, host = await ask("read_documents", STACK, numbers=["K-2", "K-404"])
    assert [text for text, _ in host.unhandled] == ["K-404"]

    files = {"mail.eml": mail(a=STACK["a"], b=files["cut.pdf"]), "b": STACK["b"]}
    result, _, host = await ask("read_documents", files)
    assert ([text for text, _ in host.unhandled], result["payable_micros"]) == (["mail.eml"], None)
    _, _, host = await ask("read_documents", files, numbers=["K-2"])
    assert host.unhandled == []


async def test_a_duplicate_has_the_same_issuer_and_number_or_the_same_figures(ask):
    others = {"dearer": invoice("K-2", "£260.00", date="9 April 2026"), "renumbered": invoice("K-8", "£100.00")}
    result, _, _ = await ask("find_duplicates", STACK | others)
    assert [(each["match"], each["files"]) for each in result["duplicates"]] == [
        ("same", ["a", "a again"]),
        ("different_total", ["b", "dearer"]),
        ("similar", ["a", "renumbered"]),
    ]


async def test_an_invoice_is_compared_with_its_order_line_by_line(ask):
    for lines, verdict, codes in [
        (ORDERED[::-1], "match", []),
        ((("Papers, white, as agreed", 10, 4), ORDERED[1]), "match", []),
        (ORDERED[:1], "partly_billed", ["not_billed", "amount_under"]),
        ((*ORDERED, ("Express handling", 1, 5)), "differs", ["not_ordered", "amount_over"]),
        ((("Paper", 12, 4), ("Toner", 2, 26)), "differs", ["more", "price_under"]),
    ]:
        result, said, _ = await ask("match_order", {"bill": billing(*lines), "/order": ORDER}, files=["bill"])
        [match] = result["matches"]
        assert (match["verdict"], [each["code"] for each in match["differences"]]) == (verdict, codes)
    assert "- Paper, quantity: 12 billed, 10 ordered." in said
    with pytest.raises(ToolError, match="names order PO-9, which is not attached or in the inbox"):
        await ask("match_order", {"bill": billing(*ORDERED)})


async def test_the_sum_that_fails_is_shown(ask):
    _, said, _ = await ask("check_figures", {"bill": sample("invoice.txt").replace(b"1.452,00", b"1.472,00")})
    assert "- Total: 1,200.00 + 252.00 = 1,452.00 EUR, but it says 1,472.00 EUR (20.00 off)" in said


async def test_one_field_is_answered_alone(ask):
    _, said, _ = await ask("extract_fields", {"bill": sample("invoice.txt")}, document="bill", fields=["due_date"])
    assert said == "Invoice A-17 (bill): the due date is 2026-04-03."


async def test_what_no_field_holds_is_quoted_and_another_currency_is_not_made_up(ask):
    files = {"bill": STACK["a"] + b"\nTel. 0113 496 0000"}
    _, said, _ = await ask("extract_fields", files, document="bill", topics=["phone", "discount"])
    assert said == "On phone numbers, bill says:\n- Tel. 0113 496 0000\nI found nothing in bill on discounts."
    _, said, host = await ask("read_documents", files, fields=["total"], types=["receipt"], currency="USD")
    assert ("100.00 GBP" in said, host.unhandled) == (True, [("USD", "I do not convert currencies.")])
    with pytest.raises(ToolError, match="has the number K-404"):
        await ask("read_documents", files, numbers=["K-404"])


async def test_an_export_keeps_a_name_from_running_as_a_formula(ask):
    named = sample("ubl.xml").replace("Talleres Cañón S.L.".encode(), b"=1+1")
    _, _, host = await ask("read_documents", {"bill": named}, export=True)
    assert ",'=1+1," in host.files[0].content.decode()


async def test_the_page_that_is_shown_has_the_total_inside_its_mark(ask):
    files = {"bill.pdf": pdf(rows("# Factura 12"), rows("Importe total | 1.452,00 €")), "bill.xml": sample("ubl.xml")}
    result, _, host = await ask("show_page", files, document="bill.pdf")
    [mark] = [each for each in result["marks"] if each["field"] == "total"]
    image = Image.open(io.BytesIO(host.files[0].content)).convert("L")
    marked = image.crop([round(edge * side) for edge, side in zip(mark["box"], image.size * 2, strict=True)])
    assert (result["page"], mark["page"], image.size) == (2, 2, (result["width"], result["height"]))
    assert marked.getextrema()[0] < 80
    with pytest.raises(ToolError, match="no page to show"):
        await ask("show_page", files, document="bill.xml")
