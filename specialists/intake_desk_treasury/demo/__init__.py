"""The demo organisation's books, as ordinary deposits, payments and one standing hold."""

from pathlib import Path

from intake_desk import ToolContext
from intake_desk_treasury.ledger.books import Books
from intake_desk_treasury.payments import steps
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.payments import Transfer

INBOX = Path(__file__).parent / "inbox"
REQUESTER = APPROVER = "demo"
ACCOUNTS = (
    ("ops-main", "USD", None, None, None),
    ("ops-eur", "EUR", "Plataforma Austral S.A.C.", None, "ES7921000813610123456789"),
    ("agt-7741", "USD", None, None, None),
    ("agt-1203", "USD", None, None, None),
    ("prov-0042", "USD", "Suministros Andinos S.A.C.", "20512345671", None),
    ("prov-0077", "USD", "Example Compute LLC", None, None),
    ("prov-0108", "EUR", "Papelería Ejemplo S.L.", "B12345674", "ES9121000418450200051332"),
)
DEPOSITS = (
    ("ops-main", 25_000_000_000, "USD", "Opening funds"),
    ("ops-eur", 8_000_000_000, "EUR", "Opening funds"),
)
PAYMENTS = (
    ("ops-main", "agt-7741", 6_000_000, "USD", "TOPUP-0311"),
    ("ops-main", "agt-1203", 2_500_000, "USD", "TOPUP-0312"),
    ("agt-7741", "prov-0077", 725_000, "USD", "USAGE-5120"),
    ("agt-7741", "prov-0077", 312_600, "USD", "USAGE-5187"),
    ("agt-1203", "prov-0077", 480_000, "USD", "USAGE-5203"),
    ("ops-main", "prov-0042", 354_000_000, "USD", "F001-000087"),
    ("ops-eur", "prov-0108", 96_800_000, "EUR", "A-2291"),
)
HELD = ("agt-7741", "prov-0077", 150_000, "USD", "USAGE-5244")


async def load(context: ToolContext) -> None:
    books = treasury_of(context).ledger
    if not isinstance(books, Books):
        return  # Demo money never goes into a company's own ledger.
    for account in ACCOUNTS:
        await books.open(*account)
    for account_id, amount_micros, currency, reference in DEPOSITS:
        await books.deposit(f"demo:{account_id}", account_id, amount_micros, currency, reference)
    for payment in PAYMENTS:
        key = await _hold(context, *payment)
        await treasury_of(context).payments.post(key, await books.post(key), APPROVER)
    await _hold(context, *HELD)


async def _hold(
    context: ToolContext, source: str, destination: str, amount_micros: int, currency: str, reference: str
) -> str:
    key = f"demo:{reference}"
    transfer = Transfer(
        source=source, destination=destination, amount_micros=amount_micros, currency=currency, reference=reference
    )
    [payee] = await treasury_of(context).ledger.find(destination)
    await steps.hold(context, transfer, steps.pending(key, transfer, payee, REQUESTER))
    return key
