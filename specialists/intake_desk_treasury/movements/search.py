"""Answering a question about movements."""

from collections.abc import Sequence
from dataclasses import replace

from intake_desk import Caller, File, Text, ToolContext, ToolError
from intake_desk_treasury import directory, heavy
from intake_desk_treasury.formats.statement import Conventions
from intake_desk_treasury.movements import sources, sums
from intake_desk_treasury.movements.filters import Filter
from intake_desk_treasury.movements.sources import Source
from intake_desk_treasury.movements.sums import Report
from intake_desk_treasury.period import Period
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.movements import Criteria, Listed, Movements

MAX_ACCOUNTS = 500
"""That are searched when the question names none."""
WHICH = Text("Which account do you mean?", es="¿De qué cuenta?")


async def search(
    context: ToolContext,
    account: str | None,
    file: str | None,
    criteria: Criteria,
    period: Period,
    report: Report,
    conventions: Conventions,
) -> Movements:
    ledger = treasury_of(context).ledger
    payees = await ledger.find(criteria.payee) if criteria.payee else []
    wanted = Filter(criteria, period, directory.with_id(payees, criteria.payee or "") or payees)
    if file:
        attached, named = await context.files.read(file), await ledger.find(account) if account else []
        own = [each for each in named if directory.may_use(context, each.account)]
        found = await heavy.on_file(
            context, _in_file, attached, conventions, account, own, wanted, report, context.caller
        )
        return found.model_copy(update={"file": attached.name})
    if account:
        return await _in_account(context, await directory.any_account(context, account), wanted, report)
    if not (criteria.payee or criteria.text or criteria.amount_micros):
        raise ToolError(WHICH)
    return await context.workers.in_thread(sums.add_up, await _everywhere(context, wanted), wanted, report)


def _in_file(
    file: File,
    conventions: Conventions,
    account: str | None,
    own: Sequence[Account],
    wanted: Filter,
    report: Report,
    caller: Caller,
) -> Movements:
    found = sources.in_file(file, conventions, caller, report.language)
    names = [account, *(each.iban for each in own)]
    chosen = [each for each in found if not account or not each.account or sources.is_named(each, names)]
    if not chosen and own and not wanted.criteria.payee:
        # An account whose statement this is not may be a party to it, as in "what went on that supplier".
        as_payee = Filter(wanted.criteria.model_copy(update={"payee": account}), wanted.period, own)
        if any(next(as_payee.apply(each), None) for each in found):
            chosen, wanted = found, as_payee
    if not chosen:
        listed = ", ".join(each.account or "" for each in found[:10])
        raise ToolError(
            f'{file.name} is not a statement of "{account}". It has: {listed}.',
            es=f'{file.name} no es un extracto de "{account}". Contiene: {listed}.',
        )
    currency = wanted.criteria.currency
    if not (priced := [each for each in chosen if _is_in(each.currency, currency)]):
        raise _other_currency(file.name, chosen[0].currency, currency)
    return sums.add_up(priced, wanted, report)


async def _in_account(context: ToolContext, account: Account, wanted: Filter, report: Report) -> Movements:
    if not _is_in(account.currency, wanted.criteria.currency):
        raise _other_currency(account.account, account.currency, wanted.criteria.currency)
    if wanted.criteria.narrows or report.group_by or report.export or report.sort != "newest":
        source = await sources.stored(context, account, wanted.period)
        return await context.workers.in_thread(sums.add_up, [source], wanted, report)
    # The database adds these up by itself, however many there are.
    treasury = treasury_of(context)
    store = treasury.bank if account.imported else treasury.ledger
    activity = await store.movements(account.account, wanted.period, report.limit)
    listed = [Listed(**dict(each)) for each in activity.movements]
    return Movements(
        account=account.account,
        currency=account.currency,
        imported=account.imported,
        criteria=wanted.criteria,
        **dict(activity) | {"movements": listed},
    )


async def _everywhere(context: ToolContext, wanted: Filter) -> list[Source]:
    """A transfer between two of the ledger's accounts counts once, as money out of the one that paid."""
    accounts = [each for each in await _candidates(context, wanted) if _is_in(each.currency, wanted.criteria.currency)]
    searched, found, room = {each.account for each in accounts}, [], sources.MAX_LINES
    for account in accounts:
        source = await sources.stored(context, account, wanted.period, room)
        room -= len(source.lines)
        once = [each for each in source.lines if each.amount_micros < 0 or each.counterparty not in searched]
        found.append(replace(source, lines=once))
    return found


async def _candidates(context: ToolContext, wanted: Filter) -> list[Account]:
    treasury, only = treasury_of(context), context.caller.only.get(directory.KIND)
    accounts = await directory.visible(context, MAX_ACCOUNTS + 1)
    if len(accounts) > MAX_ACCOUNTS and wanted.payees:
        theirs = [await sources.stored(context, each, wanted.period) for each in wanted.payees]
        partners = sorted({line.counterparty for each in theirs for line in each.lines if line.counterparty})
        allowed = [name for name in partners if directory.may_use(context, name)][: MAX_ACCOUNTS + 1]
        accounts = [*await treasury.ledger.accounts(allowed, len(allowed))]
        accounts += await treasury.bank.accounts(only, MAX_ACCOUNTS + 1)
    if len(accounts) > MAX_ACCOUNTS:
        raise ToolError(
            f"There are over {MAX_ACCOUNTS} accounts to search. {WHICH.en}",
            es=f"Hay más de {MAX_ACCOUNTS} cuentas en las que buscar. {WHICH.es}",
        )
    if only is None and not any(each.imported for each in accounts):
        treasury.ledger.require("accounts")
    return [each for each in accounts if each.imported or each.account not in {one.account for one in wanted.payees}]


def _is_in(own: str | None, asked: str | None) -> bool:
    return not own or not asked or own == asked.upper()


def _other_currency(name: str, own: str | None, asked: str | None) -> ToolError:
    return ToolError(
        f"{name} is in {own}, not {asked}, and amounts are never converted.",
        es=f"{name} está en {own}, no en {asked}, y los importes no se convierten.",
    )
