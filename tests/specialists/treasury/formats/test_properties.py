"""Any month, written in each format, reads back as it was; and any damage gets a message, never a crash."""

import csv
import io
from contextlib import suppress
from datetime import date
from decimal import Decimal
from itertools import accumulate

import pytest
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from intake_desk import ToolError
from intake_desk_treasury.formats import reader
from intake_desk_treasury.formats.statement import Conventions, by_account

amounts = st.integers(-(10**11), 10**11).filter(bool).map(lambda cents: Decimal(cents).scaleb(-2))
words = st.text('abcñé ,;"|-01', max_size=20)
days = st.dates(date(2020, 1, 1), date(2030, 1, 1))
months = st.lists(st.tuples(days, amounts, words), min_size=1, max_size=8).map(sorted)


def camt(opening, rows, closing):
    def money(amount):
        return f'<Amt Ccy="EUR">{abs(amount)}</Amt><CdtDbtInd>{"DBIT" if amount < 0 else "CRDT"}</CdtDbtInd>'

    balances = (("OPBD", opening), ("CLBD", closing))
    body = [f"<Bal><Tp><CdOrPrtry><Cd>{kind}</Cd></CdOrPrtry></Tp>{money(each)}</Bal>" for kind, each in balances]
    body += [f"<Ntry>{money(amount)}<BookgDt><Dt>{day}</Dt></BookgDt></Ntry>" for day, amount, _ in rows]
    return f"<Document><BkToCstmrStmt><Stmt>{''.join(body)}</Stmt></BkToCstmrStmt></Document>"


def mt940(opening, rows, closing):
    def money(amount, between=""):
        return f"{'D' if amount < 0 else 'C'}{between}{abs(amount)}".replace(".", ",")

    body = [f":61:{day:%y%m%d%m%d}{money(amount)}NTRF\n:86:x\n{text}" for day, amount, text in rows]
    return "\n".join(
        [":20:1\n:25:1", f":60F:{money(opening, '200101EUR')}", *body, f":62F:{money(closing, '300101EUR')}"]
    )


def ofx(_, rows, closing):
    body = [f"<STMTTRN><DTPOSTED>{day:%Y%m%d}<TRNAMT>{amount}<NAME>{text}</STMTTRN>" for day, amount, text in rows]
    return f"<OFX><STMTRS><BANKTRANLIST>{''.join(body)}</BANKTRANLIST><LEDGERBAL><BALAMT>{closing}</LEDGERBAL></OFX>"


def norma43(opening, rows, closing):
    def money(amount):
        return f"{1 if amount < 0 else 2}{int(abs(amount) * 100):014}"

    body = [f"22    0001{day:%y%m%d%y%m%d}99000{money(amount)}\n2301{text}" for day, amount, text in rows]
    return "\n".join([f"11{1:018}200101300101{money(opening)}978", *body, f"33{1:018}{0:038}{money(closing)}978"])


def assert_reads_back(text, rows, closing):
    [statement] = by_account(reader.read("file", text.encode(), Conventions())[1])
    assert sorted((each.day, each.amount) for each in statement.entries) == [row[:2] for row in rows]
    assert statement.closing == closing
    return statement


@pytest.mark.parametrize("write", [camt, mt940, ofx, norma43])
@given(opening=amounts, rows=months)
def test_a_standard_statement_reads_back(write, opening, rows):
    closing = opening + sum(amount for _, amount, _ in rows)
    statement = assert_reads_back(write(opening, rows, closing), rows, closing)
    assert statement.balances is (None if write is ofx else True)


@settings(max_examples=150)
@given(
    opening=amounts,
    rows=months,
    locale=st.sampled_from(["en", "es", "de_CH", "fr", "en_IN"]),
    delimiter=st.sampled_from(",;\t|"),
    layout=st.sampled_from(["signed", "columns", "marked"]),
    dates=st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%d %b %Y", "%Y%m%d"]),
    newest_first=st.booleans(),
)
def test_a_csv_export_reads_back(opening, rows, locale, delimiter, layout, dates, newest_first):
    def money(amount):
        return format_decimal(amount, "#,##,##0.00" if locale == "en_IN" else "#,##0.00", locale=locale)

    header, cells = {
        "signed": (["Importe"], lambda amount: [money(amount)]),
        "columns": (["Debit", "Credit"], lambda amount: [money(-amount), ""] if amount < 0 else ["", money(amount)]),
        "marked": (["Umsatz", "S/H"], lambda amount: [money(abs(amount)), "S" if amount < 0 else "H"]),
    }[layout]
    balances = list(accumulate((amount for _, amount, _ in rows), initial=opening))[1:]
    body = [
        [f"{day:{dates}}", text, *cells(amount), money(balance)]
        for (day, amount, text), balance in zip(rows, balances, strict=True)
    ]
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(
        [["Export"], [], ["Date", "Text", *header, "Balance"], *(body[::-1] if newest_first else body)]
    )
    if balances[-1] != opening:  # Rows of one day that cancel out fit either order.
        assert_reads_back(out.getvalue(), rows, balances[-1])


@settings(max_examples=400)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(samples, data):
    content = samples[data.draw(st.sampled_from(sorted(samples)))].encode()
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(content)))
        patch = data.draw(st.binary(max_size=3) | st.text('0129,.;:"<>/-\n ', max_size=4).map(str.encode))
        content = content[:at] + patch + content[at + data.draw(st.integers(0, 40)) :]
    with suppress(ToolError):
        statements = by_account(reader.read("file", content, Conventions())[1])
        assert all(each.credits >= 0 and each.debits >= 0 for each in statements)
