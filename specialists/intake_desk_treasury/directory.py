"""Finding the account that someone means, among those that they may use."""

from collections.abc import Sequence

from intake_desk import ToolContext, ToolError
from intake_desk_treasury.ledger.names import spellings
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.spelling import fold, one_line

KIND = "accounts"
MAX_COMPARED = 200
"""Up to this many accounts are all compared with what was typed. Beyond it, names are looked up."""
MAX_NAME_LENGTH = 200
MAX_SUGGESTIONS = 3


async def visible(context: ToolContext, limit: int) -> list[Account]:
    treasury, only = treasury_of(context), context.caller.only.get(KIND)
    found = [*await treasury.ledger.accounts(only, limit), *await treasury.bank.accounts(only, limit)]
    return _allowed(context, found)[:limit]


def may_use(context: ToolContext, account: str | None) -> bool:
    return context.caller.may_use(KIND, account or "")


async def any_account(context: ToolContext, name: str) -> Account:
    """One of the ledger's, or an imported one."""
    treasury, name = treasury_of(context), _tidy(name)
    found = _allowed(context, await treasury.ledger.find(name))
    if not with_id(found, name):
        found += _allowed(context, await treasury.bank.find(name))
    return await _the_one(context, name, found)


async def ledger_account(context: ToolContext, name: str, *, anyones: bool = False) -> Account:
    """One that money can move in. A payee is `anyones`: callers are limited in what they spend, not whom they pay."""
    treasury, name = treasury_of(context), _tidy(name)
    found = await treasury.ledger.find(name)
    found = found if anyones else _allowed(context, found)
    if not found and _allowed(context, await treasury.bank.find(name)):
        raise ToolError(
            f"{name} is only known from imported statements. Money moves between the ledger's accounts.",
            es=f"{name} solo se conoce por extractos importados. El dinero se mueve entre cuentas del libro.",
        )
    return await _the_one(context, name, found)


async def _the_one(context: ToolContext, name: str, found: Sequence[Account]) -> Account:
    found = with_id(found, name) or found
    if len(found) == 1:
        return found[0]
    if found:
        ids = ", ".join(sorted(f"{each.account} ({each.currency})" for each in _allowed(context, found))[:10])
        ids = ids and f": {ids}"
        raise ToolError(
            f'"{name}" fits several accounts{ids}. Give the id of the one you mean.',
            es=f'"{name}" corresponde a varias cuentas{ids}. Indica el id de la que quieres.',
        )
    # An account that is not the caller's gets the same words as one that does not exist.
    limited = KIND in context.caller.only
    near = _allowed(context, await treasury_of(context).ledger.near(name))
    closest = ", ".join(_closest(name, [*near, *await visible(context, MAX_COMPARED)]))
    raise ToolError(
        f'No account "{name}"{" that you may use" if limited else ""}.' + (closest and f" Closest: {closest}."),
        es=f'No hay ninguna cuenta "{name}"{" que puedas usar" if limited else ""}.'
        + (closest and f" Lo más parecido: {closest}."),
    )


def _closest(name: str, accounts: Sequence[Account]) -> list[str]:
    from rapidfuzz import fuzz, process

    known = [(fold(alias), each.account) for each in accounts for alias in spellings(each)]
    ranked = process.extract(fold(name), [text for text, _ in known], scorer=fuzz.ratio, score_cutoff=60, limit=20)
    near = [known[index][1] for _, score, index in ranked if score >= ranked[0][1] - 5]
    return list(dict.fromkeys(near))[:MAX_SUGGESTIONS]


def _allowed(context: ToolContext, accounts: Sequence[Account]) -> list[Account]:
    return [each for each in accounts if may_use(context, each.account)]


def with_id(accounts: Sequence[Account], name: str) -> list[Account]:
    return [each for each in accounts if each.account.casefold() == name.casefold()]


def _tidy(name: str) -> str:
    return one_line(name[:MAX_NAME_LENGTH])
