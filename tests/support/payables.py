"""A small company's suppliers, and the documents that they send."""

from decimal import Decimal

OWN_IBAN = "ES7921000813610123456789"
OAK_IBAN = "GB33BUKB20201555555555"
MOON_IBAN = "DE75512108001245126199"
OTHER_IBAN = "LT121000011101001000"
OAK = ("Oak Tools Ltd", "GB123456782")
MOON = ("Moon Print GmbH", "DE811569869")
ACCOUNTS = (
    ("main", "EUR", "Heron & Sons S.L.", "B65410011", OWN_IBAN),
    ("petty", "EUR", None, None, None),
    ("oak", "EUR", *OAK, OAK_IBAN),
    ("moon", "EUR", *MOON, MOON_IBAN),
)


def euros(amount):
    return int(Decimal(str(amount)) * 1_000_000)


def invoice(
    number="OT-0041", net=100, *, issuer=OAK, iban=OAK_IBAN, title="INVOICE", due="2026-04-02", more="", unit="EUR"
):
    """With a fifth of tax on top of `net`."""
    return f"""{issuer[0]}
VAT number: {issuer[1]}
{f"IBAN: {iban}" if iban else ""}

{title}

Number: {number}
Date: 2026-03-03
Due date: {due}
{more}

{_figures(net, unit)}

Bill to: Heron & Sons S.L.
""".encode()


def credit_note(number="CN-7", net=10, corrects="OT-0041"):
    return invoice(number, net, iban=None, title="CREDIT NOTE", more=f"Original invoice: {corrects}")


def order(number="PO-900", net=100):
    return f"""Heron & Sons S.L.
VAT number: ESB65410011

PURCHASE ORDER

PO number: {number}
Date: 2026-02-20

Supplier: Oak Tools Ltd

{_figures(net, "EUR")}
""".encode()


def _figures(net, unit):
    return f"Subtotal   {net:.2f} {unit}\nVAT 20%    {net / 5:.2f} {unit}\nTotal      {net * 1.2:.2f} {unit}"
