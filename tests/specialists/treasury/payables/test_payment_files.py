import asyncio
from pathlib import Path

import pytest
import sepaxml
from lxml import etree

from intake_desk import ToolError
from intake_desk_treasury import specialist
from tests.storage.test_formats import restore
from tests.support.payables import MOON_IBAN, OAK_IBAN, OTHER_IBAN, OWN_IBAN, euros

SCHEMAS = Path(sepaxml.__file__).parent / "schemas"


async def filed(company, context=None, account="main", **arguments):
    context = context or company.context()
    result = await company.call("create_payment_file", context, account=account, **arguments)
    return result, etree.fromstring(context.host.files[-1].content)


def texts(root, name):
    return [each.text for each in root.iter(f"{{*}}{name}")]


@pytest.mark.parametrize("schema", ["pain.001.001.09", "pain.001.001.03"])
async def test_the_file_is_valid_and_holds_what_was_approved_as_it_was_approved(open_company, schema):
    async with open_company(settings={"sepa_format": schema}) as company:
        await company.pay(destination="oak", amount_micros=euros("120.05"), reference="Nº <41> & año")
        await company.pay(destination="moon", amount_micros=euros(60))
        await company.pay(source="petty", destination="moon", amount_micros=euros(1))
        await company.propose(destination="moon", amount_micros=euros(2))
        await company.call("change_iban", supplier="oak", iban=OTHER_IBAN)
        result, root = await filed(company, execution_date="2999-01-31")
    etree.XMLSchema(file=str(SCHEMAS / f"{schema}.xsd")).assertValid(root)
    assert texts(root, "IBAN") == [OWN_IBAN, OAK_IBAN, MOON_IBAN]
    assert (texts(root, "InstdAmt"), texts(root, "CtrlSum")) == (["120.05", "60.00"], ["180.05"] * 2)
    assert texts(root, "EndToEndId") == [each["end_to_end_id"] for each in result["payments"]]
    assert texts(root, "Ustrd")[0] == "No 41 + ano"
    assert b"2999-01-31" in etree.tostring(root)


async def test_each_payment_is_filed_once_whoever_asks_at_the_same_time(on_each_database):
    company = on_each_database
    for number in range(6):
        await company.pay(destination="oak", amount_micros=euros(1), reference=f"OT-{number}")
    contexts = [company.context() for _ in range(4)]
    outcomes = await asyncio.gather(*(filed(company, each) for each in contexts * 2))
    assert [result["repeat"] for result, _ in outcomes].count(False) == 2
    assert len({etree.tostring(root) for _, root in outcomes}) == 1

    await company.pay(destination="oak", amount_micros=euros(1), reference="OT-9")
    first = next(each for each, (result, _) in zip(contexts, outcomes, strict=False) if not result["repeat"])
    assert (await filed(company, first))[0]["count"] == 6
    second, root = await filed(company)
    assert (second["repeat"], texts(root, "Ustrd")) == (False, ["OT-9"])
    assert "This is a repeat" in await company.say("create_payment_file", account="main")
    assert (await filed(company, batch=second["previous_batch"]))[0]["count"] == 6


async def test_what_cannot_go_in_is_listed(company):
    await company.pay(destination="petty", amount_micros=euros(1))
    await company.pay(destination="oak", amount_micros=euros("1.005"))
    with pytest.raises(ToolError, match=r"(?s)no approved payment.*fraction of a cent.*no IBAN"):
        await filed(company)
    await company.pay(destination="oak", amount_micros=euros(3))
    context = company.context()
    result, _ = await filed(company, context)
    assert (result["count"], [each["left_out"] for each in result["left_out"]]) == (
        1,
        ["fraction_of_a_cent", "no_iban"],
    )
    assert context.host.unhandled
    await company.pay(source="petty", destination="oak", amount_micros=euros(4))
    with pytest.raises(ToolError, match="petty has no valid IBAN"):
        await filed(company, account="petty")


async def test_a_payment_from_before_the_upgrade_counts_as_paid_and_is_never_filed(open_specialist, database_url):
    restore(1, database_url)
    async with open_specialist(specialist, database_url=database_url) as treasury:
        [payment] = (await treasury.call("payment_status", number="A-2291"))["payments"]
        assert (payment["state"], payment["amount_micros"]) == ("posted", euros("96.80"))
        with pytest.raises(ToolError, match="already waiting for approval or paid"):
            await treasury.call("pay", source="ops-main", destination="prov-0042", amount_micros=1, reference="F1-87")
        await treasury.call("change_iban", supplier="ops-eur", iban=OWN_IBAN)
        await treasury.call("pay", source="ops-eur", destination="prov-0108", amount_micros=euros(2), reference="A-3")
        assert texts((await filed(treasury, account="ops-eur"))[1], "Ustrd") == ["A-3"]
