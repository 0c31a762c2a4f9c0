"""Payments, in words."""

from intake_desk import Language
from intake_desk_treasury.money import in_both
from intake_desk_treasury.results.payments import Transfer
from intake_desk_treasury.wording.parts import titled, with_reference


def proposal(transfer: Transfer, holder: str | None, language: Language) -> str:
    return f"{'Pagar' if language == 'es' else 'Pay'} {_transfer(transfer, holder, language)}"


def payment(transfer: Transfer, language: Language) -> str:
    return f"{'Pagados' if language == 'es' else 'Paid'} {_transfer(transfer, None, language)}."


def _transfer(transfer: Transfer, holder: str | None, language: Language) -> str:
    amount, payee = in_both(transfer.amount_micros, transfer.currency, language), titled(transfer.destination, holder)
    route = f"de {transfer.source} a {payee}" if language == "es" else f"from {transfer.source} to {payee}"
    return f"{amount} {route}{with_reference(transfer.reference, language)}"
