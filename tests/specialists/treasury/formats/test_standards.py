import json
from datetime import date
from decimal import Decimal

import pytest

from intake_desk import ToolError
from intake_desk_treasury.formats import reader
from intake_desk_treasury.formats.statement import Conventions, by_account
from tests.support.programs import measuring_data

STANDARDS = ["camt053.xml", "mt940.sta", "ofx1.ofx", "ofx2.ofx", "norma43.n43"]


def read(text):
    return by_account(reader.read("file", text if isinstance(text, bytes) else text.encode(), Conventions())[1])


@pytest.mark.parametrize("name", [*STANDARDS, "bank.csv"])
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n"), ("utf-16", "\r")]
)
def test_every_format_gives_the_same_month_however_it_was_saved(samples, name, encoding, newline):
    [statement] = read(samples[name].replace("\n", newline).encode(encoding))
    assert [(each.day.day, each.amount) for each in statement.entries] == [
        (2, Decimal("1250.50")),
        (13, Decimal("-4.50")),
        (13, Decimal("-4.50")),
        (19, Decimal("-81.20")),
    ]
    assert (statement.currency, statement.closing) == ("EUR", Decimal("2160.30"))
    assert statement.opening == (None if name.endswith(("ofx", "csv")) else 1000)
    assert "café" in statement.entries[1].description.lower()


@pytest.mark.parametrize("name", STANDARDS)
@pytest.mark.parametrize("share", [0.4, 0.7, 0.85])
def test_a_file_cut_short_says_so(samples, name, share):
    with pytest.raises(ToolError, match="truncated"):
        read(samples[name][: int(len(samples[name]) * share)])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b'[{"date": "2026-03-01", "amount": 5}]', "Unsupported file: JSON"),
        (b"%PDF-1.7", "PDF file is damaged"),
        (b"PK\x03\x04", "Excel"),
        (b"<html><body>Log in</body></html>", "Unsupported"),
        (bytes(range(256)), "Unsupported"),
        (b"<OFX><STATUS><CODE>15500<MESSAGE>Bad password</STATUS></OFX>", "Bad password"),
        (b":20:1\n:25:1\n" + b":61:\n" * 200_001, "limit of 200,000 movements"),
        (b"<OFX>" + b"<stmtrs>" * 20_001 + b"</OFX>", "limit of 20,000 statements"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(content, message):
    with pytest.raises(ToolError, match=message) as refusal:
        read(content)
    assert refusal.value.es.startswith("file: ")


def test_xml_entities_are_not_resolved(samples, tmp_path):
    (tmp_path / "note").write_text("private")
    doctype = f'<!DOCTYPE Document [<!ENTITY e SYSTEM "{(tmp_path / "note").as_uri()}">]><Document'
    with pytest.raises(ToolError, match="entities"):
        read(samples["camt053.xml"].replace("<Document", doctype).replace("Café", "&e;"))


def test_camt_of_an_early_version_with_a_prefix_and_an_overdraft(samples):
    text = samples["camt053.xml"].replace("001.08", "001.02").replace("OPBD", "PRCD").replace("CRDT", "DBIT", 1)
    text = text.replace("<Sts><Cd>", "<Sts>").replace("</Cd></Sts>", "</Sts>").replace("xmlns=", "xmlns:c=")
    [statement] = read(text.replace("<", "<c:").replace("<c:/", "</c:").replace("<c:?", "<?"))
    assert (statement.opening, len(statement.entries), statement.pending, statement.balances) == (-1000, 4, 1, False)


def test_a_camt_page_opens_and_closes_on_interim_balances(samples):
    assert read(samples["camt053.xml"].replace("OPBD", "ITBD").replace("CLBD", "ITBD"))[0].balances


def mt940(*lines):
    return "\n".join([":20:1", ":25:123", *lines, "-", ""])


@pytest.mark.parametrize(
    ("line", "day", "amount"),
    [
        (":61:2512310102D5,NTRF", date(2026, 1, 2), -5),
        (":61:2601021231C500NTRF", date(2025, 12, 31), 500),
        (":61:260230DR6,00N024", date(2026, 2, 28), -6),
        (":61:260312    DD2,00NMSC", date(2026, 3, 12), -2),
        (":61:2603120312RD2,00NMSC", date(2026, 3, 12), 2),
    ],
)
def test_mt940_movements_as_banks_write_them(line, day, amount):
    [statement] = read(mt940(":60F:C251230EUR0,", line, ":86:at 10", ":25:30 h", "-", ":62F:C260312EUR0,"))
    assert [(each.day, each.amount) for each in statement.entries] == [(day, amount)]
    assert (statement.account, statement.closing) == ("123", 0)


def test_statements_filed_newest_first_are_put_in_order():
    first = mt940(":60F:C260301EUR1,", ":61:260301C2,NTRF", ":62F:C260301EUR3,")
    second = mt940(":60F:C260302EUR3,", ":61:260302C4,NTRF", ":62F:C260302EUR7,")
    [statement] = read(second + first)
    assert (statement.opening, statement.closing, statement.balances) == (1, 7, True)


def test_ofx_amounts_without_signs_follow_their_type(samples):
    assert read(samples["ofx2.ofx"].replace("<TRNAMT>-", "<TRNAMT>"))[0].debits == Decimal("90.20")


def test_norma_43_without_line_breaks_or_padding(samples):
    lines = samples["norma43.n43"].splitlines()
    assert read("".join(lines))[0].balances
    assert read("\n".join(map(str.rstrip, lines)) + "\x1a")[0].balances


async def test_published_statements_are_read_exactly(embedded):
    folder = measuring_data("statements")
    for truth in json.loads((folder / "truth.json").read_bytes()):
        context = embedded.context(files={"f": (folder / truth["file"]).read_bytes()})
        result = await embedded.call("read_statement", context, file="f")
        assert [{key: each[key] for key in truth["accounts"][0]} for each in result["accounts"]] == truth["accounts"]
        assert result["balances"] == truth["balances"]
