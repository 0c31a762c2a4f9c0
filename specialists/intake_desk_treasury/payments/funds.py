"""Whether an account has enough."""

from collections.abc import Sequence

from intake_desk import ToolContext, ToolError
from intake_desk_treasury.money import check_amount, in_words, mentions_micros
from intake_desk_treasury.payments.evidence import BILLS, Asked, by_number
from intake_desk_treasury.payments.findings import refusal
from intake_desk_treasury.references import refers_to
from intake_desk_treasury.register import document
from intake_desk_treasury.register.entries import entries_of
from intake_desk_treasury.results.accounts import Account, Funds
from intake_desk_treasury.wording.parts import in_each_language

PRICED = ("purchase_order", "pro_forma", "payslip")
"""These count only when no invoice comes with them."""
Amount = tuple[int, str | None]


async def amounts_due(context: ToolContext, files: Sequence[str], numbers: Sequence[str]) -> list[Amount]:
    """Of each invoice once, however many copies of it there are."""
    if not files and not numbers:
        files = [each.id for each in context.attachments]
    found = [each for file in files for each in await document.read(context, file)]
    for number in numbers:
        if not any(refers_to(number, each.number) for each in found):
            invoice = await by_number(context, Asked(), number, frozenset())
            if invoice is None:
                raise refusal("unknown_invoice", number=number)
            found.append(invoice)
    if not found:
        raise ToolError("Give an amount or an invoice.", es="Indica un importe o una factura.")
    bills = [each for each in found if each.kind in BILLS] or [each for each in found if each.kind in PRICED]
    if not bills:
        raise refusal("no_invoice", files=", ".join(each.file for each in found))
    numbered = [each.first for each in entries_of(each for each in bills if each.number)]
    bills = [*numbered, *(each for each in bills if not each.number)]
    if unread := next((each for each in bills if each.amount_micros is None), None):
        raise refusal("no_total", number=unread.title)
    return [(each.amount_micros or 0, each.currency) for each in bills]


def compare(context: ToolContext, account: Account, amounts: Sequence[Amount]) -> Funds:
    name, available, total = account.account, account.available_micros, sum(amount for amount, _ in amounts)
    if total:
        check_amount(total)
    if available is None:
        raise ToolError(f"No statement gives the balance of {name}.", es=f"Ningún extracto da el saldo de {name}.")
    if other := next((code.upper() for _, code in amounts if code and code.upper() != account.currency), None):
        has = in_each_language(lambda language: in_words(available, account.currency, language))
        raise ToolError(
            f"The amount is in {other}, and {name} has {has.en} available. The ledger does not convert currencies.",
            es=f"El importe está en {other}, y {name} tiene {has.es} disponibles. El libro no convierte monedas.",
        )
    return Funds(
        account=name,
        currency=account.currency,
        amount_micros=total,
        available_micros=available,
        enough=total <= available,
        short_micros=max(total - available, 0),
        in_micros=mentions_micros(context.text),
    )
