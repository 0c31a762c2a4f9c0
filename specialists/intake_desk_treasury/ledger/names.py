"""What an account is found by."""

from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.spelling import fold, trading_name


def spellings(account: Account) -> list[str]:
    known = (account.account, account.holder, trading_name(account.holder or ""), account.iban, account.tax_id)
    return list(dict.fromkeys(name for name in known if name))


def aliases_of(account: Account) -> set[str]:
    return {fold(name) for name in spellings(account)} - {""}
