import io
import zipfile

import pytest

from intake_desk import Caller, ToolError
from intake_desk_treasury import specialist
from tests.support.payables import MOON_IBAN, OAK_IBAN, OTHER_IBAN, euros, invoice

NEW_IBAN = "GB29NWBK60161331926819"
ELM = ("Elm Supplies Ltd", "GB999999973")
PAYMENT = {"destination": "oak", "amount_micros": euros(5)}


async def test_a_supplier_is_added_from_its_invoice_once_approved_and_paid_with_no_warning(on_each_database):
    company, files = on_each_database, {"a.txt": invoice(issuer=ELM, iban=NEW_IBAN)}
    add, context = company.tool("add_supplier"), company.context(files=files, approved_by="cfo")
    prepared = await add.prepare({"document": "a.txt"}, context)
    assert prepared.unbounded and not prepared.warnings and NEW_IBAN in prepared.summary
    assert not await company.ledger.find(ELM[0])
    assert await add.run({}, context) == await add.run({}, context)
    assert await add.prepare({"document": "a.txt"}, context) == prepared
    assert not await company.warnings(files, document="a.txt")
    assert "added, asked for by test and approved by cfo" in await company.say("get_supplier", supplier="elm supplies")
    with pytest.raises(ToolError, match="already a supplier"):
        await company.call("add_supplier", name="ELM SUPPLIES")


async def test_a_doubtful_iban_is_warned_of(company):
    cases = {NEW_IBAN: [], NEW_IBAN[:-1] + "0": ["iban_invalid"], OTHER_IBAN: ["iban_foreign"]}
    for iban, codes in (cases | {MOON_IBAN: ["iban_foreign", "iban_in_use"]}).items():
        change, addition = {"supplier": "oak", "iban": iban}, {"name": ELM[0], "tax_id": ELM[1], "iban": iban}
        for tool, arguments in (("change_iban", change), ("add_supplier", addition)):
            prepared = await company.tool(tool).prepare(arguments, company.context())
            assert prepared.unbounded and [each.code for each in prepared.warnings] == codes


async def test_those_behind_a_change_of_iban_are_named_on_the_next_payment_only(on_each_database):
    company = on_each_database
    context = company.context(caller=Caller("clerk"), approved_by="cfo")
    assert NEW_IBAN in await company.say("change_iban", context, supplier="oak", iban=NEW_IBAN)
    assert not await company.ledger.find(OAK_IBAN)
    for _ in range(2):
        assert "by clerk and approved by cfo" in (await company.warnings(**PAYMENT))["iban_changed"]
    await company.pay(**PAYMENT, reference="OT-1")
    assert not await company.warnings(**PAYMENT, reference="OT-2")


async def test_a_change_that_was_rejected_or_overtaken_is_not_made(company):
    change, arguments = company.tool("change_iban"), {"supplier": "oak", "iban": OTHER_IBAN}
    rejected, overtaken = company.context(), company.context()
    for context in (rejected, overtaken):
        await change.prepare(arguments, context)
    await change.release(arguments, rejected)
    await company.call("change_iban", supplier="oak", iban=NEW_IBAN)
    for context, why in ((rejected, "was rejected"), (overtaken, "changed while this waited")):
        with pytest.raises(ToolError, match=why):
            await change.run(arguments, context)
    assert (await company.call("get_supplier", supplier="oak"))["iban"] == NEW_IBAN


async def test_a_limited_caller_reaches_no_other_account(company):
    calls = [
        ("get_supplier", {"supplier": "oak"}),
        ("change_iban", {"supplier": "oak", "iban": NEW_IBAN}),
        ("create_payment_file", {"account": "main"}),
        ("check_funds", {"account": "main", "amount_micros": 1}),
    ]
    limited = company.context(caller=Caller("agent", only={"accounts": ["petty"]}))
    for tool, arguments in calls:
        with pytest.raises(ToolError, match="that you may use"):
            await company.call(tool, limited, **arguments)
    for tool, arguments in (calls[1], ("pay", {"source": "main"})):
        with pytest.raises(ToolError, match="that you may use"):
            await company.tool(tool).authorize(arguments, limited)
    assert OAK_IBAN not in (await company.propose(limited, source="petty", **PAYMENT)).summary


async def test_a_name_is_looked_up_among_more_accounts_than_can_be_listed(company, monkeypatch):
    monkeypatch.setattr("intake_desk_treasury.names.MAX_COMPARED", 2)
    await company.ledger.open("zz", "EUR", "Oak Tools Services Ltd")
    found = await specialist.names(company.context(text="Pay 5 EUR from main to OAK TOOLS SERVICES LTD."))
    assert {each.value for each in found} == {"main", "oak", "zz"}


def workbook(rows):
    def cell(value):
        return f"<c><v>{value}</v></c>" if isinstance(value, int) else f'<c t="inlineStr"><is><t>{value}</t></is></c>'

    schemas = "http://schemas.openxmlformats.org"
    kind = f"{schemas}/officeDocument/2006/relationships"
    related = '<Relationships><Relationship Id="r1" Type="{}" Target="{}"/></Relationships>'
    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    parts = {
        "_rels/.rels": related.format(f"{kind}/officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets><sheet name="A" r:id="r1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": related.format(f"{kind}/worksheet", "worksheets/a.xml"),
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


async def test_a_list_is_imported_once_however_it_was_saved(company, tmp_path):
    rows = [
        ["Proveedores"],
        ["Razón social", "NIF", "IBAN", "Teléfono"],
        ["Viña Ñandú, S.A.", 20100070970, NEW_IBAN, ""],
    ]
    text = "".join(";".join(map(str, row)) + "\r\n" for row in rows)
    outputs = []
    for content in (workbook(rows), text.encode("cp1252"), text.encode("utf-8-sig"), text.encode("utf-16")):
        (tmp_path / "list").write_bytes(content)
        outputs.append(await specialist.commands["suppliers import"](company.context(), tmp_path / "list"))
    assert outputs[0] == "Added: 1. Already known: 0. Not imported: 0.\nNot read: Teléfono."
    assert set(outputs[1:]) == {"Added: 0. Already known: 1. Not imported: 0.\nNot read: Teléfono."}
    added = await company.call("get_supplier", supplier="20100070970")
    assert (added["account"], added["holder"], added["currency"]) == ("vina-nandu", "Viña Ñandú, S.A.", "EUR")


async def test_an_import_names_each_row_that_it_leaves_out_and_changes_no_iban(company, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text(f"name,iban\nOak Tools,{NEW_IBAN}\nAsh Ltd,GB00\n,{NEW_IBAN}\nElm Ltd,\n")
    with pytest.raises(ToolError, match=r"(?s)Added: 1.*Row 2.*on file.*Row 3.*not an IBAN.*Row 4.*no name"):
        await specialist.commands["suppliers import"](company.context(), file)
    assert (await company.call("get_supplier", supplier="oak"))["iban"] == OAK_IBAN
    file.write_text("when,amount\n1,2\n")
    with pytest.raises(ToolError, match="no header row"):
        await specialist.commands["suppliers import"](company.context(), file)
