import re
from datetime import date
from decimal import Decimal

import pytest

from intake_desk import ToolError
from intake_desk_treasury.formats import reader
from intake_desk_treasury.formats.statement import Conventions, by_account


def read(text, **conventions):
    content = text if isinstance(text, bytes) else text.encode()
    return by_account(reader.read("export", content, Conventions(**conventions))[1])


def figures(statement):
    return statement.opening, statement.closing, sorted(each.amount for each in statement.entries)


# Each export has a credit of 1,250.50 and debits of 4.50 and 81.20. From 1,000.00 they lead to 2,164.80.
NEITHER, CLOSING, BOTH = (None, None), (None, Decimal("2164.80")), (Decimal(1000), Decimal("2164.80"))
EXPORTS = {
    "parentheses": (NEITHER, 'Date,Payee,Amount\n3/2/26,a,"$1,250.50"\n3/13/26,b,($4.50)\n3/19/26,c,$(81.20)\n'),
    "trailing minus": (NEITHER, "Buchungstag;Betrag\n02.03.26;1.250,50+\n13.03.26;4,50-\n19.03.26;81,20-\n"),
    "marks after amounts": (
        NEITHER,
        "Date\tAmount\n2 Mar 2026\t1250.50 CR\n13-MAR-26\t4.50 DR\nMarch 19, 2026\t81.20DR\n",
    ),
    "swiss grouping": (
        NEITHER,
        "sep=;\nDatum;Gutschrift;Belastung\n2.3.2026;1'250.50;\n13.3.2026;;4.5\n19.3.2026;;81.2",
    ),
    "french, with negative debits": (
        CLOSING,
        "Solde au 19/03/2026;2 164,80 €\n\nDate opération;Libellé;Débit euros;Crédit euros\n"
        "02/03/2026;a;;1\u202f250,50\n13/03/2026;b;−4,50;\n19/03/2026;c;-81,20;\n",
    ),
    "negative credits": (
        NEITHER,
        "Status,Date,Debit,Credit\nCleared,03/02/2026,,-1250.50\nCleared,03/13/2026,4.50,\nCleared,03/19/2026,81.20,\n",
    ),
    "zeros in the idle column": (
        CLOSING,
        "FECHA|CONCEPTO|CARGOS|ABONOS|SALDO\n02/MAR/2026|a|0.00|1,250.50|2,250.50\n13/MAR/2026|Total|4.50|0.00|2,246.00\n"
        "19/MAR/2026|Balance transfer|81.20|0.00|2,164.80\n|Totales|85.70|1,250.50|\n",
    ),
    "direction column": (
        NEITHER,
        "Datum,Rekening,Tegenrekening,Af Bij,Bedrag (EUR)\n"
        '20260302,NL01,NL77,Bij,"1250,50"\n20260313,NL01,,Af,"4,50"\n20260319,NL01,NL78,Af,"81,20"\n',
    ),
    "cargo and abono by initial": (
        NEITHER,
        "Fecha;Monto;Tipo\n02/03/26;1250,50;A\n13/03/26;4,50;C\n19/03/26;81,20;C\n",
    ),
    "signed debit/credit column": (
        NEITHER,
        "Date,Debit/Credit\n2026-03-02,1250.5\n2026-03-13,-4.5\n2026-03-19,-81.2\n",
    ),
    "summary above, and the opening as a row": (
        BOTH,
        'Description,,Summary Amt.\nBeginning balance as of 03/01/2026,,"1,000.00"\nTotal credits,,"1,250.50"\n'
        'Ending balance as of 03/19/2026,,"2,164.80"\n\nDate,Description,Amount,Running Bal.\n'
        '03/01/2026,Beginning balance as of 03/01/2026,,"1,000.00"\n03/02/2026,a,"1,250.50","2,250.50"\n'
        '03/13/2026,b,-4.50,"2,246.00"\n03/19/2026,c,-81.20,"2,164.80"\n',
    ),
    "old and new balance around the table": (
        BOTH,
        '"Neuer Kontostand";"2.164,80 EUR";\n\n"Buchungstag";"Wertstellung (Valuta)";"Umsatz in EUR";\n'
        '"offen";"--";"-9,99";\n"19.03.2026";"19.03.2026";"-81,20";\n"13.03.2026";"13.03.2026";"-4,50";\n'
        '"02.03.2026";"02.03.2026";"1.250,50";\n\n"Alter Kontostand";"1.000,00 EUR";\n',
    ),
    "footer with the balance": (
        BOTH,
        "Letzter Kontostand;;;;1.000,00;EUR\nBuchungstag;Wert;Betrag;Soll;Haben;Währung\n02.03.2026;;;;1.250,50;EUR\n"
        "13.03.2026;;;-4,50;;EUR\n19.03.2026;;;-81,20;;EUR\nKontostand;19.03.2026;;;2.164,80;EUR\n",
    ),
    "newest first within one day": (
        CLOSING,
        "Date,Amount,Balance\n2026-03-13,-81.20,2164.80\n2026-03-13,-4.50,2246.00\n2026-03-13,1250.50,2250.50\n",
    ),
    "newest day first, but each day oldest first": (
        CLOSING,
        "Date,Amount,Balance\n2026-03-13,-4.50,2246.00\n2026-03-13,-81.20,2164.80\n2026-03-02,1250.50,2250.50\n",
    ),
    "date and balance once a day": (
        CLOSING,
        "Date,Paid out,Paid in,Balance\n2 Mar 2026,,£1250.50,£2250.50\n13 Mar 2026,£4.50,,\n,£81.20,,£2164.80\n",
    ),
    "pending rows and fees on top": (
        CLOSING,
        "Started Date,Completed Date,Amount,Fee,Currency,State,Balance\n"
        "2026-03-01 10:00:00,2026-03-02 09:00:00,1250.50,0.00,EUR,COMPLETED,2250.50\n"
        "2026-03-13 10:00:00,2026-03-13 11:00:00,-4.50,0.00,EUR,COMPLETED,2246.00\n"
        "2026-03-14 10:00:00,,-7.00,0.00,EUR,REVERTED,\n"
        "2026-03-19 10:00:00,2026-03-19 11:00:00,-80.00,1.20,EUR,COMPLETED,2164.80\n"
        "2026-03-20 10:00:00,,-9.00,0.00,EUR,PENDING,\n",
    ),
    "foreign amounts and the other party's account": (
        NEITHER,
        "Date,Account number,Amount (Foreign Currency),Type Foreign Currency,Amount (EUR)\n"
        "2026-03-02,DE111,,,1250.5\n2026-03-13,DE222,-5.0,USD,-4.5\n2026-03-19,DE333,,,-81.2\n",
    ),
    "signs only in the balance": (
        BOTH,
        "Fecha;Concepto;Importe;Saldo\n01/03/2026;SALDO ANTERIOR;;1.000,00\n02/03/2026;a;1.250,50;2.250,50\n"
        "13/03/2026;b;4,50;2.246,00\n19/03/2026;c;81,20;2.164,80\n",
    ),
    "a section of pending rows": (
        NEITHER,
        "Date,Withdrawal (-),Deposit (+)\nPending Transactions\n03/20/2026,$9.00,\nPosted Transactions\n"
        "03/19/2026,$81.20,\n03/13/2026,$4.50,\n03/02/2026,,$1250.50\n",
    ),
    "everything again in a second currency": (
        CLOSING,
        "Solde (EUROS);2164,80\nSolde (FRANCS);14200,16\nDate;Montant(EUROS);Montant(FRANCS)\n"
        "19/03/2026;-81,20;-532,64\n13/03/2026;-4,50;-29,52\n02/03/2026;1250,50;8202,74\n",
    ),
    "header again on each page": (
        NEITHER,
        "Date,Amount\n2026-03-02,1250.50\nPage 1 of 2\nDate,Amount\n2026-03-13,-4.50\n2026-03-19,-81.20\n,1164.80\n",
    ),
    "no header": (
        NEITHER,
        '"03/02/2026","1250.50","*","","a"\n"03/13/2026","-4.50","*","77","b"\n"03/19/2026","-81.20","*","","c"',
    ),
    "no header, three columns of money": (
        CLOSING,
        "03/02/2026,rent,,1250.50,2250.50\n03/13/2026,cafe,4.50,,2246.00\n03/19/2026,fuel,81.20,,2164.80\n",
    ),
    "a language it has no words for": (
        CLOSING,
        "Tarih;Açıklama;Tutar;Bakiye\n02.03.2026;kira;1.250,50;2.250,50\n13.03.2026;kahve;-4,50;2.246,00\n"
        "19.03.2026;benzin;-81,20;2.164,80\n",
    ),
}


@pytest.mark.parametrize("shape", EXPORTS)
def test_exports_of_many_shapes_give_the_same_figures(shape):
    balances, text = EXPORTS[shape]
    [statement] = read(text)
    assert figures(statement) == (*balances, [Decimal("-81.20"), Decimal("-4.50"), Decimal("1250.50")])
    assert max(statement.days).month == 3
    assert not statement.notes


def test_a_negative_figure_among_debits_is_a_refund():
    [statement] = read("Date,Debit,Credit\n2026-03-02,10.00,\n2026-03-03,20.00,\n2026-03-04,-10.00,\n")
    assert (statement.credits, statement.debits) == (10, 30)


def test_an_overdrawn_balance_keeps_its_mark():
    [statement] = read(
        "Buchungstag;Text;Umsatz; \n13.03.2026;a;30,00;S\n"
        "01.03.2026;Anfangssaldo;10,00;H\n31.03.2026;Endsaldo;20,00;S\n"
    )
    assert (statement.opening, statement.closing, statement.balances) == (10, -20, True)


@pytest.mark.parametrize(
    "text",
    [
        "Auftragskonto;Buchungstag;Betrag\n111;13.03.26;1,00\n222;13.03.26;2,00\n111;14.03.26;3,00\n",
        "Cuenta: 111\nFecha;Importe\n13/03/26;1,00\n14/03/26;3,00\n\nCuenta: 222\nFecha;Importe\n13/03/26;2,00\n",
        "Account,Date,Amount,Balance\n111,2026-03-13,1,11\n222,2026-03-13,2,52\n111,2026-03-14,3,14\n",
    ],
)
def test_accounts_in_one_file_stay_apart(text):
    assert [(each.account, each.credits) for each in read(text)] == [("111", 4), ("222", 2)]


def test_currencies_are_never_added_together():
    found = read("Date,Amount,Currency\n2026-03-13,1.00,EUR\n2026-03-13,2.00,USD\n2026-03-14,3.00,EUR\n")
    assert [(each.currency, each.credits) for each in found] == [("EUR", 4), ("USD", 2)]


def test_ambiguous_dates_are_withheld_until_the_caller_says_which():
    text = "Date,Amount\n01/02/2026,5.00\n03/04/2026,-1.00\n"
    [statement] = read(text)
    assert (statement.credits, statement.days) == (5, [])
    assert '"01/02/2026" on line 2' in statement.undated.en
    assert read(text, date_order="month_first")[0].days == [date(2026, 1, 2), date(2026, 3, 4)]


def test_a_spanish_export_has_the_day_first():
    assert read("Fecha;Importe\n01/02/2026;5,00\n")[0].days == [date(2026, 2, 1)]


def test_dates_that_a_spreadsheet_may_have_turned_round_are_not_trusted():
    assert read("Fecha,Importe\n03/02/2026,5.00\n03/09/2026,1.00\n")[0].days == []


def test_an_ambiguous_amount_is_settled_by_its_neighbours_or_the_caller():
    text = "Fecha;Importe\n13/02/2026;1.234\n"
    with pytest.raises(ToolError, match=r'Line 2: "1\.234" is ambiguous'):
        read(text)
    assert read(text, decimal_mark="comma")[0].credits == 1234
    assert read(text + "14/02/2026;0,50\n")[0].credits == Decimal("1234.50")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Date,Amount,Balance\n2026-03-01,1,1\n2026-03-02,2,3\n2026-03-04,4,10\n", "does not follow .* at line 4"),
        ("Date,Text,Amount\n2026-03-01,a,-1\n2026-03-02,b,\n", r"no amount were left out \(line 3\)"),
    ],
)
def test_a_gap_is_pointed_out(text, note):
    assert re.search(note, read(text)[0].notes[0].en)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Date,Amount\n2026-03-01,1.00\n2026-03-02,#VALUE!\n", 'Line 3: "#VALUE!" is not a valid amount'),
        ("Date,Amount\n2026-03-01,1.00\n2026-13-45,2.00\n", 'Line 3: "2026-13-45" is not a valid date'),
        ("Date,Amount\n2026-03-01,1.00\n,2.00\n2026-03-03,1.00\n", "Line 3: .* not a valid date"),
        ("Date,Amount\n13/03/2026,1.00\n03/14/2026,2.00\n", "dates disagree"),
        ("Fecha,Importe\n13/03/2026,12,50\n", "more cells than the header"),
        ("Date,Type,Amount\n2026-03-01,debit,1.00\n2026-03-02,swap,2.00\n", '"swap" is not a valid debit or credit'),
        ("Date,Amount,Balance\n2026-03-01,5,20\n2026-03-02,3,17\n2026-03-03,1,18\n", "amounts have no sign"),
        ("Date,Amount,Text,Balance\n2026-03-01,1.00,a,1.00\n2026-03-02,25", "truncated"),
        ('Date,Amount,Text\n2026-03-01,1.00,"a\n2026-03-02,2.00,b\n', "truncated"),
        ("name,born,height\nx,1990-03-01,1.80\n", "Unsupported"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused_with_the_cause(text, message):
    with pytest.raises(ToolError, match=message):
        read(text)
