import asyncio

import pytest

from intake_desk import ToolError
from intake_desk_documents import specialist
from tests.specialists.documents.paper import pdf, rows, sample


async def test_the_demo_payslip_is_one_page_of_native_text(open_specialist):
    async with open_specialist(specialist, demo=True) as desk:
        result = await desk.call("classify_document", document="/entrada/88231.pdf")
        said = [desk.tool("classify_document").render(result, language) for language in ("es", "en")]
    assert (result["type"], result["pages"], result["needs_ocr"]) == ("payslip", 1, False)
    assert said == [
        "88231.pdf es una nómina (boleta de pago). Es un PDF de una página con texto nativo, así que no necesita OCR.",
        "88231.pdf is a payslip. It is a PDF of one page with native text, so no OCR is needed.",
    ]


async def test_the_demo_invoice_gives_what_a_payment_needs(open_specialist):
    async with open_specialist(specialist, demo=True) as desk:
        listing = await desk.call("list_documents")
        result = await desk.call("extract_fields", document="/entrada/factura-F001-2087.pdf")
    assert "- /entrada/factura-F001-2087.pdf" in desk.tool("list_documents").render(listing, "en")
    assert (result["total"], result["total_micros"], result["currency"]) == ("295.00", 295_000_000, "USD")
    assert (result["issuer"], result["tax_id"], result["iban"]) == ("Suministros Andinos S.A.C.", "20512345671", None)


async def test_each_field_says_where_it_stands_whatever_the_file_is_called(open_specialist):
    files = {"a.xml": pdf(rows("# Factura 12"), rows("Importe total | 1.452,00 €")), "b.pdf": sample("ubl.xml")}
    async with open_specialist(specialist) as desk:
        paged, structured = [
            await desk.call("extract_fields", desk.context(files=files), document=name) for name in files
        ]
    assert paged["sources"]["total"].items() >= {"page": 2, "text": "Importe total  1.452,00 €"}.items()
    assert structured["sources"]["total"]["element"] == "Invoice/LegalMonetaryTotal/TaxInclusiveAmount"
    assert desk.tool("extract_fields").render(paged, "es") == (
        "a.xml es una factura:\n- Número: 12 (página 1)\n- Total: 1.452,00 EUR (página 2)\n"
        "No encontré con seguridad la fecha, el emisor, la identificación fiscal ni el IBAN."
    )


async def test_long_text_is_read_a_bounded_page_at_a_time_and_none_is_lost(open_specialist):
    lines = [f"Clause {number} of the terms." for number in range(600)]
    async with open_specialist(specialist) as desk:
        context, page, seen = desk.context(files={"terms": "\n".join(lines).encode()}), 1, []
        while page:
            excerpt = await desk.call("read_text", context, document="terms", page=page)
            assert len(excerpt["text"]) <= 8000
            seen += excerpt["text"].splitlines()
            page = excerpt["next_page"]
        with pytest.raises(ToolError, match="has no page 9; its last is 3"):
            await desk.call("read_text", context, document="terms", page=9)
    assert seen == lines


async def test_a_refusal_names_the_file(open_specialist):
    files = {"empty.pdf": b"", "big.pdf": bytes(2**20 + 1)}
    async with open_specialist(specialist, settings={"max_megabytes": 1}) as desk:
        for name, reason in zip(files, ("el archivo está vacío.", "supera el límite de 1 MB."), strict=True):
            with pytest.raises(ToolError) as refusal:
                await desk.call("extract_fields", desk.context(files=files), document=name)
            assert refusal.value.es == f"No puedo leer {name}: {reason}"


async def test_a_document_that_takes_too_long_is_stopped(open_specialist):
    async with open_specialist(specialist, demo=True, settings={"timeout_seconds": 0.01}) as desk:
        with pytest.raises(ToolError, match=r"longer than the limit of 0\.01 s"):
            await desk.call("extract_fields", document="/entrada/88231.pdf")


async def test_one_document_takes_one_place_in_the_queue_and_a_full_queue_refuses(open_specialist):
    async with open_specialist(specialist, demo=True, settings={"max_waiting": 1}) as desk:

        def at_once(*names):
            calls = (desk.call("classify_document", document=f"/entrada/{name}") for name in names)
            return asyncio.gather(*calls, return_exceptions=True)

        assert [result["type"] for result in await at_once("88231.pdf", "88231.pdf")] == ["payslip", "payslip"]
        reader, other = desk.context().resources.reader, await desk.context().files.read("/entrada/po-5530.pdf")
        assert await reader.read(other) is await reader.read(other)

        slow = {name: name.encode() + b" Total 1.00\n" * 100 for name in "ab"}
        calls = (desk.call("classify_document", desk.context(files=slow), document=name) for name in slow)
        refused = [each for each in await asyncio.gather(*calls, return_exceptions=True) if isinstance(each, ToolError)]
    assert ["Try again shortly" in str(each) for each in refused] == [True]
