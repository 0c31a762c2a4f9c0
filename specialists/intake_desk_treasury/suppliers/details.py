"""A new supplier's details: its id and currency, and whether the ledger has it already."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from babel.numbers import get_territory_currencies, is_currency

from intake_desk import ToolError
from intake_desk_treasury.directory import MAX_NAME_LENGTH
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.spelling import fold, one_line, trading_name
from intake_desk_treasury.suppliers.identity import name_key, tax_key

MAX_ID_LENGTH = 40
MAX_IBAN_LENGTH = 34


def checked_name(text: str | None) -> str | None:
    if len(text or "") > MAX_NAME_LENGTH:
        raise ToolError(
            f"A name or tax id has at most {MAX_NAME_LENGTH} characters.",
            es=f"Un nombre o un NIF tiene como máximo {MAX_NAME_LENGTH} caracteres.",
        )
    return one_line(text or "") if fold(text or "") else None


def checked_id(account: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", account):
        raise ToolError(f'"{account}" cannot be an account\'s id. Use up to 64 letters, digits, ".", "_" or "-".')
    return account


def checked_currency(code: str) -> str:
    if not is_currency(currency := code.strip().upper()):
        raise ToolError(
            f'"{currency}" is not an ISO 4217 currency code, such as USD or EUR.',
            es=f'"{currency}" no es un código de moneda ISO 4217, como USD o EUR.',
        )
    return currency


def likely_currency(iban: str | None, accounts: Sequence[Account]) -> str:
    """That of the IBAN's country if the ledger uses it, or else the ledger's commonest."""
    used = Counter(each.currency for each in accounts if each.currency)
    local = get_territory_currencies(iban[:2]) if iban else []
    return next(
        iter([each for each in local if each in used] + [each for each, _ in used.most_common()] + local), "USD"
    )


def ids_for(name: str) -> Iterator[str]:
    """In order of preference: "oak-tools", "oak-tools-2" and so on."""
    plain = unicodedata.normalize("NFKD", trading_name(name)).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:MAX_ID_LENGTH].strip("-") or "supplier"
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))


def is_same_supplier(account: Account, name: str | None, tax_id: str | None, currency: str) -> bool:
    """A supplier has one account in each currency."""
    if account.currency != currency:
        return False
    if tax_id and account.tax_id:
        return tax_key(tax_id) == tax_key(account.tax_id)
    return name_key(name) == name_key(account.holder or account.account)
