"""Which way the money went, where a sign alone does not say."""

from decimal import Decimal

import pytest

from intake_desk import ToolError
from intake_desk_treasury.formats import reader
from intake_desk_treasury.formats.statement import Conventions, by_account


def read(text, **conventions):
    [statement] = by_account(reader.read("file", text.encode(), Conventions(**conventions))[1])
    return statement


def amounts(text, **conventions):
    return [each.amount for each in read(text, **conventions).entries]


def marked(header, out, came):
    return f"Date;Text;Amount;{header}\n2026-03-01;a;10;{out}\n2026-03-02;b;20;{came}\n2026-03-03;c;5;{out}\n"


def ofx(*movements):
    body = "".join(f"<STMTTRN><DTPOSTED>20260302{each}</STMTTRN>" for each in movements)
    return f"<OFX><STMTRS><CURDEF>USD<BANKTRANLIST>{body}</BANKTRANLIST></STMTRS></OFX>"


@pytest.mark.parametrize(
    "marks", [("D/K", "D", "K"), ("", "Af", "Bij"), ("Tipo", "C", "A"), ("Type", "Card purchase", "Deposit")]
)
def test_known_marks_give_the_direction_under_any_header(marks):
    assert amounts(marked(*marks)) == [-10, 20, -5]


def test_unknown_marks_are_refused_until_the_caller_says_which_are_debits():
    text = marked("Smer", "V", "P")
    with pytest.raises(ToolError, match="money_out"):
        read(text)
    assert amounts(text, money_out="V") == [-10, 20, -5]
    with pytest.raises(ToolError, match='No column has the marks "Z"'):
        read(text, money_out="Z")


def test_unsigned_amounts_are_never_credits_in_silence():
    text = "Date,Text,Amount\n2026-03-01,a,10\n2026-03-02,b,20\n2026-03-03,c,5\n"
    assert "all were counted as credits" in read(text).notes[0].en
    assert amounts(text, money_out="positive") == [-10, -20, -5]


def test_typographic_minus_signs_in_utf8_are_minus_signs():
    assert amounts("Date,Text,Amount\n2026-03-01,a,−10\n2026-03-02,b,20\n") == [-10, 20]


def test_a_negative_debit_in_mt940_is_a_refund():
    text = ":20:1\n:25:1\n:60F:C260301EUR1,\n:61:260302D-2,NTRF\n:62F:C260302EUR3,\n-\n"
    assert read(text).balances


def test_ofx_converts_only_the_amounts_that_the_bank_has_not():
    rate = "<TRNAMT>-50.00<{0}><CURRATE>1.105<CURSYM>EUR</{0}>"
    assert amounts(ofx(rate.format("CURRENCY"), rate.format("ORIGCURRENCY"))) == [Decimal("-55.25"), -50]
    with pytest.raises(ToolError, match="no rate"):
        read(ofx("<TRNAMT>-50<CURRENCY><CURSYM>EUR</CURRENCY>"))


def test_ofx_corrections_and_holds_do_not_count_twice():
    statement = read(
        ofx(
            *("<TRNAMT>-1<FITID>a", "<TRNAMT>-2<FITID>b", "<TRNTYPE>HOLD<TRNAMT>-9<FITID>c"),
            "<TRNAMT>-3<FITID>d<CORRECTFITID>a<CORRECTACTION>REPLACE",
            "<TRNAMT>-2<FITID>e<CORRECTFITID>b<CORRECTACTION>DELETE",
        )
    )
    assert ([each.amount for each in statement.entries], statement.pending) == ([-3], 1)


def test_a_camt_movement_in_another_currency_is_pointed_out(samples):
    statement = read(samples["camt053.xml"].replace('Ccy="EUR">81.2', 'Ccy="USD">81.2'))
    assert "marked USD, not EUR" in statement.notes[0].en
