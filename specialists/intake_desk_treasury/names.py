"""The accounts and suppliers that the built-in model should recognise in a request."""

import re
from collections.abc import Sequence

from intake_desk import Name, ToolContext
from intake_desk_treasury.directory import KIND, MAX_COMPARED, MAX_NAME_LENGTH, may_use, visible
from intake_desk_treasury.ledger.names import aliases_of, spellings
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.spelling import fold, trading_name

MAX_WORDS = 10
"""In a name. An IBAN in groups of four has up to nine."""


async def names(context: ToolContext) -> Sequence[Name]:
    """All of a few accounts, so that a slip is forgiven. Of many, only those that the text spells out."""
    treasury, phrases = treasury_of(context), _phrases(context.text)
    own = await visible(context, MAX_COMPARED + 1)
    if len(own) > MAX_COMPARED:
        own = list(await treasury.bank.accounts(context.caller.only.get(KIND), MAX_COMPARED))
    mentioned = await treasury.ledger.known_as(phrases)
    usable = {each.account: each for each in (*own, *mentioned) if may_use(context, each.account)}
    payees = [name for each in mentioned if each.account not in usable for name in _as_typed(each, phrases)]
    taken = {alias for each in mentioned for alias in aliases_of(each)}
    invoicing = await treasury.register.suppliers_named(phrases - taken, context.caller)
    return [
        *(Name(KIND, each.account, spellings(each)[1:]) for each in usable.values()),
        *(Name(KIND, name) for name in dict.fromkeys(payees)),
        *(Name(KIND, name, [trading_name(name)]) for name in invoicing),
    ]


def _as_typed(account: Account, phrases: set[str]) -> list[str]:
    """A caller may pay an account outside their limits, and learns nothing of it that they did not write."""
    return [name for name in spellings(account) if fold(name) in phrases]


def _phrases(text: str) -> set[str]:
    words = [fold(word) for word in re.findall(r"[\w\u0300-\u036f]+", text)]
    runs = (words[start : start + count] for start in range(len(words)) for count in range(1, MAX_WORDS + 1))
    return {phrase for run in runs if 0 < len(phrase := "".join(run)) <= MAX_NAME_LENGTH}
