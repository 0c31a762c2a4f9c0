"""Fetching the two sides of a reconciliation, and making sure that they are of one account."""

import pickle
from datetime import timedelta

from intake_desk import Caller, File, Language, Text, ToolContext, ToolError
from intake_desk_treasury import directory, heavy
from intake_desk_treasury.bank import parsing
from intake_desk_treasury.database import chunks
from intake_desk_treasury.formats.statement import Conventions
from intake_desk_treasury.movements import balances, sources
from intake_desk_treasury.movements.balance_at import posted_before
from intake_desk_treasury.movements.sources import Source
from intake_desk_treasury.period import Period
from intake_desk_treasury.reconciling import report
from intake_desk_treasury.reconciling.matching import DAYS_AFTER
from intake_desk_treasury.reconciling.report import Bank, Books
from intake_desk_treasury.resources import treasury_of
from intake_desk_treasury.results.accounts import Account
from intake_desk_treasury.results.reconciliation import Reconciliation
from intake_desk_treasury.spelling import is_iban, number_key

LOOK_BACK = timedelta(days=45)
"""How long before the statement the books may have a payment that it names."""


async def reconcile(
    context: ToolContext, account: str | None, file: str | None, period: Period, conventions: Conventions
) -> Reconciliation:
    own = await directory.ledger_account(context, account) if account else None
    if file:
        attached = await context.files.read(file)
        bank = await heavy.on_file(
            context, _in_file, attached, conventions, own, period, context.caller, context.language
        )
        own = own or await _account_of(context, bank)
    elif own:
        bank = await _imported(context, own, period)
    else:
        raise ToolError("Which statement do you mean? Attach it.", es="¿Qué extracto? Adjúntalo.")
    if bank.currency and own.currency and bank.currency != own.currency:
        raise ToolError(
            f"{bank.name} is in {bank.currency} and {own.account} in {own.currency}, so they cannot be compared.",
            es=f"{bank.name} está en {bank.currency} y {own.account} en {own.currency}, así que no se pueden comparar.",
        )
    books = await _books(context, own, bank)
    size = len(bank.lines) + sum(map(len, books.lines))
    found = await heavy.run(context, bank.name, size, report.compare, bank, books, context.timezone, context.language)
    end = Period.between(None, bank.until.isoformat(), context.timezone).until
    return found.model_copy(update={"books_balance_micros": await posted_before(context, own, end) if end else None})


def _in_file(
    file: File, conventions: Conventions, own: Account | None, period: Period, caller: Caller, language: Language
) -> Bank:
    _, statements = parsing.parse(file, conventions)
    found = [sources.of_statement(file, each, language) for each in statements]
    if own is None:
        # The caller's limits name the ledger's account, which is checked once the number has led to it.
        chosen = found
    else:
        chosen = [each for each in found if sources.is_named(each, [own.account, own.iban])]
        chosen = [each for each in chosen if each.currency in (None, own.currency)] or chosen
    if own and not chosen and len(found) == 1 and not (own.iban and is_iban(found[0].account or "")):
        if found[0].account:
            parsing.allowed(file, statements, caller)
            unproven = Text(
                f"Nothing shows that the statement's account, {found[0].account}, is {own.account}.",
                es=f"Nada indica que la cuenta del extracto, {found[0].account}, sea {own.account}.",
            )
            found[0].notes = [unproven[language], *found[0].notes]
        chosen = found
    if len(chosen) == 1:
        return _side(file.name, chosen[0], period)
    listed = ", ".join(each.account or each.currency or "" for each in parsing.allowed(file, statements, caller)[:10])
    if own and not chosen:
        iban = f" ({own.iban})" if own.iban else ""
        raise ToolError(
            f"{file.name} is the statement of {listed}, not of {own.account}{iban}.",
            es=f"{file.name} es el extracto de {listed}, no de {own.account}{iban}.",
        )
    raise ToolError(
        f"{file.name} has several accounts: {listed}. Say which of the ledger's to reconcile.",
        es=f"{file.name} tiene varias cuentas: {listed}. Indica cuál del libro quieres conciliar.",
    )


async def _account_of(context: ToolContext, bank: Bank) -> Account:
    found = list(await treasury_of(context).ledger.find(bank.number)) if bank.number else []
    if bank.number and not found:
        # A domestic number is not the IBAN that the ledger knows.
        known = await directory.visible(context, directory.MAX_COMPARED)
        found = [each for each in known if not each.imported and number_key(each.iban or "") == number_key(bank.number)]
    found = [each for each in found if directory.may_use(context, each.account)]
    if len(found) != 1:
        raise ToolError(
            f"{bank.name} does not show which of the ledger's accounts it is for. Which account do you mean?",
            es=f"{bank.name} no indica a qué cuenta del libro corresponde. ¿Con qué cuenta lo concilio?",
        )
    return found[0]


async def _imported(context: ToolContext, own: Account, period: Period) -> Bank:
    bank = treasury_of(context).bank
    found = [each for name in (own.iban, f"{own.account}-bank") if name for each in await bank.find(name)]
    usable = (
        each for each in found if each.currency in (None, own.currency) and directory.may_use(context, each.account)
    )
    if (imported := next(usable, None)) is None:
        raise ToolError(
            f"No statement of {own.account} has been imported. Attach one.",
            es=f"No se ha importado ningún extracto de {own.account}. Adjunta uno.",
        )
    source = await sources.stored(context, imported, period)
    return await context.workers.in_thread(_side, imported.account, source, period)


def _side(name: str, source: Source, period: Period) -> Bank:
    lines = [each for each in source.lines if period.first_day <= each.at <= period.last_day]
    if not lines:
        raise ToolError(
            f"{name} has no movements to reconcile{' in that period' if period.since or period.until else ''}.",
            es=f"{name} no tiene movimientos que conciliar{' en ese periodo' if period.since or period.until else ''}.",
        )
    since = period.first_day if period.since else lines[0].at
    last = max(source.lines[-1].at, source.as_of or lines[-1].at)
    until = min(last, period.last_day)
    closing = source.closing_micros if source.as_of == until else None
    found = balances.on_day(until, source.lines, closing, source.as_of)
    balance = found.micros if found and found.covered else None
    return Bank(name, source.account, source.currency, since, until, balance, source.notes, pickle.dumps(lines))


async def _books(context: ToolContext, own: Account, bank: Bank) -> Books:
    first, last = bank.since - LOOK_BACK, bank.until + timedelta(days=DAYS_AFTER)
    source = await sources.stored(context, own, Period.between(first.isoformat(), last.isoformat(), context.timezone))
    pages = await context.workers.in_thread(_pages, source)
    filed = await treasury_of(context).payments.filed(own.account)
    return Books(own.account, own.currency, pages, source.holders, filed)


def _pages(source: Source) -> list[bytes]:
    return [pickle.dumps(list(map(tuple, page))) for page in chunks(source.lines)]
