"""Treasury's share of a stored database, from format 2 on: a supplier, an invoice, its payment and its file."""

import asyncio

import intake_desk_documents
from intake_desk import Caller
from intake_desk_service.testing.workbench import open_workbench
from intake_desk_treasury import specialist
from tests.support.payables import OAK_IBAN, OTHER_IBAN, invoice

CALLS = (
    ("add_supplier", {"document": "/oak.txt", "iban": OTHER_IBAN}),
    ("change_iban", {"supplier": "Oak Tools", "iban": OAK_IBAN}),
    ("record_invoices", {"files": ["/oak.txt"]}),
    ("pay", {"source": "ops-eur", "reference": "OT-0041"}),
    ("create_payment_file", {"account": "ops-eur"}),
)


def store_payables(directory, database_url):
    """In a database that has the demo's accounts."""

    async def store():
        others = [intake_desk_documents.specialist]
        async with open_workbench(specialist, directory, database_url=database_url, others=others) as treasury:
            for tool, arguments in CALLS:
                context = treasury.context(files={"/oak.txt": invoice()}, caller=Caller("clerk"), approved_by="cfo")
                await treasury.call(tool, context, **arguments)

    asyncio.run(store())


def check_payables(desk):
    changes = desk.tool("treasury", "get_supplier", supplier="Oak Tools")["changes"]
    assert [(each["iban"], each["approved_by"]) for each in changes] == [(OTHER_IBAN, "cfo"), (OAK_IBAN, "cfo")]
    listed = desk.tool("treasury", "list_invoices", number="ot 41", with_files=True)
    [found], [file] = listed["invoices"], listed["files"]
    [payment] = found["payments"]
    assert (found["status"], payment["requested_by"], payment["batch"][:5]) == ("paid", "clerk", "SEPA-")
    assert desk.http.get(f"/files/{file['id']}/content").content == invoice()
