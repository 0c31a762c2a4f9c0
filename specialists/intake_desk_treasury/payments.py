"""The two phases of a payment."""

from intake_desk import Prepared, ToolContext, ToolError
from intake_desk_treasury.directory import KIND, ledger_account
from intake_desk_treasury.money import check_amount
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.spelling import one_line
from intake_desk_treasury.wording import payments as wording

MAX_REFERENCE_LENGTH = 140


async def prepare(
    context: ToolContext, source: str, destination: str, amount_micros: int, currency: str | None, reference: str | None
) -> Prepared:
    check_amount(amount_micros)
    payer = await ledger_account(context, source)
    payee = await ledger_account(context, destination, anyones=True)
    if payer.account == payee.account:
        raise ToolError(
            f"{payer.account} is both payer and payee. Name two different accounts.",
            es=f"{payer.account} es a la vez origen y destino. Indica dos cuentas distintas.",
        )
    transfer = Transfer(
        source=payer.account,
        destination=payee.account,
        amount_micros=amount_micros,
        currency=_common_currency(payer, payee, currency),
        reference=checked_reference(reference),
    )
    await treasury_of(context).ledger.hold(context.idempotency_key, transfer)
    return Prepared(wording.proposal(transfer, payee.holder, context.language), amount_micros, transfer.currency)


async def post(context: ToolContext, source: str) -> Transfer:
    """Posts what was held and shown to the approver, even if a name has come to mean another account since."""
    if KIND in context.caller.only:
        await ledger_account(context, source)
    return await treasury_of(context).ledger.post(context.idempotency_key)


async def release(context: ToolContext) -> None:
    await treasury_of(context).ledger.void(context.idempotency_key)


def checked_reference(reference: str | None) -> str | None:
    reference = one_line(reference or "")
    if len(reference) > MAX_REFERENCE_LENGTH:
        raise ToolError(
            f"The reference is longer than {MAX_REFERENCE_LENGTH} characters. Use the invoice number alone.",
            es=f"La referencia supera los {MAX_REFERENCE_LENGTH} caracteres. Usa solo el número de factura.",
        )
    return reference or None


def _common_currency(payer: Account, payee: Account, stated: str | None) -> str:
    currency = one_line(stated or "").upper()[:20] or payer.currency or ""
    for account in (payer, payee):
        if account.currency != currency:
            raise ToolError(
                f"The payment is in {currency}, but {account.account} is in {account.currency}. "
                "The ledger does not convert currencies.",
                es=f"El pago es en {currency}, pero {account.account} está en {account.currency}. "
                "El libro no convierte monedas.",
            )
    return currency
